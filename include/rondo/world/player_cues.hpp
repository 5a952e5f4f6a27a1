// What a rule can ask of a player's devices. Each cue is for the machine at which that player sits.
//
//     context.outbox.cue(cues::rumble(1, 0.2, 1, 1));
#pragma once

#include <rondo/world/outbox.hpp>

namespace rondo::cues {

/// The two motors go from 0 to 1. With `pad`, it is that gamepad of the machine, in place of the player's own.
[[nodiscard]] Cue rumble(std::size_t player, double seconds, double strong, double weak,
                         std::optional<std::size_t> pad = {});
[[nodiscard]] Cue capturePointer(std::size_t player, bool captured);

// These three are answered with `InputFrame::labels`, which rules hear of as `controlLabel` events.

/// The next control that the player presses becomes that of an action, or of half an axis such as "moveX-".
[[nodiscard]] Cue rebind(std::size_t player, std::string_view name);
[[nodiscard]] Cue resetControls(std::size_t player);
[[nodiscard]] Cue labelControls(std::size_t player);

/// Closes the window, for every player.
[[nodiscard]] Cue quit();

} // namespace rondo::cues
