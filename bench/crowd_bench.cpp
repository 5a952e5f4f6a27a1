// Times whole ticks of a 2D game whose entities each have one behavior, at a density that does not depend on their
// number. Prints one line of JSON.
// Usage: crowd_bench patrol|script|near ENTITIES
#include "loaded_game.hpp"

#include <rondo/behaviors/behaviors.hpp>
#include <rondo/core/text.hpp>
#include <rondo/sim/difference.hpp>

#include <cmath>
#include <map>

namespace {

using namespace rondo;

constexpr int kSamples = 7, kTicks = 20;

/// Each script keeps a number as its state, whose mean shows what work was done.
constexpr std::string_view kWander = R"(({tick, entity, state}) => ({
    state: state + 1,
    commands: [{kind: 'setVelocity', x: Math.sin(entity.y + tick / 9), y: Math.cos(entity.x + tick / 9)}],
}))";
constexpr std::string_view kCountNeighbours = R"(({tick, entity: {x, y}}) => ({
    state: world.query({tag: 'crowd', near: {x, y}, radius: 2}).length,
    commands: [{kind: 'setVelocity', x: Math.sin(y + tick / 9), y: Math.cos(x + tick / 9)}],
}))";

std::string crowd(std::string_view behavior, int count) {
    const int side = static_cast<int>(std::ceil(std::sqrt(count)));
    std::string text = R"({"dimension": "2d", "scenes": [{"id": "main", "entities": [)";
    for (int i = 0; i < count; i++) {
        text += format(R"({{"id": "e{}", "tags": ["crowd"], "transform2d": {{"x": {}, "y": {}}}, "body2d": {{}},
                           "behaviors": [{}]}},)",
                       i, i % side, i / side, behavior);
    }
    return text + "]}]}";
}

} // namespace

int main(int argc, char** argv) {
    const std::map<std::string_view, std::string_view> behaviors{
        {"patrol", R"({"kind": "patrol"})"},
        {"script", R"({"kind": "script", "file": "wander.js"})"},
        {"near", R"({"kind": "script", "file": "near.js"})"}};
    const long count = argc == 3 ? std::strtol(argv[2], nullptr, 10) : 0;
    if (count <= 0 || count > 100'000 || !behaviors.contains(argv[1])) {
        std::fputs("usage: crowd_bench patrol|script|near ENTITIES\n", stderr);
        return 2;
    }
    SourceFiles files;
    files.add("game.json", crowd(behaviors.at(argv[1]), static_cast<int>(count)));
    files.add("wander.js", kWander);
    files.add("near.js", kCountNeighbours);
    LoadedGame game(std::move(files));
    sim::Simulation& simulation = game.simulation;
    must(simulation.start());
    const double milliseconds = medianOf(kSamples, [&] { return game.tickTime<std::milli>(kTicks); });

    const Json snapshot = sim::describeState(*simulation.behaviors());
    double total = 0;
    for (const JsonMember& state : snapshot.find("scriptState")->members) total += state.value.number;
    fmt::println(R"({{"median":{},"check":{}}})", milliseconds, total / static_cast<double>(count));
}
