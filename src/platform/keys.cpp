#include "keys.hpp"

#include <rondo/platform/window.hpp>

#include <algorithm>
#include <array>

namespace rondo::platform {

std::span<const std::string_view> keyNames() {
    static constexpr auto kNames = [] {
        std::array<std::string_view, std::size(kKeysFromA) + std::size(kKeysFromControl)> names;
        std::ranges::copy(kKeysFromControl, std::ranges::copy(kKeysFromA, names.begin()).out);
        return names;
    }();
    return kNames;
}

} // namespace rondo::platform
