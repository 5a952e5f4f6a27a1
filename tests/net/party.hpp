// Peers on a simulated network, which all update once a frame.
#pragma once

#include "sim/fixture.hpp"

#include <rondo/core/text.hpp>
#include <rondo/net/match.hpp>
#include <rondo/net/simulated_network.hpp>

#include <algorithm>
#include <filesystem>
#include <list>

namespace rondo::net {

inline constexpr Conditions kGoodLine{.latency = 0.02};
inline constexpr Conditions kBadLine{.latency = 0.15, .jitter = 0.03, .loss = 0.2, .duplication = 0.1};

/// All three kinds of script, and physics.
inline sim::Files yardFiles() {
    sim::Files files;
    for (const auto& file : std::filesystem::directory_iterator(test::sourcePath("tests/net/yard")))
        files[file.path().filename().string()] = test::readFile(file.path().string());
    return files;
}

/// A game that does nothing but what C++ rules add.
inline sim::Files bareFiles() {
    return {{"game.json", sim::gameWith(R"({"id": "crate", "transform3d": {}}, {"id": "ball", "transform3d": {}})")}};
}

inline sim::InputPacking testPacking() {
    return {{"jump", "fire"}, {"moveX", "moveZ"}};
}

/// Each player does something else about once a second.
inline InputFrame inputOf(std::size_t player, std::uint64_t tick) {
    const std::uint64_t phase = tick + 7 * player, spell = 47 + 3 * player;
    const std::uint64_t bits = hashStep(hashStep(player, 1), phase / spell);
    InputFrame frame;
    if (bits & 1) frame.pressed.emplace_back("jump");
    if (bits & 2) frame.pressed.emplace_back("fire");
    if (phase % spell == 0) frame.justPressed = frame.pressed;
    frame.axes = {{"moveX", bits & 4 ? 0.3 : -1}, {"moveZ", bits & 8 ? 1 : -0.6}};
    testPacking().quantize(frame);
    return frame;
}

/// A C++ rule that can do anything.
inline sim::SimulationOptions withRule(std::function<Status(TickContext&)> rule) {
    const auto update = [rule = std::move(rule)](drift::SystemContext& context) { return rule(context.whole()); };
    return {.nativeSystems = {{.name = "Rule", .runsAlone = true, .update = update}}};
}

struct TestPeer {
    TestPeer(const sim::Files& files, sim::SimulationOptions options, Transport& line)
        : game(files, std::move(options)), transport(line) {}

    [[nodiscard]] sim::Simulation& simulation() { return game.simulation; }
    [[nodiscard]] GameDigest digest() const { return digestOf(game.simulation); }

    void update(double now) {
        if (isFrozen) return;
        if (match->terms() && !std::exchange(isPlaying, true)) match->play(simulation(), testPacking(), hooks());
        match->update(now);
    }

    MatchHooks hooks() {
        const auto confirm = [this](const ConfirmedTick& tick) {
            EXPECT_EQ(tick.tick, presence.size());
            if (!tick.outcome) return void(failure = tick.outcome.error());
            std::string& present = presence.emplace_back();
            for (std::size_t player = 0; player < tick.input.playerCount(); player++)
                present += tick.input.player(player).absent ? '-' : 'x';
            for (std::size_t line = 0; line < tick.effects.lineCount(); line++)
                logs.emplace_back(tick.effects.line(line).text);
            requests.append_range(tick.effects.requests());
        };
        return {.input = [this](std::uint64_t tick) { return input(*match->player(), tick); },
                .deliver = deliver,
                .ticks = {.onCues = [this](std::span<const Cue> heard) { cues.append_range(heard); },
                          .onConfirmed = confirm}};
    }

    sim::Running game;
    Transport& transport;
    std::unique_ptr<Match> match;
    std::function<InputFrame(std::size_t, std::uint64_t)> input = inputOf;
    std::function<void(InputFrame&)> deliver;
    bool isPlaying = false, isFrozen = false;

    std::vector<std::string> presence; ///< For each confirmed tick, an 'x' for each player who is there.
    std::vector<std::string> logs;
    std::vector<StorageRequest> requests;
    std::vector<Cue> cues;
    std::optional<Error> failure;
};

struct Party {
    explicit Party(const Conditions& conditions, sim::Files game = bareFiles(), sim::SimulationOptions rules = {})
        : network(conditions), files(std::move(game)), options(std::move(rules)) {}

    TestPeer& add() {
        TestPeer& peer = peers.emplace_back(files, options, network.addPeer());
        EXPECT_OK(peer.game.status);
        return peer;
    }

    TestPeer& host(HostOptions wishes) {
        TestPeer& peer = add();
        wishes.game = peer.digest();
        peer.match = net::host(peer.transport, std::move(wishes)).value();
        return peer;
    }

    TestPeer& join(JoinOptions wishes = {}) {
        TestPeer& peer = add();
        wishes.game = peer.digest();
        wishes.host = peers.front().transport.address();
        peer.match = net::join(peer.transport, std::move(wishes));
        return peer;
    }

    void frame() {
        network.setTime(now += 1.0 / 60);
        for (TestPeer& peer : peers) peer.update(now);
    }

    void runFor(double seconds) {
        for (const double end = now + seconds; now < end;) frame();
    }

    /// False if it has not come true in that many seconds.
    [[nodiscard]] bool runUntil(const std::function<bool()>& condition, double seconds = 120) {
        for (const double end = now + seconds; now < end && !condition();) frame();
        return condition();
    }

    [[nodiscard]] bool finish(double seconds = 120) {
        const auto isDone = [](const TestPeer& peer) { return peer.isFrozen || peer.match->isOver(); };
        return runUntil([&] { return std::ranges::all_of(peers, isDone); }, seconds);
    }

    /// The fingerprint of a game on one machine, whose players come and go as `presence` says.
    [[nodiscard]] std::uint64_t offline(const std::vector<std::string>& presence) const {
        sim::Running game(files, options);
        for (std::uint64_t tick = 0; tick < presence.size(); tick++) {
            const auto of = [&](std::size_t player) {
                return presence[tick][player] == 'x' ? inputOf(player, tick) : InputFrame{.absent = true};
            };
            InputFrame frame = of(0);
            for (std::size_t player = 1; player < presence[tick].size(); player++) frame.others.push_back(of(player));
            EXPECT_OK(game.simulation.step(frame));
        }
        return game.simulation.fingerprint();
    }

    SimulatedNetwork network;
    sim::Files files;
    sim::SimulationOptions options; ///< For the next peer.
    std::list<TestPeer> peers;
    double now = 1000;
};

/// The different stretches of a list, each once: "xx x- xx".
inline std::string stretchesOf(std::vector<std::string> presence) {
    presence.erase(std::ranges::unique(presence).begin(), presence.end());
    std::string text;
    for (const std::string& stretch : presence) text += (text.empty() ? "" : " ") + stretch;
    return text;
}

} // namespace rondo::net
