#include "command.hpp"

#include "copying.hpp"

#include <rondo/core/json_access.hpp>

namespace rondo::cli {
namespace {

using New = Command;

class Template : public Command, public testing::WithParamInterface<std::string> {
protected:
    void SetUp() override { ASSERT_EQ(rondo({"new", "my game", "--template", GetParam()}).status, 0); }

    Json succeed(std::vector<std::string> arguments) {
        arguments.emplace_back("--json");
        const test::ProcessResult result = rondo(arguments, {"XDG_CACHE_HOME=" + folder.path() + "/cache"});
        EXPECT_EQ(result.status, 0) << result.err;
        EXPECT_FALSE(result.err.contains("warning")) << result.err;
        return parse(result);
    }

    /// What the HUD shows at the end of the winning route, or of as much of it as `flags` say.
    std::string hudOnTheRoute(std::vector<std::string> flags) {
        flags.insert(flags.begin(), {"simulate", "my game", "--inputs", "my game/tests/win.inputs.json"});
        return child(child(succeed(flags), "snapshot"), "ui").dump();
    }
};

TEST_P(Template, PassesItsOwnRoutes) {
    EXPECT_EQ(child(succeed({"test", "my game", "--verify-rewind"}), "passed").number, 2);
    EXPECT_FALSE(hudOnTheRoute({"--ticks", "100"}).contains("won"));
    EXPECT_TRUE(hudOnTheRoute({}).contains("won"));
}

TEST_P(Template, StandsRandomPlay) {
    EXPECT_TRUE(child(succeed({"check", "my game", "--play", "30s"}), "ok").boolean);
}

TEST_P(Template, HasWhatAnEditorNeeds) {
    const std::string game = folder.path() + "/my game/";
    const Json document = parseJson(test::readFile(game + "game.json")).value();
    EXPECT_OK(parseJson(test::readFile(game + child(document, "$schema").text)));
    EXPECT_EQ(filesUnder(game + "types"), filesUnder(test::sourcePath("types")));
    EXPECT_OK(parseJson(test::readFile(game + "jsconfig.json")));
    EXPECT_TRUE(std::filesystem::exists(game + ".gitignore"));
}

INSTANTIATE_TEST_SUITE_P(Each, Template, testing::Values("2d", "3d"), [](const auto& each) { return each.param; });

TEST_F(New, TakesAnEmptyRepositoryAndNoOtherFolderThatHasFiles) {
    folder.write("repository/.git/HEAD", "mine");
    EXPECT_EQ(rondo({"new", "repository"}).status, 0);
    EXPECT_EQ(test::readFile(folder.path() + "/repository/.git/HEAD"), "mine");

    folder.write("taken/game.json", "mine");
    const test::ProcessResult refused = rondo({"new", "taken"});
    EXPECT_EQ(refused.status, 1);
    EXPECT_TRUE(refused.err.contains("new.not-empty")) << refused.err;
    EXPECT_EQ(rondo({"new", "taken/game.json"}).status, 1);
    EXPECT_EQ(filesUnder(folder.path() + "/taken"), std::vector<std::string>{"game.json"});
    EXPECT_EQ(test::readFile(folder.path() + "/taken/game.json"), "mine");

    EXPECT_EQ(rondo({"new", "fresh", "--template", "4d"}).status, 2);
    EXPECT_FALSE(std::filesystem::exists(folder.path() + "/fresh"));
}

} // namespace
} // namespace rondo::cli
