// Times whole ticks of a 2D game, history included: bodies that fly about at a fixed density, meet each other and
// slide along blocks. It prints one line of JSON.
// Usage: collision2d_bench BODIES
#include "loaded_game.hpp"

#include <rondo/core/text.hpp>
#include <rondo/physics/collision2d.hpp>

#include <cmath>

namespace {

using namespace rondo;

constexpr int kSamples = 7, kTicks = 128;
constexpr double kAreaPerBody = 16;

std::string gameFile(int bodies) {
    Random random(7);
    const double side = std::sqrt(bodies * kAreaPerBody);
    const auto pair = [&](double least, double range) {
        const double x = least + random.next() * range, y = least + random.next() * range;
        return format(R"({{"x": {}, "y": {}}})", x, y);
    };
    std::string entities;
    const auto add = [&](const std::string& id, const std::string& body) {
        entities +=
            format(R"({{"id": "{}", "transform2d": {}, "body2d": {}, "collider2d": {{"width": 1, "height": 1}}}},)", id,
                   pair(0, side), body);
    };
    for (int i = 0; i < bodies; i++) {
        add(format("body{}", i), format(R"({{"type": "kinematic", "velocity": {}}})", pair(-3, 6)));
        if (i % 10 == 0) add(format("block{}", i), R"({"type": "static"})");
    }
    return format(R"({{"dimension": "2d", "scenes": [{{"id": "main", "entities": [{}]}}]}})", entities);
}

} // namespace

int main(int argc, char** argv) {
    const int bodies = argc == 2 ? static_cast<int>(std::strtol(argv[1], nullptr, 10)) : 0;
    if (bodies <= 0) stop({.code = "bench.usage", .message = "usage: collision2d_bench BODIES"});

    SourceFiles files;
    files.add("game.json", gameFile(bodies));
    LoadedGame game(std::move(files));
    sim::Simulation& simulation = game.simulation;
    must(simulation.start());

    double contacts = 0;
    const auto play = [&] {
        for (int tick = 0; tick < kTicks; tick++) {
            must(simulation.step());
            contacts += static_cast<double>(simulation.collision2d()->contacts().size());
        }
    };
    const double milliseconds = medianOf(kSamples, [&] {
        must(simulation.seek(0));
        contacts = 0;
        return timeIn<std::milli>(play) / kTicks;
    });
    std::puts(format(R"({{"median": {}, "contacts": {}}})", milliseconds, contacts / kTicks / bodies).c_str());
}
