#include "render/models.hpp"
#include "render/rendering.hpp"

#include <rondo/render/streamed_model.hpp>

namespace rondo::render {
namespace {

using namespace test;
using State = StreamProgress::State;

assets::Model baked(assets::Draft draft) {
    return assets::Model::fromBytes(assets::writeModel(std::move(draft)), "test.baked").value();
}

/// With no time to spare, one piece goes.
void bringOnePiece(StreamedModel& model) {
    Budget none(Budget::Duration::zero());
    model.advance(none);
}

class Streaming : public Rendering {
protected:
    Image pictureOf(StreamedModel& model, const Look& look = {}) {
        return picture([&] { model.draw({}, look); });
    }
};

TEST_F(Streaming, AModelBuildsUpOnScreen) {
    StreamedModel model(*made, baked(puppet()));
    std::vector<int> shown;
    for (double fraction = 0; !model.progress().finished(); fraction = model.progress().fraction) {
        bringOnePiece(model);
        EXPECT_GT(model.progress().fraction, fraction);
        shown.push_back(kSize * kSize - countOf(pictureOf(model), kBlack));
    }
    EXPECT_EQ(shown, (std::vector{0, 0, 400, 800, 1200})); // two clips, then three parts
    EXPECT_EQ(model.progress().state, State::Complete);
    EXPECT_EQ(model.progress().fraction, 1);
}

TEST_F(Streaming, ModelsShareABudget) {
    StreamedModel first(*made, baked(puppet())), second(*made, baked(puppet()));
    Budget none(Budget::Duration::zero());
    first.advance(none);
    second.advance(none);
    EXPECT_TRUE(first.clip(0));
    EXPECT_FALSE(first.clip(1));
    EXPECT_FALSE(second.clip(0));
}

TEST_F(Streaming, ATextureIsBlurredBeforeItIsSharpAndNeverBare) {
    assets::Draft draft = puppet();
    addTexture(draft, 1024, [](int x, int) { return x / 4 % 2 == 0 ? 0xffffff : 0; });
    draft.contents.materials[0].albedoMap = 0;
    StreamedModel model(*made, baked(draft));
    camera.height = 0.1;
    while (countOf(pictureOf(model), kBlack) == kSize * kSize) bringOnePiece(model);
    EXPECT_EQ(countOf(pictureOf(model), kRed) + countOf(pictureOf(model), kBlack), 0);
    model.finish();
    EXPECT_GT(countOf(pictureOf(model), kRed), 3000);
    EXPECT_GT(countOf(pictureOf(model), kBlack), 3000);
}

TEST_F(Streaming, ATextureOfNumbersGetsMipmapsThatAverageThem) {
    for (const int side : {6, 700}) {
        assets::Draft draft;
        addTexture(draft, side, [](int x, int y) { return (x + y) % 2 == 0 ? 0xffffff : 0; });
        StreamedModel model(*made, baked(draft), {.linear = true});
        model.finish();
        for (const float repeats : {64.F, 4096.F}) {
            const Material material{.albedoMap = model.texture(0), .uvScale = {repeats, repeats}, .unlit = true};
            // Half the light is 188 in sRGB. Mipmaps made for colours would hold that number, and show it as 223.
            EXPECT_NEAR(picture([&] { draw(wall, material, {}); }).at(kMiddle, 90)[0], 188, 2) << side;
        }
    }
}

TEST_F(Streaming, DrawsAPoseAFitAndALook) {
    StreamedModel model(*made, baked(puppet()));
    model.finish();
    assets::Pose pose(model.model()->outline());
    const std::array clips{assets::Playing{model.clip(0), 0.75}};
    pose.set(std::array{assets::Layer{.clips = clips}});
    pose.weights(0)[0] = -1;
    const Image posed = picture([&] { model.draw({}, pose); });
    EXPECT_EQ(posed.at(80, 20), kGreen);
    EXPECT_EQ(posed.at(20, 20), kBlue);
    EXPECT_EQ(posed.at(50, 80), kRed);
    EXPECT_EQ(countOf(posed, kBlack), kSize * kSize - 1200);

    EXPECT_EQ(countOf(pictureOf(model, {.branch = 0}), kBlack), kSize * kSize - 800);
    const auto whiten = [](Material& material) { material.color = {}; };
    EXPECT_EQ(countOf(pictureOf(model, {.edit = whiten, .tint = {0, 1, 0}}), kGreen), 1200);

    StreamedModel small(*made, baked(puppet()), {.fit = assets::Fit{.footprint = 4, .height = 5}});
    small.finish();
    const Image fitted = pictureOf(small);
    EXPECT_EQ(countOf(fitted, kBlack), kSize * kSize - 300);
    EXPECT_EQ(fitted.at(kMiddle, 49), kRed); // it stands on the origin
    EXPECT_EQ(fitted.at(kMiddle, 50), kBlack);
}

TEST_F(Streaming, SplatsComeARunAtATime) {
    assets::Draft draft{.outline = {.nodes = {{.name = "cloud", .rest = {.position = {2, 0, 0}}}}}};
    draft.contents.cloud.radius = 1;
    draft.splats.assign(assets::CloudInfo::kRunLength + 5, assets::makeSplat({}, {0, 1, 0, 1}, {0.1F, 0.1F, 0.1F}));
    StreamedModel model(*made, baked(draft));
    bringOnePiece(model);
    EXPECT_GT(pictureOf(model).at(70, kMiddle)[1], 240);
    EXPECT_EQ(made->stats().splats, assets::CloudInfo::kRunLength);
    model.finish();
    pictureOf(model);
    EXPECT_EQ(made->stats().splats, draft.splats.size());
}

TEST_F(Streaming, ItsProgressSaysWhatWentWrong) {
    TempFolder folder;
    assets::Library library({.root = folder.path(), .cache = ""});
    StreamedModel missing(*made, library.load("gone.baked"));
    EXPECT_EQ(countOf(pictureOf(missing), kBlack), kSize * kSize);
    missing.finish();
    EXPECT_EQ(missing.progress().state, State::Failed);
    EXPECT_EQ(missing.progress().error.value().code, "file.missing");

    const assets::Draft draft = puppet();
    std::string bytes = assets::writeModel(draft);
    const std::string_view sleeve(reinterpret_cast<const char*>(draft.parts[2].vertices.data()), sizeof(Vertex));
    bytes.at(bytes.find(sleeve)) ^= 1;
    StreamedModel damaged(*made, assets::Model::fromBytes(bytes, "damaged.baked").value());
    damaged.finish();
    EXPECT_EQ(damaged.progress().state, State::Failed);
    EXPECT_EQ(damaged.progress().error.value().where.file, "damaged.baked");
    EXPECT_EQ(countOf(pictureOf(damaged), kGreen), 400);
    EXPECT_EQ(countOf(pictureOf(damaged), kBlue), 0);
}

} // namespace
} // namespace rondo::render
