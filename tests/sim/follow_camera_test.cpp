#include "scene_helpers.hpp"

#include <rondo/core/libm.hpp>

namespace rondo::sim {
namespace {

using test::outcome;

Files followed(const std::string& keys, const std::string& others = R"({"id": "hero"})") {
    return {{"game.json", gameWith(R"({"id": "eye", "camera3d": {"behavior": {"kind": "follow", "targetId": "hero", )" +
                                   keys + "}}},\n" + others)}};
}

void expectAt(const Running& running, std::string_view id, Vec3 expected, double tolerance = 1e-6) {
    const Vec3 position = running.world().worldPosition(running.world().findById(id));
    EXPECT_LT(length(position - expected), tolerance) << position.x << " " << position.y << " " << position.z;
}

double angle(const Running& running, std::string_view name) {
    return parseJson(shown(running.simulation, "camera"))->find(name)->number;
}

TEST(FollowCamera, StartsBehindItsTargetAndFacesIt) {
    const Running running(followed("", R"({"id": "hero", "transform3d": {"position": [10, 0, 0]}})"));
    ASSERT_OK(running.status);
    expectAt(running, "eye", {10, 2, 5});
    const Vec3 forward = running.world().worldRotation(running.world().findById("eye")) * kForward;
    EXPECT_LT(length(forward - normalized(Vec3{0, -1, -5})), 1e-6);
}

TEST(FollowCamera, LookAddsUpAndPitchIsClamped) {
    Running running(followed(R"("offset": [0, 0, 4], "lookAtOffset": [0, 0, 0], "maxPitch": 30)"),
                    {.verifyRewind = true});
    ASSERT_OK(running.simulation.step({.lookX = 100, .lookY = -50}));
    ASSERT_OK(running.simulation.step({.lookX = 100}));
    EXPECT_DOUBLE_EQ(angle(running, "yaw"), 0.4);
    EXPECT_DOUBLE_EQ(angle(running, "pitch"), -0.1);
    ASSERT_OK(running.simulation.step({.lookX = -200, .lookY = 1e6}));
    EXPECT_DOUBLE_EQ(angle(running, "pitch"), radians(30));
    expectAt(running, "eye", {0, -2, 4 * libm::cos(radians(30))});
    ASSERT_OK(running.simulation.step({.lookY = -1e6}));
    EXPECT_DOUBLE_EQ(angle(running, "pitch"), radians(-60));
    ASSERT_OK(running.simulation.seek(1));
    EXPECT_DOUBLE_EQ(angle(running, "yaw"), 0.2);
}

TEST(FollowCamera, ItsYawTurnsTheCharacterInTheSameTickWhateverTheOffset) {
    Running running(followed(
        R"("offset": [3, 1, 4], "sensitivity": 1)",
        R"({"id": "hero", "character3d": {"acceleration": 1000, "speed": 6}, "body3d": {"gravityScale": 0}})"));
    ASSERT_OK(running.simulation.step({.axes = {{"moveZ", -1}}, .lookX = radians(90)}));
    expectAt(running, "hero", {-0.1, 0, 0});
    expectAt(running, "eye", {3.9, 1, -3});
}

TEST(FollowCamera, StopsShortOfAWall) {
    const std::string scene = R"({"id": "hero", "character3d": {}},
        {"id": "wall", "transform3d": {"position": [0, 0, 3]}, "collider3d": {"kind": "box", "halfExtents": [5, 5, 0.5]}})";
    const std::string arm = R"("offset": [0, 0, 6], "lookAtOffset": [0, 0, 0], )";
    expectAt(Running(followed(arm + R"("collisionRadius": 0.25)", scene)), "eye", {0, 0, 2.25}, 0.01);
    expectAt(Running(followed(arm + R"("collisionRadius": 0)", scene)), "eye", {0, 0, 6});
}

TEST(FollowCamera, AFixedCameraReportsWhereItPointsAndIgnoresLook) {
    Running running(
        {{"game.json", gameWith(R"({"id": "eye", "transform3d": {"lookAt": [-1, -1, 0]}, "camera3d": {}})")}});
    ASSERT_OK(running.simulation.step({.lookX = 500}));
    EXPECT_NEAR(angle(running, "yaw"), radians(90), 1e-6);
    EXPECT_NEAR(angle(running, "pitch"), radians(-45), 1e-6);
}

TEST(OrbitCamera, StartsWhereItIsSwingsRoundItsPointAndZoomsWithinBounds) {
    Running running(
        {{"game.json", gameWith(R"({"id": "eye", "transform3d": {"position": [5, 1, 0]}, "camera3d": {"behavior":
        {"kind": "orbit", "lookAtOffset": [1, 1, 0], "sensitivity": 1, "minDistance": 2, "maxDistance": 6}}})")}},
        {.verifyRewind = true});
    ASSERT_OK(running.status);
    expectAt(running, "eye", {5, 1, 0});
    ASSERT_OK(running.simulation.step({.lookX = radians(-90), .lookY = radians(-30)}));
    expectAt(running, "eye", {1, 3, 4 * libm::cos(radians(30))});
    const auto wheel = [](double notches) { return InputFrame{{{.kind = InputEvent::Kind::Wheel, .value = notches}}}; };
    ASSERT_OK(running.simulation.step({.lookY = radians(30)}));
    for (const auto& [notches, distance] : {std::pair(1.0, 4.48), {1e6, 6}, {-1e6, 2}}) {
        ASSERT_OK(running.simulation.step(wheel(notches)));
        expectAt(running, "eye", {1, 1, distance});
    }
}

TEST(FollowCamera, BadSettingsHaveAPlace) {
    EXPECT_EQ(outcome(Running(followed("", R"({"id": "hera"})")).status), "game.unknown-entity game.json:2:71");
    EXPECT_EQ(outcome(Running(followed(R"("minPitch": 70)")).status), "game.bad-value game.json:2:40");
    EXPECT_EQ(
        outcome(
            Running({{"game.json", gameWith(R"({"id": "a", "camera3d": {"behavior": {"kind": "follow"}}})")}}).status),
        "game.missing-key game.json:2:38");
}

} // namespace
} // namespace rondo::sim
