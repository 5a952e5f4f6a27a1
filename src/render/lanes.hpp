// Four numbers at once, for what is worked out again for every draw. Any vector unit can do these.
#pragma once

#include <rondo/core/math.hpp>

#include <array>
#include <bit>
#include <cstdint>

namespace rondo::render {

using Float4 = float __attribute__((vector_size(16)));
/// A comparison gives -1 in each lane where it holds, and 0 elsewhere.
using Int4 = std::int32_t __attribute__((vector_size(16)));

[[nodiscard]] inline Float4 lanesOf(Vec3 v) {
    return Float4{static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z), 0};
}

/// A bit for each lane of a comparison.
[[nodiscard]] inline unsigned bitsOf(Int4 holds) {
    const Int4 bits = holds & Int4{1, 2, 4, 8}, pairs = bits | __builtin_shufflevector(bits, bits, 2, 3, 0, 1);
    return pairs[0] | pairs[1];
}

/// From [0, 1] to whole numbers from 0 to `steps`. NaN is 0.
[[nodiscard]] inline Int4 nearestSteps(Float4 values, float steps) {
    values = values > 0 ? values : 0;
    values = values < 1 ? values : 1;
    return __builtin_convertvector(values * steps + 0.5F, Int4);
}

template <class Narrow>
[[nodiscard]] std::array<Narrow, 4> narrowed(Int4 values) {
    using Narrow4 [[gnu::vector_size(4 * sizeof(Narrow))]] = Narrow;
    return std::bit_cast<std::array<Narrow, 4>>(__builtin_convertvector(values, Narrow4));
}

} // namespace rondo::render
