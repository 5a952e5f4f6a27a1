// Gaussian splats, laid out as the GPU reads them.
#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace rondo::assets {

/// A soft ellipsoid of colour.
struct Splat {
    /// Each channel of `color` has ten bits, red the lowest, which span this range: harmonics may bring it back.
    static constexpr float kDarkest = -1, kBrightest = 2;

    std::array<float, 3> position{};
    std::uint32_t color = 0;                ///< sRGB.
    std::array<std::int16_t, 4> rotation{}; ///< A quaternion's x, y, z and w, in 32,767ths.
    std::array<std::uint16_t, 3> spread{};  ///< Its standard deviation along each of its axes, as 16-bit floats.
    std::uint16_t opacity = 0;              ///< In 65,535ths.
};

/// Packs one, clamping what is out of range. The rotation need not have length 1.
[[nodiscard]] Splat makeSplat(std::array<float, 3> position, std::array<float, 4> colorAndOpacity,
                              std::array<float, 3> spread, std::array<float, 4> rotation = {0, 0, 0, 1});

struct CloudInfo {
    static constexpr std::uint32_t kMaxSplats = 5'000'000;
    static constexpr std::uint32_t kRunLength = 12'288; ///< A baked model's splats are read this many at a time.

    std::uint32_t count = 0;
    /// Of the spherical harmonics by which a splat's colour changes with the way that it is seen, from 0 to 3.
    std::uint32_t degree = 0;
    float harmonicScale = 1; ///< What a coefficient of 127 stands for.
    std::array<float, 3> centre{};
    float radius = 0; ///< Of a sphere that holds every splat.

    /// A splat's coefficients: red, green and blue for each in turn, padded.
    [[nodiscard]] constexpr std::size_t harmonicBytes() const { return std::size_t{16} * degree; }
    [[nodiscard]] constexpr std::size_t runCount() const { return (count + kRunLength - 1) / kRunLength; }
};

/// A view of some of a cloud's splats.
struct SplatRun {
    std::span<const Splat> splats;
    std::span<const std::int8_t> harmonics;
};

} // namespace rondo::assets
