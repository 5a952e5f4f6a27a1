// From the colours that people pick to the light that shaders add up.
#pragma once

#include <rondo/core/color.hpp>
#include <rondo/core/math.hpp>

#include <algorithm>
#include <array>

namespace rondo::render {

/// Clamped to [0, 1]; NaN is 0.
[[nodiscard]] constexpr float saturate(float value) {
    return value > 0 ? std::min(value, 1.F) : 0;
}

[[nodiscard]] constexpr std::uint16_t toUnorm16(float value) {
    return static_cast<std::uint16_t>(saturate(value) * 0xffff + 0.5F); // NOLINT(bugprone-incorrect-roundings)
}

[[nodiscard]] constexpr std::array<float, 3> toFloats(Vec3 v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

/// Red, green and blue as linear light times `intensity`, and alpha as it is.
[[nodiscard]] std::array<float, 4> toLinear(Color color, float intensity = 1);

} // namespace rondo::render
