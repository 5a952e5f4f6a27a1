// Draws the part of each tilemap that is in view.
#pragma once

#include "easel.hpp"
#include "parsed_texts.hpp"
#include "stage.hpp"

namespace rondo::player {

/// A `tilemap`, in square chunks.
class TileChunks {
public:
    explicit TileChunks(const Json& json);

    void draw(const Easel& easel, Vec3 origin, std::uint64_t serial) const;
    /// Takes the unit cube to all of it.
    [[nodiscard]] Affine box(Vec3 origin) const;

private:
    struct Kind {
        render::Sprite look;
        FrameRun run;
    };
    struct Tile {
        double x, y;
        FrameName frame;
        std::uint32_t kind;
    };
    struct Chunk {
        Vec3 low{HUGE_VAL, HUGE_VAL, 0}, high = -low;
        std::vector<Tile> tiles;

        void include(Vec3 from, Vec3 to);
    };

    std::string image_;
    Sheet sheet_;
    std::vector<Kind> kinds_;
    std::vector<Chunk> chunks_;
};

class TileMaps {
public:
    void draw(const Easel& easel);
    void frame(const World& world, Motion& motion, Framing& framing);

private:
    ParsedTexts<TileChunks> maps_;
};

} // namespace rondo::player
