// 3D physics as a game meets it: through its file, its rules and its input.
#include "fixture.hpp"

#include <rondo/core/text.hpp>
#include <rondo/physics/entity_bodies.hpp>

#include <cmath>

namespace rondo::sim {
namespace {

const std::string kFloor = R"({"id": "floor", "transform3d": {"position": [0, -1, 0]},
                               "collider3d": {"halfExtents": [50, 1, 50]}},)";

std::string crate(const std::string& id, const std::string& position, const std::string& more = "") {
    return format(R"({{"id": "{}", "transform3d": {{"position": {}}}, "body3d": {{}}, "collider3d": {{}}{}}})", id,
                  position, more);
}

/// A module with one script class that has these members.
std::string script(const std::string& members) {
    return "import { Script } from 'rondo';\nexport class Rule extends Script { static scriptName = 'rule'; ticks = "
           "0;\n" +
           members + "\n}";
}
const std::string kScripted = R"(, "scripts": [{"file": "rule.mjs"}])";

struct Scene : Running {
    explicit Scene(const std::string& entities, Files files = {}, const std::string& more = "",
                   SimulationOptions options = {})
        : Running((files["game.json"] = gameWith(entities, more), files), std::move(options)) {}

    [[nodiscard]] Entity find(std::string_view id) const { return world().findById(id); }
    [[nodiscard]] Vec3 at(std::string_view id) const { return world().worldPosition(find(id)); }

    /// "entity other phase|" for each contact of the last tick.
    [[nodiscard]] std::string contacts() const {
        std::string text;
        for (std::size_t i = 0; i < simulation.bodies().contacts().size(); i++) {
            JsonWriter json;
            json.beginObject({});
            simulation.bodies().describeContact(i, json);
            json.end();
            const Json event = parseJson(json.json()).value();
            text += format("{} {} {}|", event.find("entityId")->text, event.find("otherId")->text,
                           event.find("phase")->text);
        }
        return text;
    }

    /// The contacts of those ticks that have other contacts than the tick before.
    std::vector<std::string> changes(int ticks, const InputFrame& input = {}) {
        std::vector<std::string> seen;
        for (std::string last = contacts(); ticks-- > 0;) {
            EXPECT_OK(simulation.step(input));
            if (std::exchange(last, contacts()) != last) seen.push_back(last);
        }
        return seen;
    }
};

using Lines = std::vector<std::string>;

TEST(Physics, ABodyFallsLandsAndSaysSoInSnapshots) {
    Scene game(kFloor + crate("crate", "[0, 10, 0]"), {}, "", {.verifyRewind = true});
    ASSERT_OK(game.run(60));
    EXPECT_NEAR(game.at("crate").y, 10 - 9.81 / 2, 0.1);
    const Json snapshot = parseJson(toJson(game.simulation)).value();
    const Json& described = snapshot.find("entities")->items[1];
    EXPECT_NEAR(described.find("velocity")->find("y")->number, -9.81, 1e-3);
    EXPECT_TRUE(described.find("angularVelocity") && !described.find("grounded")->boolean);

    ASSERT_OK(game.run(180));
    EXPECT_NEAR(game.at("crate").y, 0.5, 0.03);
    EXPECT_FALSE(game.simulation.bodies().awake(game.find("crate")));
    EXPECT_EQ(game.contacts(), "floor crate stay|") << "a pair that sleeps still touches";
    EXPECT_NEAR(game.simulation.bodies().contacts()[0].normal.y, -1, 1e-3);
}

