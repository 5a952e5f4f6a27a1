// Any bytes, as a saved game's file or as the body inside a good one, are resumed or refused, and the game plays on.
#include <rondo/sim/simulation.hpp>

using namespace rondo;

namespace {

sim::Simulation& sampleGame() {
    static Diagnostics diagnostics;
    static sim::Game game(RONDO_SAVED_GAME, diagnostics);
    static sim::Simulation simulation(game, {.keepGoing = true});
    static const bool kStarted = simulation.load(diagnostics) && simulation.start();
    RONDO_CHECK(kStarted);
    return simulation;
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    const Result<sim::SavedGame> file = sim::SavedGame::read(bytes);
    RONDO_CHECK(file || file.error().code.starts_with("save."));
    const Result<sim::SavedGame> saved = file ? file : sim::SavedGame::fromBody(bytes);
    if (!saved) return 0;

    sim::Simulation& simulation = sampleGame();
    RONDO_CHECK(simulation.seek(0) && simulation.step({.loaded = {saved->asInput()}}));
    if (simulation.world().tick() != 0 && simulation.step()) std::ignore = simulation.saveGame();
    return 0;
}
