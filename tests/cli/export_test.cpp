#include "command.hpp"

#include "copying.hpp"

#include <algorithm>
#include <dlfcn.h>

namespace rondo::cli {
namespace {

namespace fs = std::filesystem;
using Paths = std::vector<std::string>;

/// Where the libraries of this very program come from.
std::string environmentFolder() {
    Dl_info library{};
    dladdr(dlsym(RTLD_DEFAULT, "__cxa_throw"), &library);
    return fs::canonical(library.dli_fname).parent_path().parent_path();
}

std::string buildFolder() {
    return fs::canonical(test::programPath("rondo")).parent_path().parent_path();
}

class Export : public Command {
protected:
    Export() {
        const std::string picture = test::readFile(test::sourcePath("examples/garden/art/paving-orm.png"));
        for (const char* name : {"art/wood.png", "art/level1.png"}) write(name, picture);
        write("art/ramp.obj", "mtllib ramp.mtl\nusemtl m\nv 0 0 0\nv 0 0 4\nv 4 1 4\nvt 0 0\nf 1/1 2/1 3/1\n");
        write("art/ramp.mtl", "newmtl m\nmap_Kd wood.png\n");
        write("game.json", R"({"assets": {"slope": "art/ramp.obj"}, "scenes": [{"id": "main", "entities": [
            {"id": "ramp", "model": {"assetId": "slope"}, "collider3d": {}, "scripts": [{"file": "main.mjs"}]},
            {"id": "ball", "transform3d": {"position": [1, 2, 3]}, "body3d": {}, "collider3d": {"kind": "sphere"}}]}]})");
        write("main.mjs", R"(import { Script } from 'rondo';
            export class Main extends Script {
                ticks = 0;
                update() {
                    if (++this.ticks === 3)
                        this.app.assets.loadFromUrl(`art/level${1}.png`, 'texture', (error) => console.log(error ?? 'loaded'));
                }
            })");
    }

    void write(const std::string& path, std::string_view bytes) { folder.write("my game/" + path, bytes); }
    [[nodiscard]] fs::path at(const std::string& path) const { return fs::path(folder.path()) / path; }

    test::ProcessResult exportTo(const std::string& out, const std::string& game = "my game") {
        return rondo({"export", game, "--target", "linux", "--out", out}, {"XDG_CACHE_HOME=" + at("cache").string()});
    }

    /// With no variables but these, and if the system allows it with nothing of Rondo's in sight.
    test::ProcessResult playElsewhere(const Paths& command) {
        Paths words{"env", "-i", "HOME=" + folder.path()};
        if (test::runProcess({"unshare", "-rm", "mount", "-t", "tmpfs", "none", folder.path()}).status == 0) {
            words.insert_range(words.begin(),
                               Paths{"unshare", "-rm", "sh", "-ec",
                                     R"(for _ in 1 2 3; do mount -t tmpfs none "$1"; shift; done; exec "$@")", "sh",
                                     buildFolder(), environmentFolder(), test::sourcePath("")});
        }
        words.append_range(command);
        return test::runProcess(words, {"/"});
    }
};

TEST_F(Export, PlaysTheSameFromAnotherFolderWithNothingOfRondosInReach) {
    const test::ProcessResult exported = exportTo("out");
    ASSERT_EQ(exported.status, 0) << exported.err;
    const Json expected = parse(rondo({"simulate", "my game", "--json"}, {"XDG_CACHE_HOME=" + at("cache").string()}));
    fs::remove_all(at("my game"));
    fs::remove_all(at("cache"));
    fs::rename(at("out"), at("a friend's $HOME"));
    const std::string program = at("a friend's $HOME/my-game");

    const test::ProcessResult played = playElsewhere({"LD_DEBUG=libs", program, "simulate", "--json"});
    ASSERT_EQ(played.status, 0) << played.err;
    EXPECT_EQ(parse(played).find("fingerprint")->text, expected.find("fingerprint")->text);
    EXPECT_EQ(parse(played).find("logs")->dump(), R"(["loaded"])");
    for (const std::string& place : {environmentFolder(), buildFolder()}) EXPECT_FALSE(played.err.contains(place));

    const test::ProcessResult blind =
        playElsewhere({"VK_DRIVER_FILES=/nowhere", "__EGL_VENDOR_LIBRARY_FILENAMES=/nowhere", program, "capture"});
    EXPECT_EQ(blind.status, 1);
    EXPECT_TRUE(blind.err.contains("gpu.no-adapter")) << blind.err;

    const test::ProcessResult drawn = playElsewhere(
        {program, "capture", "--width", "32", "--height", "32", "--quality", "low", "--out", at("frame.png")});
    if (drawn.err.contains("gpu.no-adapter")) GTEST_SKIP() << "this machine has no graphics driver of its own";
    EXPECT_EQ(drawn.status, 0) << drawn.err;
    EXPECT_FALSE(drawn.err.contains("warning")) << drawn.err;
    EXPECT_TRUE(fs::exists(at("frame.png")));
}

