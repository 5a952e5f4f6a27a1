#pragma once

#include <rondo/platform/window.hpp>

namespace rondo::platform {

/// Waits out the frame that began at `frameStart`, and gives the time at which the next begins.
[[nodiscard]] double awaitNextFrame(const Window& window, double frameStart);

} // namespace rondo::platform
