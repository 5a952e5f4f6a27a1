// How a sound fades with distance, by the formulas of Web Audio and OpenAL.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace rondo {

enum class DistanceModel : std::uint8_t { Linear, Inverse, Exponential };
inline constexpr std::array<std::string_view, 3> kDistanceModelNames{"linear", "inverse", "exponential"};

struct Falloff {
    DistanceModel model = DistanceModel::Inverse;
    float refDistance = 10;     ///< Nearer than this it is at full volume.
    float maxDistance = 10'000; ///< Further than this it fades no more.
    float rollOff = 1;

    /// From 0 to 1, whatever the settings are.
    [[nodiscard]] float gainAt(double distance) const;
};

} // namespace rondo
