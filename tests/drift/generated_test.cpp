// Generated games must give one result however they are run. RONDO_SEEDS=1000-5000 tries other ones.
#include "everywhere.hpp"
#include "program_generator.hpp"

#include <cstdlib>
#include <ranges>

namespace rondo::drift {
namespace {

constexpr int kTicks = 6;

auto seeds(std::uint32_t count) {
    const char* chosen = std::getenv("RONDO_SEEDS");
    if (!chosen) return std::views::iota(1U, count + 1);
    char* rest = nullptr;
    const auto first = static_cast<std::uint32_t>(std::strtoul(chosen, &rest, 10));
    return std::views::iota(first,
                            (*rest ? static_cast<std::uint32_t>(std::strtoul(rest + 1, nullptr, 10)) : first) + 1);
}

std::vector<ProgramFile> filesOf(const GeneratedGame& game) {
    return {{"main.drs", game.main}, {"library.drs", game.library, false}};
}

/// As a case for conformance/.
std::string show(std::uint32_t seed) {
    const GeneratedGame game = generateGame(seed);
    return format("\n// === seed {}\n{}// ticks: {}\n// --- library.drs\n{}", seed, game.main, kTicks, game.library);
}

TEST(GeneratedGames, RunAlikeEverywhere) {
    std::size_t ticks = 0, traps = 0, vectorLoops = 0, loops = 0;
    const auto observe = [&](const Game& game, int done, const Status& status) {
        ticks++;
        traps += !status;
        if (done > 1) return;
        for (const LoopReport& loop : game.systems->explain()) {
            loops++;
            vectorLoops += loop.isVector;
        }
    };
    for (const std::uint32_t seed : seeds(120))
        EXPECT_TRUE(playEverywhere(
            {.files = filesOf(generateGame(seed)), .ticks = kTicks, .work = Limits().work, .observe = observe}))
            << show(seed);
    if (ticks < 600) return;
    // The games are worth playing: some trap and most do not, and their loops are of both kinds.
    EXPECT_TRUE(traps > ticks / 50 && traps < ticks / 2) << traps << " of " << ticks;
    EXPECT_TRUE(vectorLoops > loops / 10 && vectorLoops < loops) << vectorLoops << " of " << loops;
}

/// Every back end runs what the checker emits, so this is the test of the checker: a value that has been through a
/// call cannot be mistaken for the variable that it came from.
TEST(GeneratedGames, DoNotChangeWhenTheirVariablesAreReadThroughCalls) {
    const auto play = [](std::uint32_t seed, Reading reading) {
        Game game(filesOf(generateGame(seed, reading)), {.backend = Backend::RowByRow});
        if (!game.systems) return format("{} {}", seed + static_cast<int>(reading), game.messages());
        std::string story;
        for (int tick = 0; tick < kTicks; tick++) {
            const Status status = game.tick();
            story += format("{} {:x}\n", status ? 0 : status.error().where.line, fingerprint(game.world));
        }
        return story;
    };
    for (const std::uint32_t seed : seeds(120))
        EXPECT_EQ(play(seed, Reading::Direct), play(seed, Reading::ThroughCalls)) << show(seed);
}

} // namespace
} // namespace rondo::drift
