// One call of a behavior script: what it is given, what it may return, and what it cannot do.
#include "behavior_script.hpp"

#include <rondo/behaviors/behaviors.hpp>

namespace rondo::sim {
namespace {

TEST(BehaviorCalls, ASourceIsOneExpression) {
    for (const char* source : {
             "input => ({state: 1, commands: []})",
             "function (input) { return {state: 1, commands: []} };",
             "// first\n(input) => ({state: 1, commands: []}) ; // last",
             "input => ({state: 1, commands: []}) /* ; */ ;;\n",
             "function () { sloppy = 1; with ({sloppy}) return {state: sloppy, commands: []} }",
             "{onUpdate() { return {state: 1} }};",
             "new class { #one = 1; onUpdate() { return {state: this.#one} } }",
         })
        EXPECT_EQ(play({source}), "1") << source;
}

TEST(BehaviorCalls, ASourceThatIsNoScriptKeepsTheGameFromStarting) {
    for (const auto& [source, expected] : Cases{
             {"", "js.syntax a.js:1:1"},
             {"input => {\n  let = = 1 }", "js.syntax a.js:2:9"},
             {"const f = 1; f", "js.syntax a.js:1:1"},
             {"42",
              "behavior.bad-script a.js:1:1 a script must be a function or an object with hooks, but this is a n"},
             {"async input => 1", "behavior.bad-script a.js:1:1 a script cannot be an async"},
             {"function* () {}", "behavior.bad-script a.js:1:1 a script cannot be an async"},
             {"async function* () {}", "behavior.bad-script a.js:1:1 a script cannot be an async"},
             {"{async onUpdate() {}}", "behavior.bad-script a.js:1:1 onUpdate cannot be an async"},
             {"{onUpdat() {}}", "behavior.bad-script a.js:1:1 there is no hook named 'onUpdat'"},
             {"new class { onStart() {} onHit() {} }", "behavior.bad-script a.js:1:1 there is no hook named 'onHit'"},
             {"{onStart: 3}", "behavior.bad-script a.js:1:1 onStart must be a function"},
             {"{onUpdate() {}, onFixedUpdate() {}}", "behavior.bad-script a.js:1:1 onUpdate and onFixedUpdate"},
             {"{once() {}}", "behavior.bad-script a.js:1:1 this script is an object with no hooks"},
             {"(world.query(), () => 1)", "js.exception a.js:1:2 ReferenceError"},
             {"(() => {\nfor (;;); })()", "js.work-limit a.js:2:1"},
         })
        EXPECT_STARTS(play({.script = source, .ticks = 0}), expected) << source;
}

TEST(BehaviorCalls, SettingsAreChecked) {
    for (const char* keys : {R"("maxCommands": 0,)", R"("maxCommands": 65,)", R"("maxCommands": 1.5,)",
                             R"("maxTickMs": 0,)", R"("maxTickMs": 51,)", R"("source": "() => 1",)"})
        EXPECT_TRUE(play({.script = stating("1"), .keys = keys}).contains(" game.json:2:")) << keys;
    EXPECT_EQ(play({.script = stating("1"), .keys = R"("maxCommands": 64, "maxTickMs": 50,)"}), "1");
    Running missing({{"game.json", gameWith(R"({"id": "a", "behaviors": [{"kind": "script", "file": "no.js"}]})")}});
    EXPECT_EQ(test::outcome(missing.status), "file.missing game.json:2:54");
}

TEST(BehaviorCalls, AnInlineErrorIsPlacedInTheGameFile) {
    const std::string source = R"("input => {\r\n\t\"\u00e9é\ud83d\ude00\";\n if (input.entity.id == 'b') throw 1; )"
                               R"js(return {state: 0, commands: []} }")js";
    const auto entity = [&](const char* id) {
        return format(R"({{"id": "{}", "behaviors": [{{"kind": "script", "source": {}}}]}})", id, source);
    };
    Running game({{"game.json", gameWith(entity("a") + ",\n" + entity("b"))}});
    const Status status = game.run(1);
    ASSERT_FALSE(status);
    const SourceLocation& where = status.error().where;
    EXPECT_EQ(where.line, 3U);                                  // though the two share their code
    EXPECT_STARTS(entity("b").substr(where.column), "throw 1"); // é takes two bytes
    EXPECT_EQ(status.error().entity, "b");
    EXPECT_EQ(status.error().tick, 0U);
}

TEST(BehaviorCalls, NothingSurvivesACallOrReachesAnotherScript) {
    const std::string script = R"js((() => {
        let calls = 0;
        const table = [];
        return function self(input) {
            const seen = [++calls, table.push(1), typeof leak, [].leak, Math.abs(-1), self.leak, input.leak,
                          input.pressed.length, input.entity.x, typeof world.get, Symbol.keyFor(Symbol.for('a'))];
            leak = Array.prototype.leak = self.leak = input.leak = 1;
            Math.abs = world.get = JSON.stringify = null;
            input.pressed.push('x');
            input.entity.x++;
            Promise.resolve().then(() => { throw 1 });
            return {state: seen, commands: []};
        };
    })())js";
    EXPECT_EQ(play({.script = script,
                    .ticks = 3,
                    .before = R"({"id": "b", "behaviors": [{"kind": "script", "file": "b.js"}]},)",
                    .otherScript = script + " "}),
              "[1,1,'undefined',null,1,null,null,0,1,'function','a']");
    EXPECT_EQ(play({stating("[typeof Date, typeof console, typeof performance, typeof setTimeout, typeof after]")}),
              "['undefined','undefined','undefined','undefined','undefined']");
}

