// --save-to and --resume.
#include "command.hpp"

#include <filesystem>

namespace rondo::cli {
namespace {

class SavedGameFlags : public Command {
protected:
    void SetUp() override {
        writeClass(
            "#n = 0; initialize() { console.log('start'); } update() { console.log(++this.#n, Math.random()); }");
        ASSERT_EQ(rondo({"simulate", "g/a.mjs", "--ticks", "2", "--seed", "4", "--save-to", "a.save"}).status, 0);
    }
};

TEST_F(SavedGameFlags, AGameGoesOnInAnotherProcess) {
    const auto straight = rondo({"simulate", "g/a.mjs", "--ticks", "5", "--seed", "4"});
    const auto resumed = rondo({"simulate", "g/a.mjs", "--ticks", "3", "--resume", "a.save", "--save-to", "a.save"});
    EXPECT_EQ(resumed.status, 0) << resumed.err;
    EXPECT_TRUE(resumed.out.starts_with("3 ")) << resumed.out;
    EXPECT_TRUE(straight.out.ends_with(resumed.out));
    EXPECT_TRUE(rondo({"simulate", "g/a.mjs", "--ticks", "1", "--resume", "a.save"}).out.starts_with("6 "));
}

TEST_F(SavedGameFlags, ItsReplayNeedsNeitherTheSaveNorTheGame) {
    const auto played = rondo({"simulate", "g/a.mjs", "--ticks", "3", "--resume", "a.save", "--record", "a.replay"});
    std::filesystem::remove(folder.path() + "/a.save");
    std::filesystem::remove_all(folder.path() + "/g");
    const auto replayed = rondo({"replay", "a.replay"});
    EXPECT_EQ(replayed.status, 0) << replayed.err;
    EXPECT_EQ(replayed.out, played.out);
}

TEST_F(SavedGameFlags, AWrongFileIsNamedWithItsCause) {
    folder.write("cut.save", test::readFile(folder.path() + "/a.save").substr(0, 200));
    const auto expectRefusal = [&](const std::string& game, const char* flag, const char* file, const char* cause) {
        const auto result = rondo({"simulate", game, flag, file});
        EXPECT_EQ(result.status, 1);
        EXPECT_EQ(result.out, "");
        EXPECT_TRUE(result.err.contains(file) && result.err.contains(cause)) << result.err;
    };
    expectRefusal("g/a.mjs", "--resume", "cut.save", "truncated");
    expectRefusal("g/a.mjs", "--resume", "none.save", "cannot read");
    expectRefusal("g/a.mjs", "--save-to", "g/a.mjs", "not a saved game");
    expectRefusal(test::sourcePath("examples/cavern"), "--resume", "a.save", "another game");
}

} // namespace
} // namespace rondo::cli
