#include "baking.hpp"
#include "readers.hpp"

#include <rondo/assets/pose.hpp>

#include <meshoptimizer.h>

namespace rondo::importers {
namespace {

using Gltfs = Baking;

std::string dataUri(std::string_view bytes) {
    constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string uri = "data:application/octet-stream;base64,";
    for (std::size_t bit = 0; bit < bytes.size() * 8; bit += 6) {
        const auto at = [&](std::size_t i) { return i < bytes.size() ? static_cast<std::uint8_t>(bytes[i]) : 0; };
        uri += kDigits[(at(bit / 8) << 8 | at(bit / 8 + 1)) >> (10 - bit % 8) & 63];
    }
    return uri + std::string((3 - bytes.size() % 3) % 3, '=');
}

constexpr const char* kAlbedo = R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}})";

std::string oneImage(std::string_view uri) {
    return format(R"("textures": [{{"source": 0}}], "images": [{{"uri": "{}"}}],)", uri);
}

TEST_F(Gltfs, EveryPackagingGivesTheSameModel) {
    const std::string picture = png(1, {10, 20, 30, 40});
    const Gltf embedded = triangle(kAlbedo, oneImage(dataUri(picture)));
    folder.write("mes modèles/dé 1.bin", embedded.buffer);
    folder.write("mes modèles/100% bois.png", picture);
    const Gltf external = triangle(kAlbedo, oneImage("100% bois.png"));
    for (const Model& model : {baked("A.GLB", embedded.glb()), baked("no extension", embedded.glb()),
                               baked("b.GLTF", "\xef\xbb\xbf" + embedded.json(dataUri(embedded.buffer))),
                               baked("mes modèles/c.gltf", external.json("d%C3%A9%201.bin"))}) {
        EXPECT_EQ(warningsOf(model), Codes{});
        EXPECT_EQ(pixelsOf(model, model.contents().materials[0].albedoMap), (Bytes{10, 20, 30, 40}));
        const Vertex corner = vertexAt(partOf(model), {1, 0, 0});
        EXPECT_EQ(corner.normal, (Point{0, 0, 1}));
        EXPECT_EQ(corner.uv, (std::array{1.F, 1.F}));
        EXPECT_EQ(corner.tangent[3], 0);
        EXPECT_EQ(model.outline().nodes[0].name, "node0");
    }
}

TEST_F(Gltfs, AMaterialComesThroughWithItsMapsPacked) {
    folder.write("ao.png", png(1, {50, 1, 1, 255}));
    folder.write("mr.png", png(2, {1, 60, 70, 255, 1, 80, 90, 255}));
    Gltf file = triangle(R"({"name": "brass", "doubleSided": true, "alphaMode": "MASK", "alphaCutoff": 0.25,
        "pbrMetallicRoughness": {"baseColorFactor": [0.5, 1, 1, 1], "roughnessFactor": 0.75, "metallicRoughnessTexture":
            {"index": 1, "extensions": {"KHR_texture_transform": {"scale": [2, 3], "offset": [4, 5]}}}},
        "occlusionTexture": {"index": 0, "texCoord": 1, "strength": 0.5}, "emissiveFactor": [1, 0.5, 0],
        "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 8}, "KHR_materials_unlit": {}}})",
                         R"("textures": [{"source": 0}, {"source": 1, "sampler": 0}],
        "samplers": [{"magFilter": 9728, "wrapS": 33071}], "images": [{"uri": "ao.png"}, {"uri": "mr.png"}],)");
    file.top = replaced(file.top, R"("TEXCOORD_0": 1)", R"("TEXCOORD_0": 1, "TEXCOORD_1": 1)");
    const Model model = baked("a.glb", file.glb());
    const Material& material = model.contents().materials.at(0);
    EXPECT_EQ(warningsOf(model), Codes{});
    EXPECT_TRUE(material.doubleSided && material.unlit && material.occlusionUsesSecondUv);
    EXPECT_EQ(material.alphaMode, AlphaMode::Mask);
    EXPECT_EQ((std::array{material.color[0], material.metalness, material.roughness, material.alphaCutoff,
                          material.occlusionStrength, material.emissive[1], material.emissiveStrength,
                          material.uvScale[1], material.uvOffset[0]}),
              (std::array{0.5F, 1.F, 0.75F, 0.25F, 0.5F, 0.5F, 8.F, 3.F, 4.F}));
    EXPECT_EQ(pixelsOf(model, material.ormMap), (Bytes{50, 60, 70, 255, 50, 80, 90, 255}));
    const TextureInfo& orm = model.contents().textures[material.ormMap];
    EXPECT_TRUE(orm.pixelated && orm.wrapU == Wrap::Clamp && orm.format == PixelFormat::Linear8);
    const Vertex corner = vertexAt(partOf(model), {0, 0, 0});
    EXPECT_EQ(corner.uv, (std::array{0.F, 1.F}));
    EXPECT_EQ(corner.secondUv[1], 65535);
}

