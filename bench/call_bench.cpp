// Times whole ticks of a game whose entities each have one behavior script, and prints one line of JSON: the
// microseconds for each call, and the mean height that the scripts' balls have reached.
// Usage: call_bench WORKLOAD ENTITIES, where WORKLOAD is function, distinct, hooks or steering
#include "loaded_game.hpp"

#include <rondo/core/json.hpp>
#include <rondo/core/text.hpp>

namespace {

using namespace rondo;

constexpr int kSamples = 9, kTicks = 30;

/// What peers/quickjs-call.mjs does.
constexpr std::string_view kFall =
    "const ball = input.state ?? {y: 5, vy: 0, dt: 1 / 60}; ball.vy -= 9.81 * ball.dt; ball.y += ball.vy * ball.dt;";

std::string sourceFor(std::string_view workload, int entity) {
    if (workload == "function") return format("input => {{ {} return {{state: ball, commands: []}} }}", kFall);
    if (workload == "distinct")
        return format("input => {{ const own{} = []; {} return {{state: ball, commands: own{}}} }}", entity, kFall,
                      entity);
    if (workload == "hooks") return format("{{onUpdate(input) {{ {} return {{state: ball}} }}}}", kFall);
    if (workload != "steering") stop({.code = "bench.usage", .message = "there is no such workload"});
    return format(
        "input => {{ {} const x = input.pressed.includes('left') ? -1 : Math.sin(input.tick + input.entity.x);"
        "return {{state: ball, commands: [{{kind: 'setVelocity', x, y: ball.vy}}]}} }}",
        kFall);
}

double meanHeight(const sim::Simulation& simulation) {
    const Json snapshot = parseJson(toJson(simulation)).value();
    const std::vector<JsonMember>& states = snapshot.find("scriptState")->members;
    double sum = 0;
    for (const JsonMember& member : states)
        sum += (member.value.find("state") ? *member.value.find("state") : member.value).find("y")->number;
    return sum / static_cast<double>(states.size());
}

} // namespace

int main(int argc, char** argv) {
    const int count = argc == 3 ? static_cast<int>(std::strtol(argv[2], nullptr, 10)) : 0;
    if (count <= 0) stop({.code = "bench.usage", .message = "usage: call_bench WORKLOAD ENTITIES"});

    std::string entities;
    for (int i = 0; i < count; i++) {
        entities += format(
            R"({{"id": "e{}", "transform2d": {{"x": {}, "y": 0}}, "behaviors": [{{"kind": "script", "source": "{}"}}]}},)",
            i, i, sourceFor(argv[1], i));
    }
    SourceFiles files;
    files.add("game.json",
              format(R"({{"dimension": "2d", "scenes": [{{"id": "main", "entities": [{}]}}]}})", entities));
    LoadedGame game(std::move(files));
    sim::Simulation& simulation = game.simulation;
    must(simulation.start());
    const double microseconds = medianOf(kSamples, [&] {
        must(simulation.seek(0));
        return game.tickTime<std::micro>(kTicks) / count;
    });
    std::puts(format(R"({{"median": {}, "height": {}}})", microseconds, meanHeight(simulation)).c_str());
}
