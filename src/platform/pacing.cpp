#include "pacing.hpp"

#include <rondo/platform/program.hpp>

#include <SDL3/SDL_timer.h>

namespace rondo::platform {

/// Showing a frame usually waits for the display. Where it does not, as in a hidden window, this does.
double awaitNextFrame(const Window& window, double frameStart) {
    constexpr double kHeadroom = 0.9; // so that it never makes a frame miss a display that does wait
    const double spare = frameStart + kHeadroom / window.refreshRate() - now();
    if (spare > 0) SDL_DelayNS(static_cast<Uint64>(spare * 1e9));
    return now();
}

double now() {
    return static_cast<double>(SDL_GetPerformanceCounter()) / static_cast<double>(SDL_GetPerformanceFrequency());
}

} // namespace rondo::platform
