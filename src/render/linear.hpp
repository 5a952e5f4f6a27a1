// From the colours that people pick to the light that shaders add up.
#pragma once

#include "lanes.hpp"

#include <rondo/core/color.hpp>
#include <rondo/core/math.hpp>

#include <algorithm>
#include <array>

namespace rondo::render {

/// Clamped to [0, 1]; NaN is 0.
[[nodiscard]] constexpr float saturate(float value) {
    return value > 0 ? std::min(value, 1.F) : 0;
}

/// From [0, 1] to a whole number from 0 to `steps`.
[[nodiscard]] constexpr int nearestStep(float value, int steps) {
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): never negative, and `lround` is a call
    return static_cast<int>(saturate(value) * static_cast<float>(steps) + 0.5F);
}

[[nodiscard]] constexpr std::uint16_t toUnorm16(float value) {
    return static_cast<std::uint16_t>(nearestStep(value, 0xffff));
}

[[nodiscard]] constexpr std::array<float, 3> toFloats(Vec3 v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

[[nodiscard]] constexpr std::array<float, 3> rgb(const std::array<float, 4>& color) {
    return {color[0], color[1], color[2]};
}

/// sRGB's curve, with four steps to each 8-bit level: every draw may bring a colour of its own.
using SrgbCurve = std::array<float, 255 * 4 + 1>;
[[nodiscard]] SrgbCurve makeSrgbCurve();

/// Red, green and blue as linear light times `intensity`, and alpha as it is.
[[nodiscard]] inline std::array<float, 4> toLinear(Color color, float intensity = 1) {
    static const SrgbCurve curve = makeSrgbCurve();
    const float gain = intensity > 0 ? std::min(intensity, 1e9F) : 0;
    const Int4 steps = nearestSteps(Float4{color.r, color.g, color.b, color.a}, curve.size() - 1);
    return {curve[steps[0]] * gain, curve[steps[1]] * gain, curve[steps[2]] * gain, saturate(color.a)};
}

/// The way back, for colours that a file gives as light.
[[nodiscard]] Color toSrgb(const std::array<float, 3>& light, float alpha = 1);

} // namespace rondo::render
