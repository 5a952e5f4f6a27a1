// The starting values of every C++ workload. bench/games/classes/drop_height.mjs is the same for JavaScript.
#pragma once

#include <cstdint>

/// From 1 to 10, scattered.
inline float dropHeight(std::uint32_t i) {
    std::uint32_t h = (i + 1) * 0x9e3779b1U;
    h = (h ^ (h >> 15)) * 0x85ebca6bU;
    return static_cast<float>(1 + 9 * (((h ^ (h >> 13)) >> 8) / 0x1p24));
}
