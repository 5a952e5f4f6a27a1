// The modules that systems import, connected to a whole game. Every tick runs twice, with a rewind between.
#include "fixture.hpp"

#include <rondo/core/text.hpp>
#include <rondo/sim/saves.hpp>

#include <algorithm>
#include <cmath>

namespace rondo::sim {
namespace {

using Numbers = std::vector<double>;

constexpr const char* kPrelude = R"(
import { down, pressed, axisX, axisY, rawAxisX, rawAxisY, rumble, stopRumble, touchX, touchY, touchHeld, touchTap,
         touchSlide } from "drift/input"
import { bodyCount, bodyOf, entityOf, bodyX, bodyY, bodyZ, bodyVelX, bodyVelY, bodyVelZ, bodyMass, sleeping, raycast,
         hitBody, hitX, hitY, hitZ, hitNormalY, hitFraction, contactCount, contactKind, contactA, contactB,
         applyImpulse, applyForce, setVelocity, setPosition, wake, setGravity, anyWithin, nearestWithin, nearCollider,
         nearX, nearY, nearZ, nearDistance, colliderCount, colliderCapacity, colliderBytes, beginColliderGroup,
         addColliderBox, endColliderGroup, removeColliderGroup } from "drift/physics"
import { find, entity, positionX, setPosition, distance, windDirectionX, windDirectionZ, windSpeed, windGust }
    from "drift/scene"
import { sound, play, playPanned, duck, fade, recall } from "drift/audio"
import { read, write, remove, pendingSaves, saveStatus } from "drift/persistence"
import { create, attach, destroy } from "drift/ecs"

component Note { value: f32 }
fn say(w: World, values: List<f32>) {
    for value in values {
        let e = ecs.create(w)
        ecs.attach(w, e, "Note")
        e.Note.value = value
    }
}
fn b(flag: bool) -> f32 { if flag { return 1 } return 0 }
fn n(whole: i32) -> f32 { return f32.nearest(whole) }
fn u(whole: u32) -> f32 { return f32.nearest(whole) }
system Forget { update { for e in query<Note>() { ecs.destroy(world, e) } } }
system Test {
    uses actions: Actions, uses touch: Touch, uses sim: PhysicsWorld, uses walls: Colliders, uses wind: Wind
    uses store: Store, uses root: Node
    update {
)";

constexpr const char* kFloorAndCrate = R"(
    {"id": "floor", "transform3d": {"position": [0, -1, 0]}, "body3d": {"type": "static"},
     "primitive": {"kind": "box", "dimensions": [20, 2, 20]}, "collider3d": {}},
    {"id": "crate", "transform3d": {"position": [1, 2, 3]}, "body3d": {"mass": 4}, "collider3d": {}})";

/// A game whose one system has this body, and reports with `say(world, [...])`.
struct Played : Running {
    explicit Played(const std::string& body, const std::string& entities = "", const std::string& more = "",
                    Saves kept = {})
        : Running({{"game.json", gameWith(entities, R"("systems": ["a.drs"],)" + more)},
                   {"a.drs", kPrelude + body + "\n} }"},
                   {"ding.wav", ""}},
                  {.verifyRewind = true, .threads = 2}),
          saves(std::move(kept)) {
        EXPECT_OK(status);
        saves.serve(simulation.outbox().requests(), simulation);
    }

    Status step(InputFrame frame = {}) {
        RONDO_TRY(status);
        saves.deliver(frame);
        Status outcome = simulation.step(frame);
        saves.serve(simulation.outbox().requests(), simulation);
        return outcome;
    }

    /// Runs a tick, and gives what it said, to three decimals.
    Numbers hear(const InputFrame& frame = {}) {
        const Status stepped = step(frame);
        EXPECT_OK(stepped);
        if (!stepped) return {};
        const ComponentId note = world().findComponent("Note").value();
        std::vector<Entity> notes;
        world().collect({.all = {note}}, notes);
        Numbers values(notes.size());
        for (std::size_t i = 0; i < notes.size(); i++)
            values[i] = std::round(world().get(notes[i], note, 0).as<float>() * 1000.0) / 1000;
        return values;
    }

