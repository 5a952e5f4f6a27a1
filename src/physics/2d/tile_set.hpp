// The solid tiles of a tilemap, ready for queries.
#pragma once

#include "box_tree.hpp"

#include <map>

namespace rondo::physics::flat {

struct Tile {
    Box box;
    Faces covered = 0; ///< Those that lie against another tile, inside the wall.
    bool oneWay = false;
};

struct TileSet {
    explicit TileSet(std::span<const Tile2d> given);

    std::vector<Tile> tiles;
    BoxTree tree;
};

/// Tile sets are code and not state. A component refers to one by a digest of its tiles, which a rewind, a copy or
/// the order of loading cannot change.
class TileSets {
public:
    [[nodiscard]] std::uint64_t add(std::span<const Tile2d> tiles);
    /// Null for a set with no solid tiles.
    [[nodiscard]] const TileSet* find(std::uint64_t digest) const;

private:
    std::map<std::uint64_t, TileSet> sets_;
};

} // namespace rondo::physics::flat
