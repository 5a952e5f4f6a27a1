#include "linear.hpp"

#include <rondo/core/libm.hpp>
#include <rondo/core/srgb.hpp>

namespace rondo::render {

SrgbCurve makeSrgbCurve() {
    SrgbCurve curve{};
    for (std::size_t step = 0; step < curve.size(); step++) {
        const double srgb = static_cast<double>(step) / (curve.size() - 1);
        curve[step] = srgbToLight(srgb);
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