TEST(Physics, ContactsComeInEntityOrderWithExitsLast) {
    Scene game(crate("a", "[0, 0.5, 0]", kScripted) + "," + kFloor + crate("b", "[3, 0.5, 0]") + "," +
                   crate("c", "[6, 0.5, 0]"),
               {{"rule.mjs", script(R"(postUpdate() {
                    const b = this.app.root.findByName('b');
                    this.ticks++;
                    if (this.ticks === 3 || this.ticks === 6) b.enabled = !b.enabled;
                    if (this.ticks === 9) this.entity.destroy();
                })")}});
    ASSERT_OK(game.status);
    EXPECT_EQ(game.changes(12),
              (Lines{"a floor enter|floor b enter|floor c enter|", "a floor stay|floor b stay|floor c stay|",
                     "a floor stay|floor c stay|floor b exit|", "a floor stay|floor c stay|",
                     "a floor stay|floor b enter|floor c stay|", "a floor stay|floor b stay|floor c stay|",
                     "floor b stay|floor c stay|a floor exit|", "floor b stay|floor c stay|"}));
}

TEST(Physics, LayersMaterialsAndShapesComeFromTheFile) {
    Scene game(R"(
        {"id": "sheet", "collider3d": {"kind": "triangleMesh", "assetId": "sheet", "layer": "ground"}},
        {"id": "ghost", "transform3d": {"position": [-4, 1, 0]}, "body3d": {}, "collider3d": {"layer": "ghosts"}},
        {"id": "ball", "transform3d": {"position": [-2, 5, 0]}, "primitive": {"kind": "sphere", "dimensions": [2, 2, 2]},
         "body3d": {}, "collider3d": {"physicsMaterial": "rubber"}},
        {"id": "drum", "transform3d": {"position": [1, 2, 0]}, "primitive": {"kind": "cylinder", "dimensions": [2, 3, 2]},
         "body3d": {}, "collider3d": {}},
        {"id": "table", "transform3d": {"position": [5, 2, 0]}, "body3d": {}, "collider3d": {"kind": "compound", "parts": [
            {"offset": [0, -1, 0]},
            {"kind": "convexHull", "vertices": [[0.1, 0, 0], [-0.1, 0, 0.1], [-0.1, 0, -0.1], [0, 0.1, 0]]}]}})",
               {{"sheet.json", R"({"vertices": [-50, 0, -50, 0, 0, 50, 50, 0, -50], "indices": [0, 1, 2]})"}},
               R"("assets": {"sheet": "sheet.json"}, "collisionLayers": ["things", "ground", "ghosts"],
                  "collisionMatrix": [["ghosts", "ground"]],
                  "physicsMaterials": {"rubber": {"restitution": 1, "restitutionCombine": "max"}},)");
    ASSERT_OK(game.run(108));
    EXPECT_LT(game.at("ghost").y, -5);
    EXPECT_NEAR(game.at("ball").y, 5, 0.3);
    EXPECT_NEAR(game.at("drum").y, 1.5, 0.03);
    EXPECT_NEAR(game.at("table").y, 1.5, 0.03);
}

TEST(Physics, ACharacterFollowsInputTurnedByTheCamera) {
    Scene game(kFloor + R"(
        {"id": "hero", "transform3d": {"position": [0, 1.01, 0]}, "character3d": {}},
        {"id": "camera", "camera3d": {}, "transform3d": {"position": [10, 5, 0], "lookAt": [0, 0, 0]}},
        {"id": "gate", "transform3d": {"position": [-3, 1, 0]}, "collider3d": {"halfExtents": [0.01, 1, 1], "sensor": true}})",
               {}, "", {.verifyRewind = true});
    ASSERT_OK(game.status);
    EXPECT_EQ(game.changes(5), (Lines{"hero floor enter|", "hero floor stay|"}));
    const Lines walk = game.changes(60, {.axes = {{"moveZ", -1}}});
    ASSERT_GE(walk.size(), 4U);
    EXPECT_TRUE(walk[0].contains("hero gate enter|") && walk[1].contains("hero gate stay|"));
    EXPECT_EQ(walk[walk.size() - 2], "hero floor stay|hero gate exit|");
    EXPECT_NEAR(game.at("hero").x, -4.625, 0.01);
    EXPECT_NEAR(game.at("hero").z, 0, 1e-4);
    EXPECT_TRUE(game.simulation.bodies().grounded(game.find("hero")));

    EXPECT_EQ(game.changes(1, {.justPressed = {"jump"}}).size(), 1U);
    ASSERT_OK(game.run(35));
    EXPECT_NEAR(game.at("hero").y, 1 + 36 / 19.62, 0.1);
    EXPECT_FALSE(game.simulation.bodies().grounded(game.find("hero")));
}

