#include <rondo/core/hash.hpp>

#define XXH_INLINE_ALL
#define XXH_NO_INLINE_HINTS 1 // its forced inlining does not compile at -Og
#include <xxhash.h>

namespace rondo {

std::uint64_t hashText(std::string_view text) {
    return XXH3_64bits(text.data(), text.size());
}

} // namespace rondo