    Saves saves;
};

InputFrame pointer(InputEvent::Kind kind, double x, double y) {
    return {.events = {{.kind = kind, .x = x, .y = y}}};
}

TEST(SystemLibrary, ReadsActionsAndSticks) {
    Played game(R"(say(world, [b(input.down(actions, "jump")), b(input.pressed(actions, "jump")),
        input.rawAxisX(actions, "move"), input.rawAxisY(actions, "move"),
        input.axisX(actions, "move"), input.axisY(actions, "move"), input.axisX(actions, "aim")]))");
    EXPECT_EQ(game.hear(), Numbers(7, 0));
    EXPECT_EQ(game.hear({.pressed = {"jump", "right", "up", "aimLeft"}, .justPressed = {"jump"}}),
              (Numbers{1, 1, 1, -1, 0.707, -0.707, -1}));
    EXPECT_EQ(game.hear({.pressed = {"jump"}, .axes = {{"moveX", 0.3}, {"moveZ", 0.4}, {"aim", 0.5}}}),
              (Numbers{1, 0, 0.3, 0.4, 0.3, 0.4, 0.5}));
}

TEST(SystemLibrary, WarnsOfAnActionThatTheGameLacks) {
    const Played game(R"(if input.down(actions, "jmup") {})", "", R"("inputActions": ["jump"],)");
    EXPECT_TRUE(std::ranges::any_of(game.diagnostics.all(), [](const Error& error) {
        return error.code == "DS0902" && error.hint.contains("'jump'");
    }));
}

TEST(SystemLibrary, ThePointerIsATouchStick) {
    using enum InputEvent::Kind;
    Played game(R"(say(world, [input.touchX(touch), input.touchY(touch), b(input.touchHeld(touch)),
        b(input.touchSlide(touch)), b(input.touchTap(touch)), b(input.touchTap(touch))]))");
    EXPECT_EQ(game.hear(pointer(PointerDown, 100, 100)), (Numbers{0, 0, 1, 0, 0, 0}));
    EXPECT_EQ(game.hear(pointer(PointerUp, 101, 100)), (Numbers{0, 0, 0, 0, 1, 0}));
    EXPECT_EQ(game.hear(pointer(PointerDown, 100, 100)), (Numbers{0, 0, 1, 0, 0, 0}));
    EXPECT_EQ(game.hear(pointer(PointerMove, 100, 68)), (Numbers{0, -0.5, 1, 1, 0, 0}));
    EXPECT_EQ(game.hear(pointer(PointerMove, 400, 500)), (Numbers{0.6, 0.8, 1, 1, 0, 0}));
    EXPECT_EQ(game.hear(pointer(PointerUp, 100, 100)), Numbers(6, 0));

    ASSERT_OK(game.step(pointer(PointerDown, 0, 0)));
    ASSERT_OK(game.run(20));
    EXPECT_EQ(game.hear(pointer(PointerUp, 0, 0)), Numbers(6, 0));
}

