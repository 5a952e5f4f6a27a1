// Rondo's side of `./dev bench`. It times whole ticks of real games, history included, and prints one line of JSON
// in the form that the peers use.
// Usage: rondo_bench GAMES_FOLDER system|integration|steering|herds|fall|rotator|wave|clone|memory ENTITIES [THREADS]
#include "loaded_game.hpp"
#include "peers/drop_height.hpp"

#include <rondo/core/text.hpp>

namespace {

using namespace rondo;

constexpr int kSamples = 7;

struct Bench : LoadedGame {
    Bench(SourceFiles files, std::string entry, std::uint32_t threads = 1)
        : LoadedGame(std::move(files), {.threads = threads}, std::move(entry)) {}

    /// The median time of `ticks` ticks from the start, in nanoseconds. The game is left at their end.
    double time(int ticks) {
        return time(ticks, [this] { return simulation.seek(0); });
    }

    /// Likewise, where `prepare` brings the game to its start.
    double time(int ticks, auto prepare) {
        return medianOf(kSamples, [&] {
            must(prepare());
            return timeIn<std::nano>([&] { run(ticks); });
        });
    }

    /// The number that the game logged last.
    [[nodiscard]] double logged() const {
        const Outbox& outbox = simulation.outbox();
        return must(parseJson(outbox.line(outbox.lineCount() - 1).text)).number;
    }
};

void fallSystem(const std::string& games, int entities) {
    constexpr int kTicks = 600;
    Bench bench(SourceFiles(games + "/fall"), "game.json");
    World& world = bench.simulation.world();
    const ComponentId ball = world.findComponent("Ball").value();
    const auto field = [&](std::string_view name) { return world.definition(ball).findField(name).value(); };
    for (int i = 0; i < entities; i++) {
        const Entity entity = must(world.create({ball}));
        world.set(entity, ball, field("y"), FieldValue(dropHeight(i)));
        world.set(entity, ball, field("bounce"), FieldValue(0.75F));
    }
    must(bench.simulation.start());

    const double nanoseconds = bench.time(kTicks);
    double hits = 0;
    for (const Table& table : world.tables()) {
        if (!table.has(ball)) continue;
        for (const float count : table.column<float>(ball, field("hits"))) hits += count;
    }
    fmt::print(R"({{"median":{},"hits":{},"bytes":{}}})", nanoseconds / kTicks / entities, hits,
               static_cast<double>(world.memoryUsed()) / entities);
}

/// A game whose entities all have `components`, with f32 fields that start as on the peers. The check is their sum.
void motion(const std::string& game, std::initializer_list<std::string_view> components, int entities,
            std::uint32_t threads) {
    constexpr int kTicks = 240;
    Bench bench(SourceFiles(game), "game.json", threads);
    World& world = bench.simulation.world();
    ComponentSet set;
    for (const std::string_view name : components) set.insert(world.findComponent(name).value());
    Entity last;
    for (int i = 0; i < entities; i++) last = must(world.create(set));
    const auto forEachValue = [&](auto visit) {
        for (const std::string_view name : components) {
            const ComponentId id = world.findComponent(name).value();
            for (std::size_t field = 0; field < world.definition(id).fields.size(); field++)
                std::ranges::for_each(world.tableOf(last).column<float>(id, field), visit);
        }
    };
    std::uint32_t seed = 0;
    forEachValue([&](float& value) { value = dropHeight(seed++); });
    must(bench.simulation.start());

    const double nanoseconds = bench.time(kTicks);
    double check = 0;
    forEachValue([&](float value) { check += value; });
    fmt::print(R"({{"median":{},"check":{}}})", nanoseconds / kTicks / entities, check);
}

/// A game of crowd.mjs. Its `Main` is the first to update, and runs `update` with `tick` counting from 0.
Bench crowdGame(const std::string& games, std::string_view kind, int entities, std::string_view update,
                std::string_view more = {}) {
    SourceFiles files(games + "/classes");
    files.add("main.mjs", format(R"(
        import {{ Script }} from 'playcanvas';
        import {{ Crowd }} from './crowd.mjs';
        export class Main extends Script {{
            tick = 0;
            initialize() {{
                this.crowd = new Crowd(this.app, '{}', {});
                console.log(this.crowd.ticks);
            }}
            update() {{
                const {{ crowd }} = this, tick = this.tick++;
                {}
            }}
            {}
        }})",
                                 kind, entities, update, more));
    return {std::move(files), "main.mjs"};
}

void scriptClass(const std::string& games, std::string_view kind, int entities) {
    // As on the peer, the crowd is reset and not rewound, so its lazily made objects stay. One untimed tick does that.
    Bench bench =
        crowdGame(games, kind, entities,
                  "this.between = tick % (crowd.ticks + 1) === 0; if (this.between) console.log(crowd.check());",
                  "postUpdate() { if (this.between) this.crowd.reset(); }");
    must(bench.simulation.start());
    const int ticks = static_cast<int>(bench.logged());
    const double nanoseconds = bench.time(ticks, [&] { return bench.simulation.step(); });
    must(bench.simulation.step());
    fmt::print(R"({{"median":{},"check":{}}})", nanoseconds / ticks / entities, bench.logged());
}

void cloning(const std::string& games, int entities) {
    // The peer clones between ticks. Here a tick without the cloning is timed too, and taken off.
    constexpr int kTimes = 60'000;
    double nanoseconds = 0, done = 0;
    for (const int times : {0, kTimes}) {
        Bench bench = crowdGame(games, "fall", entities, format("console.log(crowd.churn({}));", times));
        must(bench.simulation.start());
        nanoseconds = bench.time(1) - nanoseconds;
        done = bench.logged();
    }
    fmt::print(R"({{"median":{},"times":{},"check":{}}})", nanoseconds / 1000 / kTimes, kTimes, done);
}

void memory(const std::string& games, int entities) {
    Bench bench = crowdGame(games, "fall", entities, "if (tick === 1) console.log(crowd.check());");
    const double before = residentBytes();
    must(bench.simulation.start());
    must(bench.simulation.step());
    const double grown = residentBytes() - before - static_cast<double>(bench.simulation.history().memoryUsed());
    must(bench.simulation.step());
    fmt::print(R"({{"median":{},"check":{}}})", grown / entities, bench.logged());
}

} // namespace

int main(int argc, char** argv) {
    const long entities = argc == 4 || argc == 5 ? std::strtol(argv[3], nullptr, 10) : 0;
    const auto threads = static_cast<std::uint32_t>(argc == 5 ? std::strtol(argv[4], nullptr, 10) : 1);
    if (entities <= 0 || entities > 4'000'000) {
        std::fputs("usage: rondo_bench GAMES_FOLDER system|integration|steering|herds|fall|rotator|wave|clone|memory "
                   "ENTITIES [THREADS]\n",
                   stderr);
        return 2;
    }
    const std::string games = argv[1], mode = argv[2];
    const int count = static_cast<int>(entities);
    if (mode == "system")
        fallSystem(games, count);
    else if (mode == "integration")
        motion(games + "/integration", {"Position", "Velocity"}, count, threads);
    else if (mode == "steering")
        motion(games + "/steering", {"Agent"}, count, threads);
    else if (mode == "herds")
        motion(games + "/herds", {"Goat", "Sheep"}, count, threads);
    else if (mode == "clone")
        cloning(games, count);
    else if (mode == "memory")
        memory(games, count);
    else
        scriptClass(games, mode, count);
    std::puts("");
}
