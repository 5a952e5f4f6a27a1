#include "pacing.hpp"

#include <rondo/core/loop.hpp>
#include <rondo/core/source.hpp>
#include <rondo/core/text.hpp>
#include <rondo/platform/program.hpp>

#include <cstdio>
#include <cstdlib>
#include <utility>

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
    for (double last = now(), start = last; loop.window->isOpen() && !(loop.until && loop.until());) {
        RONDO_TRY(runFrame(loop, step, start - last));
        last = std::exchange(start, awaitNextFrame(*loop.window, start));
    }
    return {};
}

void exitWith(const Error& error) {
    const std::string text = formatError(error);
    std::fprintf(stderr, "%s%s", text.c_str(), text.ends_with('\n') ? "" : "\n");
    std::exit(1);
}

} // namespace rondo::platform
