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

} // namespace rondo::render
