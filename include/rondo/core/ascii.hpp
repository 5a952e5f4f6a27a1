#pragma once

#include <string>

namespace rondo {

/// Of A to Z alone, whatever the locale.
[[nodiscard]] inline std::string lowerCase(std::string text) {
    for (char& letter : text)
        if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    return text;
}

} // namespace rondo
