#pragma once

#include <cstring>

namespace rondo {

/// Copies of a known size compile to one move, where a general `memcpy` would be a call.
inline void copyField(void* to, const void* from, std::size_t width) {
    switch (width) {
    case 8: std::memcpy(to, from, 8); break;
    case 4: std::memcpy(to, from, 4); break;
    case 2: std::memcpy(to, from, 2); break;
    default: std::memcpy(to, from, 1);
    }
}

} // namespace rondo
