#include "tile_set.hpp"

namespace rondo::physics::flat {
namespace {

/// Edges this close count as one.
constexpr double kSeam = 1e-6;

/// The faces of `box` that lie wholly against `other`.
Faces facesCoveredBy(const Box& box, const Box& other) {
    const auto meet = [](double a, double b) { return std::abs(a - b) <= kSeam; };
    Faces faces = 0;
    if (other.bottom() <= box.bottom() + kSeam && other.top() >= box.top() - kSeam)
        faces |= (meet(box.left(), other.right()) ? kLeft : 0) | (meet(box.right(), other.left()) ? kRight : 0);
    if (other.left() <= box.left() + kSeam && other.right() >= box.right() - kSeam)
        faces |= (meet(box.bottom(), other.top()) ? kBottom : 0) | (meet(box.top(), other.bottom()) ? kTop : 0);
    return faces;
}

} // namespace

TileSet::TileSet(std::span<const Tile2d> given) {
    std::vector<Bounds> bounds;
    for (const Tile2d& tile : given) {
        if (!tile.solid) continue;
        tiles.push_back({.box = {tile.x, tile.y, tile.width / 2, tile.height / 2}, .oneWay = tile.oneWay});
        bounds.push_back(tiles.back().box.bounds().grown());
    }
    tree.update(bounds);
    for (Tile& tile : tiles) {
        if (tile.oneWay) continue;
        tree.forEachMeeting(tile.box.bounds().grown(kSeam), [&](std::uint32_t index) {
            const Tile& other = tiles[index];
            if (&other != &tile && !other.oneWay) tile.covered |= facesCoveredBy(tile.box, other.box);
        });
    }
}

std::uint64_t TileSets::add(std::span<const Tile2d> tiles) {
    Hasher hasher;
    for (const Tile2d& tile : tiles) {
        if (!tile.solid) continue;
        for (const double value : {tile.x, tile.y, tile.width, tile.height}) hasher.number(value);
        hasher.integer(tile.oneWay);
    }
    if (std::ranges::any_of(tiles, &Tile2d::solid)) sets_.try_emplace(hasher.digest(), tiles);
    return hasher.digest();
}

const TileSet* TileSets::find(std::uint64_t digest) const {
    const auto found = sets_.find(digest);
    return found == sets_.end() ? nullptr : &found->second;
}

} // namespace rondo::physics::flat
