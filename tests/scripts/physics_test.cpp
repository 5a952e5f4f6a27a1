// Rigid bodies over many ticks, and their misuse. The cases in physics/ compare events and values with PlayCanvas's.
#include "game.hpp"

#include <rondo/core/text.hpp>

namespace rondo::scripts {
namespace {

/// A lone module with `make`, and a floor whose top is at zero. `setUp` is on line 2, and `update` on line 3.
std::string scene(std::string_view setUp, std::string_view update = {}) {
    return mainWith(format("initialize() {{ floor = make('floor', [0, -1, 0], {{ halfExtents: [99, 1, 99] }}, {{}});\n"
                           "{} }}\nupdate() {{ tick++; {} }}",
                           setUp, update),
                    "let floor, a, b, c, tick = 0; const dynamic = { type: 'dynamic' }, ball = { type: 'sphere' };"
                    "const height = (e) => e.getPosition().y, rays = app.systems.rigidbody;"
                    "function make(name, at, collision, body, parent = app.root) { const e = new Entity(name);"
                    " e.setLocalPosition(...at); if (collision) e.addComponent('collision', collision);"
                    " if (body) e.addComponent('rigidbody', body); parent.addChild(e); return e; }");
}

/// What the game logs. Every tick is run a second time from a snapshot, and must give the same.
std::string runTwice(Game& game, int ticks) {
    std::string all = game.log();
    for (; ticks > 0 && !testing::Test::HasFailure(); ticks--) all += tickTwice(game);
    return all;
}

std::string logOf(int ticks, std::string_view setUp, std::string_view update = {}) {
    Game game;
    EXPECT_OK(game.load(scene(setUp, update)));
    return runTwice(game, ticks);
}

TEST(RigidBodies, FallLandAndSleep) {
    EXPECT_EQ(logOf(200,
                    "a = make('a', [0, 5.4, 0], {}, { type: 'dynamic', mass: 2 });"
                    "a.collision.on('collisionstart', ({ other, contacts: [{ impulse, normal }] }) =>"
                    "  log(other.name, Math.round(tick / 6) / 10, Math.round(impulse / 2), Math.round(normal.y)));"
                    "a.collision.on('collisionend', () => log('end')).on('contact', () => b = tick);",
                    "if (tick < 200) return; log(height(a).toFixed(1), a.rigidbody.isActive(), b);"
                    "a.rigidbody.activate(); log(a.rigidbody.isActive());"),
              "floor 1 10 1\n0.5 false 199\ntrue\n");
}

TEST(RigidBodies, FrictionAndRestitutionAreMultiplied) {
    // Sliding from 5 m/s against 0.5 x 0.5 takes 5.1 m. A drop of 4 m with 0.625 x 0.8 comes back to 1 m.
    EXPECT_EQ(logOf(140,
                    "floor.rigidbody.restitution = 0.8; c = 0;"
                    "a = make('a', [0, 0.5, 0], {}, dynamic); a.rigidbody.linearVelocity = new Vec3(5, 0, 0);"
                    "b = make('b', [0, 4.5, 9], ball, { type: 'dynamic', restitution: 0.625 });",
                    "if (tick > 60) c = Math.max(c, height(b) - 0.5);"
                    "if (tick === 140) log(Math.round(a.getPosition().x), Math.round(c * 4) / 4);"),
              "5 1\n");
}

TEST(RigidBodies, AllAxesCanBeLocked) {
    EXPECT_EQ(logOf(9,
                    "a = make('a', [0, 3, 0], {}, { ...dynamic, linearFactor: Vec3.ZERO, angularFactor: Vec3.ZERO });",
                    "if (tick === 5) { log(height(a)); a.rigidbody.linearFactor = Vec3.ONE; }"
                    "if (tick === 9) log(height(a) < 3);"),
              "3\ntrue\n");
}

TEST(RigidBodies, ACompoundRestsOnItsPartsAndSoDoesItsClone) {
    EXPECT_EQ(logOf(120,
                    "a = make('a', [0, 3, 0], { type: 'compound' }, dynamic);"
                    "for (const x of [-1, 1]) make('leg', [x, -2, 0], {}, null, a);"
                    "a.rigidbody.applyImpulse(0, -1, 0); log(a.rigidbody.linearVelocity.y);"
                    "b = a.clone(); b.translate(9, 0, 0); app.root.addChild(b);"
                    "b.collision.on('collisionstart', ({ other }) => log(other.name));",
                    "if (tick === 60) { log(height(a).toFixed(1), height(b).toFixed(1));"
                    "  for (const leg of a.children) leg.setLocalPosition(leg.getLocalPosition().x, -1.5, 0);"
                    "  c = b.children[0]; c.reparent(app.root); c.setPosition(-9, 5, 0); b.destroy(); }"
                    "if (tick === 120) log(height(a).toFixed(1),"
                    "  rays.raycastFirst(new Vec3(-9, 9, 0), new Vec3(-9, 1, 0))?.entity === c);"),
              "-1\nfloor\n2.5 2.5\n2.0 true\n");
}

TEST(RigidBodies, AKinematicBodyCarriesWhatStandsOnIt) {
    EXPECT_EQ(logOf(60,
                    "a = make('lift', [0, 2, 0], {}, { type: 'kinematic' }); b = make('b', [0, 3, 0], {}, dynamic);",
                    "a.translate(0, 1 / 60, 0); if (tick === 60) log(height(b).toFixed(1));"),
              "4.0\n");
}

TEST(RigidBodies, LosingItsBodyMakesATrigger) {
    EXPECT_EQ(logOf(90,
                    "a = make('a', [0, 3, 0], {}, {}); make('b', [0, 4, 0], ball, dynamic);"
                    "for (const event of ['collisionstart', 'triggerenter', 'triggerleave'])"
                    "  a.collision.on(event, () => log(event));",
                    "if (tick === 10) a.removeComponent('rigidbody');"),
              "collisionstart\ntriggerenter\ntriggerleave\n");
}

TEST(Contacts, AListenerMayDestroyEitherSide) {
    EXPECT_EQ(logOf(4, "a = make('bullet', [0, 5, 0], ball, dynamic); a.tags.add('shot');"
                       "a.collision.on('collisionstart', () => a.destroy());"
                       "for (const x of [-0.9, 0.9]) { const { rigidbody } = make(`${x}`, [x, 5, 0], {}, {});"
                       "  rigidbody.on('collisionstart', ({ other }) => log(x, 'hit', other.tags.has('shot')));"
                       "  rigidbody.on('collisionend', (other) => log(x, 'end', other.name, other.rigidbody)); }"),
              "-0.9 hit true\n-0.9 end bullet undefined\n");
}

TEST(Queries, ASphereFindsWhatReachesIntoIt) {
    EXPECT_EQ(logOf(2, "make('near', [2, 5, 0], {}, {}).tags.add('crate'); make('far', [4, 5, 0], {}, {});",
                    "const within = (...rest) => rays.overlapSphere(new Vec3(0, 5, 0), ...rest).map((e) => e.name);"
                    "if (tick === 1) log([within(1), within(1.6), within(9), within(9, { filterTags: ['crate'] "
                    "})].join(';'));"),
              ";near;floor,near,far;near\n");
}

TEST(Queries, ASphereFindsEachEntityOnceAndOldestFirst) {
    EXPECT_EQ(
        logOf(0, "a = make('table', [1, 5, 0], { type: 'compound' }, {});"
                 "for (const z of [-1, 1]) make('leg', [0, 0, z], {}, null, a);"
                 "make('zone', [-1, 5, 0], {}); b = make('ball', [0, 5, 0], ball, dynamic);"
                 "const within = (options) => log(rays.overlapSphere([0, 5, 0], 2, options).map((e) => e.name).join());"
                 "within(); within({ filterCollisionMask: b.rigidbody.group });"
                 "within({ filterCallback: (e) => e !== a });"
                 "b.enabled = false; within(); a.destroy(); within();"),
        "table,zone,ball\nball\nzone,ball\ntable,zone\nzone\n");
}

TEST(Contacts, ALateListenerHearsOfWhatTouchesAlready) {
    EXPECT_EQ(logOf(110, "a = make('a', [0, 0.5, 0], {}, dynamic);",
                    "if (tick === 100) a.rigidbody.on('collisionstart', ({ other }) => log(tick, other.name));"
                    "if (tick === 105) { a.collision.enabled = false; rays.raycastAll(Vec3.UP, Vec3.ZERO);"
                    "  a.collision.enabled = true; }"),
              "100 floor\n");
}

TEST(Contacts, ListenersThatChangeEverythingRewind) {
    const std::string log =
        logOf(150,
              "const pick = (list) => list[Math.floor(Math.random() * list.length)]; c = 0;"
              "const changes = [(e) => e.destroy(), (e) => e.enabled = false, (e) => e.removeComponent('rigidbody'),"
              "  (e) => e.removeComponent('collision'), (e) => e.rigidbody?.teleport(0, 4, 0), (e) => e.reparent(b),"
              "  (e) => app.root.addChild(e.clone()), (e) => e.rigidbody?.applyImpulse(0, 4, 0, 0.1, 0, 0),"
              "  (e) => e.collision && (e.collision.type = pick(['cone', 'capsule', 'compound', 'cylinder'])),"
              "  (e) => e.rigidbody && (e.rigidbody.type = pick(['static', 'kinematic', 'dynamic']))];"
              "b = make('heap', [0, 0, 0], { type: 'compound' }, {});"
              "a = () => { const e = make('e', [Math.random() * 6, 2, Math.random() * 6], pick([{}, ball]), dynamic);"
              "  for (const event of ['collisionstart', 'collisionend', 'triggerenter', 'triggerleave'])"
              "    e.collision.on(event, (what) => { const target = pick([e, what.other ?? what]); c++;"
              "      if (target !== floor && target !== b) pick(changes)(target); }); };",
              "a(); if (tick === 150) log(c > 100);");
    EXPECT_EQ(log, "true\n");
}

TEST(Contacts, CostTheHeapNothingWithoutListeners) {
    const auto growth = [](int boxes) {
        Game game;
        for (int i = 0; i < boxes; i++) {
            const Entity box = game.add(format("box{}", i));
            game.world.setLocalPosition(box, {2.0 * (i % 20), 0.5, 2.0 * (i / 20 % 20)});
            EXPECT_OK(game.bodies.setBody(box, {}));
            EXPECT_OK(game.bodies.setCollider(box, physics::Box{}));
        }
        EXPECT_OK(game.load(scene("make('a', [-9, 0.5, 0], {}, dynamic).collision.on('contact', () => {});")));
        const std::size_t before = Snapshot(*game.scripts).size();
        EXPECT_OK(game.run(5));
        EXPECT_EQ(game.bodies.contacts().size(), boxes + 1);
        return Snapshot(*game.scripts).size() - before;
    };
    EXPECT_LT(growth(400), growth(0) + 4096);
}

TEST(GivenBodies, HaveTheSameComponents) {
    Game game;
    const Entity crate = game.add("crate"), gem = game.add("gem");
    game.world.setLocalPosition(crate, {0, 9, 0});
    game.world.setLocalPosition(gem, {0, 3, 0});
    const physics::BodySettings settings{.category = 8, .mass = 20, .linearDamping = 1, .lockRotation = {.y = true}};
    const physics::Shape hull(physics::ConvexHull{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}, {0, 1, 0});
    ASSERT_OK(game.bodies.setBody(crate, settings));
    ASSERT_OK(game.bodies.setCollider(crate, physics::Capsule{0.25, 1}));
    ASSERT_OK(game.bodies.setCollider(gem, hull));
    ASSERT_OK(game.load(scene("a = app.getEntityFromIndex('crate'); b = app.getEntityFromIndex('gem');"
                              "const { type, mass, group, linearDamping, angularFactor } = a.rigidbody;"
                              "log(type, mass, group, linearDamping.toFixed(2), angularFactor.y);"
                              "log(a.collision.type, a.collision.radius, a.collision.height, b.collision.type,"
                              "  b.rigidbody, this.entity.collision, a.character); a.rigidbody.friction = 2;"
                              "b.collision.enabled = false; b.collision.enabled = true;"
                              "a.rigidbody.once('triggerenter', ({ name }) => log(name));")));
    EXPECT_EQ(runTwice(game, 90), "dynamic 20 8 0.64 0\ncapsule 0.25 2.5 mesh undefined undefined undefined\ngem\n");
    physics::BodySettings expected = settings;
    expected.friction = 2;
    EXPECT_EQ(game.bodies.body(crate), expected);
    EXPECT_EQ(game.bodies.collider(gem), hull);
}

TEST(GivenBodies, AScriptSteersAndThrowsACharacter) {
    Game game;
    const Entity hero = game.add("hero");
    game.world.setLocalPosition(hero, {0, 1.1, 0});
    ASSERT_OK(game.bodies.setBody(hero, {.type = physics::BodyType::Kinematic}));
    ASSERT_OK(game.bodies.setCollider(hero, physics::Capsule{}));
    ASSERT_OK(game.bodies.setCharacter(hero, {}));
    ASSERT_OK(game.load(scene("a = app.getEntityFromIndex('hero').character;",
                              "a.move(Vec3.RIGHT, tick === 30);"
                              "if (tick === 100) a.velocity = new Vec3(-8.5, 12, 0);"
                              "if ([30, 31, 101].includes(tick)) log(a.grounded, Math.round(a.velocity.x),"
                              "  Math.round(a.velocity.y) + 0);")));
    EXPECT_EQ(runTwice(game, 101), "true 5 0\nfalse 5 6\nfalse -8 12\n");
}

TEST(PhysicsMisuse, ThrowsAtTheLineAndNamesEntityAndField) {
    for (const auto& [statement, message] : std::initializer_list<std::pair<std::string_view, std::string_view>>{
             {"a.rigidbody.mass = NaN", "rigidbody.mass of 'crate' must be a number from 0 to"},
             {"a.rigidbody.mass = 0", "rigidbody.mass of 'crate' must be above 0 for a dynamic body"},
             {"a.rigidbody.friction = '1'", "rigidbody.friction of 'crate'"},
             {"a.rigidbody.type = 'Dynamic'", "must be one of 'static', 'kinematic', 'dynamic', but it is 'Dynamic'"},
             {"a.rigidbody.mask = 0.5", "rigidbody.mask of 'crate'"},
             {"a.rigidbody.linearFactor = 0", "rigidbody.linearFactor of 'crate' must be a Vec3"},
             {"a.rigidbody.linearVelocity = new Vec3(0, NaN, 0)", "rigidbody.linearVelocity.y of 'crate'"},
             {"a.rigidbody.applyForce(1, 2)", "rigidbody.applyForce: force.z of 'crate'"},
             {"a.rigidbody.applyImpulse(Vec3.UP, {})", "impulse offset.x of 'crate'"},
             {"a.rigidbody.applyTorque(1e300, 0, 0)", "rigidbody of 'crate': torque"},
             {"a.rigidbody.teleport(1e9, 0, 0)", "rigidbody of 'crate': position"},
             {"a.rigidbody.teleport(0, 0, 0, 90)", "rigidbody.teleport: rotation.y of 'crate'"},
             {"a.collision.halfExtents = [1, 0, 1]", "collision.halfExtents.y of 'crate'"},
             {"a.collision.radius = -1", "collision.radius of 'crate'"},
             {"a.collision.axis = 3", "collision.axis of 'crate'"},
             {"a.collision.angularOffset = [0, 0, 0, 0]", "collision.angularOffset of 'crate'"},
             {"new Entity('pole').addComponent('collision', { type: 'capsule', height: Infinity })",
              "collision.height of 'pole'"},
             {"a.addComponent('character')", "only the game file"},
             {"rays.gravity.y = NaN", "gravity.y must be"},
             {"rays.raycastFirst(Vec3.ZERO)", "raycastFirst: end must be a Vec3"},
             {"rays.overlapSphere(2)", "overlapSphere: centre must be a Vec3"},
             {"rays.overlapSphere(Vec3.ZERO)", "overlapSphere: radius must be a number from"},
             {"rays.overlapSphere(Vec3.ZERO, -1)", "overlapSphere: radius must be a number from"},
         }) {
        Game game;
        ASSERT_OK(game.load(scene("a = make('crate', [0, 9, 0], {}, dynamic);",
                                  format("if (tick === 1) {}; else log(a.rigidbody.mass);", statement))));
        const Status status = game.tick();
        ASSERT_FALSE(status) << statement;
        EXPECT_TRUE(status.error().message.contains(message)) << status.error().message;
        EXPECT_EQ(status.error().where.line, 3) << statement;
        EXPECT_OK(game.tick()) << statement;
        EXPECT_EQ(game.log(), "1\n");
    }
}

TEST(PhysicsMisuse, EndlessWorkIsStopped) {
    for (const std::string_view statement : {"rays.raycastAll(Vec3.UP, Vec3.DOWN)", "rays.overlapSphere(Vec3.UP, 2)",
                                             "floor.collision.radius += 1e-3", "make('a', [0, 0, 0], {}, {})"}) {
        Game game({.work = 200'000});
        ASSERT_OK(game.load(scene("", format("for (;;) {};", statement))));
        EXPECT_EQ(game.tick().error().code, "js.work-limit") << statement;
    }
}

TEST(PhysicsMisuse, AComponentOutlivesItsEntityHarmlessly) {
    EXPECT_EQ(logOf(2, "a = make('a', [0, 9, 0], {}, dynamic); const { rigidbody: r, collision: s } = a; a.destroy();"
                       "r.applyForce(1, 0, 0); r.mass = 3; r.teleport(0, 0, 0); r.activate(); s.radius = 2;"
                       "r.on('contact', log); log(r.mass, r.isActive(), r.linearVelocity.x, s.radius);"),
              "3 false 0 2\n");
}

TEST(PhysicsSetUp, AProgramMayLoadAmmo) {
    Game game;
    ASSERT_OK(game.load("import * as pc from 'playcanvas'; pc.WasmModule.setConfig('Ammo', { glueUrl: 'ammo.js' });"
                        "await new Promise((resolve) => pc.WasmModule.getInstance('Ammo', resolve));"
                        "const app = new pc.AppBase(); app.init({ componentSystems: [pc.RigidBodyComponentSystem] });"
                        "app.systems.rigidbody.setGravity(0, -2, 0); app.systems.rigidbody.gravity.x += 1;"));
    EXPECT_EQ(game.bodies.gravity(), (Vec3{1, -2, 0}));
}

TEST(PhysicsSetUp, TheExampleScores) {
    Game game;
    ASSERT_OK(game.load(test::readFile(test::sourcePath("examples/physics/main.mjs"))));
    ASSERT_OK(game.run(900));
    EXPECT_TRUE(game.log().starts_with("Score: 1\n"));
}

TEST(PhysicsSetUp, AGameWithoutPhysicsSaysSo) {
    Game game;
    game.scripts = *Scripts::create(game.context, game.files);
    const Status status =
        game.load(mainWith("initialize() { log(this.entity.rigidbody, app.systems.rigidbody"
                           ".raycastFirst(Vec3.UP, Vec3.DOWN)); this.entity.addComponent('collision'); }"));
    EXPECT_EQ(game.log(), "undefined null\n");
    EXPECT_EQ(status.error().message, "Error: this game has no 3D physics");
}

} // namespace
} // namespace rondo::scripts
