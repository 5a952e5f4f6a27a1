#pragma once

#include <cstddef>
#include <string_view>

namespace rondo {

/// How many code points UTF-8 text has.
[[nodiscard]] constexpr std::size_t countCharacters(std::string_view text) {
    std::size_t count = 0;
    for (const char byte : text) count += (byte & 0xc0) != 0x80 ? 1 : 0;
    return count;
}

} // namespace rondo
