// Entities as scripts see them.
#pragma once

#include "context.hpp"
#include "packed.hpp"

#include <rondo/behaviors/presentation.hpp>

#include <unordered_map>

namespace rondo::behaviors::script {

enum class RecordShape : std::uint8_t {
    Own,    ///< `input.entity`
    Final,  ///< `input.entity` in `onDestroy`
    Listed, ///< In `input.world`
    Found,  ///< From `world.get`
};

class Records {
public:
    Records(const Context& game, const Presentation& presentation);

    void beginTick() { tick_++; }
    void keepVelocity(Entity entity);

    void pack(Entity entity, RecordShape shape, std::string& bytes);
    /// Whether `input.world` has an entity that is active.
    [[nodiscard]] bool isListed(Entity entity) const;

    // These last until the next call.
    [[nodiscard]] std::string_view source(Entity entity) const;
    [[nodiscard]] std::span<const std::string> tags(Entity entity);

    [[nodiscard]] Vec3 position(Entity entity) const;

private:
    struct KeptVelocity {
        std::uint64_t tick = 0;
        double x = 0, y = 0;
    };

    void packMotion2d(Entity entity, RecordShape shape, Packer& packer) const;
    void packMotion3d(Entity entity, Packer& packer) const;
    void packRotation(Entity entity, Packer& packer) const;

    const Context& game_;
    const World& world_;
    const Presentation& presentation_;
    /// Under `schemaVersion` 1 and 2, an entity with no tags or props has neither key, nor `rotation` or `active`.
    bool bare_ = false;
    std::uint64_t tick_ = 1;         ///< Counts calls of `beginTick`, so it never goes back.
    std::vector<KeptVelocity> kept_; ///< By slot.
    /// By the hash of the world's text for them. `World::tags` makes a new list each time.
    std::unordered_map<std::uint64_t, std::vector<std::string>> tagLists_;
};

} // namespace rondo::behaviors::script