TEST(BehaviorCalls, InputHasExactlyItsKeys) {
    const std::string shared = "'pointer':null,'aim':null,'player':0,'players':[{'present':true,'pressed':[],"
                               "'justPressed':[],'axes':{},'look':{'x':0,'y':0},'pointer':null,'aim':null}],"
                               "'paused':false,'sceneId':'main','score':0,'won':false";
    EXPECT_EQ(
        play({stating("input")}),
        "{'tick':0,'state':null,'pressed':[],'justPressed':[],'events':[],'entity':{'id':'me','source':'me','x':1,"
        "'y':2,'velocityX':0,'velocityY':0,'touching':{'down':false,'up':false,'left':false,'right':false},"
        "'tags':[],'props':{},'rotation':0,'active':true},'world':[],'axes':{},'look':{'x':0,'y':0}," +
            shared + "}");
    const std::string record = "{'id':'me','source':'me','position':{'x':1,'y':2,'z':3},'velocity':{'x':0,'y':0,'z':0},"
                               "'grounded':false,'tags':['t'],'props':{'a':[1]},'rotation':[0,0,0,1],'active':true}";
    EXPECT_EQ(play({.script = stating("input"),
                    .keys = R"("params": {},)",
                    .me = R"("transform3d": {"position": [1, 2, 3]}, "tags": ["t"], "props": {"a": [1]},)",
                    .top = ""}),
              "{'tick':0,'state':null,'pressed':[],'justPressed':[],'events':[],'entity':" + record + ",'world':[" +
                  record +
                  "],'contractVersion':3,'axes':{},'look':{'x':0,'y':0},'camera':{'yaw':0,'pitch':0},'queries':[]," +
                  shared + ",'params':{}}");
    EXPECT_EQ(play({.script = stating("Object.keys(input.entity)"), .top = R"("schemaVersion": 1,)"}),
              "['id','source','x','y','velocityX','velocityY','touching']");
    EXPECT_EQ(play({.script = stating("input.world"),
                    .before = R"({"id": "wall", "collider2d": {"width": 1, "height": 1}}, {"id": "eye", "camera2d": {}},
                                 {"id": "off", "templateOnly": true, "collider2d": {"width": 1, "height": 1}},)",
                    .top = R"("schemaVersion": 2,)"}),
              "[{'id':'wall','source':'wall','x':0,'y':0},{'id':'eye','source':'eye','x':0,'y':0}]");
}

