#include <rondo/assets/compression.hpp>

namespace rondo::assets {

// The page expands such files as it downloads them.
std::optional<std::string> expandBaked(std::string_view /*file*/) {
    return std::nullopt;
}

} // namespace rondo::assets
