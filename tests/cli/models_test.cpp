// Games that name source models, from the command line.
#include "command.hpp"

namespace rondo::cli {
namespace {

constexpr const char* kRamp = "mtllib gone.mtl\nv 0 0 0\nv 0 0 4\nv 4 1 4\nv 4 1 0\nf 1 2 3 4\n";

class ModelGame : public Command {
protected:
    ModelGame() {
        folder.write("g/a ramp.OBJ", kRamp);
        folder.write("g/game.json", R"({"scenes": [{"id": "main", "entities": [
{"id": "ramp", "model": {"assetId": "a ramp.OBJ", "fit": {"footprint": 8}}, "collider3d": {}},
{"id": "twin", "model": {"assetId": "a ramp.OBJ"}},
{"id": "ball", "transform3d": {"position": [0, 2, 0]}, "body3d": {}, "collider3d": {"kind": "sphere"}}]}]})");
    }

    test::ProcessResult run(std::vector<std::string> arguments) {
        return rondo(std::move(arguments), {"XDG_CACHE_HOME=" + folder.path() + "/cache"});
    }
};

TEST_F(ModelGame, CheckWarnsOnceAndPointsAtABrokenModel) {
    for (const char* origin : {"baked", "cached"}) {
        const test::ProcessResult result = run({"check", "g", "--json"});
        EXPECT_EQ(result.status, 0) << origin << result.err;
        EXPECT_EQ(parse(result).find("diagnostics")->items.size(), 1U) << origin << result.out;
        EXPECT_TRUE(result.out.contains("gone.mtl")) << origin;
    }
    folder.write("g/a ramp.OBJ", "");
    const test::ProcessResult broken = run({"check", "g"});
    EXPECT_EQ(broken.status, 1);
    EXPECT_TRUE(broken.err.starts_with("g/game.json:2:37: error: cannot load 'a ramp.OBJ'")) << broken.err;
}

TEST_F(ModelGame, AReplayNamesTheModelThatItLacks) {
    ASSERT_EQ(run({"simulate", "g", "--record", "a.replay"}).status, 0);
    EXPECT_EQ(run({"replay", "a.replay", "--assets", "g"}).status, 0);
    EXPECT_EQ(run({"diff", "a.replay", "g"}).status, 0);
    EXPECT_EQ(run({"why", "a.replay", "--assets", "g", "--entity", "ball", "--field", "transform.position.y"}).status,
              0);

    const test::ProcessResult missing = run({"replay", "a.replay"});
    EXPECT_EQ(missing.status, 1);
    EXPECT_TRUE(missing.err.starts_with("rondo: error: the replay's asset 'a ramp.OBJ' is missing")) << missing.err;

    folder.write("g/a ramp.OBJ", std::string(kRamp) + "v 2 9 2\nf 1 2 5\n");
    const test::ProcessResult changed = run({"replay", "a.replay", "--assets", "g"});
    EXPECT_EQ(changed.status, 1);
    EXPECT_TRUE(changed.err.contains("[replay.asset-changed]")) << changed.err;
}

TEST_F(ModelGame, ADroppedFileIsInput) {
    test::TempFolder elsewhere;
    const std::string file = elsewhere.write("mine.obj", kRamp);
    writeClass(R"(initialize() {
        this.app.on('filedrop', (file) => {
            this.app.assets.loadFromUrl(file.url, 'container', (error, asset) => console.log(error ?? asset.loaded));
        });
    })");
    folder.write("in.json", R"([{}, {"events": [{"kind": "drop", "code": ")" + file + R"("}]}])");
    const test::ProcessResult played =
        run({"simulate", "g/a.mjs", "--inputs", "in.json", "--ticks", "5", "--verify-rewind", "--record", "a.replay"});
    EXPECT_EQ(played.out, "true\n") << played.err;
    EXPECT_EQ(run({"replay", "a.replay"}).status, 0);
    elsewhere.write("mine.obj", "");
    EXPECT_TRUE(run({"replay", "a.replay"}).err.contains("mine.obj' is missing"));
}

} // namespace
} // namespace rondo::cli