TEST(BehaviorCalls, InputCarriesTheFrame) {
    Running game(ScriptedGame{
        .script =
            stating("[input.pressed, input.justPressed, input.axes, input.look, input.loaded, 'loaded' in input]"),
        .me = "",
        .top = R"("inputActions": ["jump", "fire"],)"}
                     .files());
    ASSERT_OK(game.simulation.step({.pressed = {"jump", "fire"},
                                    .justPressed = {"fire"},
                                    .axes = {{"moveX", 0.5}},
                                    .lookX = 2,
                                    .loaded = {{"progress", "a", R"({"n":1})"}}}));
    EXPECT_EQ(
        storedState(game),
        "[['jump','fire'],['fire'],{'moveX':0.5},{'x':2,'y':0},[{'scope':'progress','slot':'a','data':{'n':1}}],true]");
    ASSERT_OK(game.simulation.step());
    EXPECT_EQ(storedState(game), "[[],[],{},{'x':0,'y':0},null,false]");
}

TEST(BehaviorCalls, InputThatIsNotMadeYetIsPlainData) {
    for (const auto& [expression, expected] : Cases{
             {"Object.getOwnPropertyDescriptor(input, 'events')",
              "{'value':[],'writable':true,'enumerable':true,'configurable':true}"},
             {"[input.__lookupGetter__('world'), Object.getPrototypeOf(input) === Object.prototype]", "[null,true]"},
             {"[input.world === input.world, input.entity === input.entity]", "[true,true]"},
             {"(input.world = 5, input.world)", "5"},
             {"(delete input.events, 'events' in input)", "false"},
             {"(Object.freeze(input), input.tick = 9, [input.tick, input.entity.id, Object.isFrozen(input)])",
              "[0,'me',true]"},
             {"[{...input}.entity.id, Object.create(input).entity.id, new Proxy(input, {}).tick]", "['me','me',0]"},
             {"(Object.defineProperty(Object.prototype, 'id', {set() { throw 1 }}), input.entity.id)", "'me'"},
         })
        EXPECT_EQ(play({stating(expression)}), expected) << expression;
}

TEST(BehaviorCalls, StateIsWhatJsonWouldMakeOfIt) {
    for (const char* value : {
             "({b: undefined, a: NaN, 2: -0, 1: 1 / 0, f() {}, [Symbol()]: 1, s: Symbol()})",
             "[, undefined, () => 1, 0.1, 1e21, 2 ** 31, -(2 ** 31), 5e-324]",
             "[new Number(1), new String('s'), new Boolean(false), new Map([[1, 2]]), /a/, new Error('e'), new "
             "Uint8Array(2)]",
             "({k: {toJSON: key => key}, l: [{toJSON: key => key}], gone: {toJSON() {}}, get g() { return 7 }})",
             "[new Proxy([1, 2], {}), new Proxy({a: 1}, {}), Object.create({inherited: 1}), Object.create(null)]",
             "({'é': 1, 'Ã©': 2, '😀': '\\ud800', '\\0': 'a\\0b', ['__proto__']: 1, '': 'x'.repeat(600) + "
             "'y'.repeat(600)})",
             "(shared => [shared, shared])({})",
         }) {
        const std::string script = format("input => ({{commands: [], state: input.tick == 0 ? {0} : "
                                          "JSON.stringify(input.state) == JSON.stringify({0}) || [input.state]}})",
                                          value);
        EXPECT_EQ(play({script, 2}), "true") << value;
    }
    EXPECT_EQ(play({stating("input.tick == 0 ? -0 : 1 / input.state > 0"), 2}), "true");
    EXPECT_EQ(
        play({"i => { i.state ||= {n: 0}; i.state.n++; return {state: i.state, commands: [], extra: undefined} }", 3}),
        "{'n':3}");
}

