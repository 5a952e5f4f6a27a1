#include <rondo/assets/compression.hpp>

namespace rondo::assets {

// A game that is exported for the web has no such files.
std::optional<std::string> expandBaked(std::string_view /*file*/) {
    return std::nullopt;
}

} // namespace rondo::assets
