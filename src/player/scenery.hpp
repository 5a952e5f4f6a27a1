// A 2D scene's `backgrounds` and `lighting`.
#pragma once

#include "easel.hpp"
#include "parsed_texts.hpp"

namespace rondo::player {

class Backgrounds {
public:
    explicit Backgrounds(const Json& json);

    void draw(const Easel& easel) const;

private:
    struct Background {
        std::string image;
        Sheet sheet;
        FrameName frame;
        render::Sprite look;
        Vec3 origin, parallax, scrollRate;
        double width = 0, height = 0, pixelsPerUnit = 0;
        bool repeatsX = false, repeatsY = false, mirrors = false;
    };

    static void draw(const Easel& easel, const Background& background);

    std::vector<Background> backgrounds_;
};

/// The ambient light, and those that stand still.
struct Lighting {
    explicit Lighting(const Json& json);

    render::Flat flat;
};

class SceneryView {
public:
    /// Valid until the next call.
    [[nodiscard]] const render::Flat& light(const World& world, Motion& motion);
    void drawBackgrounds(const Easel& easel);

private:
    ParsedTexts<Backgrounds> backgrounds_;
    ParsedTexts<Lighting> lightings_;
    render::Flat flat_;
};

} // namespace rondo::player
