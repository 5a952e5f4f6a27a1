#include "view.hpp"

#include "linear.hpp"

#include <rondo/core/libm.hpp>

namespace rondo::render {
namespace {

/// `std::clamp`, where NaN is `low`.
double within(double value, double low, double high) {
    return value > low ? std::min(value, high) : low;
}

LightUniforms pack(const Light& light, Vec3 origin) {
    LightUniforms packed{.direction = toFloats(normalized(light.direction)),
                         .color = rgb(toLinear(light.color, light.intensity))};
    if (light.kind == Light::Kind::Directional) return packed;
    packed.position = toFloats(light.position - origin);
    packed.inverseRange = static_cast<float>(1 / within(light.range, 1e-9, 1e15));
    if (light.kind == Light::Kind::Spot) {
        const double outer = libm::cos(radians(within(light.outerCone, 0, 180)));
        const double scale = 1 / std::max(libm::cos(radians(within(light.innerCone, 0, 180))) - outer, 1e-4);
        packed.coneScale = static_cast<float>(scale);
        packed.coneOffset = static_cast<float>(-outer * scale);
    }
    return packed;
}

} // namespace

View::View(const Camera& camera, PixelSize size) : origin_(camera.position) {
    const Quat rotation = normalized(camera.rotation);
    right_ = rotation * kRight;
    up_ = rotation * kUp;
    forward_ = rotation * kForward;
    aspect_ = static_cast<double>(std::max(size.width, 1)) / std::max(size.height, 1);
    pixel_ = 2.0 / std::max(size.height, 1);

    if (camera.projection == Camera::Projection::Perspective) {
        slope_ = libm::tan(radians(within(camera.fieldOfView, 0.001, 179)) / 2);
        near_ = within(camera.nearClip, 1e-6, 1e12);
        slantX_ = libm::hypot(1, slope_ * aspect_);
        slantY_ = libm::hypot(1, slope_);
    } else {
        halfHeight_ = within(camera.height, 1e-9, 1e15) / 2;
        near_ = within(camera.nearClip, -1e12, 1e12);
    }
    far_ = within(camera.farClip, near_ + 1e-3, 1e15);
}

ViewUniforms View::uniforms(const Environment& environment) const {
    ViewUniforms result{.ambient = rgb(toLinear(environment.ambient, environment.ambientIntensity))};
    const auto setRow = [&](std::size_t row, Vec3 axis, double offset) {
        const auto [x, y, z] = toFloats(axis);
        const float values[] = {x, y, z, static_cast<float>(offset)};
        for (std::size_t column = 0; column < 4; column++) result.toClip[column][row] = values[column];
    };
    // Depth runs from 1 at the near plane to 0 at the far one, where floats are densest.
    const bool perspective = slope_ > 0;
    const double depthScale = (perspective ? near_ : 1) / (far_ - near_);
    setRow(0, right_ / (halfHeightAt(1) * aspect_), 0);
    setRow(1, up_ / halfHeightAt(1), 0);
    setRow(2, forward_ * -depthScale, far_ * depthScale);
    setRow(3, perspective ? forward_ : Vec3{}, perspective ? 0 : 1);
    const auto [x, y, z] = toFloats(-forward_);
    result.eye = perspective ? std::array<float, 4>{0, 0, 0, 1} : std::array<float, 4>{x, y, z, 0};

    // Keeps the lights that reach nearest to the camera, of those that reach the picture at all.
    std::array<double, Environment::kMaxLights> gaps{};
    for (const Light& light : environment.lights) {
        const bool everywhere = light.kind == Light::Kind::Directional;
        if (!std::isfinite(length(light.direction))) continue;
        if (!everywhere && !sees(light.position - origin_, within(light.range, 0, 1e14))) continue;
        const double gap = everywhere ? -HUGE_VAL : length(light.position - origin_) - light.range;
        std::size_t slot = result.lightCount;
        if (slot < gaps.size()) {
            result.lightCount++;
        } else {
            slot = std::ranges::max_element(gaps) - gaps.begin();
            if (gaps[slot] <= gap) continue;
        }
        gaps[slot] = gap;
        result.lights[slot] = pack(light, origin_);
    }
    return result;
}

} // namespace rondo::render