TEST_F(Export, HoldsWhatTheGameCanLoadAndNoMore) {
    for (const char* path : {".env", ".git/config.json", "tests/helper.mjs", "win.inputs.json", "win.assertions.json",
                             "best.replay", "node_modules/a/index.js", "types/rondo.d.ts", "art/ramp.blend"})
        write(path, "{}");
    for (const char* path : {"CREDITS.txt", "levels/two.json", "art/unused.glb", "sounds/Ping.WAV"}) write(path, "{}");
    folder.write("private/a.json", "{}");
    fs::create_directory_symlink("../private", at("my game/away"));
    fs::create_directory_symlink("..", at("my game/art/loop"));

    ASSERT_EQ(exportTo("my game/dist").status, 0);
    const test::ProcessResult result = exportTo("my game/dist");
    ASSERT_EQ(result.status, 0) << result.err;
    EXPECT_EQ(filesUnder(at("my game/dist/game/my game")),
              (Paths{"CREDITS.txt", "art/level1.png.baked", "art/ramp.obj.baked", "game.json", "levels/two.json",
                     "main.mjs", "sounds/Ping.WAV"}));
    EXPECT_TRUE(result.err.contains("art/unused.glb: warning")) << result.err;
    EXPECT_TRUE(result.err.contains(": art/ramp.blend\n")) << result.err;

    const std::string index = test::readFile(at("my game/dist/licenses/README.txt"));
    for (const std::string& library : filesUnder(at("my game/dist/lib"))) {
        EXPECT_TRUE(index.contains("lib/" + library)) << library;
        for (const char* unwanted : {"assimp", "meshopt", "jpeg", "webp", "imgui", "vulkan", "X11"})
            EXPECT_FALSE(library.contains(unwanted)) << library;
    }
    for (const char* package : {"rondo", "quickjs", "jolt-physics", "sdl3", "wgpu-native", "libstdcxx"})
        EXPECT_FALSE(filesUnder(at("my game/dist/licenses") / package).empty()) << package;
    EXPECT_FALSE(result.err.contains("export.no-license")) << result.err;

#ifndef __SANITIZE_ADDRESS__
    std::uintmax_t size = 0;
    for (const std::string& path : filesUnder(at("my game/dist"))) {
        size += fs::file_size(at("my game/dist") / path);
        EXPECT_FALSE(test::readFile(at("my game/dist") / path).contains(environmentFolder())) << path;
    }
    EXPECT_LT(size, 60'000'000U);
#endif
}

TEST_F(Export, EachExampleGameIsSmallAndPlaysTheSame) {
    for (const std::string name : {"firefly", "tumble", "swarm"}) {
        const std::string game = test::sourcePath("examples/" + name);
        ASSERT_EQ(exportTo(name, game).status, 0);
#ifndef __SANITIZE_ADDRESS__
        std::uintmax_t size = 0;
        for (const std::string& path : filesUnder(at(name))) size += fs::file_size(at(name) / path);
        EXPECT_LT(size, 60'000'000U) << name;
#endif
        const test::ProcessResult played = playElsewhere({at(name) / name, "simulate", "--random-input"});
        EXPECT_EQ(played.status, 0);
        EXPECT_EQ(played.err,
                  rondo({"simulate", game, "--random-input"}, {"XDG_CACHE_HOME=" + at("cache").string()}).err);
    }
}

