// What going back in time costs on a mixed game of bodies, classes, behaviors and a system. Prints one line of JSON.
// Usage: history_bench GAMES_FOLDER
#include "loaded_game.hpp"
#include "peers/drop_height.hpp"

#include <rondo/core/text.hpp>
#include <rondo/sim/recorder.hpp>

#include <array>
#include <filesystem>
#include <map>

namespace {

using namespace rondo;

constexpr int kBodies = 200, kClasses = 500, kBehaviors = 100, kBalls = 20'000;
constexpr int kMinute = 60 * 60, kHour = 60 * kMinute;

using Texts = std::map<std::string, std::string>;

/// Someone at a keyboard: each of six keys goes down or up about one and a half times a second.
class Typist {
public:
    const InputFrame& next() {
        frame_ = {};
        for (Key& key : keys_) {
            const bool changes = random_.next() < 1.5 / 60;
            key.held = key.held != changes;
            if (changes)
                frame_.events.push_back({key.held ? InputEvent::Kind::KeyDown : InputEvent::Kind::KeyUp, key.code});
            if (key.held) frame_.pressed.emplace_back(key.action);
            if (key.held && changes) frame_.justPressed.emplace_back(key.action);
        }
        return frame_;
    }

private:
    struct Key {
        const char *code, *action;
        bool held = false;
    };

    std::array<Key, 6> keys_{
        {{"KeyW", "up"}, {"KeyA", "left"}, {"KeyS", "down"}, {"KeyD", "right"}, {"Space", "jump"}, {"KeyF", "fire"}}};
    Random random_{7};
    InputFrame frame_;
};

std::string gameFile() {
    std::string entities = R"({"id": "floor", "transform3d": {"position": [0, -1, 0]},
                               "collider3d": {"kind": "box", "halfExtents": [100, 1, 100]}})";
    const auto add = [&](std::string_view kind, int i, int height, std::string_view more) {
        const int column = i % 10, row = i / 10 % 10, layer = i / 100;
        entities += format(R"(,{}{{"id": "{}{}", "transform3d": {{"position": [{}, {}, {}]}}, "primitive": {{}}, {}}})",
                           '\n', kind, i, column * 1.5 + layer * 0.3, height, row * 1.5, more);
    };
    for (int i = 0; i < kBodies; i++)
        add("box", i, 1 + i / 100 * 2, R"("collider3d": {}, "body3d": {"canSleep": false})");
    for (int i = 0; i < kClasses; i++)
        add("drone", i, 10 + i / 100, R"("scripts": [{"file": "drone.mjs", "attributes": {"speed": 2}}])");
    for (int i = 0; i < kBehaviors; i++)
        add("turret", i, 20, R"("behaviors": [{"kind": "script", "file": "turret.js"}])");
    return format(R"({{"systems": ["fall.drs"], "scenes": [{{"id": "main", "entities": [{}]}}]}})", entities);
}

Texts mixedTexts(const std::string& games) {
    SourceFiles folder(games);
    const auto text = [&](std::string_view path) { return must(folder.read(path))->text(); };
    return {{"game.json", gameFile()},
            {"drone.mjs", text("mixed/drone.mjs")},
            {"turret.js", text("mixed/turret.js")},
            {"fall.drs", text("fall/fall.drs")}};
}

SourceFiles filesOf(const Texts& texts) {
    SourceFiles files;
    for (const auto& [path, text] : texts) files.add(path, text);
    return files;
}

struct MixedGame : LoadedGame {
    MixedGame(const Texts& texts, const sim::SimulationOptions& options) : LoadedGame(filesOf(texts), options) {
        World& world = simulation.world();
        const ComponentId ball = world.findComponent("Ball").value();
        const std::size_t y = world.definition(ball).findField("y").value();
        for (int i = 0; i < kBalls; i++) world.set(must(world.create({ball})), ball, y, FieldValue(dropHeight(i)));
    }

    Typist typist;
};

/// A minute of each game, in short turns so that a busy machine slows both alike. Gives their ticks' times, and the
/// size of the replay before the first tick.
std::array<double, 3> playBoth(MixedGame& plain, MixedGame& kept) {
    constexpr int kTurn = 20;
    const std::filesystem::path file = std::filesystem::temp_directory_path() / format("rondo-{}.replay", getpid());
    sim::Recorder recorder(kept.simulation, {});
    must(recorder.writeTo(file));
    must(recorder.noteStart(kept.simulation.start()));
    must(plain.simulation.start());

    std::array<double, 3> result{0, 0, static_cast<double>(recorder.bytes().size())};
    for (int done = 0; done < kMinute; done += kTurn) {
        result[0] += timeIn<std::milli>([&] {
            for (int tick = 0; tick < kTurn; tick++) must(plain.simulation.step(plain.typist.next()));
        });
        result[1] += timeIn<std::milli>([&] {
            for (int tick = 0; tick < kTurn; tick++) {
                const InputFrame& input = kept.typist.next();
                must(kept.simulation.step(input));
                must(recorder.noteStep(input, {}));
            }
        });
    }
    must(recorder.finish());
    std::filesystem::remove(file);
    if (plain.simulation.fingerprint() != kept.simulation.fingerprint())
        stop({.code = "bench.diverged", .message = "keeping history changed the game"});
    return {result[0] / kMinute, result[1] / kMinute, result[2]};
}