TEST(SystemLibrary, ReadsAndPushesBodies) {
    Played game(R"(
        say(world, [n(physics.bodyCount(sim)), physics.bodyX(sim, 1), physics.bodyY(sim, 1), physics.bodyZ(sim, 1),
                    physics.bodyMass(sim, 1), physics.bodyMass(sim, 0), b(physics.sleeping(sim, 1))])
        physics.setGravity(sim, 0, 0, 0)
        physics.setPosition(sim, 1, 0, 5, 0)
        physics.setVelocity(sim, 1, 0, 0, 60)
        physics.applyImpulse(sim, 1, 8, 0, 0, 0, 5, 0)
        physics.applyForce(sim, 1, 0, 24, 0, 0.5, 0, 5, 0)
        say(world, [physics.bodyVelX(sim, 1), physics.bodyVelY(sim, 1), physics.bodyVelZ(sim, 1)])
        // Neither the floor nor what is no body minds.
        physics.applyImpulse(sim, 0, 1, 1, 1, 0, 0, 0)
        physics.setVelocity(sim, -1, 1, 1, 1)
        physics.wake(sim, 2)
        say(world, [physics.bodyY(sim, 2), n(physics.bodyOf(sim, physics.entityOf(sim, 1))),
                    n(physics.bodyOf(sim, scene.entity(root)))]))",
                kFloorAndCrate);
    EXPECT_EQ(game.hear(), (Numbers{2, 1, 2, 3, 4, 0, 0, 2, 3, 60, 0, 1, -1}));
    const Vec3 place = game.world().worldPosition(game.world().findById("crate"));
    EXPECT_NEAR(place.y, 5.05, 1e-3);
    EXPECT_NEAR(place.z, 1, 1e-3);
}

TEST(SystemLibrary, CastsRays) {
    Played game(R"(
        if tick == 0 { say(world, [b(physics.raycast(sim, 5, 4, 6, 0, -3, 0, 16, -1))]) }
        if tick == 2 {
            say(world, [b(physics.raycast(sim, 5, 4, 6, 0, -1, 0, 16, 0)), b(physics.raycast(sim, 5, 4, 6, 0, 0, 0, 16, -1)),
                        b(physics.raycast(sim, 5, 4, 6, 0, -1, 0, 3, -1))])
        }
        say(world, [n(physics.hitBody(sim)), physics.hitX(sim), physics.hitY(sim), physics.hitZ(sim),
                    physics.hitNormalY(sim), physics.hitFraction(sim)]))",
                kFloorAndCrate);
    EXPECT_EQ(game.hear(), (Numbers{1, 0, 5, 0, 6, 1, 0.25}));
    EXPECT_EQ(game.hear(), (Numbers{0, 5, 0, 6, 1, 0.25}));
    EXPECT_EQ(game.hear(), (Numbers{0, 0, 0, -1, 0, 0, 0, 0, 0}));
}

TEST(SystemLibrary, SeesTheContactsOfTheTickBefore) {
    Played game(R"(
        for i in 0..physics.contactCount(sim) {
            let kind = match physics.contactKind(sim, i) { Enter => 1, Stay => 2, Exit => 3 }
            say(world, [kind, n(physics.contactA(sim, i)), n(physics.contactB(sim, i))])
            if kind == 2 { ecs.destroy(world, physics.entityOf(sim, 1)) }
        })",
                kFloorAndCrate);
    Numbers heard;
    while (heard.empty() && game.simulation.tick() < 100 && !HasFailure()) heard = game.hear();
    const std::uint64_t landed = game.simulation.tick();
    EXPECT_EQ(heard, (Numbers{1, 0, 1}));
    EXPECT_EQ(game.hear(), (Numbers{2, 0, 1}));
    EXPECT_EQ(game.hear(), (Numbers{3, -1, 0}));
    ASSERT_OK(game.simulation.seek(landed));
    EXPECT_EQ(game.hear(), (Numbers{2, 0, 1}));
}

