// Attaching classes as a game file does: finding them, their attributes, and the order of loading.
#include "game.hpp"

#include <rondo/core/text.hpp>

namespace rondo::scripts {
namespace {

using test::outcome;

constexpr std::string_view kTurret = R"(import { Color, Entity, Script, Vec3 } from 'playcanvas';
class Armed extends Script {
    /**
     * What it aims at.
     * @attribute
     * @type {Entity}
     */
    target;
}
export class Turret extends Armed {
    static scriptName = 'turret';
    /** @attribute */
    range = 1;
    /** @attribute @type {pc.Entity[]} */
    barrels = [];
    /** @attribute @type {Asset | null} */
    sound = null;
    /** @attribute @type {Vec3} */
    offset;
    tint = new Color();
    limits = { low: 0, high: 1, axis: new Vec3() };

    initialize() {
        console.log(this.entity.name, this.range, this.target?.name, this.barrels.map((e) => e.name).join(),
            this.sound?.path, `${this.offset}`, this.tint.toString(), JSON.stringify(this.limits), this.extra);
    }
})";

class Scene : public testing::Test {
protected:
    Scene() { game.files.add("turret.mjs", kTurret); }

    Game game{{.assets = {{"shot", "sounds/shot.ogg"}}}};
    Entity tower = game.add("tower"), barrel = game.add("barrel", tower), player = game.add("player");
};

TEST_F(Scene, AttributesAreTypedAndResolvedBeforeInitialize) {
    ASSERT_OK(game.attach(tower, "turret.mjs", "turret", R"({
        "range": 5, "target": "player", "barrels": ["barrel"], "sound": "shot", "offset": {"x": 1, "y": 2, "z": 3},
        "tint": "#f80", "limits": {"high": 9, "axis": [0, 1, 0]}, "extra": "kept"})"));
    EXPECT_TRUE(game.outbox.reports().empty());
    EXPECT_EQ(game.log(), "");
    ASSERT_OK(game.scripts->start());
    EXPECT_EQ(game.log(), "tower 5 player barrel sounds/shot.ogg [1, 2, 3] #ff8800 "
                          R"({"low":0,"high":9,"axis":{"x":0,"y":1,"z":0}} kept)"
                          "\n");
}

TEST_F(Scene, AWrongValueIsPlacedInTheGameFile) {
    const auto attach = [this](std::string_view values) { return game.attach(tower, "turret.mjs", "", values); };
    EXPECT_EQ(outcome(attach(R"({"range": "far"})")), "scripts.attribute game.json:1:11");
    EXPECT_EQ(outcome(attach(R"({"range": null})")), "scripts.attribute game.json:1:11");
    EXPECT_EQ(outcome(attach(R"({"offset": [1, 2]})")), "scripts.attribute game.json:1:12");
    EXPECT_EQ(outcome(attach(R"({"tint": "orange"})")), "scripts.attribute game.json:1:10");
    EXPECT_EQ(outcome(attach(R"({"sound": "bang"})")), "scripts.attribute game.json:1:11");
    EXPECT_EQ(outcome(attach(R"({"barrels": "barrel"})")), "scripts.attribute game.json:1:13");
    EXPECT_EQ(outcome(attach(R"({"limits": {"low": true}})")), "scripts.attribute game.json:1:20");
    EXPECT_EQ(outcome(attach(R"({"entity": "player"})")), "scripts.attribute game.json:1:12");

    const Status status = attach(R"({"barrels": ["barrel", "playr"]})");
    ASSERT_EQ(outcome(status), "scripts.attribute game.json:1:24");
    EXPECT_TRUE(status.error().message.contains("'barrels[1]'"));
    EXPECT_EQ(status.error().hint, "did you mean 'player'?");
    EXPECT_EQ(status.error().entity, "tower");
}

TEST_F(Scene, AMisspeltAttributeWarns) {
    ASSERT_OK(game.attach(tower, "turret.mjs", "", R"({"rnage": 5})"));
    ASSERT_EQ(game.outbox.reports().size(), 1);
    const Error& warning = game.outbox.reports()[0];
    EXPECT_EQ(warning.severity, Severity::Warning);
    EXPECT_EQ(warning.hint, "did you mean 'range'?");
    EXPECT_EQ(warning.where.column, 2);
    EXPECT_TRUE(toJson(game).contains(R"("rnage":5)"));
}

TEST_F(Scene, ATemplateIsClonedWithItsAttributesRemapped) {
    game.world.setEnabled(tower, false);
    game.files.add("main.mjs", mainWith(R"(initialize() {
        const copy = app.instantiate('tower'), { turret } = copy.script;
        log(turret.barrels[0] === copy.children[0], turret.target === this.entity, copy.parent === app.root,
            turret.offset === app.root.findByName('tower').script.turret.offset);
    })"));
    ASSERT_OK(
        game.attach(tower, "turret.mjs", "", R"({"target": "player", "barrels": ["barrel"], "offset": [1,2,3]})"));
    ASSERT_OK(game.attach(player, "main.mjs"));
    ASSERT_OK(game.scripts->start());
    const std::string log = game.log();
    EXPECT_TRUE(log.starts_with("tower 1 player barrel undefined [1, 2, 3]")) << log;
    EXPECT_TRUE(log.ends_with("\ntrue true true false\n")) << log;
}

TEST_F(Scene, AClassIsFoundByAnyOfItsNames) {
    game.files.add("two.mjs", R"(import { Script } from 'rondo';
        class Inner extends Script { static scriptName = 'declared'; }
        export { Inner as Exported };
        export default class SpinFast extends Script {})");
    for (const char* name : {"declared", "Exported", "Inner", "SpinFast", "spinFast", "default"})
        EXPECT_OK(game.attach(game.add(name), "two.mjs", name));

    game.files.add("none.mjs", "export class Plain {}");
    EXPECT_EQ(outcome(game.attach(tower, "two.mjs")), "scripts.unknown-class game.json:91:1");
    EXPECT_EQ(outcome(game.attach(tower, "none.mjs")), "scripts.unknown-class game.json:91:1");
    EXPECT_EQ(game.attach(tower, "two.mjs", "spinFst").error().hint, "did you mean 'spinFast'?");
    EXPECT_TRUE(outcome(game.attach(tower, "absent.mjs")).ends_with(" game.json:90:1"));
    ASSERT_OK(game.attach(tower, "turret.mjs"));
    EXPECT_EQ(outcome(game.attach(tower, "turret.mjs")), "scripts.duplicate game.json:91:1");
}

TEST_F(Scene, AClassicScriptUsesTheGlobalPc) {
    game.files.add("follow.js", R"(var Follow = pc.createScript('follow');
        Follow.attributes.add('target', { type: 'entity' });
        Follow.attributes.add('lag', { type: 'number', default: 4 });
        Follow.prototype.initialize = function () { sloppy = this.lag; console.log(this.target?.name, sloppy); };)");
    ASSERT_OK(game.attach(tower, "follow.js", "follow", R"({"target": "player"})"));
    ASSERT_OK(game.attach(player, "follow.js", "", R"({"lag": 2})"));
    ASSERT_OK(game.scripts->start());
    EXPECT_EQ(game.log(), "player 4\nundefined 2\n");
}

TEST_F(Scene, LoadsInTheDocumentedOrder) {
    game.files.add("main.mjs", mainWith(R"(
        initialize() { log(this.entity.name, 'initialize'); }
        postInitialize() { log(this.entity.name, 'postInitialize'); })",
                                        "for (const name of ['initialize', 'postinitialize']) "
                                        "app.on(name, () => log('app', name));"));
    game.world.setEnabled(barrel, false);
    for (const Entity entity : {player, barrel, tower}) ASSERT_OK(game.attach(entity, "main.mjs"));
    ASSERT_OK(game.scripts->start());
    EXPECT_EQ(game.log(), "player initialize\ntower initialize\napp initialize\n"
                          "player postInitialize\ntower postInitialize\napp postinitialize\n");

