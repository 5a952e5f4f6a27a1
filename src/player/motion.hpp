// Where entities are at a moment between two ticks.
#pragma once

#include <rondo/world/world.hpp>

namespace rondo::player {

/// Blends local transforms and then composes them, so a child of a turning parent follows an arc.
/// An entity that was not there to be remembered, or has changed parents since, is simply where it is now.
class Motion {
public:
    void remember(const World& world);
    void forget(Entity entity);
    /// The calls below are about this world and moment. The world must not change while they are made.
    void seek(const World& world, double alpha);

    /// Relative to its parent.
    [[nodiscard]] Transform local(Entity entity) const;
    /// Gives a model's node another local transform for this moment, which its descendants follow. Do it before
    /// anything is placed.
    void displace(Entity node, const Affine& local);

    /// The world transforms of a table's rows from `first` on.
    void place(const Table& table, std::size_t first, std::span<Affine> out);
    [[nodiscard]] Affine place(Entity entity);

private:
    /// One cache line.
    struct Pose {
        Vec3 position;
        std::array<float, 4> rotation{};
        std::array<float, 3> scale{};
        std::uint32_t generation = 0;
        std::uint32_t parentSlot = 0;
        std::uint32_t round = 0; ///< Which call of `remember` saw it.
    };
    struct Placed {
        Affine matrix;
        std::uint64_t moment = 0;
    };
    class Columns;

    [[nodiscard]] Transform between(std::uint32_t slot, const Pose& now) const;
    [[nodiscard]] const Affine* displacement(std::uint32_t slot) const;
    [[nodiscard]] Affine blend(std::uint32_t slot, const Pose& now) const;
    [[nodiscard]] const Affine& placeParent(Entity parent);

    std::vector<Pose> before_; ///< By slot.
    std::uint32_t round_ = 1;

    const World* world_ = nullptr;
    double alpha_ = 1;
    std::uint64_t moment_ = 0;                ///< Counts the calls of `seek`.
    std::vector<Placed> parents_, displaced_; ///< By slot.
    std::vector<Entity> ancestors_;
};

} // namespace rondo::player
