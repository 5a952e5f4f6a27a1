// What `replay` and `diff` share: a replay with a game to play it, and the words for a difference.
#pragma once

#include "reporter.hpp"
#include "verbs.hpp"

#include <rondo/sim/divergence.hpp>

namespace rondo::cli {

class Playback {
public:
    /// On the game at `gamePath`, or with none on the recorded one. `replay` must outlive the playback.
    Playback(const sim::Replay& replay, const std::string& gamePath, const Arguments& arguments);

    /// Reports errors. Warnings about the game are for `rondo check`.
    [[nodiscard]] bool load(Reporter& reporter);
    /// Likewise, after refusing a game that is not a version of the recorded one.
    [[nodiscard]] bool loadAsVersionOf(const sim::Game& recorded, Reporter& reporter);

    [[nodiscard]] const sim::Game& game() const { return game_; }
    [[nodiscard]] sim::ReplayPlayer& player() { return player_; }

private:
    Diagnostics diagnostics_;
    sim::Game game_;
    sim::ReplayPlayer player_;
};

/// Ends a verb that has nothing to play.
ExitStatus refuse(const Error& error, const Arguments& arguments);
[[nodiscard]] bool namesGame(const std::string& path);
/// Where a recorded game finds its models: in `--assets`, else in a game that is named with it, else beside the replay.
[[nodiscard]] sim::AssetOptions recordedAssets(const Arguments& arguments);
void reportWarnings(const sim::Replay& replay, Reporter& reporter);

/// A line for each field, such as "  crate: scripts.spin.speed: 40 -> 70".
[[nodiscard]] std::string listFields(const sim::Divergence& divergence);
/// "difference", the first or null; and "differences", all that are listed.
void describeDivergence(const std::optional<sim::Divergence>& divergence, Visitor& visitor);
/// "1 tick", "2 ticks".
[[nodiscard]] std::string countTicks(std::uint64_t ticks);

} // namespace rondo::cli
