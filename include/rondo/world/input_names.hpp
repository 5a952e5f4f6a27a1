#pragma once

#include <array>
#include <string_view>

namespace rondo {

/// How scripts and input files spell each `InputEvent::Kind`.
inline constexpr std::array<std::string_view, 16> kInputKindNames{
    "keydown",   "keyup",   "pointermove", "pointerdown", "pointerup", "wheel",     "padconnect", "paddisconnect",
    "padbutton", "padaxis", "resize",      "drop",        "touchdown", "touchmove", "touchup",    "pointerlock"};

} // namespace rondo
