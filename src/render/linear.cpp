#include "linear.hpp"

#include <rondo/core/libm.hpp>

namespace rondo::render {

std::array<float, 4> toLinear(Color color, float intensity) {
    // Every draw may bring a colour of its own, so the curve is a table: exact for 8-bit colours, straight between.
    static const std::array<float, 257> curve = [] {
        std::array<float, 257> table{};
        for (std::size_t step = 0; step < table.size(); step++) {
            const double srgb = static_cast<double>(step) / 255;
            table[step] = static_cast<float>(srgb <= 0.04045 ? srgb / 12.92 : libm::pow((srgb + 0.055) / 1.055, 2.4));
        }
        return table;
    }();
    const float gain = intensity > 0 ? std::min(intensity, 1e9F) : 0;
    const auto decode = [gain](float channel) {
        const float place = saturate(channel) * 255;
        const int step = static_cast<int>(place);
        return (curve[step] + (curve[step + 1] - curve[step]) * (place - static_cast<float>(step))) * gain;
    };
    return {decode(color.r), decode(color.g), decode(color.b), saturate(color.a)};
}

} // namespace rondo::render
