// The tiles that a `tilemap` of the game file stands for. Collision and drawing both take them from here.
#pragma once

#include <rondo/core/json.hpp>

namespace rondo {

/// Its pointers are into the map's JSON, and never null.
struct MapTile {
    double x = 0, y = 0, width = 1, height = 1; ///< Its centre is relative to the map's entity.
    bool solid = false, oneWay = false;
    const Json* kind = nullptr;  ///< Its item of `tiles`, or its character's entry in the `legend`.
    const Json* frame = nullptr; ///< The kind's `frame`, or the one of its `variants` or `edges` that it has.
};

/// Those of `tiles`, then those of `rows`.
[[nodiscard]] std::vector<MapTile> readTiles(const Json& tilemap);

/// A character of a map's `rows`. The last row stands on the map's origin, and the first column starts there.
struct MapCell {
    std::size_t row = 0, column = 0;
    double x = 0, y = 0;
    const Json* kind = nullptr; ///< Null if the legend lacks it.
};

/// All but the spaces and dots that the legend does not have.
[[nodiscard]] std::vector<MapCell> readCells(const Json& tilemap);

} // namespace rondo
