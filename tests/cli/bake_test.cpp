#include "command.hpp"

#include <rondo/assets/model.hpp>

namespace rondo::cli {
namespace {

using Bake = Command;

constexpr const char* kTriangle = "mtllib ../m.mtl\no wedge\nv 0 0 0\nv 2 0 0\nv 0 1 0\nusemtl paint\nf 1 2 3\n";

TEST_F(Bake, WritesBesideTheSourceAndWarnsOfAMissingTexture) {
    folder.write("art/mon dé.OBJ", kTriangle);
    folder.write("m.mtl", "newmtl paint\nmap_Kd wood.png\n");
    const test::ProcessResult result = rondo({"bake", "art/mon dé.OBJ"});
    EXPECT_EQ(result.status, 0) << result.err;
    EXPECT_TRUE(result.err.contains("art/mon dé.OBJ: warning: cannot find the texture '../wood.png'")) << result.err;
    EXPECT_EQ(assets::Model::open(folder.path() + "/art/mon dé.baked")->outline().bounds.high.x, 2);

    const Json report = parse(rondo({"bake", "art/mon dé.OBJ", "--root", "art", "--out", "a.baked", "--json"}));
    EXPECT_EQ(report.find("triangles")->number, 1);
    EXPECT_EQ(report.find("diagnostics")->items.at(0).find("code")->text, "import.missing-material");
}

TEST_F(Bake, AFailureLosesNothing) {
    const std::string source = folder.write("a.obj", kTriangle), old = folder.write("bad.baked", "old");
    folder.write("bad.obj", "v 0 0 0\nf 1 2 3\n");
    const test::ProcessResult bad = rondo({"bake", "bad.obj"});
    EXPECT_EQ(bad.status, 1);
    EXPECT_TRUE(bad.err.starts_with("bad.obj:2:5: error: ")) << bad.err;
    EXPECT_EQ(test::readFile(old), "old");

    EXPECT_TRUE(rondo({"bake", "a.obj", "--out", "./a.obj"}).err.contains("[bake.overwrites-source]"));
    EXPECT_EQ(test::readFile(source), kTriangle);
    EXPECT_TRUE(rondo({"bake", "a.obj", "--out", "none/a.baked"}).err.contains("[file.unwritable]"));
    EXPECT_TRUE(rondo({"bake", "none.glb"}).err.contains("[file.missing]"));
    EXPECT_EQ(rondo({"bake"}).status, 2);
}

} // namespace
} // namespace rondo::cli