TEST(BehaviorCalls, ABadResultSaysWhatWasExpected) {
    for (const auto& [result, expected] : Cases{
             {"undefined", "must be an object, but is undefined"},
             {"[]", "must be an object, but is an array"},
             {"({toJSON() {}})", "must be an object"},
             {"Promise.resolve()", "must be an object, but is a promise"},
             {"({state: 1, commands: [], then() {}})", "must be an object, but is a promise"},
             {"[].values()", "must be an object, but is an iterator"},
             {"({commands: []})", "needs the key 'state'"},
             {"({state: undefined, commands: []})", "needs the key 'state'"},
             {"({state: 1})", "needs the key 'commands'"},
             {"({state: 1, commands: [], more: 1})", "has an unknown key 'more'"},
             {"({state: 1, commands: {}})", "has an object as 'commands', which must be an array"},
             {"({state: 1, commands: [, 1]})", "has null as commands[0], which must be an object"},
             {"({state: {a: [1n]}, commands: []})", "is not JSON: state.a[0] is a BigInt"},
             {"(a => (a.b = a, {state: a, commands: []}))({})", "is not JSON: state.b contains itself"},
             {"({state: Array(300).fill().reduce(a => [a], 0), commands: []})", "is not JSON: state[0][0]"},
         })
        EXPECT_STARTS(play({format("input => {}", result)}),
                      format("behavior.bad-result a.js:1:1 the result of this script {}", expected));
    EXPECT_STARTS(play({stating("{get a() {\nthrow new Error('no') }}")}), "js.exception a.js:2:");
}

TEST(BehaviorCalls, ScriptsShareTheRandomStreamInCallOrder) {
    Random stream(1);
    const auto draw = [&] { return stream.next(); };
    for (int skipped = 0; skipped < 1 + 3 + 1 + 1; skipped++) draw(); // tick 0, its end, and the other script
    const double evaluating = draw(), first = draw(), second = draw();
    EXPECT_EQ(
        play({.script =
                  "(drawn => input => ({state: [drawn, input.random(), Math.random()], commands: []}))(Math.random())",
              .ticks = 2,
              .before = R"({"id": "b", "behaviors": [{"kind": "script", "file": "b.js"}]},)",
              .otherScript = "{noise: Math.random(), onEvent() {}}"}),
        format("[{},{},{}]", evaluating, first, second));
}

TEST(BehaviorCalls, NoCatchDodgesALimit) {
    for (const auto& [body, expected] : Cases{
             {"for (;;);", "js.work-limit a.js:2:"},
             {"(async () => { for (;;); })()", "js.work-limit a.js:2:"},
             {"new ArrayBuffer(17 << 20)", "js.heap-limit a.js:2:"},
             {"(function f() { f() })()", "js.stack-limit a.js:2:"},
             {"for (let i = 0; i < 65; i++) try { world.get(i) } catch {}", "behavior.world-limit a.js:2:"},
             {"for (let i = 0; i < 33; i++) { this['t' + i] = () => {}; after(1, 't' + i) }",
              "behavior.timer-limit a.js:2:"},
             {"return {commands: Array(17).fill({kind: 'emit', event: 'e'})}", "behavior.command-limit a.js:1:1"},
             {"return {state: Array(4e9)}", "js.work-limit a.js"},
             {"return {state: Array(60).fill().reduce(a => [a, a], 0)}", "js.work-limit a.js"},
             {"return {state: Array(9999).fill('x'.repeat(1e6))}", "js.work-limit a.js"},
         })
        EXPECT_STARTS(play({format("{{onUpdate() {{ try {{\n{} }} catch {{}} }}}}", body)}), expected) << body;
}

TEST(BehaviorCalls, WhatIsWithinALimitRuns) {
    EXPECT_EQ(play({stating("Array(32).fill().map(() => world.get(world.query()[0])).length")}), "32");
    EXPECT_EQ(play({stating("(function f(n) { return n && 1 + f(n - 1) })(1000)")}), "1000");
    EXPECT_EQ(play({.script = "i => ({state: 1, commands: [{kind: 'emit', event: 'e'}, {kind: 'log', message: 'm'}, "
                              "{kind: 'save', slot: 's', data: {}}, {kind: 'load', slot: 's'}]})",
                    .keys = R"("maxCommands": 1,)"}),
              "1");
}

