#include "tiles.hpp"

#include "rows.hpp"

#include <rondo/core/json_access.hpp>
#include <rondo/world/sprite.hpp>
#include <rondo/world/tilemap.hpp>

namespace rondo::player {
namespace {

constexpr double kTilesPerChunkSide = 16;

/// Tiles that are listed may overlap, and then must keep their order, so they are chunked as they come.
std::pair<double, double> chunkOf(const MapTile& tile, std::size_t place, const Json& map) {
    if (place < child(map, "tiles").items.size()) return {-HUGE_VAL, std::floor(static_cast<double>(place) / 64)};
    const double side = kTilesPerChunkSide * numberAt<double>(map, "tileSize").value_or(1);
    return {std::floor(-tile.y / side), std::floor(tile.x / side)};
}

} // namespace

void TileChunks::Chunk::include(Vec3 from, Vec3 to) {
    low = {std::min(low.x, from.x), std::min(low.y, from.y), 0};
    high = {std::max(high.x, to.x), std::max(high.y, to.y), 0};
}

TileChunks::TileChunks(const Json& json) : image_(child(json, "assetId").text), sheet_(Sheet::read(json)) {
    const render::Sprite common = readLook(json, {.snaps = true});
    std::map<const Json*, std::uint32_t> kinds;
    std::map<std::pair<double, double>, Chunk> chunks;
    for (std::size_t place = 0; const MapTile& tile : readTiles(json)) {
        const std::pair key = chunkOf(tile, place++, json);
        const bool hasLook = !image_.empty() || json.find("tint") || tile.kind->find("tint");
        if (!hasLook || !booleanAt(*tile.kind, "visible", true)) continue;
        const auto [known, isNew] = kinds.emplace(tile.kind, kinds_.size());
        if (isNew) {
            Kind& kind = kinds_.emplace_back(readLook(*tile.kind, common), FrameRun::read(*tile.kind));
            kind.look.right = kRight * (child(*tile.kind, "flipX").boolean ? -tile.width : tile.width);
            kind.look.up = kUp * (child(*tile.kind, "flipY").boolean ? -tile.height : tile.height);
        }
        const Vec3 centre{tile.x, tile.y, 0}, half{tile.width / 2, tile.height / 2, 0};
        Chunk& chunk = chunks[key];
        chunk.include(centre - half, centre + half);
        chunk.tiles.push_back({tile.x, tile.y, FrameName::read(*tile.frame), known->second});
    }
    for (auto& [key, chunk] : chunks) chunks_.push_back(std::move(chunk));
}

void TileChunks::draw(const Easel& easel, Vec3 origin, std::uint64_t serial) const {
    const Gallery::Picture* picture = easel.gallery.sheet(image_);
    if (!picture) return;
    const SheetCells cells(sheet_, picture->size);
    const Vec3 low = easel.camera.position - origin - easel.reach(), high = low + easel.reach() * 2;
    const auto ticks = static_cast<double>(easel.world.gameTick());
    for (const Chunk& chunk : chunks_) {
        if (easel.isFlat &&
            (chunk.high.x < low.x || chunk.low.x > high.x || chunk.high.y < low.y || chunk.low.y > high.y))
            continue;
        for (const Tile& tile : chunk.tiles) {
            const Kind& kind = kinds_[tile.kind];
            render::Sprite sprite = kind.look;
            sprite.centre = origin + Vec3{tile.x, tile.y, 0};
            sprite.frame = (kind.run.frames.empty() ? tile.frame : kind.run.at(ticks)).in(cells);
            sprite.order = orderOf(Stratum::Tiles, serial);
            easel.renderer.draw(picture->texture, sprite);
        }
    }
}

Affine TileChunks::box(Vec3 origin) const {
    Chunk all;
    for (const Chunk& chunk : chunks_) all.include(chunk.low, chunk.high);
    const Vec3 size = all.high - all.low;
    return {kRight * size.x, kUp * size.y, {}, origin + all.low + size / 2};
}

void TileMaps::draw(const Easel& easel) {
    maps_.sweep();
    forEachOwnShown<Tiles>(easel.world, [&](Entity entity, const Tiles& tiles) {
        maps_.of(easel.world.texts(), tiles.tilemap)
            ->draw(easel, easel.motion.place(entity).origin, easel.world.serial(entity));
    });
}

void TileMaps::frame(const World& world, Motion& motion, Framing& framing) {
    forEachOwnShown<Tiles>(world, [&](Entity entity, const Tiles& tiles) {
        framing.include(maps_.of(world.texts(), tiles.tilemap)->box(motion.place(entity).origin));
    });
}

} // namespace rondo::player