TEST_F(Export, ACompressedFileThatIsDamagedIsNamed) {
    write("art/sky.png", test::readFile(test::sourcePath("examples/firefly/art/gloom.png")));
    write(
        "game.json",
        R"({"name": "g", "scenes": [{"id": "main", "entities": [{"id": "a", "sprite": {"assetId": "art/sky.png"}}]}]})");
    ASSERT_EQ(exportTo("out").status, 0);
    EXPECT_EQ(playElsewhere({at("out/g"), "simulate"}).status, 0);
    const fs::path baked = at("out/game/art/sky.png.baked");
    fs::resize_file(baked, fs::file_size(baked) - 1);
    const std::string complaint = playElsewhere({at("out/g"), "simulate"}).err;
    EXPECT_TRUE(complaint.contains("'art/sky.png'") && complaint.contains("cannot be decompressed")) << complaint;
}

TEST_F(Export, TakesOnlyWhatALoneModuleMentions) {
    fs::remove(at("my game/game.json"));
    write("holiday.png", "private");
    write("letters/bank.json", "{}");
    ASSERT_EQ(exportTo("out", "my game/main.mjs").status, 0);
    EXPECT_EQ(filesUnder(at("out/game")), (Paths{"art/level1.png.baked", "art/ramp.obj.baked", "main.mjs"}));
    EXPECT_EQ(playElsewhere({at("out/main"), "simulate"}).out, "loaded\n");
}

TEST_F(Export, ReplacesOnlyItsOwnFiles) {
    write("old/part.json", "{}");
    ASSERT_EQ(exportTo("out").status, 0);
    fs::remove_all(at("my game/old"));
    folder.write("out/notes.txt", "mine");
    ASSERT_EQ(exportTo("out").status, 0);
    EXPECT_FALSE(fs::exists(at("out/game/my game/old")));
    EXPECT_EQ(test::readFile(at("out/notes.txt")), "mine");

    const Paths before = filesUnder(at("out"));
    write("main.mjs", "// see broken.png\n" + test::readFile(at("my game/main.mjs")));
    write("broken.png", "this is no picture");
    const test::ProcessResult broken = exportTo("out");
    EXPECT_EQ(broken.status, 1);
    EXPECT_TRUE(broken.err.contains("my game/broken.png: error")) << broken.err;
    EXPECT_EQ(filesUnder(at("out")), before);
    fs::remove(at("my game/broken.png"));

    fs::remove_all(at("out/game/my game"));
    fs::create_directory_symlink(at("my game"), at("out/game/my game"));
    EXPECT_TRUE(exportTo("out").err.contains("export.in-the-way"));
    EXPECT_TRUE(fs::exists(at("my game/game.json")));
}

TEST_F(Export, RefusesBeforeItWritesAnything) {
    folder.write("taken/letter.txt", "mine");
    folder.write("forged/rondo-export.json", R"({"rondoExport": 1, "game": "g", "files": ["../taken/letter.txt"]})");
    for (const char* out : {"taken", "forged", "my game", "."})
        EXPECT_TRUE(exportTo(out).err.contains("export.not-an-export")) << out;
    EXPECT_EQ(exportTo("taken/letter.txt").status, 1);
    EXPECT_EQ(filesUnder(at("taken")), Paths{"letter.txt"});

    EXPECT_EQ(rondo({"export", "my game", "--target", "amiga", "--out", "out"}).status, 2);
    EXPECT_EQ(rondo({"export", "my game"}).status, 2);

    write("main.mjs", "export class {");
    const test::ProcessResult broken = exportTo("out");
    EXPECT_EQ(broken.status, 1);
    EXPECT_TRUE(broken.err.starts_with("my game/main.mjs:1:")) << broken.err;
    EXPECT_FALSE(fs::exists(at("out")));
}

} // namespace
} // namespace rondo::cli
