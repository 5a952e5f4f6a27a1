// Which clip each entity plays: the frames of a 2D `animator`, or the clip of an `animator3d` that has no graph.
#pragma once

#include "casting.hpp"

namespace rondo::behaviors {

class Clips {
public:
    Clips(World& world, const Casting& casting, bool is2d, Checker& checker);

    /// `clip` is one of the entity's. If it is playing already, it goes on.
    void play(Entity entity, std::string_view clip, std::uint64_t startTick);

private:
    World& world_;
    const Casting& casting_;
    bool is2d_;
    ComponentId component_; ///< In 3D, the world's own `Animation`.
};

// What an `animator3d` says, or its defaults.
[[nodiscard]] double playbackRateOf(const Json& animator);
[[nodiscard]] std::uint32_t transitionTicksOf(const Json& animator);

} // namespace rondo::behaviors
