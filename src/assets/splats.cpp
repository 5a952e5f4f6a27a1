#include <rondo/assets/splats.hpp>
#include <rondo/assets/texture.hpp>

#include <cmath>

namespace rondo::assets {
namespace {

/// From [0, 1] to a whole number from 0 to `steps`. NaN is 0.
std::uint32_t step(float value, float steps) {
    return static_cast<std::uint32_t>(std::lround((value > 0 ? std::min(value, 1.F) : 0) * steps));
}

} // namespace

Splat makeSplat(std::array<float, 3> position, std::array<float, 4> colorAndOpacity, std::array<float, 3> spread,
                std::array<float, 4> rotation) {
    Splat splat{.position = position, .opacity = static_cast<std::uint16_t>(step(colorAndOpacity[3], 0xffff))};
    for (std::size_t axis = 0; axis < 3; axis++) {
        splat.color |= step((colorAndOpacity[axis] - Splat::kDarkest) / (Splat::kBrightest - Splat::kDarkest), 1023)
                       << 10 * axis;
        splat.spread[axis] = toHalf(spread[axis]);
    }
    const auto [x, y, z, w] = rotation;
    const float size = std::sqrt(x * x + y * y + z * z + w * w);
    splat.rotation = {0, 0, 0, 32767};
    if (size > 1e-15F && std::isfinite(size))
        for (std::size_t part = 0; part < 4; part++)
            splat.rotation[part] = static_cast<std::int16_t>(std::lround(rotation[part] / size * 32767));
    return splat;
}

} // namespace rondo::assets
