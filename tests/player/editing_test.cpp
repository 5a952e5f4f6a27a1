// Editing a game while a real `rondo run` plays it.
#include "display.hpp"
#include "support/background.hpp"

#include <rondo/core/text.hpp>

#include <filesystem>
#include <thread>

namespace rondo::player {
namespace {

using namespace test;

constexpr std::string_view kGame = R"({"id": "edited", "name": "Edited",
    "systems": ["count.drs"], "scenes": [{"id": "s", "entities": [
    {"id": "e", "components": {"Count": {}},
     "scripts": [{"file": "main.mjs", "name": "main", "attributes": {"word": "WORD"}}]}]}]})";

/// It logs each new thing that it has to say.
constexpr std::string_view kScript = R"(import { Script } from 'rondo';
    import { say } from './lib/say.mjs';
    export class Main extends Script {
        static scriptName = 'main';
        /** @attribute */
        word = '';
        initialize() { this.count = this.entity.components.Count; }
        update() {
            const line = say(this);
            if (line !== this.last) console.log(this.last = line);
        }
    })";

class Editing : public testing::Test {
protected:
    void SetUp() override {
        if (!useDisplay()) GTEST_SKIP() << "Xvfb is not on the PATH, or did not start";
        setWord("one");
        game_.write("main.mjs", kScript);
        game_.write("count.drs", "component Count { n: f32 = 7 }");
        say("`${script.word} ${script.count.n}`");
        rondo_.emplace(
            std::vector<std::string>{"run", game_.path(), "--width", "64", "--height", "64", "--record", "run.replay"});
        ASSERT_TRUE(prints("out", "one 7\n"));
    }

    [[nodiscard]] testing::AssertionResult prints(const std::string& stream, std::string_view text) const {
        return rondo_->eventually([&] { return rondo_->read(stream).contains(text); });
    }
    [[nodiscard]] testing::AssertionResult isTitled(const std::string& pattern) const {
        if (runProcess({"xdotool", "version"}).status != 0) return testing::AssertionSuccess();
        return rondo_->eventually([&] { return runProcess({"xdotool", "search", "--name", pattern}).status == 0; });
    }

    void setWord(std::string_view word) {
        game_.write("game.json", std::string(kGame).replace(kGame.find("WORD"), 4, word));
    }
    /// Saves as the editors do that write another file and rename it.
    void say(std::string_view expression, std::string_view imports = {}) {
        const std::string draft =
            game_.write("lib/.draft", format("{}export const say = (script) => {};", imports, expression));
        std::filesystem::rename(draft, game_.path() + "/lib/say.mjs");
    }

    TempFolder game_;
    std::optional<BackgroundRondo> rondo_;
};

TEST_F(Editing, AnAssetIsReloadedUnlessItIsBrokenOrTheGameCouldTell) {
    const std::string ramp = "mtllib ramp.mtl\nusemtl m\nv 0 0 0\nv 0 0 4\nv 4 1 4\nf 1 2 3\n";
    game_.write("ramp.obj", ramp);
    game_.write("ramp.mtl", "newmtl m\nKd 1 0 0\n");
    say("(script.ramp ||= script.app.assets.loadFromUrl('ramp.obj', 'container', () => console.log('here')) ?? 1, '')");
    ASSERT_TRUE(prints("out", "here\n"));

    game_.write("ramp.mtl", "newmtl m\nKd 0 0 1\n");
    ASSERT_TRUE(prints("err", "rondo: reloaded ramp.obj\n"));
    game_.write("ramp.obj", "nothing");
    ASSERT_TRUE(prints("err", "did not reload ramp.obj; the old one stays"));
    game_.write("ramp.obj", ramp + "v 0 9 0\nf 1 2 4\n");
    ASSERT_TRUE(prints("err", "reset the game"));
    EXPECT_EQ(rondo_->quit(), 0);

    game_.write("ramp.obj", ramp);
    const ProcessResult replayed = runProcess({programPath("rondo"), "replay", "run.replay", "--assets", game_.path()},
                                              {rondo_->folder.path(), {"XDG_CACHE_HOME=" + rondo_->folder.path()}});
    EXPECT_EQ(replayed.status, 0) << replayed.err;
}

TEST_F(Editing, EachKindOfFileIsReloadedAndTheRecordingReplays) {
    setWord("two");
    ASSERT_TRUE(prints("out", "two 7\n"));
    say("`${script.count.n} and ${script.count.extra}`");
    ASSERT_TRUE(prints("out", "7 and undefined\n"));
    game_.write("count.drs", "component Count { extra: u8 = 3, n: f32 = 9 }");
    ASSERT_TRUE(prints("out", "7 and 3\n"));
    game_.write("count.drs", "component Count { extra: u8 }");
    ASSERT_TRUE(prints("out", "undefined and 3\n"));
    EXPECT_EQ(rondo_->quit(), 0) << rondo_->read("err");

    const ProcessResult replay = runProcess({programPath("rondo"), "replay", "run.replay"}, {rondo_->folder.path()});
    EXPECT_EQ(replay.status, 0) << replay.err;
}

TEST_F(Editing, ABrokenEditIsShownUntilTheFileThatItNamesIsThere) {
    say("word", "import { word } from '../new/word.mjs';");
    ASSERT_TRUE(prints("err", "new/word.mjs"));
    ASSERT_TRUE(isTitled("^Edited .edit refused in lib/say.mjs"));
    game_.write("new/word.mjs", "export const word = ;");
    ASSERT_TRUE(isTitled("^Edited .edit refused in new/word.mjs:1"));
    game_.write("new/word.mjs", "export const word = 'found';");
    ASSERT_TRUE(prints("out", "one 7\nfound\n"));
    ASSERT_TRUE(isTitled("^Edited$"));
    EXPECT_EQ(rondo_->quit(), 0) << rondo_->read("err");
}

TEST_F(Editing, AGameThatWaitsAtAFailedTickGoesOnOnceItIsFixed) {
    say("(script.count.n++, script.no.such)");
    ASSERT_TRUE(prints("err", "say.mjs:1:"));
    ASSERT_TRUE(isTitled("^Edited .stopped at tick [0-9]+ by an error in lib/say.mjs:1"));
    say("`fixed ${script.count.n}`");
    ASSERT_TRUE(prints("out", "one 7\nfixed 7\n"));
    ASSERT_TRUE(isTitled("^Edited$"));
    setWord("two");
    say("script.word");
    ASSERT_TRUE(prints("out", "two\n"));

    rondo_->quit();
    const auto replayed = [&](const char* file) {
        return runProcess({programPath("rondo"), "replay", file}, {rondo_->folder.path()}).err;
    };
    EXPECT_TRUE(replayed("rondo-failure.replay").contains("the recorded failure happened again"));
    EXPECT_TRUE(replayed("run.replay").contains("reloads, as recorded; fingerprint"));
}

TEST_F(Editing, SystemsThatStartToUseTheStoreGetWhatIsOnDisk) {
    const std::string store = "rondo/saves/edited/progress/store.json";
    rondo_->folder.write(store, R"({"format": 1, "data": {"key": "old"}})");
    game_.write("count.drs", R"(import { read, write } from "drift/persistence"
        component Count { n: f32 }
        system Keep {
            uses store: Store
            update { if persistence.read(store, "key") == some("old") { persistence.write(store, "key", "new") } }
        })");
    EXPECT_TRUE(prints(store, R"({"key":"new"})"));
}

} // namespace
} // namespace rondo::player