TEST_F(Gltfs, ATurnedTextureTurnsTheCoordinates) {
    const char* material = R"({"normalTexture": {"index": 0, "extensions":
        {"KHR_texture_transform": {"rotation": 1.57079633, "offset": [0, 1]}}}})";
    const Model model = baked("a.glb", triangle(material, oneImage(dataUri(png(1, {0, 0, 0, 0})))).glb());
    const auto [u, v] = vertexAt(partOf(model), {1, 0, 0}).uv;
    EXPECT_NEAR(u, 1, 1e-6);
    EXPECT_NEAR(v, 0, 1e-6);
}

TEST_F(Gltfs, AMissingTextureIsAWarningThatNamesItAndADamagedOneAnError) {
    const std::string file = triangle(kAlbedo, oneImage("maps/wood.png")).glb();
    const Model model = baked("a.glb", file);
    ASSERT_EQ(warningsOf(model), Codes{"import.missing-texture"});
    EXPECT_TRUE(model.provenance().warnings[0].message.contains("maps/wood.png"));
    EXPECT_EQ(model.provenance().inputs.at(0).path, "maps/wood.png");
    EXPECT_EQ(model.contents().materials[0].albedoMap, kNone);

    folder.write("maps/wood.png", png(1, {1, 2, 3, 4}).substr(0, 40));
    ASSERT_EQ(outcome("a.glb", file), "import.malformed");
    EXPECT_TRUE(tryBaking("a.glb", file).error().message.contains("maps/wood.png"));
}

TEST_F(Gltfs, NothingOutsideTheRootIsRead) {
    test::TempFolder elsewhere;
    const Model model =
        baked("a.glb", triangle(kAlbedo, oneImage(elsewhere.write("x.png", png(1, {1, 2, 3, 4})))).glb());
    EXPECT_EQ(warningsOf(model), Codes{"import.missing-texture"});
    EXPECT_TRUE(outcome("a.gltf", triangle().json(elsewhere.write("x.bin", triangle().buffer)))
                    .starts_with("file.outside-root a.gltf:"));
}

void expectRigged(const Model& model) {
    const Outline& outline = model.outline();
    EXPECT_EQ(outline.nodes[outline.findNode("tip")].parent, outline.findNode("base"));
    EXPECT_EQ(outline.clips.at(outline.findClip("lift")).seconds, 2);
    const Clip clip = model.readClip(0).value();
    Pose pose(outline);
    const std::array playing{Playing{&clip, 1}};
    pose.set(std::array{Layer{.clips = playing}});

    const std::uint32_t body = outline.findNode("body");
    const std::span<const Affine> joints = pose.joints(model.contents().skins.at(outline.nodes[body].skin));
    const Part part = partOf(model);
    EXPECT_EQ(joints[part.influences.at(indexAt(part, {1, 0, 0})).joints[0]].point({1, 0, 0}), (Vec3{1, 2, 0}));
    EXPECT_EQ(part.influences.at(indexAt(part, {0, 1, 0})).weights, (std::array<std::uint16_t, 4>{49151, 16384}));
    EXPECT_EQ(part.morphs.at(indexAt(part, {0, 0, 0})).position[2], 2);
    EXPECT_EQ(pose.weights(body)[0], 0.5F);
    EXPECT_EQ(model.contents().meshes[0].targets, Codes{"poke"});
}

TEST_F(Gltfs, SkinsMorphsAndClipsPlay) {
    expectRigged(baked("a.glb", rigged().glb()));
}

TEST_F(Gltfs, TheyPlayTheSameByWayOfAssimp) {
    Supervisor none;
    Import import({folder.path(), "a.glb"}, none);
    ASSERT_OK(readWithAssimp(import, rigged().glb()));
    import.draft.parts.at(0).details = {{0, 3}};
    expectRigged(Model::fromBytes(writeModel(import.draft)).value());
}

TEST_F(Gltfs, StepAndCubicKeysAreKept) {
    Gltf file = rigged();
    file.add<float>("SCALAR", {0, 0, 3, 0, 1, 0});
    file.top = replaced(replaced(file.top, "LINEAR", "STEP"), R"("output": 8)",
                        R"("output": 9, "interpolation": "CUBICSPLINE")");
    const Clip clip = baked("a.glb", file.glb()).readClip(0).value();
    EXPECT_EQ(clip.tracks.at(0).interpolation, Interpolation::Step);
    EXPECT_EQ(clip.tracks.at(1).interpolation, Interpolation::Cubic);
    EXPECT_EQ(clip.tracks.at(1).values[2], 3);
}

