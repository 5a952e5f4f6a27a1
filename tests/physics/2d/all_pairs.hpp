// The rules of 2D collision as they are written: stage by stage, everything against everything, with no broad phase.
#pragma once

#include <rondo/physics/collision2d.hpp>

namespace rondo::physics::all_pairs {

struct Thing {
    std::string id;
    Vec2 at;
    std::optional<Body2d> body;
    std::optional<Collider2d> collider;
    std::vector<Tile2d> tiles;
    Filter2d tileFilter;
    bool active = true;
    Touching touching;
};

struct Pair {
    std::string entity, other;
    Vec2 normal;
};

struct Model {
    std::vector<Thing> things;
    Vec2 gravity;
    std::vector<Pair> pairs;

    /// Returns the contacts as `Level::step` does.
    std::string step(double dt);
};

} // namespace rondo::physics::all_pairs
