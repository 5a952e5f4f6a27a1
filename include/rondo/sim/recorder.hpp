// Makes a replay of a game as it plays.
//
//     sim::Recorder recorder(simulation, options); // after `load`
//     RONDO_TRY(recorder.writeTo("game.replay"));
//     RONDO_TRY(recorder.noteStart(simulation.start()));
//     RONDO_TRY(recorder.noteStep(frame, simulation.step(frame)));
//     if (simulation.reload().accepted) RONDO_TRY(recorder.noteReload());
//     RONDO_TRY(recorder.finish());
#pragma once

#include <rondo/sim/simulation.hpp>

namespace rondo::sim {

/// The errors returned are the recording's, never the game's. After one about the file, the replay goes on in memory
/// and can be written elsewhere. After one about a limit, it ends. Each error is returned once.
class Recorder {
public:
    /// So often the file is brought up to date. A small world's fingerprint is taken as often, and a large one's less.
    static constexpr std::uint32_t kTicksPerRecord = 60;

    /// `simulation` was made with `options` and has been loaded. It must outlive the recorder, which must hear of
    /// every step. A seek needs no note: playing on from the past replaces the replay's future, as it does history's.
    Recorder(const Simulation& simulation, const SimulationOptions& options);
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;
    ~Recorder();

    /// Puts what there is so far in a file, and the rest as it comes. It replaces no file but a replay.
    Status writeTo(const std::string& path);

    /// Closes the file as it is. The replay goes on in memory.
    Status stopWriting();

    /// A failure finishes the replay. If the game plays on after a failed tick, so does the replay, without that try.
    Status noteStart(const Status& outcome);
    Status noteStep(const InputFrame& input, const Status& outcome);
    /// After a reload that was accepted. Without it, the reload is recorded with the next step.
    Status noteReload();
    /// Without this, the replay counts as truncated.
    Status finish();

    // For a game that runs ahead on guesses, in place of `noteStep` and `finish`. Each takes the replay to the tick
    // that the simulation is at, and never into the future that history holds.

    Status noteProgress();
    Status finishAtPresent();

    [[nodiscard]] std::string_view bytes() const;

private:
    class Tape;
    std::unique_ptr<Tape> tape_;
};

} // namespace rondo::sim