TEST(SystemLibrary, AddsSolidGroupsOfColliders) {
    Played game(R"(
        if tick == 0 {
            physics.beginColliderGroup(walls)
            physics.addColliderBox(walls, 1, 0.5, 3, 1, 0.5, 1)
            physics.addColliderBox(walls, 0, 20, 0, 1, 2, 0)
            say(world, [u(physics.endColliderGroup(walls)), u(physics.colliderCapacity(walls)), u(physics.colliderBytes(walls))])
            say(world, [b(physics.nearestWithin(walls, 4, 20, 0, 3)), n(physics.nearCollider(walls)), physics.nearX(walls),
                        physics.nearY(walls), physics.nearZ(walls), physics.nearDistance(walls)])
            say(world, [b(physics.anyWithin(walls, 4, 20, 0, 2.99)), b(physics.anyWithin(walls, 1, 2, 3, 0.5)),
                        b(physics.nearestWithin(walls, 5, -1, 5, 0)), physics.nearDistance(walls)])
        }
        if tick == 90 { physics.removeColliderGroup(walls, 0) physics.removeColliderGroup(walls, 7) }
        say(world, [u(physics.colliderCount(walls))]))",
                kFloorAndCrate, R"("limits": {"bodies": 100},)");
    EXPECT_EQ(game.hear(), (Numbers{0, 100, 72, 1, 3, 1, 20, 0, 3, 0, 0, 1, 0, 3}));
    const auto height = [&] { return game.world().worldPosition(game.world().findById("crate")).y; };
    ASSERT_OK(game.run(89));
    EXPECT_NEAR(height(), 1.5, 0.05);
    EXPECT_EQ(game.hear(), Numbers{1});
    ASSERT_OK(game.run(60));
    EXPECT_NEAR(height(), 0.5, 0.05);
}

TEST(SystemLibrary, TrapsOnWhatPhysicsRefuses) {
    const std::string open = "physics.beginColliderGroup(walls) ";
    const std::pair<std::string, std::string> cases[] = {
        {"physics.setVelocity(sim, 1, 0 / 0, 0, 0)", "physics."},
        {"physics.raycast(sim, 0 / 0, 0, 0, 1, 0, 0, 1, -1)", "physics."},
        {"physics.anyWithin(walls, 0, 0, 0, 0 / 0)", "physics."},
        {open + "physics.addColliderBox(walls, 0, 0, 0, -1, 1, 1)", "physics."},
        {"physics.addColliderBox(walls, 0, 0, 0, 1, 1, 1)", "drift.collider-group"},
        {open + open, "drift.collider-group"},
        {open + "while true { physics.addColliderBox(walls, 0, 0, 0, 1, 1, 1) }", "drift.work-limit"},
        {"while true { physics.raycast(sim, 0, 9, 0, 0, -1, 0, 99, -1) }", "drift.work-limit"}};
    for (const auto& [body, code] : cases) {
        Played game(body, kFloorAndCrate, R"("limits": {"systemWork": 100000},)");
        const Status status = game.step();
        ASSERT_FALSE(status) << body;
        EXPECT_TRUE(status.error().code.starts_with(code)) << formatError(status.error());
        EXPECT_EQ(status.error().where.file, "a.drs");
        EXPECT_EQ(status.error().rule, "system Test");
    }
}

TEST(SystemLibrary, A2dGameHasNoPhysicsWorld) {
    const Running game({{"game.json", gameWith("", R"("systems": ["a.drs"], "dimension": "2d",)")},
                        {"a.drs", "system S { uses sim: PhysicsWorld update {} }"}});
    EXPECT_EQ(test::outcome(game.status), "DS0920 a.drs:1:22");
}

TEST(SystemLibrary, FindsNodesAndFeelsTheWind) {
    Played game(R"(
        if let arm = scene.find("arm") { if let hand = scene.find("hand") {
            scene.setPosition(arm, 0, 4, 0)
            say(world, [scene.positionX(hand), scene.distance(hand, root), b(scene.find("foot") == none)])
        } }
        say(world, [scene.windDirectionX(wind), scene.windDirectionZ(wind), scene.windSpeed(wind), scene.windGust(wind)]))",
                R"({"id": "arm"}, {"id": "hand", "parentId": "arm", "transform3d": {"position": [3, 0, 0]}})",
                R"("wind": {"x": -6, "z": 8, "gust": 2},)");
    EXPECT_EQ(game.hear(), (Numbers{3, 5, 1, -0.6, 0.8, 10, 1}));
    EXPECT_GT(game.hear().at(6), 1);
}

