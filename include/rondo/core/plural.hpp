#pragma once

#include <rondo/core/text.hpp>

namespace rondo {

/// "1 part", "2 parts".
[[nodiscard]] inline std::string counted(std::uint64_t count, std::string_view noun) {
    return format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

} // namespace rondo
