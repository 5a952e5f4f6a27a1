// A shape as a list of words, in single precision: the form in which it is compared, saved and given to the solver.
#pragma once

#include <rondo/physics/shapes.hpp>

#include <span>

namespace rondo::physics::rigid {

/// Replaces what `words` held.
void encodeShape(const Shape& shape, std::vector<std::uint32_t>& words);
[[nodiscard]] Shape decodeShape(std::span<const std::uint32_t> words);

} // namespace rondo::physics::rigid