/// Going back eight ticks and running them again with a snapshot each, over the time of the same eight ticks alone.
double rollbackCost(MixedGame& game) {
    std::array<Snapshot, 9> snapshots;
    return medianOf(41, [&] {
        snapshots[0].take(game.simulation);
        const double plain = timeIn<std::milli>([&] { game.run(8); });
        const double again = timeIn<std::milli>([&] {
            snapshots[0].restoreInto(game.simulation);
            for (Snapshot& snapshot : std::span(snapshots).subspan(1)) {
                game.run(1);
                snapshot.take(game.simulation);
            }
        });
        return again / plain;
    });
}

/// The tick of the last minute that is furthest from a keyframe.
std::uint64_t hardestTick(const sim::History& history) {
    const auto distance = [&](std::uint64_t tick) { return tick - history.keyframeBefore(tick); };
    std::uint64_t hardest = history.lastTick();
    for (std::uint64_t tick = hardest - kMinute; tick < history.lastTick(); tick++)
        if (distance(tick) >= distance(hardest)) hardest = tick;
    return hardest;
}

/// The slowest seek within the last minute, in the time of the plain ticks that are run in turn with it.
double seekCost(MixedGame& kept, MixedGame& plain) {
    const std::uint64_t target = hardestTick(kept.simulation.history());
    return medianOf(7, [&] {
        must(kept.simulation.seek(kept.simulation.history().lastTick()));
        return timeIn<std::milli>([&] { must(kept.simulation.seek(target)); }) / plain.tickTime<std::milli>(100);
    });
}

/// Logs an hour of input in a history of its own, whose keyframes are all of the game as it is now. Gives the growth
/// of the process, and the most ticks that a seek within the last minute would then run.
std::pair<double, std::uint64_t> keepAnHour(const sim::Simulation& simulation) {
    const double before = residentBytes();
    sim::History history;
    history.begin(simulation);
    Typist typist;
    for (int tick = 0; tick < kHour; tick++) history.record(tick, typist.next(), simulation);
    const std::uint64_t hardest = hardestTick(history);
    return {residentBytes() - before, hardest - history.keyframeBefore(hardest)};
}

/// Plays and records a whole hour of an empty scene, where fingerprints are as frequent as they get.
double replayAnHour() {
    LoadedGame empty(filesOf({{"game.json", R"({"scenes": [{"id": "main"}]})"}}));
    sim::Recorder recorder(empty.simulation, {});
    must(recorder.noteStart(empty.simulation.start()));
    Typist typist;
    for (int tick = 0; tick < kHour; tick++) {
        const InputFrame& input = typist.next();
        must(recorder.noteStep(input, empty.simulation.step(input)));
    }
    must(recorder.finish());
    return static_cast<double>(recorder.bytes().size());
}

/// From edited text to the end of the first tick that runs it. Each edit puts `addition(n)` after the first `mark`.
double editTime(MixedGame& game, Texts& texts, const std::string& path, std::string_view mark, auto addition) {
    int edits = 0;
    return medianOf(5, [&] {
        std::string& text = texts.at(path);
        text.insert(text.find(mark) + mark.size(), addition(++edits));
        return timeIn<std::milli>([&] {
            const sim::Reload reload = game.simulation.reload(filesOf(texts));
            if (!reload.accepted) stop(*reload.diagnostics.firstError());
            game.run(1);
        });
    });
}

} // namespace

int main(int argc, char** argv) {
    if (argc != 2) stop({.code = "bench.usage", .message = "usage: history_bench GAMES_FOLDER"});
    Texts texts = mixedTexts(argv[1]);
    MixedGame plain(texts, {.history = {.keyframeInterval = UINT32_MAX}}), kept(texts, {});

    const auto [plainTick, keptTick, replayStart] = playBoth(plain, kept);
    fmt::print(R"({{"plain":{},"kept":{},"snapshot":{},)", plainTick, keptTick, Snapshot(kept.simulation).size());
    fmt::print(R"("rollback":{},"seek":{},)", rollbackCost(plain), seekCost(kept, plain));
    const auto [hourBytes, hourSeek] = keepAnHour(kept.simulation);
    fmt::print(R"("hourBytes":{},"hourSeek":{},"replayBytes":{},)", hourBytes, hourSeek, replayStart + replayAnHour());

    must(kept.simulation.seek(kept.simulation.history().lastTick()));
    const auto digit = [](int n) { return format("{}", n); };
    const auto classField = [](int n) { return format(" added{0} = {0};", n); };
    const auto componentField = [](int n) { return format("\n    added{0}: f32 = {0}", n); };
    fmt::print(R"("class":{},)", editTime(kept, texts, "drone.mjs", "#angle = 0;", classField));
    fmt::print(R"("behavior":{},)", editTime(kept, texts, "turret.js", "0.99", digit));
    fmt::print(R"("system":{},)", editTime(kept, texts, "fall.drs", "component Ball {", componentField));
    fmt::println(R"("value":{}}})", editTime(kept, texts, "game.json", R"("speed": 2)", digit));
}
