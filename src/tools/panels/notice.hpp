// Says why the game is standing still, or is not what its files are, and offers the way on.
#pragma once

#include "desk.hpp"

namespace rondo::tools {

/// With the tools closed, it also says that the game is held.
[[nodiscard]] bool hasNotice(const Desk& desk, bool toolsAreOpen);
/// Returns whether the user asked to see the line, which needs the tools open.
bool drawNotice(Desk& desk);

} // namespace rondo::tools
