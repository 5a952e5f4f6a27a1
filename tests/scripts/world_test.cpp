// What classes share with the other kinds of rule: components, events, destruction and state.
#include "game.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>

namespace rondo::scripts {
namespace {

class Shared : public testing::Test {
protected:
    Result<Entity> instantiate(std::string_view prefab) {
        return prefab == "Pebble" ? game.world.create({ball}) : fail("test.prefab", "there is no such prefab");
    }

    Game game{{.instantiate = [this](std::string_view prefab) { return instantiate(prefab); }}};
    ComponentId ball = *game.world.define({"Ball",
                                           {{"y", FieldType::F32, FieldValue(3.0F)},
                                            {"hits", FieldType::U8},
                                            {"owner", FieldType::Entity},
                                            {"label", FieldType::Text},
                                            {"lit", FieldType::Bool},
                                            {"mood", FieldType::U8, {}, {"calm", "wild"}}}});
};

TEST_F(Shared, ClassesReadAndWriteSystemsComponents) {
    ASSERT_OK(game.load(mainWith(R"(initialize() {
        const { entity } = this;
        log(entity.components.Ball, app.query('Ball').length);
        const view = entity.addComponent('Ball', { hits: 2, owner: entity, label: 'red', lit: true, mood: 'wild' });
        view.y += 0.5;
        log(view === entity.components.Ball, entity.addComponent('Ball'), JSON.stringify({ ...view, owner: 0 }));

        const pebble = app.instantiate('Pebble');
        pebble.note = 'kept';
        const copy = entity.clone();
        log(app.query('Ball').map((e) => e.note).join(), copy.components.Ball.owner === copy);
        pebble.enabled = false;
        log(app.query('Ball').length, app.query('Ball', 'Transform').length);
        copy.removeComponent('Ball');
        log(copy.components.Ball);
    })")));
    EXPECT_EQ(game.log(), "undefined 0\n"
                          R"(true null {"y":3.5,"hits":2,"owner":0,"label":"red","lit":true,"mood":"wild"})"
                          "\n,kept true\n1 1\nundefined\n");
    EXPECT_EQ(*game.world.field<float>(game.world.findById("Main"), ball, 0), 3.5F);
}

TEST_F(Shared, AQueryOfOneComponentHidesNoOther) {
    const ComponentId spin = *game.world.define({"Spin", {{"speed", FieldType::F32, FieldValue(7.0F)}}});
    ASSERT_OK(game.world.create({ball, spin}));
    ASSERT_OK(game.load(mainWith("initialize() { log(app.query('Ball')[0].components.Spin?.speed); }")));
    EXPECT_EQ(game.log(), "7\n");
}

TEST_F(Shared, MisuseOfAComponentSaysWhatIsWrong) {
    ASSERT_OK(game.load(mainWith(R"(initialize() {
        const attempt = (action) => { try { action(); } catch (error) { log(error.message); } };
        attempt(() => this.entity.addComponent('Bal'));
        attempt(() => this.entity.addComponent('Ball', { hit: 1 }));
        const view = this.entity.addComponent('Ball');
        attempt(() => { view.hits = 256; });
        attempt(() => { view.y = NaN; });
        attempt(() => { view.mood = 'sad'; });
        attempt(() => { view.z = 1; });
        attempt(() => app.instantiate('Rock'));
    })")));
    EXPECT_EQ(game.log(), "there is no component 'Bal'; did you mean 'Ball'?\n"
                          "Ball has no field 'hit'; did you mean 'hits'?\n"
                          "Ball.hits must be a whole number that fits u8, but this is 256\n"
                          "Ball.y must be a number, but this is NaN\n"
                          "Ball.mood must be one of 'calm', 'wild', but this is a string\n"
                          "object is not extensible\n"
                          "there is no such prefab\n");
}

TEST_F(Shared, EventsCrossBetweenKindsOnTheNextTick) {
    ASSERT_OK(game.load(mainWith(R"(initialize() {
        app.on('bounced', (payload) => log('heard', payload?.height));
        app.on('score', () => log('score'));
        app.fire('score', { points: [1] }).fire('bare').fire('two', 1, 2).fire('entity', this.entity).fire('nan', NaN);
    })")));
    game.world.emit(RuleKind::System, "bounced", R"({"height": 2})");
    game.world.emit(RuleKind::Behavior, "bounced");
    ASSERT_OK(game.tick());
    EXPECT_EQ(game.log(), "score\n");

    std::string crossed;
    for (const Event& event : game.world.events())
        if (event.from == RuleKind::ScriptClass)
            crossed += format("{} {} from {};", game.world.texts()[event.name], game.world.texts()[event.payload],
                              game.world.label(event.sender));
    EXPECT_EQ(crossed, R"(score {"points":[1]} from Main;bare  from Main;)");
    ASSERT_OK(game.tick());
    EXPECT_EQ(game.log(), "heard 2\nheard undefined\n");
    EXPECT_TRUE(game.world.events().empty());
}

TEST_F(Shared, AnotherKindsDestroyRunsTheHooks) {
    ASSERT_OK(game.load(mainWith(R"(initialize() {
        this.on('destroy', () => log('script'));
        app.instantiate('Pebble').on('destroy', () => log('pebble'));
        this.unheard = app.instantiate('Pebble');
        app.on('update', () => log(this.unheard.components.Ball, `${this.unheard.getPosition()}`), {});
    })")));
    std::vector<Entity> doomed;
    game.world.collect({.all = {ball}}, doomed);
    doomed.push_back(game.world.findById("Main"));
    for (const Entity entity : doomed) ASSERT_OK(game.context.destroy(entity));
    EXPECT_EQ(game.world.entityCount(), 0);
    ASSERT_OK(game.tick());
    EXPECT_EQ(game.log(), "pebble\nscript\nundefined [0, 0, 0]\n");
}

TEST(ScriptState, DescribesFieldsPropertiesAndTimers) {
    Game game;
    ASSERT_OK(game.load(mainWith(R"(#secret = 1; speed = 2;
        initialize() {
            this.entity.health = 3;
            this.others = [this.entity, this, app];
            this.on('x', () => {});
            setTimeout(() => {}, 1000);
        })")));
    const std::string json = toJson(game);
    EXPECT_TRUE(json.contains(R"("fields":{"speed":2,)"
                              R"("others":["[entity Main]","[script main on Main]","[app]"],"#secret":1})"))
        << json;
    EXPECT_TRUE(json.contains(R"("entityProperties":{"Main":{"health":3}})")) << json;
    EXPECT_TRUE(json.contains(R"("due":60)")) << json;
}

TEST(ScriptState, AnyChangeOfValueChangesTheFingerprint) {
    std::vector<std::uint64_t> seen;
    for (const std::string_view change :
         {"", "this.a = 1", "this.a = new Map([[1, 2]])", "this.entity.a = 1", "app.a = 1", "this.enabled = false",
          "this.entity.script.enabled = false", "setTimeout(log, 100)", "setTimeout(log, 200)"}) {
        Game game;
        ASSERT_OK(game.load(mainWith(format("initialize() {{ {} }}", change))));
        EXPECT_FALSE(std::ranges::contains(seen, fingerprint(*game.scripts))) << change;
        seen.push_back(fingerprint(*game.scripts));
    }
}

TEST(ScriptState, RewindsClosuresMapsAndGenerators) {
    EXPECT_EQ(
        play(mainWith(R"(seen = new Map(); steps = count();
        update() { this.seen.set(next(), this.steps.next().value); if (this.seen.size === 8) log([...this.seen].at(-1).join()); })",
                      "let n = 0; const next = () => n += 2; function* count() { for (let i = 0; ; i++) yield i; }")),
        "16,7\n");
}

TEST(ScriptState, GoesBackToBeforeThereWasJavaScript) {
    Game game;
    const Entity entity = game.add("crate");
    const Snapshot before(game);
    game.files.add("main.mjs", mainWith("update() { log(++runs); }", "let runs = 0;"));
    for (int round = 0; round < 2; round++) {
        ASSERT_OK(game.attach(entity, "main.mjs"));
        ASSERT_OK(game.tick());
        EXPECT_EQ(game.log(), "1\n");
        before.restoreInto(game);
    }
}

TEST(Cost, ASteadyTickAllocatesNothing) {
    Game game;
    ASSERT_OK(game.load(mainWith(R"(
        initialize() { registerScript(Spin); this.model = new Entity(); this.model.addComponent('script').create(Spin); }
        update() {
            this.last?.destroy();
            app.root.addChild(this.last = this.model.clone());
            app.fire('spawned', app.root.findByName('Main').getPosition().y);
            setTimeout(() => app.query('Transform'), 20);
        })",
                                 "class Spin extends Script { update(dt) { this.entity.rotate(0, dt, 0); } }")));
    ASSERT_OK(game.run(50));
    const std::size_t before = test::allocationCount();
    const Status status = game.run(50);
    EXPECT_EQ(test::allocationCount(), before);
    EXPECT_OK(status);
}

TEST(Cost, AScriptedEntityTakesUnderAKilobyteAndGivesItBack) {
    Game game;
    ASSERT_OK(game.load(mainWith(R"(update() {
        if (this.crowd) return void (this.crowd = this.crowd.destroy());
        this.entity.addChild(this.crowd = new Entity());
        for (let i = 0; i < 2000; i++) {
            const ball = new Entity('ball');
            ball.addComponent('script').create(Fall);
            this.crowd.addChild(ball);
        }
    })",
                                 "class Fall extends Script { vy = 0; bounce = 0.75; "
                                 "update() { this.entity.getLocalPosition(); } }")));
    const auto size = [&] { return Snapshot(*game.scripts).size() + game.world.memoryUsed(); };
    const std::size_t empty = size();
    ASSERT_OK(game.tick());
    const std::size_t full = size();
    EXPECT_LT((full - empty) / 2000, 1024);
    ASSERT_OK(game.run(20)); // ten more crowds
    EXPECT_LT(size() - empty, 2 * (full - empty));
}

} // namespace
} // namespace rondo::scripts
