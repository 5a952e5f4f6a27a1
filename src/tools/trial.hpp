// Plays a fresh copy of a game on random input, on a thread of its own, as `rondo check --play` does.
#pragma once

#include "profile.hpp"

#include <rondo/sim/simulation.hpp>

#include <pthread.h>

#include <atomic>

namespace rondo::tools {

class Trial {
public:
    static constexpr std::uint64_t kSeconds = 10;

    struct Outcome {
        std::vector<Error> problems; ///< Each only once, with the tick on which it first came.
        bool failed = false;
        std::uint64_t ticks = 0;
        double score = 0;
        bool won = false;
        std::string lastScene;
        Profile profile;
    };

    /// From the start of the scene that `playing` is in, with the files as they are on the disk. It shares nothing
    /// with `playing`, and neither reads nor writes the player's saves.
    Trial(const sim::Simulation& playing, std::uint64_t seed);
    Trial(const Trial&) = delete;
    Trial& operator=(const Trial&) = delete;
    /// Stops it at its next tick.
    ~Trial();

    [[nodiscard]] std::uint64_t seed() const { return seed_; }
    [[nodiscard]] const std::string& scene() const { return scene_; }
    [[nodiscard]] double progress() const { return progress_; }
    /// Null until it has finished.
    [[nodiscard]] const Outcome* outcome() const { return finished_ ? &outcome_ : nullptr; }

private:
    void run();
    void play(sim::Simulation& simulation);
    void note(const Error& problem);

    std::uint64_t seed_;
    std::string scene_;
    SourceFiles files_;
    std::string entry_;
    sim::SimulationOptions options_;
    Outcome outcome_;
    std::atomic<double> progress_ = 0;
    std::atomic<bool> finished_ = false, stopping_ = false;
    std::optional<pthread_t> thread_;
};

} // namespace rondo::tools
