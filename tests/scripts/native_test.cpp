// Script classes in C++.
#include "game.hpp"

#include <rondo/core/text.hpp>

namespace rondo::scripts {
namespace {

struct Probe {
    int ticks = 0;
    Entity target;
    Vec3 offset;
    Color tint;
    std::array<bool, 2> flags{};
    RONDO_FIELDS(ticks, target, offset, tint, flags)

    static void note(Self self, std::string_view what) { self.log(format("C++ {}", what)); }
    void initialize(Self self) const { note(self, format("initialize {}", ticks)); }
    void postInitialize(Self self) const { note(self, "postInitialize"); }
    void update(Self self, double) { note(self, format("update {}", ++ticks)); }
    void onEnable(Self self) const { note(self, "enable"); }
    void onDisable(Self self) const { note(self, "disable"); }
    void onState(Self self, bool on) const { note(self, format("state {}", on)); }
    void onDestroy(Self self) const { note(self, "destroy"); }
};

/// Each tick, replaces the last copy of its model with another.
struct Spawner {
    Entity model, last;
    RONDO_FIELDS(model, last)

    void postUpdate(Self self, double) {
        self.destroy(last);
        last = self.clone(model);
        self.setEnabled(last, true);
        self.addChild(self.entity(), last);
        self.fire("spawned", "7");
        if (const Probe* probe = self.get<Probe>(last); probe && probe->target != last)
            self.fail({.code = "test.not-remapped"});
    }
};

struct Endless {
    void initialize(Self self) const { self.create<Endless>(*self.world().create()); }
};

Options withClasses() {
    Options options;
    options.native.add<Probe>("probe").add<Spawner>("spawner").add<Endless>("endless");
    return options;
}

TEST(Native, SharesOneOrderWithJavaScript) {
    Game game(withClasses());
    const Entity entity = game.add("crate");
    game.files.add("main.mjs", mainWith(R"(
        initialize() { log('JS initialize'); }
        update() {
            log('JS update');
            const { script } = this.entity;
            if (!script.move('probe', 1)) script.probe.enabled = false;
        })"));
    ASSERT_OK(game.attach(entity, "", "probe", R"({"ticks": 10})"));
    ASSERT_OK(game.attach(entity, "main.mjs"));
    ASSERT_OK(game.scripts->start());
    EXPECT_EQ(game.log(), "C++ enable\nC++ state true\nC++ initialize 10\nJS initialize\nC++ postInitialize\n");
    ASSERT_OK(game.run(2));
    ASSERT_OK(game.context.destroy(entity));
    EXPECT_EQ(game.log(), "C++ update 11\nJS update\nC++ update 12\n"
                          "JS update\nC++ disable\nC++ state false\nC++ destroy\n");
}

TEST(Native, JavaScriptCreatesOneByName) {
    Game game(withClasses());
    ASSERT_OK(game.load(mainWith(R"(initialize() {
        const probe = this.entity.script.create('probe', { enabled: false, attributes: { ticks: 4, target: this.entity } });
        probe.on('enable', () => log('JS heard it'));
        probe.enabled = true;
    })")));
    EXPECT_EQ(game.log(), "C++ enable\nJS heard it\nC++ state true\nC++ initialize 4\nC++ postInitialize\n");
}

TEST(Native, FieldsAreAssignedDescribedAndRewound) {
    Game game(withClasses());
    const Entity entity = game.add("crate");
    const auto attach = [&](std::string_view values) {
        return test::outcome(game.attach(entity, "", "probe", values));
    };
    EXPECT_EQ(attach(R"({"ticks": 1.5})"), "scripts.attribute game.json:1:11");
    EXPECT_EQ(attach(R"({"target": "nobody"})"), "scripts.attribute game.json:1:12");
    EXPECT_EQ(attach(R"({"tick": 1})"), "scripts.unknown-attribute game.json:1:2");
    EXPECT_EQ(test::outcome(game.attach(entity, "", "prob")), "scripts.unknown-class game.json:91:1");
    ASSERT_EQ(attach(R"({"target": "crate", "offset": [1, 2, 3], "tint": "#f00", "flags": [true, false]})"), "ok");
    ASSERT_OK(game.scripts->start());

    const std::string json = toJson(game);
    EXPECT_TRUE(json.contains(R"({"ticks":0,"target":"crate","offset":[1,2,3],"tint":[1,0,0,1],"flags":[true,false]})"))
        << json;
    const Snapshot before(game);
    ASSERT_OK(game.tick());
    EXPECT_NE(toJson(game), json);
    before.restoreInto(game);
    EXPECT_EQ(toJson(game), json);
}

TEST(Native, ClonesAndDestroysAndPassesOnAThrow) {
    Game game(withClasses());
    const Entity model = game.add("model"), spawner = game.add("spawner");
    game.world.setEnabled(model, false);
    game.files.add("main.mjs", mainWith("initialize() { if (++made === 3) throw new Error('third'); }",
                                        "let made = 0; app.on('spawned', (n) => log('JS heard', n));"));
    ASSERT_OK(game.attach(model, "", "probe", R"({"target": "model"})"));
    ASSERT_OK(game.attach(model, "main.mjs"));
    ASSERT_OK(game.attach(spawner, "", "spawner", R"({"model": "model"})"));
    ASSERT_OK(game.scripts->start());
    ASSERT_OK(game.run(2));
    EXPECT_EQ(game.world.entityCount(), 3);
    EXPECT_TRUE(game.log().ends_with("JS heard 7\n"));
    EXPECT_EQ(game.world.events().size(), 1);

    const Status status = game.tick();
    ASSERT_FALSE(status);
    EXPECT_EQ(status.error().message + " in " + status.error().rule, "Error: third in script 'main'");
    EXPECT_OK(game.run(2));
}

TEST(Native, EndlessRecursionIsALimit) {
    Game game(withClasses());
    ASSERT_OK(game.attach(game.add("seed"), "", "endless"));
    const Status status = game.scripts->start();
    ASSERT_EQ(test::outcome(status), "scripts.depth-limit");
    EXPECT_EQ(status.error().rule, "script 'endless'");
}

} // namespace
} // namespace rondo::scripts
