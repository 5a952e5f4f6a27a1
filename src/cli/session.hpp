// What the verbs that run a game share: opening it, starting it, and reporting what happens.
#pragma once

#include "reporter.hpp"
#include "verbs.hpp"

#include <rondo/sim/simulation.hpp>

namespace rondo::cli {

class Session {
public:
    /// Opens, loads and starts the game. Without a player to rewind it, history need only serve to undo a tick.
    explicit Session(const Arguments& arguments, const sim::HistoryOptions& history = {.memoryCap = 0});

    [[nodiscard]] bool started() const { return started_; }
    [[nodiscard]] sim::Simulation& simulation() { return simulation_; }
    [[nodiscard]] Reporter& reporter() { return reporter_; }

    /// Runs a tick, unless the game has reached `lastTick`. False if it did not, or if the tick failed.
    bool stepUntil(std::uint64_t lastTick);

private:
    bool loadInputs(const std::string& path);

    Diagnostics diagnostics_;
    sim::Game game_;
    sim::Simulation simulation_;
    Reporter reporter_;
    std::vector<InputFrame> inputs_;
    bool started_ = false;
};

} // namespace rondo::cli
