// A recorded game: its rules, its input and what came of them. docs/replays.md has the file's format.
//
//     const Result<sim::Replay> replay = sim::loadReplay("bug.replay");
//     RONDO_TRY(replay);
//     sim::Game game = sim::recordedGame(*replay, diagnostics); // or an edited one, from its folder
//     sim::ReplayPlayer player(*replay, game);
//     if (!player.load(diagnostics)) ...
//     RONDO_TRY(player.start());
//     while (!player.finished()) RONDO_TRY(player.step());
//     if (player.mismatch()) ...
#pragma once

#include <rondo/sim/simulation.hpp>

#include <map>

namespace rondo::sim {

struct ReplayHeader {
    std::string engine, physics; ///< The versions that recorded it.
    std::string title;
    std::string entry; ///< The name of the game file, or of the lone module.
    std::string scene; ///< The id of the first scene. Empty for the entry scene.
    std::uint64_t seed = 1;
    bool keepGoing = false;
    std::optional<SavedGame> savedGame; ///< What it began from.
};

/// A header with only this build's versions.
[[nodiscard]] ReplayHeader currentVersions();

/// Hashes of files, by their paths in the game.
using AssetDigests = std::map<std::string, std::uint64_t>;

struct Replay {
    /// The newest version of the file that this build reads.
    static constexpr std::uint32_t kVersion = 1;
    static constexpr std::size_t kMaxFileSize = 256 << 20;

    struct Checkpoint {
        std::uint64_t tick, fingerprint;
        std::size_t reloads = 0; ///< How many came before it.
    };
    /// How a version of the code differs from the one before.
    struct Reload {
        std::uint64_t tick = 0; ///< How many had been completed.
        std::map<std::string, std::string> sources;
        std::vector<std::string> removed;
    };

    ReplayHeader header;
    std::map<std::string, std::string> sources; ///< The text of every file that the first version read, by path.
    std::vector<Reload> reloads;
    AssetDigests assets;   ///< Of the files under `assets` in the game file.
    AssetDigests outlines; ///< Of what the simulation could know of each model that it loaded; 0 if the load failed.
    std::string inputs;    ///< As they are in the file; `ReplayInputs` unpacks them.
    std::vector<Checkpoint> checkpoints; ///< In order, from tick 0. None if the game failed to start.
    std::optional<Error> failure;        ///< What stopped the game, after the completed ticks.
    std::uint64_t completed = 0;
    bool truncated = false;
    std::vector<Error> warnings; ///< That it is truncated, or from another version of the engine.

    /// How many ticks were completed.
    [[nodiscard]] std::uint64_t ticks() const { return completed; }
    /// How many were tried, and so have input.
    [[nodiscard]] std::uint64_t steps() const { return ticks() + (failure && !checkpoints.empty() ? 1 : 0); }
};

/// Checks everything, so any bytes are safe to give it. A file that was cut short after tick 0 is no error.
[[nodiscard]] Result<Replay> readReplay(std::string_view bytes);
/// Its errors and warnings have `path` as their place.
[[nodiscard]] Result<Replay> loadReplay(const std::string& path);

/// The game as it was recorded, all in memory. Assets that the simulation did not read are there, but empty.
[[nodiscard]] Game recordedGame(const Replay& replay, Diagnostics& diagnostics);
/// Of a valid game.
[[nodiscard]] AssetDigests digestAssets(const Game& game);
/// Fails unless two valid games can be taken for versions of one.
[[nodiscard]] Status checkSameGame(const Game& recorded, const Game& other);

class InputDecoder;

/// The input of each tick. Going forward is quick; going back starts again from tick 0.
class ReplayInputs {
public:
    /// `replay` must outlive this.
    explicit ReplayInputs(const Replay& replay);
    ReplayInputs(const ReplayInputs&) = delete;
    ReplayInputs& operator=(const ReplayInputs&) = delete;
    ~ReplayInputs();

    /// Good until the next call. Past the end there is no input.
    [[nodiscard]] const InputFrame& at(std::uint64_t tick);

private:
    const Replay& replay_;
    std::unique_ptr<InputDecoder> decoder_;
    std::uint64_t decoded_ = 0;
};

/// Feeds a replay's input and reloads to a game, and notes whether the same things come of it.
class ReplayPlayer {
public:
    /// Both must outlive the player. The replay decides the `seed`, `keepGoing`, `scene` and `savedGame` of the
    /// options. A recorded game finds its models in their `assets.folder`.
    ReplayPlayer(const Replay& replay, Game& game, SimulationOptions options = {.history = {.memoryCap = 0}});

    /// For an edited game, which is to run throughout in place of every recorded version. Call it before `start`.
    void skipReloads() { reloads_ = {}; }

    /// As those of `Simulation`, whose outbox has the effects. A failure is returned even if it is the recorded one.
    /// The reloads that followed a tick are part of its step.
    [[nodiscard]] bool load(Diagnostics& diagnostics);
    Status start();
    Status step();
    /// Whether the input has run out, or the game has failed.
    [[nodiscard]] bool finished() const;

    /// For a loop that steps the simulation itself: the next tick's input, and then what came of it.
    [[nodiscard]] const InputFrame& nextInput() { return inputs_.at(simulation_.tick()); }
    void noteOutcome(const Status& status);

    /// The error of the last `start` or `step`.
    [[nodiscard]] const std::optional<Error>& failure() const { return failure_; }
    /// The first way in which the game has departed from the recording: a model, a fingerprint, or a failure.
    [[nodiscard]] const std::optional<Error>& mismatch() const { return mismatch_; }
    [[nodiscard]] bool started() const { return started_; }

    /// After a `seek`, the player goes on from that tick.
    [[nodiscard]] Simulation& simulation() { return simulation_; }
    [[nodiscard]] const Simulation& simulation() const { return simulation_; }
    [[nodiscard]] const Replay& replay() const { return replay_; }

private:
    void depart(std::string_view how);
    /// Compares the models that the simulation has loaded with the recorded ones.
    void checkOutlines();
    /// Compares the last outcome with the recorded failure.
    void checkFailure();
    /// Of the present tick, after that many of the replay's reloads.
    void checkFingerprint(std::size_t reloads);
    void reload(const Replay::Reload& recorded);

    const Replay& replay_;
    std::span<const Replay::Reload> reloads_;
    Simulation simulation_;
    ReplayInputs inputs_;
    std::optional<Error> failure_, mismatch_;
    std::uint64_t failedTick_ = 0;
    std::size_t outlinesChecked_ = 0;
    bool started_ = false;
};

/// Whether two errors have the same cause. An edit may have moved its place.
[[nodiscard]] inline bool isSameFailure(const Error& first, const Error& second) {
    return first.code == second.code && first.message == second.message && first.entity == second.entity;
}

} // namespace rondo::sim
