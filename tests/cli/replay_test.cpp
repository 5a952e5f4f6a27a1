// Recording, replaying and comparing games, and what bad files get.
#include "command.hpp"
#include "support/replay_records.hpp"

#include <rondo/core/json_access.hpp>
#include <rondo/core/text.hpp>
#include <rondo/sim/recorder.hpp>
#include <rondo/sim/replay.hpp>

#include <cmath>
#include <csignal>
#include <filesystem>
#include <random>

namespace rondo::cli {
namespace {

using test::outcome;

std::string sample() {
    return test::readFile(test::sourcePath("tests/cli/version-1.replay"));
}

/// A game with no rules, recorded as a test steps it.
struct Recorded {
    static SourceFiles files() {
        SourceFiles files;
        files.add("game.json", R"({"scenes": [{"id": "main"}]})");
        return files;
    }

    Recorded() {
        EXPECT_TRUE(simulation.load(diagnostics));
        EXPECT_OK(recorder.emplace(simulation, sim::SimulationOptions{}).noteStart(simulation.start()));
    }

    Status step(const InputFrame& frame) { return recorder->noteStep(frame, simulation.step(frame)); }

    Diagnostics diagnostics;
    sim::Game game{files(), "game.json", diagnostics};
    sim::Simulation simulation{game};
    std::optional<sim::Recorder> recorder;
};

TEST(ReplayFile, KeepsEveryFieldOfTheInput) {
    using enum InputEvent::Kind;
    const InputFrame full{
        .events = {{KeyDown, "KeyW"}, {PointerDown, "", 640, -3, 0, 2}, {PadAxis, "", 0.1, 0.5, -1, 3, 7}},
        .pressed = {"jump", "dash"},
        .justPressed = {"dash"},
        .axes = {{"moveX", -0.3}, {"moveZ", 1}},
        .lookX = 12.25,
        .lookY = -1e6,
        .loaded = {{"progress", "best", R"({"n":1})"}},
        .saves = SaveProgress::Failed};
    std::vector<InputFrame> frames{{}, full, full, {.pressed = {"jump"}}, {.axes = {{"moveX", 0.0}}}};
    frames.insert(frames.end(), 200, {.axes = {{"moveX", -0.0}}});
    frames.insert(frames.end(), {full, {}});
    Recorded recorded;
    for (const InputFrame& frame : frames) ASSERT_OK(recorded.step(frame));
    ASSERT_OK(recorded.recorder->finish());

    const Result<sim::Replay> replay = sim::readReplay(recorded.recorder->bytes());
    ASSERT_OK(replay);
    ASSERT_EQ(replay->ticks(), frames.size());
    sim::ReplayInputs inputs(*replay);
    for (std::size_t tick = 0; tick < frames.size(); tick++) EXPECT_TRUE(inputs.at(tick) == frames[tick]) << tick;
    EXPECT_TRUE(std::signbit(inputs.at(5).axes.at(0).value));
    EXPECT_TRUE(inputs.at(1) == full);

    sim::Game game = sim::recordedGame(*replay, recorded.diagnostics);
    sim::ReplayPlayer player(*replay, game);
    ASSERT_TRUE(player.load(recorded.diagnostics) && player.start());
    for (int round = 0; round < 2; round++) {
        while (!player.finished()) ASSERT_OK(player.step());
        EXPECT_EQ(player.simulation().fingerprint(), recorded.simulation.fingerprint());
        ASSERT_OK(player.simulation().seek(2));
    }
    EXPECT_FALSE(player.mismatch());
}

TEST(ReplayFile, InputPastALimitEndsTheRecordingAndLeavesItReadable) {
    Recorded recorded;
    EXPECT_EQ(outcome(recorded.step({.pressed = {std::string(300, 'a')}})), "replay.limit");
    EXPECT_OK(recorded.step({}));
    EXPECT_TRUE(sim::readReplay(recorded.recorder->bytes()).value().truncated);
}

TEST(ReplayFile, AnHourOfBusyKeyboardPlayIsSmall) {
    constexpr const char* kKeys[][2] = {{"KeyW", "up"},    {"KeyS", "down"},  {"KeyA", "left"},
                                        {"KeyD", "right"}, {"Space", "jump"}, {"KeyE", "fire"}};
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): repeatable
    Recorded recorded;
    InputFrame frame;
    bool held[6] = {};
    for (int tick = 0; tick < 3600 * 60; tick++) {
        frame.events.clear();
        frame.justPressed.clear();
        if (random() % 6 == 0) { // five presses and five releases a second
            const std::size_t key = random() % 6;
            held[key] = !held[key];
            frame.events.push_back({held[key] ? InputEvent::Kind::KeyDown : InputEvent::Kind::KeyUp, kKeys[key][0]});
            if (held[key]) frame.justPressed.emplace_back(kKeys[key][1]);
            held[key] ? void(frame.pressed.emplace_back(kKeys[key][1]))
                      : void(std::erase(frame.pressed, kKeys[key][1]));
            frame.axes.clear();
            if (held[0] != held[1]) frame.axes.push_back({"moveZ", held[0] ? -1.0 : 1.0});
            if (held[2] != held[3]) frame.axes.push_back({"moveX", held[2] ? -1.0 : 1.0});
        }
        ASSERT_TRUE(recorded.step(frame));
    }
    ASSERT_OK(recorded.recorder->finish());
    RecordProperty("bytes", std::to_string(recorded.recorder->bytes().size()));
    EXPECT_LT(recorded.recorder->bytes().size(), 600'000U);
    EXPECT_EQ(sim::readReplay(recorded.recorder->bytes()).value().ticks(), 3600U * 60);
}

// Its fingerprints are those of the engine that recorded it, so this only opens it.
TEST(ReplayFile, VersionOneStillOpens) {
    const Result<sim::Replay> replay = sim::readReplay(sample());
    ASSERT_OK(replay);
    EXPECT_EQ(format("{} {} {}", replay->header.title, replay->header.seed, replay->ticks()), "Sample 7 70");
    EXPECT_EQ(replay->failure.value().where.file, "main.mjs");
    EXPECT_TRUE(replay->assets.contains("beep.wav"));
    sim::ReplayInputs inputs(*replay);
    EXPECT_EQ(inputs.at(0).events.at(1).x, 0.1);
    EXPECT_EQ(inputs.at(0).loaded.at(0).slot, "best");
    EXPECT_EQ(inputs.at(69).axis("moveX"), -0.5);
    EXPECT_TRUE(inputs.at(70).wasJustPressed("jump"));
    Diagnostics diagnostics;
    EXPECT_TRUE(sim::recordedGame(*replay, diagnostics).valid());
    EXPECT_TRUE(test::joinReplay(test::splitReplay(sample())) == sample());
}

TEST(ReplayFile, EveryCutAndEveryDamagedByteIsNamed) {
    const std::string file = sample();
    for (std::size_t at = 0; at < file.size(); at++) {
        const Result<sim::Replay> cut = sim::readReplay(std::string_view(file).substr(0, at));
        EXPECT_EQ(cut ? cut->warnings.at(0).code : cut.error().code, "replay.truncated") << at;
        std::string damaged = file;
        damaged[at] ^= 0x10;
        EXPECT_EQ(outcome(sim::readReplay(damaged)), at < 16   ? "replay.not-a-replay"
                                                     : at < 20 ? "replay.newer-version"
                                                               : "replay.corrupt")
            << at;
    }
}

TEST(ReplayFile, UnknownRecordsAreSkippedOrRefusedAndPathsStayInside) {
    const auto with = [](char type, const std::string& body) {
        std::vector<test::ReplayRecord> records = test::splitReplay(sample());
        records.insert(records.begin() + 1, {type, body});
        return outcome(sim::readReplay(test::joinReplay(records)));
    };
    EXPECT_EQ(with('n', "a note"), "ok");
    EXPECT_EQ(with('Z', ""), "replay.newer-version");
    const auto source = [&](const std::string& path) {
        return with('S', static_cast<char>(path.size()) + path + "\1x");
    };
    EXPECT_EQ(source("lib/a.mjs"), "ok");
    for (const char* path : {"../a.mjs", "/a.mjs", "lib/../a.mjs", "lib\\a.mjs", "C:/a.mjs", "", "main.mjs"})
        EXPECT_EQ(source(path), "replay.corrupt") << path;
}

TEST(ReplayFile, ReloadsStayInsideTheGameAndWithinLimits) {
    const auto with = [](std::size_t count, const std::string& body, const std::string& source = "") {
        std::vector<test::ReplayRecord> records = test::splitReplay(sample());
        records.insert(records.end() - 2, count, {'R', body});
        if (!source.empty()) records.insert(records.begin() + 1, {'S', source});
        return outcome(sim::readReplay(test::joinReplay(records)));
    };
    const std::string noChange(2, '\0'), megabyte = "\1z\x80\x80\x40" + std::string(1 << 20, ' ');
    EXPECT_EQ(with(100, noChange, megabyte), "ok");
    EXPECT_EQ(with(2000, noChange, megabyte), "replay.corrupt");
    EXPECT_EQ(with(10'001, noChange), "replay.corrupt");
    EXPECT_EQ(with(1, std::string("\1\4../a\1x") + '\0'), "replay.corrupt");
}

TEST(ReplayFile, MutantsWithGoodChecksumsAreReadOrRefused) {
    const std::vector<test::ReplayRecord> original = test::splitReplay(sample());
    std::mt19937 random(7); // NOLINT(bugprone-random-generator-seed): repeatable
    int read = 0, refused = 0;
    for (int round = 0; round < 10'000; round++) {
        std::vector<test::ReplayRecord> records = original;
        for (std::size_t edits = 1 + random() % 3; edits > 0; edits--) {
            test::ReplayRecord& record = records[random() % records.size()];
            const std::size_t at = random() % (record.body.size() + 1);
            const auto byte = static_cast<char>(random() % 4 == 0 ? 0xff : random());
            switch (random() % 6) {
            case 0: record.body.insert(at, 1 + random() % 10, byte); break;
            case 1: record.body.erase(at, 1 + random() % 4); break;
            case 2: record = original[random() % original.size()]; break;
            default: record.body.replace(at, 1, 1, byte);
            }
        }
        const Result<sim::Replay> replay = sim::readReplay(test::joinReplay(records));
        (replay ? read : refused)++;
        if (!replay) {
            ASSERT_TRUE(replay.error().code.starts_with("replay.")) << round;
            continue;
        }
        Diagnostics diagnostics;
        sim::Game game = sim::recordedGame(*replay, diagnostics);
        if (read % 40 != 0) continue; // playing takes far longer than reading
        sim::ReplayPlayer player(*replay, game);
        if (!player.load(diagnostics) || !player.start()) continue;
        while (!player.finished()) std::ignore = player.step();
    }
    EXPECT_GT(read, 1000);
    EXPECT_GT(refused, 1000);
}

class Replays : public Command {
protected:
    /// A game with all three kinds of rule. Each argument is code that runs every tick, with `n` counting them.
    void writeGame(const std::string& name, const std::string& inClass = "", const std::string& inBehavior = "",
                   const std::string& inSystem = "") {
        folder.write(name + "/game.json", R"({"systems": ["s.drs"], "assets": {"notes": "notes.bin"}, "scenes": [
            {"id": "menu"}, {"id": "main", "entities": [
            {"id": "crate", "scripts": [{"file": "c.mjs", "name": "count"}]},
            {"id": "door", "behaviors": [{"kind": "script", "file": "b.js"}]},
            {"id": "ball", "components": {"Ball": {}}}]}]})");
        folder.write(name + "/notes.bin", "\xff\xfe\xfd");
        folder.write(name + "/c.mjs",
                     "import { Script } from 'rondo';\n"
                     "export class Count extends Script { static scriptName = 'count'; n = 0; luck = 0;\n"
                     "update() { const n = ++this.n; this.luck = Math.random();\n" +
                         inClass + "\n} }");
        folder.write(name + "/b.js", "({ onUpdate({state}) { let n = (state?.n ?? 0) + 1; " + inBehavior +
                                         " return {state: {n}}; } })");
        folder.write(name + "/s.drs", "component Ball {\n n: i32 = 0\n}\nsystem Count {\n writes Ball\n update {\n"
                                      " for ball in query<Ball>() {\n ball.Ball.n += 1\n" +
                                          inSystem + "\n}\n}\n}\n");
    }

    test::ProcessResult record(const std::string& game, const std::string& file, std::vector<std::string> flags = {}) {
        flags.insert(flags.begin(), {"simulate", game, "--scene", "main", "--ticks", "150", "--record", file});
        return rondo(flags);
    }

    static std::string differenceOf(const test::ProcessResult& result) {
        const Json report = parse(result);
        const Json& found = child(report, "difference");
        if (found.kind == Json::Kind::Null) return "none";
        return format("{} {} {} {} {}", child(found, "tick").text, child(found, "entity").text,
                      child(found, "field").text, child(found, "first").text, child(found, "second").text);
    }

    [[nodiscard]] std::string read(const std::string& name) const { return test::readFile(folder.path() + "/" + name); }
};

TEST_F(Replays, AReplayNeedsNothingButItself) {
    writeGame("g", "if (n === 70) import('./late.mjs').then(m => console.log(m.word));\n"
                   "if (n === 80) throw new Error('play on');");
    folder.write("g/late.mjs", "export const word = 'late';");
    const auto first = record("g", "a.replay", {"--seed", "9", "--random-input", "--keep-going", "--json"});
    std::filesystem::remove_all(folder.path() + "/g");

    const auto again = rondo({"replay", "a.replay", "--json", "--threads", "2", "--backend", "interpreter"});
    EXPECT_TRUE(child(parse(again), "verified").boolean) << first.err << again.err;
    for (const char* key : {"ticks", "fingerprint", "snapshot", "logs"})
        EXPECT_EQ(child(parse(again), key).dump(), child(parse(first), key).dump()) << key;
    EXPECT_EQ(rondo({"replay", "a.replay"}).out, "late\n");
}

TEST_F(Replays, TheExamplesPlayAsRecorded) {
    for (const char* name : {"cavern", "isles"}) {
        const std::string game = test::sourcePath("examples/") + name;
        EXPECT_EQ(rondo({"simulate", game, "--inputs", game + "/win.inputs.json", "--record", "a.replay"}).status, 0);
        const auto again = rondo({"replay", "a.replay", "--game", game});
        EXPECT_EQ(again.status, 0) << again.err;
        EXPECT_TRUE(again.err.contains("as recorded")) << again.err;
    }
}

TEST_F(Replays, ACrowdIsFingerprintedSeldomButAlwaysAtTheEnd) {
    rondo({"simulate", test::sourcePath("examples/bounce"), "--ticks", "600", "--record", "a.replay"});
    const Result<sim::Replay> replay = sim::readReplay(read("a.replay"));
    ASSERT_OK(replay);
    EXPECT_EQ(replay->checkpoints.size(), 3U);
    EXPECT_EQ(replay->checkpoints.back().tick, 600U);
    EXPECT_TRUE(rondo({"replay", "a.replay"}).err.contains("600 ticks, as recorded"));
}

TEST_F(Replays, AFailedRunLeavesAReplayThatShowsTheBugAndThenItsFix) {
    writeClass("n = 0; update() {\nif (++this.n === 40) this.nothing.x = 1; }");
    const auto ran = rondo({"run", "g/a.mjs"});
    EXPECT_TRUE(ran.err.contains("rondo replay rondo-failure.replay")) << ran.err;

    writeClass("n = 0; update() { this.n++; }");
    const auto again = rondo({"replay", "rondo-failure.replay"});
    EXPECT_EQ(again.status, 1);
    EXPECT_TRUE(again.err.starts_with("a.mjs:4:") && again.err.contains("this.nothing.x")) << again.err;
    EXPECT_TRUE(again.err.contains("39 ticks, as recorded; the recorded failure happened again")) << again.err;

    const auto fixed = rondo({"replay", "rondo-failure.replay", "--game", "g"});
    EXPECT_EQ(fixed.status, 0) << fixed.err;
    EXPECT_TRUE(fixed.err.contains("40 ticks; the recorded failure is gone")) << fixed.err;
    EXPECT_TRUE(differenceOf(rondo({"diff", "rondo-failure.replay", "g", "--json"})).starts_with("39 Main error"));
}

TEST_F(Replays, WhatFailedInAWindowCanBeWatched) {
    if (test::runProcess({"xvfb-run", "--help"}).status != 0) GTEST_SKIP() << "xvfb-run is not on the PATH";
    writeClass("n = 0; update() { if (++this.n === 5) throw new Error('no'); }");
    const auto result =
        test::runProcess({"xvfb-run", "-a", "sh", "-c",
                          R"("$0" run g/a.mjs --ticks 9 "$@"; "$0" replay rondo-failure.replay --watch "$@")",
                          test::programPath("rondo"), "--width=160", "--height=120"},
                         {folder.path(), {"WAYLAND_DISPLAY", "SDL_VIDEO_DRIVER", "RONDO_GPU=software"}});
    const std::string said = result.out + result.err; // some versions of xvfb-run join the two
    EXPECT_TRUE(said.contains("4 ticks, as recorded; the recorded failure happened again")) << said;
}

TEST_F(Replays, AFailureToStartIsReproduced) {
    writeClass("initialize() { throw new Error('no'); }");
    EXPECT_EQ(rondo({"simulate", "g/a.mjs", "--record", "a.replay"}).status, 1);
    const Json report = parse(rondo({"replay", "a.replay", "--json"}));
    EXPECT_TRUE(child(report, "reproduced").boolean && child(report, "verified").boolean) << report.dump();
}

TEST_F(Replays, ADifferenceIsFoundInEachKindOfRule) {
    writeGame("g");
    writeGame("class", "if (n === 75) this.n = 0;");
    writeGame("behavior", "", "if (n === 76) n = 1;");
    writeGame("system", "", "", "if ball.Ball.n == 77 {\n ball.Ball.n = 2\n}");
    writeGame("spawn", "if (n === 78) this.app.root.findByName('ball').destroy();");
    ASSERT_EQ(record("g", "g.replay").err.find("error"), std::string::npos);
    record("class", "class.replay");

    EXPECT_EQ(differenceOf(rondo({"diff", "g.replay", "class.replay", "--json"})), "75 crate scripts.count.n 75 0");
    EXPECT_EQ(differenceOf(rondo({"diff", "behavior", "g.replay", "--json"})), "76 door behaviors[0].state.n 1 76");
    EXPECT_EQ(differenceOf(rondo({"diff", "g", "system", "--replay", "g.replay", "--json"})),
              "77 ball components.Ball.n 77 2");
    EXPECT_EQ(differenceOf(rondo({"diff", "g.replay", "spawn", "--json"})), "78 ball exists true false");
    EXPECT_EQ(rondo({"diff", "g.replay", "class"}).out,
              "The first difference is at tick 75 (g.replay -> class):\n  crate: scripts.count.n: 75 -> 0\n");
    EXPECT_EQ(rondo({"diff", "g.replay", "class"}).status, 1);
    EXPECT_EQ(rondo({"diff", "g.replay", "g"}).status, 0);
    EXPECT_EQ(rondo({"diff", "g", "class"}).status, 2);

    folder.write("class/notes.bin", "other notes");
    const auto edited = rondo({"replay", "g.replay", "--game", "class", "--json"});
    EXPECT_EQ(differenceOf(edited), "75 crate scripts.count.n 75 0");
    EXPECT_EQ(child(parse(edited), "ticks").number, 150);
    EXPECT_TRUE(edited.err.contains("[replay.asset-changed]")) << edited.err;
}

TEST_F(Replays, ReloadsAreRecordedWithTheirSources) {
    writeGame("g");
    writeGame("v2", "if (n === 41) import('./late.mjs').then(m => console.log(m.word));", "n += 1;",
              "ball.Ball.n += 2");
    folder.write("v2/late.mjs", "export const word = 'late';");
    folder.write("v3/b.js", "({ onUpdate({tick}) { if (tick === 140) throw new Error('third'); } })");
    const auto first =
        record("g", "a.replay", {"--reload", "40:v2", "--reload", "100:v3", "--json", "--verify-rewind"});
    EXPECT_TRUE(first.err.contains("reloaded b.js, c.mjs, s.drs at tick 40")) << first.err;
    EXPECT_TRUE(first.out.contains(R"("Ball":{"n":340})")) << first.out;
    record("g", "plain.replay");
    EXPECT_EQ(differenceOf(rondo({"diff", "plain.replay", "a.replay", "--json"})),
              "41 door behaviors[0].state.n 41 42");
    EXPECT_EQ(differenceOf(rondo({"replay", "a.replay", "--game", "g", "--json"})),
              "41 door behaviors[0].state.n 42 41");
    for (const char* name : {"/g", "/v2", "/v3"}) std::filesystem::remove_all(folder.path() + name);

    const auto again = rondo({"replay", "a.replay", "--json"});
    EXPECT_TRUE(child(parse(again), "verified").boolean && again.err.contains("new Error('third')")) << again.err;
    EXPECT_EQ(child(parse(again), "reloads").dump(), "[40,100]");
    for (const char* key : {"ticks", "fingerprint", "snapshot", "logs"})
        EXPECT_EQ(child(parse(again), key).dump(), child(parse(first), key).dump()) << key;
}

TEST_F(Replays, ARefusedReloadIsReportedAndLeavesNoTrace) {
    writeGame("g");
    writeGame("broken", "this.n += 5;", "", "oops(");
    const auto ran = record("g", "a.replay", {"--reload", "9:broken", "--reload", "9:absent", "--reload", "999:g"});
    EXPECT_EQ(ran.status, 1);
    for (const char* said : {"broken/s.drs:", "oops(", "[file.missing]", "[reload.too-late]"})
        EXPECT_TRUE(ran.err.contains(said)) << ran.err;
    record("g", "plain.replay");
    EXPECT_TRUE(read("a.replay") == read("plain.replay"));
}

TEST_F(Replays, TwoInputsAreToldApartByWhatTheyDo) {
    writeGame("g");
    folder.write("g/b.js", "({pressed}) => ({state: pressed.length, commands: []})");
    folder.write("in.json", R"([{"ticks": 20}, {"pressed": ["jump"]}])");
    record("g", "a.replay");
    record("g", "b.replay", {"--inputs", "in.json"});
    const auto result = rondo({"diff", "a.replay", "b.replay", "--json"});
    EXPECT_EQ(differenceOf(result), "21 door behaviors[0].state 0 1") << result.err;
    EXPECT_EQ(child(parse(result), "inputsDifferAt").number, 20);
}

TEST_F(Replays, BadFilesGetTheirCause) {
    writeGame("g");
    record("g", "a.replay");
    const auto expectError = [&](const std::vector<std::string>& arguments, const std::string& code) {
        const auto result = rondo(arguments);
        EXPECT_EQ(result.status, 1) << code;
        EXPECT_TRUE(result.err.contains("[" + code + "]")) << result.err;
    };
    expectError({"replay", "absent.replay"}, "file.missing");
    expectError({"replay", "g"}, "file.unreadable");
    expectError({"replay", "g/game.json"}, "replay.not-a-replay");
    expectError({"replay", "a.replay", "--watch"}, "replay.no-display");
    expectError({"replay", "a.replay", "--game", test::sourcePath("examples/cavern")}, "replay.wrong-game");
    expectError({"simulate", "g", "--record", "g/c.mjs"}, "replay.would-overwrite");
    expectError({"simulate", "g", "--record", "no/folder.replay"}, "replay.unwritable");
    EXPECT_TRUE(record("g", "/dev/full").err.contains("No space left on device [replay.unwritable]"));

    std::vector<test::ReplayRecord> records = test::splitReplay(read("a.replay"));
    records[records.size() - 3].body[1] ^= 1; // the fingerprint of tick 120
    folder.write("other.replay", test::joinReplay(records));
    EXPECT_TRUE(
        rondo({"replay", "other.replay"}).err.contains("at tick 60, and differs at tick 120 [replay.mismatch]"));

    // An asset that the replay lacks is not looked for on the disk.
    std::erase_if(records, [](const test::ReplayRecord& record) { return record.type == 'A'; });
    folder.write("other.replay", test::joinReplay(records));
    folder.write("notes.bin", "");
    expectError({"replay", "other.replay"}, "file.missing");
}

TEST_F(Replays, AKillOrAFullDiskLeavesWhatWasWritten) {
    writeGame("g");
    for (const auto& [signal, status] : {std::pair("", 128 + SIGXFSZ), {"trap '' XFSZ;", 1}}) {
        const auto ran =
            test::runProcess({"/bin/sh", "-c", format(R"({} ulimit -c 0; ulimit -f 4; exec "$@")", signal), "sh",
                              test::programPath("rondo"), "simulate", "g", "--ticks", "9000", "--record", "a.replay"},
                             {folder.path()});
        EXPECT_EQ(ran.status, status) << ran.err;
        const auto again = rondo({"replay", "a.replay", "--json"});
        EXPECT_EQ(again.status, 0) << again.err;
        EXPECT_TRUE(again.err.contains("[replay.truncated]")) << again.err;
        EXPECT_GE(child(parse(again), "ticks").number, 600);
    }
}

} // namespace
} // namespace rondo::cli
