// Works out each entity's `Look`, and writes what changes in it to the transform and primitive that are drawn.
#pragma once

#include "casting.hpp"

namespace rondo::behaviors {

class Looks {
public:
    Looks(World& world, const Casting& casting, bool is2d, Checker& checker);

    /// For an entity whose role has tweens.
    void startTweens(Entity entity);
    void merge(Entity entity, const VisualOverride& changes);
    /// Shows every entity that has tweens as it is at the start of `tick`.
    void advance(std::uint64_t tick);

    [[nodiscard]] Look look(Entity entity, std::uint64_t tick) const;
    [[nodiscard]] double rotation(Entity entity) const;

private:
    /// The look of an entity that nothing has changed.
    [[nodiscard]] Look plainLook(Entity entity) const;
    [[nodiscard]] double plainRotation(Entity entity) const;
    /// Notes how the entity looks, before the first change.
    void adopt(Entity entity);
    /// `parts` are the `LookPart`s to write.
    void show(Entity entity, const Look& look, std::uint8_t parts);

    World& world_;
    const Casting& casting_;
    bool is2d_;
    ComponentId visual_, tweened_;
    std::size_t sizeField_, colorField_; ///< Where each begins in a primitive.
};

} // namespace rondo::behaviors
