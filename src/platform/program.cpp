#include <rondo/core/loop.hpp>
#include <rondo/core/source.hpp>
#include <rondo/core/text.hpp>
#include <rondo/platform/program.hpp>

#include <SDL3/SDL_timer.h>

#include <cstdio>
#include <cstdlib>

namespace rondo::platform {
namespace {

constexpr double kMostTicksPerSecond = 1e6;

Status runFrame(const LoopDesc& loop, FixedStep& step, double seconds) {
    Window& window = *loop.window;
    for (const Event& event : window.poll())
        if (loop.onEvent) loop.onEvent(event);
    for (int due = step.advance(seconds); due > 0 && window.isOpen(); due--)
        if (loop.simulate) loop.simulate(step.dt());
    return loop.render && window.isOpen() ? loop.render(step.alpha()) : Status{};
}

/// Showing a frame usually waits for the display. Where it does not, as in a hidden window, this does.
void pace(const Window& window, double frameStart) {
    constexpr double kHeadroom = 0.9; // so that it never makes a frame miss a display that does wait
    const double spare = frameStart + kHeadroom / window.refreshRate() - now();
    if (spare > 0) SDL_DelayNS(static_cast<Uint64>(spare * 1e9));
}

} // namespace

Status runLoop(const LoopDesc& loop) {
    if (!(loop.ticksPerSecond > 0 && loop.ticksPerSecond <= kMostTicksPerSecond))
        return fail("platform.tick-rate", format("a loop cannot run {} ticks a second", loop.ticksPerSecond), {},
                    "the rate must be above 0 and at most a million");
    FixedStep step(loop.ticksPerSecond);
    if (!loop.window) {
        for (std::uint64_t tick = 0; loop.simulate && tick < loop.ticksWithoutWindow; tick++) loop.simulate(step.dt());
        return loop.render ? loop.render(1) : Status{};
    }

    // The first frame compiles shaders, and the game should not start by catching up on that time.
    RONDO_TRY(runFrame(loop, step, 0));
    for (double last = now(); loop.window->isOpen() && !(loop.until && loop.until());) {
        const double start = now();
        RONDO_TRY(runFrame(loop, step, start - last));
        pace(*loop.window, start);
        last = start;
    }
    return {};
}

double now() {
    return static_cast<double>(SDL_GetPerformanceCounter()) / static_cast<double>(SDL_GetPerformanceFrequency());
}

void exitWith(const Error& error) {
    const std::string text = formatError(error);
    std::fprintf(stderr, "%s%s", text.c_str(), text.ends_with('\n') ? "" : "\n");
    std::exit(1);
}

} // namespace rondo::platform