TEST(BehaviorCalls, MaxTickMsIsWork) {
    const auto spin = [](int turns, const char* keys) {
        return play(
            {.script = format("i => {{ for (let n = 0; n < {}; n++); return {{state: 1, commands: []}} }}", turns),
             .keys = keys});
    };
    EXPECT_EQ(spin(200'000, ""), "1");
    EXPECT_TRUE(spin(200'000, R"("maxTickMs": 1,)").contains("work limit of 100000 steps in one call"));
    EXPECT_TRUE(spin(9'000'000, R"("maxTickMs": 50,)").contains("work limit of 2000000 steps in one call"));
}

TEST(BehaviorCalls, TheGameFileSetsTheLimitsOfATick) {
    for (const auto& [limit, expected] : Cases{
             {R"("scriptWork": 100)", "js.work-limit"},
             {R"("behaviorInputKiB": 1)", "behavior.input-limit"},
             {R"("behaviorOutputKiB": 1)", "behavior.output-limit"},
             {R"("behaviorSourceKiB": 1)", "behavior.source-limit"},
             {R"("behaviorScripts": 1)", "behavior.script-limit"},
             {R"("behaviorHeapMiB": 2)", "js.heap-limit"},
         }) {
        const std::string outcome = play(
            {.script = stating("(new ArrayBuffer(3 << 20), input.state ?? 'x'.repeat(2000))") + std::string(2000, ' '),
             .ticks = 2,
             .before = R"({"id": "b", "behaviors": [{"kind": "script", "file": "b.js"}]},)",
             .top = format(R"("dimension": "2d", "limits": {{{}}},)", limit)});
        EXPECT_STARTS(outcome, expected);
        const std::string_view key = std::string_view(limit).substr(1, std::string_view(limit).rfind('"') - 1);
        EXPECT_TRUE(outcome.contains(format("(limits.{})", key))) << outcome;
    }
}

TEST(BehaviorCalls, AFailedTickIsUndoneAndKeepsItsLogs) {
    Running game(ScriptedGame{R"js({
        onStart() { after(2, 'ring') },
        ring: () => ({state: 'rang', commands: [{kind: 'log', message: 'ringing'}]}),
        onUpdate(input) { if (input.tick == 2) null.x; return {state: input.tick} },
    })js"}
                     .files());
    ASSERT_OK(game.run(2));
    const std::uint64_t before = game.simulation.fingerprint();
    const Status status = game.run(1);
    EXPECT_STARTS(test::outcome(status), "js.exception a.js:4:");
    EXPECT_EQ(status.error().rule, "behavior script 'a.js'");
    EXPECT_EQ(status.error().tick, 2U);
    EXPECT_EQ(game.logs(), "ringing|");
    EXPECT_EQ(game.simulation.fingerprint(), before);
}

TEST(BehaviorCalls, CostsNameTheCostliestScriptFirst) {
    Running game(
        ScriptedGame{.script = "{onUpdate() { for (let i = 0; i < 1000; i++); world.get('nobody'); world.get('a#1') }}",
                     .before = R"({"id": "b", "behaviors": [{"kind": "script", "file": "b.js"}]},)"}
            .files());
    ASSERT_OK(game.run(3));
    const std::vector<behaviors::ScriptCost> costs = game.simulation.behaviors()->costs();
    ASSERT_EQ(costs.size(), 2U);
    EXPECT_EQ(costs[0].where.file, "a.js");
    EXPECT_EQ(costs[0].entity, "me");
    EXPECT_EQ(costs[0].calls, 3U);
    EXPECT_GT(costs[0].mostWork, 1000U);
    EXPECT_EQ(costs[0].work, 3 * costs[0].mostWork);
    EXPECT_EQ(costs[0].missingIds, std::vector<std::string>{"nobody"});
}

TEST(BehaviorCalls, ASteadyTickAllocatesNothing) {
    Running game(ScriptedGame{.script = R"js({onStart() { every(2, 'beat') }, beat() {}, onUpdate: input => ({
                                  state: [input.entity, input.events, world.get(world.query({tag: 't', near: input.entity, radius: 9})[0])],
                                  commands: [{kind: 'setVelocity', x: input.tick, y: 0}]})})js",
                              .me = R"("tags": ["t"], "props": {"a": 1}, "transform2d": {"x": 1, "y": 2},)"}
                     .files());
    ASSERT_OK(game.run(5));
    std::size_t fewest = SIZE_MAX; // history's log grows now and then
    for (int tick = 0; tick < 4; tick++) {
        const std::size_t before = test::allocationCount();
        const bool stepped = game.simulation.step().has_value();
        fewest = std::min(fewest, test::allocationCount() - before);
        ASSERT_TRUE(stepped);
    }
    EXPECT_EQ(fewest, 0U);
}

} // namespace
} // namespace rondo::sim
