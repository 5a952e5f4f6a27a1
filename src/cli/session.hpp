// What the verbs share: opening a game and the files that go with it, running it, and reporting what happens.
#pragma once

#include "recording.hpp"
#include "reporter.hpp"
#include "verbs.hpp"

#include <rondo/player/random_player.hpp>
#include <rondo/sim/inputs.hpp>
#include <rondo/sim/replay.hpp>
#include <rondo/sim/saves.hpp>
#include <rondo/sim/simulation.hpp>

#include <deque>
#include <functional>

namespace rondo::cli {

inline constexpr std::string_view kReplayEnding = ".replay";

class Session {
public:
    /// Opens the game and its input. `arguments` must outlive the session.
    explicit Session(const Arguments& arguments, Reporter::Logs logs = Reporter::Logs::Printed);

    /// Where `load` is to start a valid game. `where` is the place that named it.
    void chooseScene(const std::string& id, const SourceLocation& where, Diagnostics& diagnostics);
    /// Makes a fresh copy of the game, with fresh saves and input, in the scene of the arguments unless one is given.
    /// Without a player to rewind it, history need only serve to undo a tick.
    bool load(std::optional<std::size_t> scene = {}, const sim::HistoryOptions& history = {.memoryCap = 0});
    /// After `load`, whatever it returned.
    bool start();

    [[nodiscard]] bool started() const { return started_; }
    [[nodiscard]] const sim::Game& game() const { return game_; }
    [[nodiscard]] const player::Controls& controls() const { return controls_; }
    [[nodiscard]] sim::Simulation& simulation() { return *simulation_; }
    [[nodiscard]] sim::Saves& saves() { return saves_; }
    [[nodiscard]] Reporter& reporter() { return reporter_; }
    /// After `load`, if the arguments ask for a replay or keep failures.
    [[nodiscard]] Recording& recording() { return *recording_; }
    /// How many play at this machine, in a valid game.
    [[nodiscard]] std::size_t players() const { return arguments_.players.value_or(game_.players()); }
    /// Gives a new frame its number of players, and what the saves have for it.
    void complete(InputFrame& frame);
    /// What the input file or recording has for a tick.
    [[nodiscard]] InputFrame scriptedInput(std::uint64_t tick);
    /// How many ticks a game with no window is to run.
    [[nodiscard]] std::uint64_t lastTick() const;

    /// Switches to what is now in the game's folder, reports what came of it, and records it. An edit that is refused
    /// does not make the command fail.
    sim::Reload reload();
    /// Does the reloads that the arguments ask for now. Then it runs a tick, unless the game has reached `lastTick`.
    /// False if it did not, or if the tick failed.
    bool stepUntil(std::uint64_t lastTick);
    /// Passes on the effects of a tick and its error, and records it. Returns whether it was completed.
    bool finishStep(const InputFrame& input, const Status& status);
    /// The same, with no recording, for a tick that need not be the last.
    bool finishTick(const Outbox& effects, const Status& status, bool servesSaves = true);
    void reportSaves();
    /// After the last tick.
    void finishRecording();
    /// Likewise, if the command line asks for one.
    void writeSavedGame();

    /// Hands `reader` a file that the command line named, if it named one, and reports what is wrong with it. Returns
    /// the file's folder, for later errors. Both last as long as the session.
    const SourceFiles* readFile(const std::string& path,
                                const std::function<void(const SourceFile&, Diagnostics&)>& reader);

private:
    void readSavedGame();
    void readRecordedInputs();
    [[nodiscard]] InputFrame nextInput();
    void reloadFrom(const std::string& path);
    void finishReload(const sim::Reload& reload);

    const Arguments& arguments_;
    Diagnostics diagnostics_;
    sim::Game game_;
    Reporter reporter_;
    std::deque<SourceFiles> folders_; ///< Of the files that are not the game's.
    const SourceFiles* inputsFolder_ = nullptr;
    bool ready_ = true; ///< Whether all files were good.
    std::optional<std::size_t> scene_;
    std::optional<sim::SavedGame> savedGame_;
    player::Controls controls_;
    sim::Inputs inputs_;
    sim::Replay replay_; ///< Empty, unless the input is a recording.
    std::optional<sim::ReplayInputs> recordedInputs_;

    std::optional<sim::Simulation> simulation_;
    std::optional<Recording> recording_;
    std::optional<player::RandomPlayer> randomPlayer_;
    sim::Saves saves_;
    std::span<const Arguments::Reload> dueReloads_;
    bool loaded_ = false, started_ = false;
};

/// "fingerprint" and "snapshot", which are null for a game that did not start.
void describeState(const sim::Simulation* started, Visitor& visitor);

} // namespace rondo::cli
