#pragma once

#include "must.hpp"
#include "timing.hpp"

#include <rondo/sim/simulation.hpp>

namespace rondo {

/// A game that has loaded, and is yet to start.
struct LoadedGame {
    explicit LoadedGame(SourceFiles files, sim::SimulationOptions options = {}, std::string entry = "game.json")
        : game(std::move(files), std::move(entry), diagnostics), simulation(game, std::move(options)) {
        if (!simulation.load(diagnostics)) stop(*diagnostics.firstError());
    }

    void run(int ticks, const InputFrame& input = {}) {
        for (int tick = 0; tick < ticks; tick++) must(simulation.step(input));
    }
    /// Runs these ticks, and gives the mean time of one.
    template <class Unit>
    double tickTime(int ticks, const InputFrame& input = {}) {
        return timeIn<Unit>([&] { run(ticks, input); }) / ticks;
    }

    Diagnostics diagnostics;
    sim::Game game;
    sim::Simulation simulation;
};

} // namespace rondo
