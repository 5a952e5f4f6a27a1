// The in-game tools, as the command sets them up.
#pragma once

#include "verbs.hpp"

namespace rondo::cli {

/// With a network panel, if there is a match. It must outlive them.
[[nodiscard]] std::unique_ptr<player::Overlay> createTools(const Arguments& arguments, const net::Match* match);

} // namespace rondo::cli
