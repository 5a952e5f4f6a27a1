// Whatever number a game gives, the device gets a sensible one.
#pragma once

#include <algorithm>

namespace rondo::audio {

inline constexpr float kMostGain = 16;

/// Like `std::clamp`, but NaN becomes `least`.
template <class T>
[[nodiscard]] constexpr T within(T value, T least, T most) {
    return value > least ? std::min(value, most) : least;
}

} // namespace rondo::audio
