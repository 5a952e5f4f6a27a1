// Between the world and the pixels of the picture that a camera takes of it.
#pragma once

#include <rondo/core/canvas.hpp>
#include <rondo/render/scene.hpp>

#include <array>
#include <optional>

namespace rondo::tools {

struct Pixel {
    double x = 0, y = 0;
};

class Lens {
public:
    struct Ray {
        Vec3 origin, direction;
    };

    Lens(const render::Camera& camera, PixelSize size);

    /// Nothing for a point behind the camera.
    [[nodiscard]] std::optional<Pixel> project(Vec3 point) const;
    /// The part of a line that is in the picture, if any is.
    [[nodiscard]] std::optional<std::array<Pixel, 2>> project(Vec3 from, Vec3 to) const;
    /// From the nearest that the camera sees.
    [[nodiscard]] Ray rayThrough(Pixel pixel) const;
    [[nodiscard]] Pixel corner() const { return {2 * middle_.x, 2 * middle_.y}; }

private:
    [[nodiscard]] Vec3 seen(Vec3 point) const { return inverse(camera_.rotation) * (point - camera_.position); }
    [[nodiscard]] double unitsAt(double depth) const { return isFlat_ ? unit_ : unit_ * depth; }
    [[nodiscard]] Pixel flatten(Vec3 point) const;

    render::Camera camera_;
    bool isFlat_;
    Pixel middle_;
    double unit_; ///< Metres a pixel, one metre away.
};

} // namespace rondo::tools