TEST(Physics, APlatformThatARuleMovesCarriesItsRiders) {
    Scene game(R"({"id": "deck", "body3d": {"type": "kinematic"}, "collider3d": {"halfExtents": [4, 0.5, 4]})" +
                   kScripted + "}," + crate("crate", "[2, 1, 0]") +
                   R"(, {"id": "hero", "transform3d": {"position": [-2, 1.51, 0]}, "character3d": {}})",
               {{"rule.mjs", script("update(dt) { if (this.ticks++ < 120) this.entity.translate(0, 0, dt); }")}});
    ASSERT_OK(game.run(180));
    EXPECT_NEAR(game.at("deck").z, 2, 1e-9);
    EXPECT_NEAR(game.at("crate").z, 2, 0.2);
    EXPECT_NEAR(game.at("hero").z, 2, 0.05);
}

TEST(Physics, JointsHoldInAFarScene) {
    Running game(
        {{"game.json", R"({"scenes": [{"id": "main", "origin": [1e7, 0, 0], "gravity": [0, -5, 0], "entities": [)" +
                           crate("bob", "[10000002, 0, 0]") + "," + crate("door", "[10000011, 0, 0]") + R"(],
        "joints": [{"kind": "distance", "entityId": "bob", "otherAnchor": [1e7, 0, 0]},
                   {"kind": "hinge", "entityId": "door", "anchor": [10000010, 0, 0], "limits": [0, 90],
                    "motor": {"speed": 180, "maxForce": 40}}]}]})"}});
    ASSERT_OK(game.run(60));
    const auto at = [&](const char* id) { return game.world().worldPosition(game.world().findById(id)) - Vec3{1e7}; };
    EXPECT_NEAR(length(at("bob")), 2, 0.01);
    EXPECT_LT(at("bob").y, -1);
    EXPECT_LT(length(at("door") - Vec3{10, 0, -1}), 0.05);
}

TEST(Physics, WarnsOnceOfBodiesFarFromTheOrigin) {
    Scene game(crate("a", "[6000, 0, 0]") + "," + crate("b", "[7000, 0, 0]"));
    ASSERT_OK(game.run(1));
    ASSERT_EQ(game.simulation.outbox().reports().size(), 1U);
    EXPECT_EQ(game.simulation.outbox().reports()[0].code, "physics.far-from-origin");
    ASSERT_OK(game.run(1));
    EXPECT_TRUE(game.simulation.outbox().reports().empty());
}

TEST(Physics, ANaNFromASystemFailsTheTick) {
    for (const char* type : {"static", "kinematic", "dynamic"}) {
        Scene game(format(R"({{"id": "victim", "body3d": {{"type": "{}"}}, "collider3d": {{}}}})", type),
                   {{"spoil.drs", R"(system Spoil { writes Transform update {
                        for e in query<Transform>() { if tick == 3 { e.Transform.z = e.Transform.x / e.Transform.x } }
                   } })"}},
                   R"("systems": ["spoil.drs"],)");
        const Status status = game.run(10);
        ASSERT_EQ(test::outcome(status), "physics.not-finite");
        EXPECT_EQ(status.error().entity, "victim");
        EXPECT_TRUE(status.error().message.starts_with("position.z")) << status.error().message;
        EXPECT_EQ(game.simulation.tick(), 3U);
        EXPECT_EQ(game.at("victim").z, 0);
    }
}

