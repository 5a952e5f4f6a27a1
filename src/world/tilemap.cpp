#include <rondo/core/json_access.hpp>
#include <rondo/world/tilemap.hpp>

#include <algorithm>
#include <array>

namespace rondo {
namespace {

double tileSizeOf(const Json& tilemap) {
    return numberAt<double>(tilemap, "tileSize").value_or(1);
}

/// A bit for each side, clockwise from the top, on which the cell has one of its own kind. So has the edge of the map.
std::size_t neighboursOf(const MapCell& cell, std::span<const Json> rows) {
    const char own = rows[cell.row].text[cell.column];
    const auto joins = [&](std::size_t row, std::size_t column) {
        if (row >= rows.size() || column >= rows[cell.row].text.size()) return true;
        return column < rows[row].text.size() && rows[row].text[column] == own;
    };
    return 1 * joins(cell.row - 1, cell.column) + 2 * joins(cell.row, cell.column + 1) +
           4 * joins(cell.row + 1, cell.column) + 8 * joins(cell.row, cell.column - 1);
}

const Json& frameOf(const MapCell& cell, std::span<const Json> rows) {
    const std::vector<Json>&edges = child(*cell.kind, "edges").items, &variants = child(*cell.kind, "variants").items;
    if (!edges.empty()) return edges[neighboursOf(cell, rows) % edges.size()];
    if (variants.empty()) return child(*cell.kind, "frame");
    Hasher place;
    place.integer(rows.size() - cell.row);
    place.integer(cell.column);
    return variants[place.digest() % variants.size()];
}

/// One that only places an entity has no tile.
bool hasTile(const Json& kind) {
    return !kind.find("entityId") || kind.members.size() > 1;
}

} // namespace

std::vector<MapCell> readCells(const Json& tilemap) {
    std::array<const Json*, 256> legend{};
    for (const JsonMember& entry : child(tilemap, "legend").members)
        if (entry.key.size() == 1) legend[static_cast<unsigned char>(entry.key[0])] = &entry.value;

    const std::vector<Json>& rows = child(tilemap, "rows").items;
    const double size = tileSizeOf(tilemap);
    std::vector<MapCell> cells;
    for (std::size_t row = 0; row < rows.size(); row++) {
        for (std::size_t column = 0; column < rows[row].text.size(); column++) {
            const char character = rows[row].text[column];
            const Json* kind = legend[static_cast<unsigned char>(character)];
            if (!kind && (character == ' ' || character == '.')) continue;
            cells.push_back({row, column, (static_cast<double>(column) + 0.5) * size,
                             (static_cast<double>(rows.size() - row) - 0.5) * size, kind});
        }
    }
    return cells;
}

std::vector<MapTile> readTiles(const Json& tilemap) {
    const bool solid = booleanAt(tilemap, "solid", false);
    const double size = tileSizeOf(tilemap);
    std::vector<MapTile> tiles;
    const auto add = [&](double x, double y, const Json& kind, const Json& frame) {
        tiles.push_back({x, y, numberAt<double>(kind, "width").value_or(size),
                         numberAt<double>(kind, "height").value_or(size), booleanAt(kind, "solid", solid),
                         booleanAt(kind, "oneWay", false), &kind, &frame});
    };
    for (const Json& tile : child(tilemap, "tiles").items)
        add(child(tile, "x").number, child(tile, "y").number, tile, child(tile, "frame"));
    for (const MapCell& cell : readCells(tilemap))
        if (cell.kind && hasTile(*cell.kind))
            add(cell.x, cell.y, *cell.kind, frameOf(cell, child(tilemap, "rows").items));
    return tiles;
}

} // namespace rondo
