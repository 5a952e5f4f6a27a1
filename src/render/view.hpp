// A camera fitted to a picture: what it can see, how large, and what the shaders need to know.
#pragma once

#include <rondo/core/canvas.hpp>
#include <rondo/render/scene.hpp>

#include <array>
#include <cmath>

namespace rondo::render {

// These two match `Light` and `View` in shaders/lighting.wgsl.
struct LightUniforms {
    std::array<float, 3> position{};
    float inverseRange = 0;
    std::array<float, 3> direction{};
    float coneScale = 0;
    std::array<float, 3> color{};
    float coneOffset = 1;
};

struct ViewUniforms {
    std::array<std::array<float, 4>, 4> toClip{};
    std::array<float, 4> eye{};
    std::array<float, 3> ambient{};
    std::uint32_t lightCount = 0;
    std::array<LightUniforms, Environment::kMaxLights> lights;
};

/// Takes positions relative to `origin`, along the world's axes.
class View {
public:
    View() = default;
    /// Settings that make no sense, such as a field of view of 0, become the nearest that do.
    View(const Camera& camera, PixelSize size);

    [[nodiscard]] Vec3 origin() const { return origin_; }
    [[nodiscard]] double depthOf(Vec3 point) const { return dot(point, forward_); }

    /// False if no part of the sphere is in the picture, or it is not made of numbers.
    [[nodiscard]] bool sees(Vec3 centre, double radius) const {
        const double depth = depthOf(centre), halfHeight = halfHeightAt(depth);
        return depth + radius >= near_ && depth - radius <= far_ && radius < kLargestRadius &&
               std::abs(dot(centre, up_)) <= halfHeight + radius * slantY_ &&
               std::abs(dot(centre, right_)) <= halfHeight * aspect_ + radius * slantX_;
    }

    /// How many metres a pixel covers at this depth.
    [[nodiscard]] double pixelAt(double depth) const { return halfHeightAt(depth) * pixel_; }

    [[nodiscard]] ViewUniforms uniforms(const Environment& environment) const;

private:
    static constexpr double kLargestRadius = 1e15; // its square still fits in a float

    [[nodiscard]] double halfHeightAt(double depth) const { return halfHeight_ + slope_ * depth; }

    Vec3 origin_, right_, up_, forward_;
    double near_ = 0, far_ = 0, aspect_ = 1;
    double slope_ = 0;      ///< Perspective only.
    double halfHeight_ = 0; ///< Orthographic only.
    /// How far across the picture a sphere of radius 1 reaches from outside the slanting sides of the frustum.
    double slantX_ = 1, slantY_ = 1;
    double pixel_ = 0; ///< As a fraction of half the picture's height.
};

} // namespace rondo::render