/// Scripts clone, move, switch and destroy bodies while a system makes prefab instances, and a character walks among
/// them. The action "fail" throws once the tick's physics has run.
Scene busyScene(SimulationOptions options) {
    return Scene(kFloor + crate("template", "[0, 3, 0]", R"(, "templateOnly": true)") +
                     R"(, {"id": "hero", "transform3d": {"position": [4, 1.01, 0]}, "character3d": {}},
                          {"id": "director")" +
                     kScripted + "}",
                 {{"rule.mjs", script(R"(made = [];
                    update() {
                        const roll = Math.random(), some = this.made[Math.floor(Math.random() * this.made.length)];
                        if (roll < 0.4) {
                            const copy = (some ?? this.app.root.findByName('template')).clone();
                            this.app.root.addChild(copy);
                            copy.setPosition(Math.random() * 4 - 2, 2 + Math.random() * 3, Math.random() * 4 - 2);
                            copy.enabled = true;
                            this.made.push(copy);
                        } else if (some && roll < 0.5) some.enabled = !some.enabled;
                        else if (some && roll < 0.6) some.translate(0, 1, 0);
                    }
                    postUpdate() {
                        if (this.made.length > 20) this.made.shift().destroy();
                        if (this.app.keyboard.isPressed(70)) throw new Error('asked to');
                    })")},
                  {"rain.drs", R"(import { instantiate } from "drift/ecs"
                    component Drop { age: u32 }
                    prefab Rain from "template" { Drop {} }
                    system Pour { writes Drop, writes Transform update {
                        if tick % 25 == 0 { let drop = ecs.instantiate(world, "Rain") drop.Transform.x = -8 }
                    } })"}},
                 R"("systems": ["rain.drs"],)", std::move(options));
}

TEST(Physics, RewindsAcrossSpawnsAndDestroysOnAnyNumberOfThreads) {
    const InputFrame walk{.axes = {{"moveX", -0.4}}};
    std::vector<std::uint64_t> expected;
    for (const std::uint32_t threads : {1, 2, 4}) {
        Scene game = busyScene({.verifyRewind = threads == 2, .threads = threads, .history = {.keyframeInterval = 30}});
        ASSERT_OK(game.status);
        std::vector<std::uint64_t> prints{game.simulation.fingerprint()};
        while (game.simulation.tick() < 150) {
            if (threads == 4 && game.simulation.tick() % 37 == 0) {
                ASSERT_FALSE(game.simulation.step({.events = {{.code = "KeyF"}}}));
                ASSERT_EQ(game.simulation.fingerprint(), prints.back());
            }
            ASSERT_OK(game.simulation.step(walk));
            prints.push_back(game.simulation.fingerprint());
        }
        EXPECT_GT(game.simulation.bodies().count(), 15U);
        std::vector<Entity> drops;
        game.world().collect({.all = {game.world().findComponent("Drop").value()}}, drops);
        EXPECT_LT(game.world().worldPosition(drops.at(0)).y, 0.6) << "a prefab's instance has its template's body";
        EXPECT_EQ(game.at("template").y, 3);

        if (expected.empty()) expected = prints;
        EXPECT_EQ(prints, expected);
        for (const std::uint64_t tick : {149, 0, 77, 30, 31, 119, 1, 150}) {
            ASSERT_OK(game.simulation.seek(tick));
            EXPECT_EQ(game.simulation.fingerprint(), expected[tick]) << "tick " << tick;
        }
    }
}

TEST(Physics, ASteadyTickAllocatesNothing) {
    Scene game(kFloor + R"({"id": "hero", "transform3d": {"position": [4, 1.01, 0]}, "character3d": {}},
        {"id": "restless", "transform3d": {"position": [0, 0.5, 0]}, "body3d": {"canSleep": false}, "collider3d": {}})");
    const auto run = [&](int ticks) {
        std::size_t contacts = 0;
        for (int i = 0; i < ticks && game.simulation.step(); i++)
            contacts += game.simulation.bodies().contacts().size();
        return contacts;
    };
    ASSERT_OK(game.status);
    run(130);
    const std::size_t before = test::allocationCount();
    const std::size_t contacts = run(200);
    EXPECT_EQ(test::allocationCount() - before, 0U);
    EXPECT_EQ(contacts, 400U);
}

TEST(Physics, EachBadValueIsOneErrorThatNamesItsEntityAndField) {
    struct Case {
        std::string keys, code, field, underlined;
    };
    for (
        const auto& [keys, code, field, underlined] : std::vector<Case>{
            {R"("collider3d": {"kind": "sphere", "radius": 0})", "physics.bad-size", "collider3d.radius", "0"},
            {R"("collider3d": {"halfExtents": {"y": -1}})", "physics.bad-size", "collider3d.halfExtents.y", "-1"},
            {R"("collider3d": {"halfExtents": [1, 1, -2]})", "physics.bad-size", "collider3d.halfExtents.z", "-2"},
            {R"("collider3d": {"radius": 1})", "game.bad-value", "collider3d.radius", R"("radius")"},
            {R"("collider3d": {"friction": -1})", "physics.out-of-range", "collider3d.friction", "-1"},
            {R"("collider3d": {"kind": "compound", "parts": [{}, {"kind": "capsule", "radius": -3}]})",
             "physics.bad-size", "collider3d.parts[1].radius", "-3"},
            {R"("collider3d": {"kind": "convexHull", "vertices": [0,0,0, 1,0,0, 0,0,1, 1,0,1]})",
             "physics.degenerate-hull", "collider3d.vertices", "[0,0,0, 1,0,0, 0,0,1, 1,0,1]"},
            {R"("collider3d": {"kind": "triangleMesh", "vertices": [0,0,0], "indices": [0, 0, 7]})", "game.bad-value",
             "collider3d.indices", "7"},
            {R"("body3d": {}, "collider3d": {"kind": "triangleMesh", "vertices": [0,0,0, 1,0,0, 0,0,1], "indices": [0,1,2]})",
             "physics.dynamic-mesh", "collider3d.kind", R"("triangleMesh")"},
            {R"("collider3d": {"kind": "convexHull", "assetId": "rock"})", "game.unknown-asset", "collider3d.assetId",
             R"("rock")"},
            {R"("collider3d": {"layer": "sky"})", "game.unknown-layer", "collider3d.layer", R"("sky")"},
            {R"("collider3d": {"physicsMaterial": "ice"})", "game.unknown-material", "collider3d.physicsMaterial",
             R"("ice")"},
            {R"("body3d": {"mass": 0})", "physics.out-of-range", "body3d.mass", "0"},
            {R"("body3d": {}, "parentId": "first")", "game.bad-value", "parentId", R"("first")"},
            {R"("body3d": {}, "transform3d": {"scale": [2, 2, 2]})", "game.bad-value", "transform3d.scale",
             "[2, 2, 2]"},
            {R"("body3d": {}, "transform3d": {"position": [0, 2e9, 0]})", "physics.out-of-range",
             "transform3d.position.y", "2e9"},
            {R"("character3d": {"speed": -5})", "physics.bad-value", "character3d.speed", "-5"},
            {R"("character3d": {}, "body3d": {"type": "dynamic"})", "physics.bad-character", "body3d.type",
             R"("dynamic")"},
            {R"("character3d": {}, "collider3d": {"kind": "box"})", "physics.bad-character", "collider3d.kind",
             R"("box")"},
        }) {
        const std::string line = R"({"id": "first"}, {"id": "bad", )" + keys + "}";
        const Scene game(line);
        ASSERT_EQ(game.diagnostics.errorCount(), 1U) << keys;
        const Error& error = game.status.error();
        EXPECT_EQ(error.code, code) << keys;
        EXPECT_TRUE(error.message.starts_with("entity 'bad': " + field + " ")) << error.message;
        ASSERT_EQ(error.where.line, 2U) << keys;
        EXPECT_EQ(line.substr(error.where.column - 1, error.where.length), underlined);
    }

    const Scene crowded(crate("a", "[0, 0, 0]") + ",\n" + crate("b", "[2, 0, 0]"), {}, R"("limits": {"bodies": 1},)");
    EXPECT_EQ(test::outcome(crowded.status), "physics.too-many-bodies game.json:3:63");
    EXPECT_EQ(crowded.status.error().entity, "b");
    const Running loose({{"game.json", R"({"scenes": [{"id": "main", "joints": [{"entityId": "door"}]}]})"}});
    EXPECT_EQ(test::outcome(loose.status), "game.unknown-entity game.json:1:52");
}

TEST(Physics, ThePlaygroundsStairsCanBeClimbed) {
    Diagnostics diagnostics;
    Game game(test::sourcePath("examples/playground"), diagnostics);
    Simulation simulation(game);
    ASSERT_TRUE(simulation.load(diagnostics));
    ASSERT_OK(simulation.start());
    for (int i = 0; i < 72; i++) ASSERT_OK(simulation.step({.axes = {{"moveX", -1}}}));
    for (int i = 0; i < 92; i++) ASSERT_OK(simulation.step({.axes = {{"moveZ", -1}}}));
    EXPECT_NEAR(simulation.world().worldPosition(simulation.world().findById("player")).y, 1.25 + 0.9, 0.03);
}

} // namespace
} // namespace rondo::sim
