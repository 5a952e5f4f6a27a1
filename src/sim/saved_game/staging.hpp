// A save cannot hold closures, so a game with script classes is resumed by starting its scene afresh, and then putting
// the saved world under the scripts that are running. This works out which entity of the one is which of the other.
#pragma once

#include "scene_builder.hpp"

#include <rondo/world/archive.hpp>

namespace rondo::sim {

class Staging {
public:
    Staging(World& world, scripts::Scripts& scripts) : world_(world), scripts_(scripts) {}

    /// Pairs the world's entities with those of `saved`, a saved game's "world", and destroys the rest. The scene's own
    /// are known by their ids. Those that scripts made as they started are known by their order and names; `firstMade`
    /// and `firstMadeThen` are the serials of the first of them, now and in the saved game.
    [[nodiscard]] Status pairUp(SaveReader& saved, std::uint64_t firstMade, std::uint64_t firstMadeThen);
    /// Pairs each entity older than `serial` with itself, and destroys the rest.
    [[nodiscard]] Status keepBefore(std::uint64_t serial);
    /// Once the saved world is in place.
    void renumber() const;

private:
    [[nodiscard]] bool isPaired(Entity entity) const {
        return entity == World::root() || pairs_.contains(entity.number());
    }
    [[nodiscard]] Status discardUnpaired();

    World& world_;
    scripts::Scripts& scripts_;
    std::map<std::uint64_t, Entity> pairs_; ///< By the number of the handle that it has here.
};

} // namespace rondo::sim
