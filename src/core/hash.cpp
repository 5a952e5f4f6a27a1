#include <rondo/core/hash.hpp>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace rondo {

std::uint64_t hashText(std::string_view text) {
    return XXH3_64bits(text.data(), text.size());
}

} // namespace rondo
