// The keys of a game file that change only how things look. A reload can apply these to a game as it plays.
#pragma once

#include <rondo/sim/game.hpp>
#include <rondo/world/world.hpp>

namespace rondo::sim {

/// An entity or a scene, as one version of a game has it.
struct Described {
    const Game* game = nullptr;
    const Json* json = nullptr;
};

template <class Component>
void writeOrRemove(World& world, Entity entity, bool wanted, const Component& component) {
    wanted ? world.write(entity, component) : world.remove(entity, Component::kId);
}

/// Gives an entity its light, all that is flat, and its primitive or model their materials and shadows.
void paint(World& world, Entity entity, const Described& description);
/// Does again the parts of `paint` whose descriptions differ.
void repaint(World& world, Entity entity, const Described& before, const Described& now);
[[nodiscard]] bool isPaintedAlike(const Described& before, const Described& now);

/// Gives the root a scene's `environment`, in place of the one that it had.
void paintEnvironment(World& world, const Described& scene);

} // namespace rondo::sim