TEST_F(Gltfs, AQuantisedSparseStripInAMirroredNode) {
    Gltf file;
    file.add<std::int16_t>("VEC3", {0, 0, 0, 32767, 0, 0, 0, 32767, 0, 0, 0, 0}, R"(, "normalized": true, "sparse":
        {"count": 1, "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 2}})");
    file.add<std::uint8_t>("SCALAR", {3});
    file.add<std::int16_t>("VEC3", {32767, 32767, 0});
    file.top = R"("nodes": [{"mesh": 0, "matrix": [-2, 0, 0, 0, 0, 3, 0, 0, 0, 0, 1, 0, 0, 0, 5, 1]}], "meshes":
        [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5}, {"attributes": {"POSITION": 0}, "mode": 1}]}])";
    const Model model = baked("a.glb", file.glb());
    EXPECT_EQ(warningsOf(model), Codes{"import.not-triangles"});
    EXPECT_EQ(partOf(model).vertices.size(), 4U);
    EXPECT_EQ(vertexAt(partOf(model), {1, 1, 0}).normal, (Point{0, 0, 1}));
    EXPECT_EQ(model.outline().bounds.low, (Vec3{-2, 0, 5}));
    EXPECT_EQ(model.outline().bounds.high, (Vec3{0, 3, 5}));
    const auto& [points, indices] = model.outline().surface;
    const auto at = [&](int corner) { return Vec3{points[indices[corner]][0], points[indices[corner]][1]}; };
    EXPECT_GT(cross(at(1) - at(0), at(2) - at(0)).z, 0);
}

TEST_F(Gltfs, CompressedViewsAndCopiesAsGltfpackWritesThem) {
    Gltf file = triangle();
    Bytes packed(meshopt_encodeVertexBufferBound(3, 12));
    packed.resize(meshopt_encodeVertexBuffer(packed.data(), packed.size(), file.buffer.data(), 3, 12));
    file.add("SCALAR", packed);
    file.add<float>("VEC3", {0, 0, 0, 0, 0, 7});
    file.buffer.replace(0, 36, 36, '\0');
    file.top = replaced(file.top, R"("mesh": 0)",
                        R"("mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 3}}})");
    const std::string view = format(R"("byteLength": 36, "extensions": {{"EXT_meshopt_compression": {{"buffer": 0,
        "byteOffset": 60, "byteLength": {}, "byteStride": 12, "count": 3, "mode": "ATTRIBUTES"}}}}}})",
                                    packed.size());
    const Model model = baked("a.gltf", replaced(file.json(dataUri(file.buffer)), R"("byteLength": 36})", view));
    EXPECT_EQ(model.outline().bounds.high, (Vec3{1, 1, 7}));
    EXPECT_EQ(model.outline().nodes.size(), 3U);
    EXPECT_EQ(model.contents().parts.size(), 1U);
}

TEST_F(Gltfs, AFaultIsPlaced) {
    folder.write("a.bin", rigged().buffer);
    const auto with = [&](std::string_view from, std::string_view to) {
        return tryBaking("a.gltf", replaced(rigged().json("a.bin"), from, to));
    };
    const Result<Model> huge = with(R"("count": 3)", R"("count": 4000000000)");
    ASSERT_EQ(test::outcome(huge), "import.malformed a.gltf:2:15");
    EXPECT_TRUE(huge.error().message.starts_with("accessors[0]: "));
    EXPECT_EQ(test::outcome(with(R"("mesh": 0)", R"("mesh": 9)")), "import.malformed a.gltf:22:87");
    EXPECT_EQ(with("a.bin", "b.bin").error().code, "file.missing");
    EXPECT_EQ(with(R"("children": [0])", R"("children": [0, 2])").error().code, "import.malformed");
    EXPECT_EQ(with("[2, 0]", "[2]").error().code, "import.malformed");
    EXPECT_EQ(with("2.0", "1.0").error().code, "import.unsupported");
    EXPECT_EQ(with(R"("scene":)", R"("extensionsRequired": ["KHR_draco_mesh_compression"], "scene":)").error().code,
              "import.unsupported");
    EXPECT_EQ(with("[2, 1]", "[2, 1").error().code, "json.syntax");
}

} // namespace
} // namespace rondo::importers
