#pragma once

#include <cstdint>

namespace rondo {

/// A seeded stream of numbers: a 32-bit linear congruential generator, the same as NodeTool's.
class Random {
public:
    explicit constexpr Random(std::uint64_t seed = 1) : state_(static_cast<std::uint32_t>(seed)) {}

    /// In [0, 1).
    constexpr double next() {
        state_ = 1664525 * state_ + 1013904223;
        return state_ * 0x1p-32;
    }
    /// In [0, count).
    constexpr std::uint32_t below(std::uint32_t count) { return static_cast<std::uint32_t>(next() * count); }

    [[nodiscard]] constexpr std::uint32_t state() const { return state_; }

private:
    std::uint32_t state_;
};

} // namespace rondo
