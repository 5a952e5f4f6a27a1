// A camera fitted to a picture: what it can see, and how large.
#pragma once

#include <rondo/core/canvas.hpp>
#include <rondo/render/scene.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace rondo::render {

struct Sphere {
    Vec3 centre;
    double radius = 0;
};

/// `std::clamp`, where NaN is `low`.
[[nodiscard]] inline double within(double value, double low, double high) {
    return value > low ? std::min(value, high) : low;
}

/// No less than the most that `map` lengthens any vector, and exactly that unless it shears.
[[nodiscard]] inline double stretchOf(const Affine& map) {
    const double shear = std::abs(dot(map.x, map.y)) + std::abs(dot(map.y, map.z)) + std::abs(dot(map.z, map.x));
    return std::sqrt(std::max({dot(map.x, map.x), dot(map.y, map.y), dot(map.z, map.z)}) + shear);
}

/// From a position to one coordinate of a projection.
struct Coordinate {
    Vec3 axis;
    double offset = 0;

    friend Coordinate operator+(Coordinate a, Coordinate b) { return {a.axis + b.axis, a.offset + b.offset}; }
    friend Coordinate operator*(Coordinate a, double k) { return {a.axis * k, a.offset * k}; }
};

/// By columns, as shaders take it.
using Matrix = std::array<std::array<float, 4>, 4>;

/// To clip space. Depth runs from 1 at the near plane to 0 at the far one, where floats are densest.
struct Projector {
    Coordinate x, y, z, w{.offset = 1};

    [[nodiscard]] Matrix matrix() const;
};

/// Takes positions relative to `origin`, along the world's axes.
class View {
public:
    View() = default;
    /// Settings that make no sense, such as a field of view of 0, become the nearest that do.
    View(const Camera& camera, PixelSize size);

    [[nodiscard]] Vec3 origin() const { return origin_; }
    [[nodiscard]] Vec3 right() const { return right_; }
    [[nodiscard]] Vec3 up() const { return up_; }
    [[nodiscard]] Vec3 forward() const { return forward_; }
    [[nodiscard]] PixelSize size() const { return size_; }
    [[nodiscard]] bool perspective() const { return slope_ > 0; }
    [[nodiscard]] double nearClip() const { return near_; }
    [[nodiscard]] double farClip() const { return far_; }
    [[nodiscard]] Projector projector() const;

    [[nodiscard]] double depthOf(Vec3 point) const { return dot(point, forward_); }
    [[nodiscard]] double halfHeightAt(double depth) const { return halfHeight_ + slope_ * depth; }
    [[nodiscard]] double halfWidthAt(double depth) const { return halfHeightAt(depth) * aspect_; }
    /// How many metres a pixel covers at this depth.
    [[nodiscard]] double pixelAt(double depth) const { return halfHeightAt(depth) * pixel_; }

    /// False if no part of the sphere is in the picture, or it is not made of numbers.
    [[nodiscard]] bool sees(const Sphere& sphere) const {
        const auto [centre, radius] = sphere;
        const double depth = depthOf(centre), halfHeight = halfHeightAt(depth);
        return depth + radius >= near_ && depth - radius <= far_ && radius < kLargestRadius &&
               std::abs(dot(centre, up_)) <= halfHeight + radius * slantY_ &&
               std::abs(dot(centre, right_)) <= halfHeight * aspect_ + radius * slantX_;
    }
    /// Whether a draw with these bounds is to be made.
    [[nodiscard]] bool draws(const Sphere& sphere) const { return culls_ ? sees(sphere) : isReal(sphere); }
    [[nodiscard]] static bool isReal(const Sphere& sphere) {
        return sphere.radius < kLargestRadius && dot(sphere.centre, sphere.centre) < kLargestRadius * kLargestRadius;
    }

private:
    static constexpr double kLargestRadius = 1e15; // its square still fits in a float

    Vec3 origin_, right_, up_, forward_;
    PixelSize size_;
    bool culls_ = true;
    double near_ = 0, far_ = 0, aspect_ = 1;
    double slope_ = 0;      ///< Perspective only.
    double halfHeight_ = 0; ///< Orthographic only.
    /// How far across the picture a sphere of radius 1 reaches from outside the slanting sides of the frustum.
    double slantX_ = 1, slantY_ = 1;
    double pixel_ = 0; ///< As a fraction of half the picture's height.
};

} // namespace rondo::render