    ASSERT_OK(game.scripts->setEnabled(barrel, true));
    ASSERT_OK(game.attach(game.add("late"), "main.mjs"));
    ASSERT_OK(game.tick());
    EXPECT_EQ(game.log(), "barrel initialize\nbarrel postInitialize\nlate initialize\nlate postInitialize\n");
}

TEST(LoneModule, RunsMainElseItsOnlyClassElseAlone) {
    const auto load = [](std::string_view code) {
        Game game;
        const Status status = game.load(format("import * as pc from 'playcanvas'; {}", code));
        return status ? format("{}{}", game.log(), game.world.findById("Main") ? "entity" : "none")
                      : status.error().code;
    };
    const std::string body = "extends pc.Script { initialize() { console.log(this.constructor.name); } }";
    EXPECT_EQ(load(format("export class A {0} export class Main {0}", body)), "Main\nentity");
    EXPECT_EQ(load(format("export default class A {}", body)), "A\nentity");
    EXPECT_EQ(load(format("export class A {0} export class B {0}", body)), "scripts.unknown-class");
    EXPECT_EQ(load("pc.createScript('old').extend({ initialize() { console.log('old'); } });"), "old\nentity");
    EXPECT_EQ(load("pc.createScript('own'); pc.app.root.addChild(new pc.Entity());"), "none");
}

} // namespace
} // namespace rondo::scripts
