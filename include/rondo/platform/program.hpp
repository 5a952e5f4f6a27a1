// What a program's `main` needs: a loop that simulates at a fixed rate and draws at the display's, and a clock.
//
//     orExit(runLoop({.window = window.get(),
//                     .simulate = [&](double dt) { before = std::exchange(angle, angle + dt); },
//                     .render = [&](double alpha) { return drawAt(std::lerp(before, angle, alpha)); }}));
#pragma once

#include <rondo/platform/window.hpp>

#include <functional>

namespace rondo::platform {

/// Any of the callbacks may be left out.
struct LoopDesc {
    /// The loop runs until this closes. With none, it runs `ticksWithoutWindow` at once and draws the last of them.
    Window* window = nullptr;
    double ticksPerSecond = 60;
    std::uint64_t ticksWithoutWindow = 60;

    /// Called once for each event, before the ticks that follow it.
    std::function<void(const Event&)> onEvent;
    /// Advances by one tick of `dt` seconds.
    std::function<void(double dt)> simulate;
    /// Draws a moment between the last two ticks: 0 is the older and 1 the newer. An error ends the loop.
    std::function<Status(double alpha)> render;
    /// Asked after each frame in a window. True ends the loop, and leaves the window open.
    std::function<bool()> until;
};

[[nodiscard]] Status runLoop(const LoopDesc& loop);

/// Seconds since some moment in the past. It never goes back.
[[nodiscard]] double now();

/// Prints the error, and ends the program with status 1.
[[noreturn]] void exitWith(const Error& error);

/// The result's value, for a small program that has nothing better to do with an error.
template <class T>
T orExit(Result<T> result) {
    if (!result) exitWith(result.error());
    return *std::move(result);
}

} // namespace rondo::platform
