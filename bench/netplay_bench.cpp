// What netplay costs a game: bytes on the line, and time in a frame that has to be run again.
// Usage: netplay_bench GAME INPUTS
#include "loaded_game.hpp"

#include <rondo/importers/importers.hpp>
#include <rondo/net/match.hpp>
#include <rondo/net/simulated_network.hpp>
#include <rondo/player/player.hpp>
#include <rondo/sim/inputs.hpp>

#include <cmath>
#include <cstdio>

using namespace rondo;

namespace {

constexpr std::uint32_t kDepth = 8;

sim::InputPacking packingOf(LoadedGame& loaded) {
    return player::packingFor(player::readControls(loaded.game, loaded.diagnostics));
}

/// A stick that never rests, and a button that is pressed twice a second.
InputFrame busyHands(std::uint64_t tick) {
    const double angle = static_cast<double>(tick) / 20;
    InputFrame frame{.axes = {{"moveX", std::cos(angle)}, {"moveZ", std::sin(angle)}}};
    if (tick % 30 < 10) frame.pressed = {"fire"};
    if (tick % 30 == 0) frame.justPressed = {"fire"};
    return frame;
}

/// The most bytes a second that either of two peers sends, over a minute. The game makes no difference to it.
double bytesPerSecond(const net::Conditions& conditions) {
    net::SimulatedNetwork network(conditions);
    net::Transport &hosts = network.addPeer(), &guests = network.addPeer();
    const std::array matches{net::host(hosts, {.terms = {.window = 30}}).value(),
                             net::join(guests, {.host = hosts.address()})};
    std::array<std::optional<LoadedGame>, 2> games;
    constexpr int kSeconds = 60;
    for (int frame = 0; frame < 60 * kSeconds; frame++) {
        network.setTime(frame / 60.0);
        for (std::size_t peer = 0; peer < 2; peer++) {
            if (!games[peer] && matches[peer]->terms()) {
                SourceFiles own;
                own.add("game.json", R"({"scenes": [{"id": "empty"}]})");
                must(games[peer].emplace(std::move(own)).simulation.start());
                matches[peer]->play(games[peer]->simulation, packingOf(*games[peer]), {.input = busyHands});
            }
            matches[peer]->update(frame / 60.0);
        }
    }
    const auto sentBy = [&](std::size_t peer) {
        return static_cast<double>(matches[peer]->status().links.at(0).bytesSent);
    };
    return std::max(sentBy(0), sentBy(1)) / kSeconds;
}

struct Route {
    Route(const std::string& folder, const std::string& name) : files(folder) {
        Diagnostics diagnostics;
        inputs = sim::Inputs::read(*files.read(name).value(), diagnostics);
        if (diagnostics.hasErrors()) stop(*diagnostics.firstError());
    }

    SourceFiles files;
    sim::Inputs inputs;
};

LoadedGame load(const std::string& folder) {
    return LoadedGame(SourceFiles(folder), {.assets = {.importer = importers::importer()}});
}

std::uint64_t busiestTick(const std::string& folder, const sim::Inputs& route) {
    LoadedGame loaded = load(folder);
    must(loaded.simulation.start());
    std::pair<std::size_t, std::uint64_t> busiest;
    for (std::uint64_t tick = 0; tick < route.length(); tick++) {
        must(loaded.simulation.step(route.at(tick)));
        busiest = std::max(busiest, {loaded.simulation.world().entityCount(), tick});
    }
    return busiest.second;
}

struct FrameCost {
    double mean, worst; ///< In milliseconds.
    std::size_t entities;
};

/// Of the two seconds up to `last`, in which player 1's input is `depth` ticks late and never as guessed.
FrameCost frameCost(const std::string& folder, const sim::Inputs& route, std::uint64_t last, std::uint32_t depth) {
    constexpr std::uint64_t kFrames = 120;
    LoadedGame loaded = load(folder);
    must(loaded.simulation.start());
    net::Rollback rollback(loaded.simulation, packingOf(loaded), {.window = kDepth});
    std::vector<double> times;
    for (std::uint64_t tick = 0; tick < last; tick++) {
        const bool isMeasured = tick + kFrames >= last;
        rollback.add(0, rollback.pack(route.at(tick)));
        rollback.add(rollback.gameTrack(), rollback.pack({}));
        while (rollback.length(1) + (isMeasured ? depth : 0) <= tick) {
            InputFrame late = route.at(rollback.length(1)).player(1);
            if (isMeasured) late.lookX = 1; // which this game ignores
            rollback.add(1, rollback.pack(late));
        }
        const double time = timeIn<std::milli>([&] { rollback.advance(tick + 1); });
        if (isMeasured) times.push_back(time);
    }
    must(rollback.outcome());
    return {std::ranges::fold_left(times, 0.0, std::plus()) / kFrames, std::ranges::max(times),
            loaded.simulation.world().entityCount()};
}

} // namespace

int main(int argc, char** argv) {
    if (argc != 3) return 2;
    const Route route(argv[1], argv[2]);
    const std::uint64_t last = busiestTick(argv[1], route.inputs);
    const FrameCost plain = frameCost(argv[1], route.inputs, last, 0),
                    deep = frameCost(argv[1], route.inputs, last, kDepth);
    std::printf(R"({"goodLine": %g, "badLine": %g, "entities": %zu, "plain": %g, "rollback": %g, "worst": %g})"
                "\n",
                bytesPerSecond({.latency = 0.04, .jitter = 0.005, .loss = 0.01}),
                bytesPerSecond({.latency = 0.15, .jitter = 0.03, .loss = 0.2, .duplication = 0.1}), plain.entities,
                plain.mean, deep.mean, deep.worst);
}
