// Ten minutes of game time on random input, and what that does to memory. Prints one line of JSON; an error ends it.
// Usage: soak_bench GAME PLAYERS
#include "loaded_game.hpp"

#include <rondo/core/text.hpp>
#include <rondo/importers/importers.hpp>
#include <rondo/player/random_player.hpp>
#include <rondo/sim/inputs.hpp>

#include <malloc.h>

using namespace rondo;

namespace {

constexpr std::uint64_t kMinutes = 10, kSettlingMinutes = 2;

class Soak {
public:
    Soak(const std::string& folder, std::size_t players)
        : loaded_(SourceFiles(folder), {.assets = {.importer = importers::importer()}}),
          controls_(player::readControls(loaded_.game, loaded_.diagnostics)), players_(players),
          hands_(controls_, 1, players) {
        must(loaded_.simulation.start());
    }

    /// The hands press `pause` like any other action, and paused ticks do not count.
    void playUntil(std::uint64_t minute) {
        sim::Simulation& simulation = loaded_.simulation;
        const World& world = simulation.world();
        const std::uint64_t last = minute * 60 * world.ticksPerSecond();
        while (world.gameTick() < last) {
            if (world.tick() > 10 * last) stop({.code = "bench.stuck", .message = "the game stays paused"});
            InputFrame frame = hands_.next();
            sim::seatPlayers(frame, players_, loaded_.game);
            must(simulation.step(frame));
            for (const Error& report : simulation.outbox().reports())
                if (report.severity != Severity::Warning) stop(report);
            mostEntities = std::max(mostEntities, world.entityCount());
            mostHistory = std::max(mostHistory, simulation.history().memoryUsed());
        }
    }

    /// The heap, in which history is one block of a fixed size, and the state, which has the scripts' own heaps.
    [[nodiscard]] std::size_t bytesInUse() const {
        const struct mallinfo2 heap = mallinfo2();
        return heap.uordblks + heap.hblkhd + Snapshot(loaded_.simulation).size();
    }
    [[nodiscard]] std::uint64_t ticks() const { return loaded_.simulation.tick(); }

    std::size_t mostEntities = 0, mostHistory = 0;

private:
    LoadedGame loaded_;
    player::Controls controls_;
    std::size_t players_;
    player::RandomPlayer hands_;
};

} // namespace

int main(int argc, char** argv) {
    const std::size_t players = argc == 3 ? std::strtoul(argv[2], nullptr, 10) : 0;
    if (players < 1 || players > kMaxPlayers)
        stop({.code = "bench.usage", .message = "usage: soak_bench GAME PLAYERS"});
    Soak soak(argv[1], players);
    soak.playUntil(kSettlingMinutes);
    const auto settled = static_cast<double>(soak.bytesInUse());
    soak.playUntil(kMinutes);
    const double resident = residentBytes();
    fmt::println(R"({{"ticks":{},"entities":{},"history":{},"cap":{},"resident":{},"growth":{}}})", soak.ticks(),
                 soak.mostEntities, soak.mostHistory, sim::HistoryOptions().memoryCap, resident,
                 static_cast<double>(soak.bytesInUse()) - settled);
}
