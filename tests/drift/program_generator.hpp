#pragma once

#include <cstdint>
#include <string>

namespace rondo::drift {

/// A well-typed program that always ends: one system with one loop, whose rows are independent, over a component
/// `V` with fields of every type but String.
[[nodiscard]] std::string generateProgram(std::uint32_t seed);

} // namespace rondo::drift