TEST(SystemLibrary, SoundsLeaveAsCuesOnce) {
    Played game(R"(
        if let ding = audio.sound("ding") { audio.play(ding, 0.5) audio.playPanned(ding, 0 / 0, -7) }
        if let dong = audio.sound("dong") { audio.play(dong, 1) }
        audio.duck("music", 0.25, 2) audio.fade("a \"bus\"", 0, 1) audio.recall("cave", 3)
        input.rumble(actions, 250, 1, 0.5) input.stopRumble(actions))",
                "", R"("assets": {"ding": "ding.wav"},)");
    ASSERT_OK(game.step());
    std::string cues;
    for (const Cue& cue : game.simulation.outbox().cues()) cues += format("\n{} {}", cue.kind, cue.details);
    EXPECT_EQ(cues, R"(
sound {"assetId":"ding","gain":0.5,"pan":0}
sound {"assetId":"ding","gain":0,"pan":-1}
duck {"bus":"music","level":0.25,"seconds":2}
rumble {"seconds":0.25,"strong":1,"weak":0.5}
rumble {"seconds":0,"strong":0,"weak":0})");
}

constexpr const char* kVisit = R"(
    let known = persistence.read(store, "name") == some("Ada")
    if tick == 0 { persistence.write(store, "name", "Ada") }
    let status = match persistence.saveStatus(store) { Idle => 0, Pending => 1, Saving => 2, Failed => 3 }
    say(world, [b(known), status, u(persistence.pendingSaves(store))]))";

TEST(SystemLibrary, TheStoreLastsUntilTheNextGame) {
    const test::TempFolder folder;
    {
        Played first(kVisit, "", "", Saves(folder.path()));
        EXPECT_EQ(first.hear(), (Numbers{0, 1, 1}));
        EXPECT_EQ(first.hear({.saves = SaveProgress::Saving}), (Numbers{1, 2, 1}));
        first.saves.flush();
        EXPECT_EQ(first.hear(), (Numbers{1, 0, 0}));
    }
    EXPECT_TRUE(test::readFile(folder.path() + "/progress/store.json").contains(R"({"data":{"name":"Ada"}})"));

    Played second(kVisit, "", "", Saves(folder.path()));
    EXPECT_EQ(second.hear(), (Numbers{1, 0, 0}));
    EXPECT_TRUE(second.simulation.outbox().requests().empty());
    // What was loaded is in the log.
    const std::uint64_t fingerprint = second.simulation.fingerprint();
    ASSERT_OK(second.simulation.seek(0));
    ASSERT_OK(second.simulation.seek(1));
    EXPECT_EQ(second.simulation.fingerprint(), fingerprint);
}

TEST(SystemLibrary, HearsOfASaveThatFails) {
    test::TempFolder folder;
    Played game(kVisit, "", "", Saves(folder.write("not a folder", "")));
    ASSERT_OK(game.step());
    game.saves.flush();
    EXPECT_EQ(game.hear(), (Numbers{1, 3, 0}));
}

TEST(SystemLibrary, TheStoreHoldsWhatASlotCan) {
    // {"k":"..."} has 8 characters besides the value.
    const auto write = [](std::size_t size) {
        return format("persistence.write(store, \"k\", \"{}\")\n", std::string(size, 'x'));
    };
    Played game(write(Saves::kMostDataBytes - 8) + "if tick == 1 {" + write(Saves::kMostDataBytes - 7) + "}");
    ASSERT_OK(game.step());
    ASSERT_EQ(game.simulation.outbox().requests().size(), 1U);
    EXPECT_EQ(game.simulation.outbox().requests()[0].data.size(), Saves::kMostDataBytes);
    EXPECT_TRUE(test::outcome(game.step()).starts_with("drift.store-full a.drs"));
}

} // namespace
} // namespace rondo::sim
