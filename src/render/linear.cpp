#include "linear.hpp"

#include <rondo/core/libm.hpp>

namespace rondo::render {

SrgbCurve makeSrgbCurve() {
    SrgbCurve curve{};
    for (std::size_t step = 0; step < curve.size(); step++) {
        const double srgb = static_cast<double>(step) / (curve.size() - 1);
        curve[step] = static_cast<float>(srgb <= 0.04045 ? srgb / 12.92 : libm::pow((srgb + 0.055) / 1.055, 2.4));
    }
    return curve;
}

Color toSrgb(const std::array<float, 3>& light, float alpha) {
    const auto encode = [](double part) {
        return static_cast<float>(part <= 0.0031308 ? part * 12.92 : 1.055 * libm::pow(part, 1 / 2.4) - 0.055);
    };
    return {encode(light[0]), encode(light[1]), encode(light[2]), alpha};
}

} // namespace rondo::render
