#pragma once

#include <rondo/core/libm.hpp>

namespace rondo {

/// One channel of an sRGB colour, as linear light.
[[nodiscard]] inline float srgbToLight(double value) {
    return static_cast<float>(value <= 0.04045 ? value / 12.92 : libm::pow((value + 0.055) / 1.055, 2.4));
}

} // namespace rondo
