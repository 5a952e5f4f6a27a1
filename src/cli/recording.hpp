// The replay of a session: in the file that `--record` names, or kept in memory in case a tick fails.
#pragma once

#include "reporter.hpp"

#include <rondo/sim/recorder.hpp>

namespace rondo::cli {

/// What goes wrong with it is reported as an error, and does not stop the game.
class Recording {
public:
    /// After the simulation has been loaded. It and `reporter` must outlive the recording.
    Recording(const sim::Simulation& simulation, const sim::SimulationOptions& options, Reporter& reporter)
        : simulation_(simulation), recorder_(simulation, options), reporter_(reporter) {}

    [[nodiscard]] bool writeTo(const std::string& path);
    /// A failure finishes the replay, which is then copied to a file if it is in none.
    void noteStart(const Status& outcome);
    void noteStep(const InputFrame& input, const Status& outcome);
    /// It cuts a failure off the replay, so one that no copy has is copied first.
    void noteReload();
    void finish() { check(recorder_.finish()); }
    void noteProgress() { check(recorder_.noteProgress()); }
    void finishAtPresent() { check(recorder_.finishAtPresent()); }
    /// Makes sure that a file has the replay: its own, else one of this name, else a temporary one. Returns its path,
    /// or nothing if there can be none.
    std::string keepCopy(const std::string& name);

private:
    void check(const Status& status);
    void keepFailure();

    const sim::Simulation& simulation_;
    sim::Recorder recorder_;
    Reporter& reporter_;
    std::string path_;          ///< Empty if no file has all of the replay.
    bool holdsFailure_ = false; ///< That file ends in a failure, and is the only one that does.
};

} // namespace rondo::cli
