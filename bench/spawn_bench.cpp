// Times the spawning and despawning of entities with bodies among a crowd of others: whole ticks that do it, less
// whole ticks that do not. It prints one line of JSON.
// Usage: spawn_bench 2d|3d CROWD
#include "loaded_game.hpp"

#include <rondo/core/text.hpp>

namespace {

using namespace rondo;

constexpr int kSamples = 5, kTicks = 8, kSpawners = 40, kSpawnsEach = 50;

constexpr const char* kSpawner = R"(({ pressed, entity }) => {
    const commands = [];
    for (let x = 0; x < pressed.length * 100; x += 2) {
        const place = entity.position ? { position: { x, y: entity.position.y, z: 0 } } : { x, y: entity.y };
        commands.push({ kind: 'spawn', prefabId: 'dot', ...place });
    }
    return { state: null, commands };
})";

std::string gameFile(bool flat, int crowd) {
    const auto at = [flat](int x, int y) {
        return flat ? format(R"("transform2d": {{"x": {}, "y": {}}})", x, y)
                    : format(R"("transform3d": {{"position": [{}, {}, 0]}})", x, y);
    };
    // They meet nothing, so that no contact is timed.
    const char* still =
        flat ? R"("body2d": {"type": "static"}, "collider2d": {"mask": 0})" : R"("collider3d": {"mask": 0})";
    const char* moving =
        flat ? R"("body2d": {}, "collider2d": {"mask": 0})" : R"("body3d": {}, "collider3d": {"mask": 0})";
    std::string entities = format(R"({{"id": "dot", "templateOnly": true, "primitive": {{}}, {},)", moving);
    entities += R"("behaviors": [{"kind": "lifetime", "ticks": 1, "fade": false}]},)";
    for (int i = 0; i < kSpawners; i++) {
        entities += format(R"({{"id": "spawner{}", {}, "behaviors": [)", i, at(0, -2 - 2 * i));
        entities += R"({"kind": "script", "file": "spawner.js", "maxCommands": 64}]},)";
    }
    for (int i = 0; i < crowd; i++)
        entities += format(R"({{"id": "block{}", {}, {}}},)", i, at(i % 300 * 2, 2 + i / 300 * 2), still);
    return format(R"({{"dimension": "{}", "scenes": [{{"id": "main", "entities": [{}]}}]}})", flat ? "2d" : "3d",
                  entities);
}

/// In microseconds.
double medianTick(LoadedGame& game, const InputFrame& input) {
    return medianOf(kSamples, [&] {
        must(game.simulation.seek(0));
        game.run(4, input); // until as many go as come
        return game.tickTime<std::micro>(kTicks, input);
    });
}

} // namespace

int main(int argc, char** argv) {
    const int crowd = argc == 3 ? static_cast<int>(std::strtol(argv[2], nullptr, 10)) : 0;
    if (crowd <= 0) stop({.code = "bench.usage", .message = "usage: spawn_bench 2d|3d CROWD"});

    SourceFiles files;
    files.add("game.json", gameFile(std::string_view(argv[1]) == "2d", crowd));
    files.add("spawner.js", kSpawner);
    LoadedGame game(std::move(files));
    sim::Simulation& simulation = game.simulation;
    must(simulation.start());

    const std::size_t before = simulation.world().entityCount();
    const double quiet = medianTick(game, {}), busy = medianTick(game, {.pressed = {"go"}});
    std::puts(format(R"({{"median": {}, "quiet": {}, "alive": {}}})", (busy - quiet) / (kSpawners * kSpawnsEach), quiet,
                     simulation.world().entityCount() - before)
                  .c_str());
}
