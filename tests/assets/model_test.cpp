#include "sample.hpp"
#include "support/testing.hpp"

#include <filesystem>
#include <random>

namespace rondo::assets {
namespace {

using test::outcome;

std::string outcomeWith(void (*change)(Draft&)) {
    Draft draft = sampleDraft();
    change(draft);
    return outcome(useFully(writeModel(std::move(draft))));
}

TEST(Model, GivesBackWhatWasWritten) {
    test::TempFolder folder;
    const Result<Model> model = Model::open(folder.write("é m.baked", writeModel(sampleDraft())));
    ASSERT_OK(model);
    const Outline& outline = model->outline();
    EXPECT_EQ(outline.findNode("knee"), 1U);
    EXPECT_EQ(outline.findNode("elbow"), kNone);
    EXPECT_EQ(outline.nodes[1].rest.position, (Vec3{1, 0, 0}));
    EXPECT_EQ(outline.clips[outline.findClip("kick")].seconds, 2);
    EXPECT_EQ(outline.surface.indices.size(), 3U);
    EXPECT_EQ(model->contents().materials[0].roughness, 0.5F);
    EXPECT_EQ(model->contents().textures[0].wrapV, Wrap::Mirror);
    EXPECT_EQ(model->provenance().warnings[0].severity, Severity::Warning);

    Model::Buffer buffer;
    const Result<Geometry> geometry = model->readPart(0, buffer);
    ASSERT_OK(geometry);
    EXPECT_EQ(geometry->vertices[1].position, (Point{1, 0, 0}));
    EXPECT_EQ(geometry->influences[1].joints[0], 1);
    EXPECT_EQ(geometry->morphs[1].position[2], 2);
    EXPECT_EQ(geometry->centre, (Point{0.5F, 0.5F, 0}));
    EXPECT_FLOAT_EQ(geometry->radius, std::sqrt(0.5F));
    EXPECT_EQ(geometry->morphReach, 2);
    EXPECT_EQ(model->readClip(0)->tracks[0].values[3], 3);

    const std::size_t before = test::allocationCount();
    EXPECT_TRUE(model->readPart(0, buffer) && model->readBand(2, buffer));
    EXPECT_EQ(test::allocationCount(), before);
}

TEST(Model, CutsALargeTextureIntoBandsFromTheSmallestLevelUp) {
    Draft draft{.contents = {.textures = {{.size = {1024, 600}, .format = PixelFormat::Linear8}}}};
    std::vector<std::byte>& pixels = draft.pixels.emplace_back(1024 * 600 * 4);
    for (std::size_t i = 0; i < pixels.size(); i += 1001) pixels[i] = static_cast<std::byte>(i);
    addMipmaps(draft.contents.textures[0], pixels);
    const Model model = Model::fromBytes(writeModel(draft)).value();
    ASSERT_EQ(model.bands().size(), 13U);
    EXPECT_EQ(model.bands().front().level, 10);
    EXPECT_EQ(model.bands().back().firstRow, 512);
    EXPECT_EQ(model.bands().back().rowCount, 88);
    EXPECT_TRUE(model.readTexture(0).value() == pixels);
}

TEST(Model, TheOutlinesDigestIgnoresLooks) {
    const auto open = [](const Draft& draft) { return Model::fromBytes(writeModel(draft)).value(); };
    Draft repainted = sampleDraft(), moved = sampleDraft();
    repainted.pixels[0][0] = std::byte{1};
    moved.outline.nodes[1].rest.position.x = 2;
    EXPECT_EQ(open(repainted).outlineDigest(), open(sampleDraft()).outlineDigest());
    EXPECT_NE(open(repainted).digest(), open(sampleDraft()).digest());
    EXPECT_NE(open(moved).outlineDigest(), open(sampleDraft()).outlineDigest());
}

TEST(Model, ChecksBulkDataOnlyWhenItIsRead) {
    std::string bytes = writeModel(sampleDraft());
    bytes[Container::fromBytes(bytes, {})->find({'P', 'A', 'R', 'T'})->offset] ^= 1;
    const Result<Model> model = Model::fromBytes(bytes, "m.baked");
    ASSERT_OK(model);
    EXPECT_OK(model->readTexture(0));
    EXPECT_EQ(outcome(model->verify()), "baked.damaged");
    EXPECT_EQ(model->verify().error().where.file, "m.baked");
}

TEST(Model, AFileThatIsEmptiedWhileOpenIsAnError) {
    test::TempFolder folder;
    const std::string path = folder.write("m.baked", writeModel(sampleDraft()));
    const Model model = Model::open(path).value();
    std::filesystem::resize_file(path, 0);
    EXPECT_EQ(outcome(model.verify()), "baked.damaged");
}

TEST(Model, RefusesWhatIsNotAWholeFileOfThisVersion) {
    std::string bytes = writeModel(sampleDraft());
    for (std::size_t size = 0; size < bytes.size(); size++)
        ASSERT_EQ(outcome(Model::fromBytes(bytes.substr(0, size))), size < 8 ? "baked.not-baked" : "baked.truncated");
    bytes[8]++;
    EXPECT_EQ(outcome(Model::fromBytes(bytes)), "baked.version");
    const test::TempFolder folder;
    EXPECT_EQ(outcome(Model::open(folder.path())), "file.unreadable");
    EXPECT_EQ(outcome(Model::open(folder.path() + "/none")), "file.missing");
}

TEST(Model, PassesOverChunksThatItDoesNotKnow) {
    const std::string bytes = writeModel(sampleDraft());
    const Container container = Container::fromBytes(bytes, {}).value();
    ContainerWriter writer;
    writer.add({'N', 'E', 'W', '!'}, 0, "from the future");
    for (const Chunk& chunk : container.chunks())
        writer.add(chunk.tag, chunk.item, bytes.substr(chunk.offset, chunk.size));
    EXPECT_OK(useFully(std::move(writer).finish()));
}

TEST(Model, RefusesWhatDoesNotHangTogether) {
    EXPECT_EQ(outcomeWith([](Draft&) {}), "ok");
    const std::vector<void (*)(Draft&)> changes{
        [](Draft& d) { d.outline.nodes[0].parent = 1; },
        [](Draft& d) { d.outline.nodes[2].weights.clear(); },
        [](Draft& d) { d.outline.surface.indices[0] = 3; },
        [](Draft& d) { d.contents.materials[0].normalMap = 1; },
        [](Draft& d) { d.contents.materials[0].roughness = NAN; },
        [](Draft& d) { d.parts[0].indices[2] = 3; },
        [](Draft& d) { d.parts[0].influences[0].joints[3] = 2; },
        [](Draft& d) { d.parts[0].vertices[0].position[1] = INFINITY; },
        [](Draft& d) { d.clips[0].tracks[0].times[0] = 3; },
        [](Draft& d) { d.clips[0].tracks[0].interpolation = Interpolation::Cubic; },
    };
    for (std::size_t i = 0; i < changes.size(); i++) EXPECT_EQ(outcomeWith(changes[i]), "baked.damaged") << i;
}

TEST(Model, SurvivesMutationsThatGetPastTheChecksums) {
    const std::string bytes = writeModel(sampleDraft());
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): repeatable
    int refused = 0;
    constexpr int kRounds = 10'000;
    for (int round = 0; round < kRounds; round++) {
        std::string mutant = bytes;
        for (unsigned edits = 1 + random() % 3; edits > 0; edits--) {
            const std::array<unsigned long, 4> values{0, 1, 255, random()};
            mutant[random() % mutant.size()] = static_cast<char>(values[random() % values.size()]);
        }
        const Status status = useFully(resealed(mutant));
        ASSERT_TRUE(status || status.error().code.starts_with("baked.")) << round;
        refused += status ? 0 : 1;
    }
    EXPECT_GT(refused, kRounds / 10);
    EXPECT_LT(refused, kRounds * 9 / 10);
}

TEST(Mipmaps, AverageColoursAsLightAndByAlpha) {
    const auto shrink = [](PixelFormat format, std::vector<int> values) {
        std::vector<std::byte> pixels(values.size());
        std::ranges::transform(values, pixels.begin(), [](int value) { return std::byte(value); });
        addMipmaps({{static_cast<int>(values.size() / 4), 1}, format}, pixels);
        values.clear();
        for (const std::byte value : std::span(pixels).last(4)) values.push_back(std::to_integer<int>(value));
        return values;
    };
    EXPECT_EQ(shrink(PixelFormat::Srgb8, {0, 0, 0, 255, 255, 255, 255, 255}), (std::vector{188, 188, 188, 255}));
    EXPECT_EQ(shrink(PixelFormat::Linear8, {0, 0, 0, 255, 255, 255, 255, 255}), (std::vector{128, 128, 128, 255}));
    EXPECT_EQ(shrink(PixelFormat::Srgb8, {255, 0, 0, 255, 0, 0, 255, 0}), (std::vector{255, 0, 0, 128}));
    EXPECT_EQ(shrink(PixelFormat::Linear8, {0, 0, 0, 0, 0, 0, 0, 0, 90, 0, 0, 0}), (std::vector{30, 0, 0, 0}));
}

TEST(Halves, RoundTripAndClamp) {
    for (std::uint16_t half = 0; half < 0x7c00; half++) ASSERT_EQ(toHalf(fromHalf(half)), half);
    EXPECT_EQ(toHalf(1), 0x3c00);
    EXPECT_EQ(fromHalf(toHalf(1e9F)), 65504);
    EXPECT_EQ(toHalf(-1), 0);
    EXPECT_EQ(toHalf(NAN), 0);
}

TEST(Fit, StandsAModelOnTheOriginAtTheLargestSizeThatFits) {
    const Bounds bounds{{1, 2, 3}, {5, 4, 4}};
    const Affine wide = fit(bounds, {.footprint = 2, .height = 10}).matrix();
    EXPECT_EQ(wide.point(bounds.low), (Vec3{-1, 0, -0.25}));
    EXPECT_EQ(wide.point(bounds.high), (Vec3{1, 1, 0.25}));
    EXPECT_EQ(fit(bounds, {.height = 10}).scale.x, 5);
    EXPECT_EQ(fit(bounds, {}).scale.x, 1);
    EXPECT_EQ(fit({}, {.footprint = 2, .height = 1}).scale.x, 1);
}

} // namespace
} // namespace rondo::assets
