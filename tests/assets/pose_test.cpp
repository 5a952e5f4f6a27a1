#include "sample.hpp"
#include "support/testing.hpp"

namespace rondo::assets {
namespace {

float valueAt(const Track& track, double seconds) {
    float value = 0;
    track.sample(seconds, {&value, 1});
    return value;
}

Clip moving(std::uint32_t node, float from, float to) {
    return {{{.node = node, .times = {0, 1}, .values = {from, 0, 0, to, 0, 0}}}};
}

/// A quarter turn about Z in one second, written with the far end's sign flipped.
Clip turning(std::uint32_t node) {
    const float half = std::sqrt(0.5F);
    return {
        {{.node = node, .property = Property::Rotation, .times = {0, 1}, .values = {0, 0, 0, 1, 0, 0, -half, -half}}}};
}

struct Posing : testing::Test {
    const Draft draft = sampleDraft();
    Pose pose{draft.outline};

    double x(int node) { return pose.transforms()[node].position.x; }
};

TEST(Track, StepsOrSlidesBetweenKeysAndHoldsBeyondThem) {
    Track track{.property = Property::Weights, .times = {1, 3, 3, 4}, .values = {10, 20, 50, 60}};
    EXPECT_EQ(valueAt(track, 0), 10);
    EXPECT_EQ(valueAt(track, 2), 15);
    EXPECT_EQ(valueAt(track, 3), 50);
    EXPECT_EQ(valueAt(track, 9), 60);
    track.interpolation = Interpolation::Step;
    EXPECT_EQ(valueAt(track, 2.99), 10);
}

TEST(Track, ACubicOneFollowsItsSlopes) {
    // t cubed, from 1 to 3.
    const Track track{0, Property::Weights, Interpolation::Cubic, {1, 3}, {99, 1, 3, 27, 27, 99}};
    for (const double t : {1., 1.5, 2., 2.75, 3.}) EXPECT_NEAR(valueAt(track, t), t * t * t, 1e-5);
}

TEST(ClipTime, LoopsOrStops) {
    EXPECT_EQ(clipTime(5.5, 2, true), 1.5);
    EXPECT_EQ(clipTime(-0.5, 2, true), 1.5);
    EXPECT_EQ(clipTime(5.5, 2, false), 2);
    EXPECT_EQ(clipTime(5.5, 0, true), 0);
}

TEST_F(Posing, AtRestJointsChangeNothing) {
    EXPECT_EQ(pose.matrices()[1].origin, (Vec3{1, 1, 0}));
    EXPECT_EQ(pose.weights(2)[0], 0.25F);
    for (const Affine& joint : pose.joints(draft.contents.skins[0])) EXPECT_EQ(joint, Affine{});
}

TEST_F(Posing, ARotationTurnsEvenlyTheShortWayAndCarriesChildren) {
    const Clip clip = turning(0);
    const std::array clips{Playing{&clip, 1.0 / 3}};
    pose.set(std::array{Layer{.clips = clips}});
    const Vec3 knee = pose.joints(draft.contents.skins[0])[1].point({1, 1, 0});
    EXPECT_NEAR(knee.x, std::sqrt(0.75), 1e-6);
    EXPECT_NEAR(knee.y, 1.5, 1e-6);
}

TEST_F(Posing, ClipsMixByWeightAndFadeToRestWhereOneHasNoTrack) {
    const Clip hip = moving(0, 0, 8);
    const std::array clips{Playing{&draft.clips[0], 2, 3}, Playing{&hip, 1, 1}, Playing{nullptr, 0, 9}};
    pose.set(std::array{Layer{.clips = clips}});
    EXPECT_DOUBLE_EQ(x(0), 2);
    EXPECT_DOUBLE_EQ(x(1), 2.5);
    EXPECT_FLOAT_EQ(pose.weights(2)[0], 0.8125F);
    pose.set({});
    EXPECT_EQ(x(1), 1);
}

TEST_F(Posing, AMaskedLayerMovesOnlyItsNodesAndTheirDescendants) {
    EXPECT_EQ(maskOf(draft.outline, std::array<std::string_view, 1>{"hip"}), (Mask{true, true, false}));
    const Mask mask = maskOf(draft.outline, std::array<std::string_view, 1>{"knee"});
    Clip both = moving(0, 9, 9);
    both.tracks.push_back(moving(1, 5, 5).tracks[0]);
    const std::array base{Playing{&draft.clips[0], 2}}, over{Playing{&both}};
    pose.set(std::array{Layer{.clips = base}, Layer{.clips = over, .weight = 0.5, .mask = &mask}});
    EXPECT_EQ(x(0), 0);
    EXPECT_EQ(x(1), 4);
    EXPECT_EQ(pose.weights(2)[0], 1);
}

TEST_F(Posing, AnAdditiveLayerAddsTheChangeSinceItsFirstFrameWithoutAllocating) {
    Clip extra = moving(1, 100, 104);
    extra.tracks.push_back(turning(1).tracks[0]);
    const std::array base{Playing{&draft.clips[0], 2}}, over{Playing{&extra, 1}};
    const std::array layers{Layer{.clips = base}, Layer{.clips = over, .weight = 0.5, .additive = true}};
    std::ignore = pose.joints(draft.contents.skins[0]);
    const std::size_t before = test::allocationCount();
    pose.set(layers);
    std::ignore = pose.joints(draft.contents.skins[0]);
    EXPECT_EQ(test::allocationCount(), before);
    EXPECT_EQ(x(1), 5);
    EXPECT_NEAR(pose.transforms()[1].rotation.toEulerDegrees().z, 45, 1e-4);
}

} // namespace
} // namespace rondo::assets
