#include "pacing.hpp"

#include <rondo/platform/program.hpp>

#include <emscripten.h>

namespace rondo::platform {

/// Unwinds the stack, and returns in the browser's next frame with that frame's time in milliseconds. Only the direct
/// calls that lead here from `main` can be unwound: none may be virtual, or go through a pointer.
extern "C" double windowAwaitFrame();

double awaitNextFrame(const Window&, double frameStart) {
    return std::max(frameStart, windowAwaitFrame() / 1000);
}

double now() {
    return emscripten_get_now() / 1000;
}

} // namespace rondo::platform
