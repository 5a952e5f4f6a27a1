#include "desk.hpp"

#include <ranges>

namespace rondo::tools {

Spot spotOf(const Error& error, bool isOnDisk) {
    constexpr std::size_t kMostCallers = 4;
    Spot spot{error.where, error.message, isOnDisk};
    if (!error.hint.empty()) spot.message += "\n" + error.hint;
    for (const std::string& caller : error.trace | std::views::take(kMostCallers)) spot.message += "\nin " + caller;
    return spot;
}

} // namespace rondo::tools
