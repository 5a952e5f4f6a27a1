#include <rondo/core/text.hpp>
#include <rondo/sim/simulation.hpp>

int main() {
    rondo::Diagnostics diagnostics;
    rondo::sim::Game game("shipped/game/game.json", diagnostics);
    rondo::sim::Simulation simulation(game, {});
    if (!simulation.load(diagnostics) || !simulation.start()) return 1;
    while (simulation.tick() < 3)
        if (!simulation.step()) return 1;
    fmt::println("{} ticks", simulation.tick());
}
