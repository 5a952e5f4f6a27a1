#include "baking.hpp"

#include <turbojpeg.h>
#include <webp/encode.h>

namespace rondo::importers {
namespace {

using namespace std::string_literals;

struct Objs : Baking {
    Objs() { folder.write("m.mtl", "newmtl paint\nKd 1 0.5 0\nNs 30\n"); }
};
using Stls = Baking;
using Pictures = Baking;

TEST_F(Objs, AQuadWithItsMaterial) {
    const Model model = baked("a.obj", kQuadObj);
    EXPECT_EQ(warningsOf(model), Codes{});
    EXPECT_NE(model.outline().findNode("quad"), kNone);
    const Part part = partOf(model);
    EXPECT_EQ(part.indices.size(), 6U);
    EXPECT_EQ(part.vertices.size(), 4U);
    EXPECT_EQ(vertexAt(part, {1, 0, 0}).uv, (std::array{1.F, 1.F}));
    const Material& paint = model.contents().materials.at(0);
    EXPECT_NEAR(paint.color[1], 0.214, 1e-3);
    EXPECT_EQ(paint.roughness, 0.5F);
    EXPECT_EQ(paint.metalness, 0);
    EXPECT_EQ(paint.alphaMode, AlphaMode::Opaque);
}

TEST_F(Objs, EveryWayOfWritingItGivesTheSameBytes) {
    const std::uint64_t digest = baked("a.obj", kQuadObj).digest();
    const std::string quad = kQuadObj, face = "f 1/1/1 2/2/1 3/3/1 4/4/1\n";
    for (const std::string& text :
         {replaced(quad, "\n", "\r\n"), replaced(quad, "\n", "\r"), "\xef\xbb\xbf" + quad, "# caf\xe9\n" + quad,
          replaced(quad, " ", " \t "), replaced(quad, "\n", " # note\n  "), quad.substr(0, quad.size() - 1),
          replaced(quad, face, "f -4/-4/-1 -3/-3/-1 \\\n -2/-2/-1 -1/-1/-1\n"),
          replaced(quad, face, "f 1/1 2/2 3/3 4/4\n"), replaced(quad, "v 1 1 0", "v +1.0 1e0 0.")})
        EXPECT_EQ(baked("un dé.OBJ", text).digest(), digest) << text;
}

TEST_F(Objs, MissingNormalsAreSmoothExceptAtACrease) {
    const auto fold = [&](double drop) {
        const Model model =
            baked("a.obj", format("v 0 0 0\nv 0 0 1\nv 1 {0} 0\nv -1 {0} 0\nf 1 2 3\nf 2 1 4\n", -drop));
        EXPECT_EQ(model.contents().materials.at(0).color[0], 1);
        return partOf(model);
    };
    EXPECT_EQ(fold(1).vertices.size(), 6U);
    EXPECT_EQ(fold(0.1).vertices.size(), 4U);
    EXPECT_EQ(vertexAt(fold(0.1), {0, 0, 0}).normal, (Point{0, 1, 0}));
}

TEST_F(Objs, TexturesAreFoundWhereverTheirAuthorLeftThem) {
    folder.write("lib/maps/Vieux chêne.png", png(2, {9, 9, 9, 255, 9, 9, 9, 0}));
    folder.write("bumps.png", png(1, {128, 128, 255, 255}));
    folder.write("lib/my paints.mtl", "newmtl paint\r\nmap_Kd -s 1 1 1 -clamp on MAPS\\vieux ch\xeane.PNG\r\n"
                                      "map_Bump -bm 1.0 C:\\Users\\me\\bumps.png\r\nmap_Ke gone.png\r\nKe 1 1 1\r\n");
    const Model model = baked("a.obj", replaced(kQuadObj, "m.mtl", "lib/my paints.mtl"));
    const Material& paint = model.contents().materials.at(0);
    ASSERT_EQ(warningsOf(model), Codes{"import.missing-texture"});
    EXPECT_TRUE(model.provenance().warnings[0].message.contains("gone.png"));
    EXPECT_EQ(paint.emissive[0], 0);
    EXPECT_EQ(paint.alphaMode, AlphaMode::Mask);
    EXPECT_EQ(model.contents().textures.at(paint.albedoMap).wrapU, Wrap::Clamp);
    EXPECT_EQ(pixelsOf(model, paint.normalMap), (Bytes{128, 128, 255, 255}));
}

TEST_F(Objs, WhatIsMissingOrWrongIsNamed) {
    EXPECT_EQ(warningsOf(baked("a.obj", replaced(kQuadObj, "m.mtl", "n.mtl"))), Codes{"import.missing-material"});
    EXPECT_EQ(warningsOf(baked("a.obj", replaced(kQuadObj, "paint", "ink"))), Codes{"import.missing-material"});
    EXPECT_EQ(outcome("a.obj", replaced(kQuadObj, "v 1 1 0", "v 1 1,5 0")), "import.malformed a.obj:5:5");
    EXPECT_EQ(outcome("a.obj", replaced(kQuadObj, "v 1 1 0", "v 1 1")), "import.malformed a.obj:5:1");
    EXPECT_EQ(outcome("a.obj", replaced(kQuadObj, "3/3/1", "5/3/1")), "import.malformed a.obj:13:15");
    EXPECT_EQ(outcome("a.obj", replaced(kQuadObj, "v 1 1 0", "v 1 nan 0")), "import.malformed");
    EXPECT_EQ(outcome("a.obj", "v 0 0 0\n"), "import.empty");
    EXPECT_EQ(outcome("a.obj", ""), "import.malformed");
    EXPECT_EQ(outcome("a.txt", "Dear diary, today I made no models."), "import.unsupported");
}

TEST_F(Stls, AsciiAndBinaryAgree) {
    const Model ascii = baked("a.stl", kTriangleStl);
    EXPECT_EQ(vertexAt(partOf(ascii), {0, 1, 0}).normal, (Point{0, 0, 1}));
    EXPECT_EQ(ascii.outline().bounds.high, (Vec3{1, 1, 0}));
    const std::string binary = "solid, though binary" + std::string(60, ' ') + "\1\0\0\0"s +
                               bytesOf<float>({9, 9, 9, 0, 0, 0, 1, 0, 0, 0, 1, 0}) + "\0\0"s;
    for (const std::string& bytes :
         {binary, binary + "\n", replaced(kTriangleStl, "\n", "\r\n"), replaced(kTriangleStl, "vertex", "VERTEX")})
        EXPECT_EQ(baked("A.STL", bytes).digest(), ascii.digest());

    EXPECT_EQ(outcome("a.stl", binary.substr(0, 120)), "import.malformed");
    EXPECT_EQ(outcome("a.stl", replaced(binary, "\1\0\0\0"s, "\xff\xff\xff\x7f")), "import.malformed");
    EXPECT_EQ(outcome("a.stl", replaced(kTriangleStl, "endsolid t", "")), "import.malformed");
    EXPECT_EQ(outcome("a.stl", replaced(kTriangleStl, "vertex 1 0 0", "")), "import.malformed a.stl:8:2");
}

TEST_F(Baking, OtherFormatsComeByWayOfAssimp) {
    const Model model =
        baked("a.ply", "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"
                       "property float z\nproperty uchar red\nproperty uchar green\nproperty uchar blue\n"
                       "element face 1\nproperty list uchar int vertex_indices\nend_header\n"
                       "0 0 0 255 0 0\n1 0 0 0 255 0\n0 1 0 0 0 255\n3 0 1 2\n");
    EXPECT_EQ(vertexAt(partOf(model), {1, 0, 0}).color, (std::array<std::uint16_t, 4>{0, 65535, 0, 65535}));
    EXPECT_EQ(model.contents().materials.at(0).color[0], 1);
}

TEST_F(Pictures, EachKindBakesToOneTextureAndIsRefusedWhenCutShort) {
    Bytes rgba;
    for (int pixel = 0; pixel < 16 * 16; pixel++)
        rgba.append_range(Bytes{pixel < 128 ? Bytes{200, 100, 50, 255} : Bytes{0, 0, 0, 255}});
    std::uint8_t* encoded = nullptr;
    std::size_t size = WebPEncodeLosslessRGBA(rgba.data(), 16, 16, 64, &encoded);
    const std::string webp(encoded, encoded + size);
    WebPFree(std::exchange(encoded, nullptr));

    void* encoder = tj3Init(TJINIT_COMPRESS);
    tj3Set(encoder, TJPARAM_QUALITY, 100);
    tj3Set(encoder, TJPARAM_SUBSAMP, TJSAMP_444);
    tj3Compress8(encoder, rgba.data(), 16, 0, 16, TJPF_RGBA, &encoded, &size);
    const std::string jpeg(encoded, encoded + size);
    tj3Free(encoded);
    tj3Destroy(encoder);

    // Two runs of 128 pixels, from the bottom up.
    const std::string tga = "\0\0\12\0\0\0\0\0\0\0\0\0\20\0\20\0\30\0\xff\0\0\0\xff\x32\x64\xc8"s;
    for (const auto& [name, bytes] :
         {std::pair("a.png", png(16, rgba)), {"a.webp", webp}, {"a.JPG", jpeg}, {"a.tga", tga}}) {
        const Model model = baked(name, bytes);
        EXPECT_TRUE(model.outline().nodes.empty());
        EXPECT_EQ(model.contents().textures.at(0).size, (PixelSize{16, 16}));
        EXPECT_TRUE(std::ranges::equal(pixelsOf(model, 0), rgba, [](int a, int b) { return std::abs(a - b) <= 2; }))
            << name;
        EXPECT_EQ(outcome(name, bytes.substr(0, bytes.size() * 3 / 4)), "import.malformed") << name;
    }
    EXPECT_EQ(outcome("a.jpg", jpeg.substr(0, jpeg.size() - 8)), "import.malformed");
}

TEST_F(Pictures, RadianceKeepsLightBrighterThanWhite) {
    const std::string header = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 8\n";
    std::string flat;
    for (int pixel = 0; pixel < 8; pixel++) flat += "\x80\x40\x20\x88";
    const std::string packed = "\2\2\0\10\x88\x80\x88\x40\x86\x20\2\x20\x20\x88\x88"s;
    const Model model = baked("sky.hdr", header + packed);
    EXPECT_EQ(model.contents().textures.at(0).format, PixelFormat::Half);
    EXPECT_EQ(bytesOf(pixelsOf(model, 0)).substr(56),
              bytesOf(std::vector{toHalf(128), toHalf(64), toHalf(32), toHalf(1)}));
    EXPECT_EQ(baked("sky.hdr", header + flat).digest(), model.digest());
    EXPECT_EQ(outcome("sky.hdr", header + packed.substr(0, 12)), "import.malformed");
    EXPECT_EQ(outcome("sky.hdr", replaced(header, "-Y 1 +X 8", "-Y 8000 +X 8000") + packed), "import.malformed");
    EXPECT_EQ(outcome("sky.hdr", replaced(header, "+X 8", "+X 80000") + packed), "import.too-large");
}

TEST_F(Pictures, OneTooWideForAGpuIsHalved) {
    EXPECT_EQ(baked("a.png", png(10'000, Bytes(40'000, 9))).contents().textures.at(0).size, (PixelSize{5000, 1}));
}

} // namespace
} // namespace rondo::importers
