// Mistakes and runaways that involve the bindings. Each must end in a clear error.
#include "game.hpp"

#include <rondo/core/text.hpp>

namespace rondo::scripts {
namespace {

/// The error of a tick whose `update`, on line 2, is `body`.
Error errorOf(std::string_view body, WorldOptions world = {}) {
    Game game({.work = 1'000'000, .stackBytes = 1 << 20}, world);
    EXPECT_OK(game.load(mainWith(format("update() {{ const e = this.entity;\n{} }}", body))));
    const Snapshot before(game);
    const std::uint64_t expected = fingerprint(game);
    const Status status = game.tick();
    before.restoreInto(game);
    EXPECT_EQ(fingerprint(game), expected) << body;
    if (status) return {.code = "ok"};
    EXPECT_EQ(status.error().where.line, 2) << body << "\n" << formatError(status.error());
    EXPECT_FALSE(status.error().rule.empty() || status.error().entity.empty()) << body;
    return status.error();
}

TEST(Misuse, ATransformRefusesWhatIsNotANumber) {
    const auto message = [](std::string_view body) { return errorOf(body).message; };
    EXPECT_EQ(message("e.setPosition(0, NaN, 0)"), "TypeError: setPosition: y must be a finite number, but it is NaN");
    EXPECT_EQ(message("e.translate(1, 2)"), "TypeError: translate: z must be a finite number, but it is undefined");
    EXPECT_TRUE(
        message("e.setLocalScale(new Vec3('2', 1, 1))").ends_with("x must be a finite number, but it is a string"));
    EXPECT_TRUE(message("e.setLocalScale(1e300, 1, 1)").ends_with("too large"));
    EXPECT_TRUE(message("e.setRotation(new Vec3())").contains("w must be"));
    EXPECT_TRUE(message("e.lookAt(e)").starts_with("TypeError: lookAt: x"));
    EXPECT_TRUE(message("e.rotate(0, 1 / 0, 0)").ends_with("infinite"));
}

TEST(Misuse, WrongArgumentsThrowAtTheCallersLine) {
    for (const std::string_view body : {
             "e.addChild(e)",
             "e.addChild(app.root)",
             "const c = new Entity(); e.addChild(c); c.addChild(e)",
             "e.addChild({})",
             "e.getPosition.call(this)",
             "e.name = 'x'.repeat(5000)",
             "for (let i = 0; ; i++) e.tags.add(`${i}`.padEnd(1000))",
             "e.script.create(class Plain {})",
             "e.script.create(class Bare extends Script { constructor() { super(); } })",
             "const me = this; e.script.create(class Twice extends Script { constructor() { return me; } })",
             "new pc.ScriptComponent()",
             "e.on('x', this.missing)",
             "setTimeout('code')",
             "this.waitSeconds(-1)",
             "this.waitEvent('x')",
             "Object.freeze(e.getPosition()); e.getPosition()",
         })
        EXPECT_EQ(errorOf(body).code, "js.exception") << body;
}

TEST(Misuse, RunawaysReachALimit) {
    for (const std::string_view body : {
             "e.on('x', () => e.fire('x')); e.fire('x')",
             "e.on('x', () => { for (;;); }); try { e.fire('x'); } catch {}",
             "class R extends Script { initialize() { app.root.addChild(this.entity.clone()); } } "
             "registerScript(R); const r = new Entity(); r.addComponent('script').create(R); e.addChild(r)",
             "class R extends Script { constructor(a) { super(a); if (e.armed) e.clone(); } } "
             "registerScript(R); e.script.create(R); e.armed = true; e.clone()",
             "e.enabled = false; e.enabled = true",
             "for (;;) e.addChild(new Entity())",
             "for (;;) e.addChild(e.clone())",
             "let c = e; for (let i = 0; i < 5000; i++) c.addChild(c = new Entity()); "
             "for (;;) { e.translate(1, 0, 0); c.getPosition(); }",
             "for (;;) app.fire('x', 'y'.repeat(1000))",
             "for (let i = 0; ; i++) e.script.create(pc.createScript(`s${i}`))",
             "const a = []; a.push(a, a); app.fire('x', a); for (;;) setTimeout(log)",
             "const grow = (x) => x.on('destroy', () => { const c = new Entity(); grow(c); x.addChild(c); }); "
             "const c = new Entity(); grow(c); c.destroy()",
         })
        EXPECT_EQ(errorOf(body).severity, Severity::Limit) << body;
    EXPECT_EQ(errorOf("try { for (;;) new Entity(); } catch {}", {.maxEntities = 100}).code, "world.entity-limit");
    EXPECT_EQ(errorOf("for (;;) e.clone()", {.maxEntities = 100}).code, "world.entity-limit");
}

TEST(Misuse, WhatIsDestroyedStaysSafeToUse) {
    EXPECT_EQ(play(mainWith(R"(initialize() {
        const dead = new Entity('Dead'), live = new Entity('Live');
        const component = dead.addComponent('script'), script = component.create(class Idle extends Script {});
        dead.destroy();
        Array.from({ length: 10 }, () => new Entity().addComponent('script'));
        dead.addChild(live);
        app.root.addChild(dead);
        dead.enabled = component.enabled = script.enabled = true;
        dead.lookAt(1, 2, 3);
        dead.removeComponent('script');
        script.destroy();
        log(dead.addComponent('script'), component.create(Main), component.scripts.length, component.move('idle', 0),
            script.enabled, live.parent, dead.parent, dead.findByName('Live'), dead.findByTag('x').length);
        app.root.destroy();
        log(app.root.children.length);
    })")),
              "null null 0 false false null null null 0\n0\n");
}

TEST(Misuse, AHierarchyMayBeAnyDepth) {
    Game game;
    ASSERT_OK(game.load(mainWith(R"(initialize() {
        const top = new Entity();
        let leaf = top;
        for (let i = 0; i < 50000; i++) leaf.addChild(leaf = new Entity());
        leaf.name = 'Leaf';
        app.root.addChild(top);
        const copy = top.clone();
        top.enabled = false;
        log(leaf.enabled, copy.findByName('Leaf').graphDepth, top.find(() => true).length, leaf.getPosition().x);
        top.destroy();
        copy.destroy();
    })")));
    EXPECT_EQ(game.log(), "false 50000 50001 0\n");
    EXPECT_EQ(game.world.entityCount(), 1);
}

} // namespace
} // namespace rondo::scripts
