// Lifecycle objects: their hooks and timers.
#include "behavior_script.hpp"

namespace rondo::sim {
namespace {

/// An object whose methods each note their name, tick and argument in the state, and then do what `then` says.
std::string noting(const std::string& names, const std::string& then = "{}") {
    return "Object.fromEntries('" + names + R"js('.split(' ').map(name => [name, function (input, argument) {
        const commands = ()js" +
           then + R"js()[name]?.call(this, input);
        const note = [name + input.tick, ...Object.values(argument ?? {})].join(':');
        return {state: [input.state, note].filter(Boolean).join(' '), commands: Array.isArray(commands) ? commands : undefined};
    }])))js";
}

TEST(BehaviorHooks, RunInOrderWithinOneCall) {
    EXPECT_EQ(play({.script = noting("onUpdate ring onEvent onTriggerEnter onSceneEnter onStart",
                                     "{onStart() { after(1, 'ring'); return [{kind: 'emit', event: 'hello'}] }}"),
                    .ticks = 3,
                    .me = R"("body2d": {"type": "kinematic"}, "collider2d": {"width": 1, "height": 1},)",
                    .before = R"({"id": "zone", "collider2d": {"width": 1, "height": 1, "sensor": true}},)"}),
              "'onStart0 onSceneEnter0 onUpdate0 onTriggerEnter1:zone:enter:true onEvent1:trigger:hello:me ring1 "
              "onUpdate1 onUpdate2'");
    EXPECT_EQ(play({noting("onFixedUpdate"), 2}), "'onFixedUpdate0 onFixedUpdate1'");
    EXPECT_EQ(play({"{n: 0, onStart() { this.n++ }, onUpdate(i) { return {state: [i.state, ++this.n]} }}", 2}),
              "[[null,2],1]");
}

TEST(BehaviorHooks, ContactsReachBothSidesATickLate) {
    const auto meet = [](const char* sensor) {
        return play(
            {.script = noting("onContact onTriggerEnter onTriggerExit"),
             .ticks = 5,
             .me = format(R"("collider2d": {{"width": 1, "height": 1, "sensor": {}}},)", sensor),
             .before = R"({"id": "b", "body2d": {"type": "kinematic"}, "collider2d": {"width": 1, "height": 1},
                                   "behaviors": [{"kind": "script", "file": "b.js"}]},)",
             .otherScript = "{onUpdate: i => ({commands: i.tick == 2 ? [{kind: 'setPosition', x: 9, y: 0}] : []})}"});
    };
    EXPECT_EQ(meet("false"), "'onContact1:b:enter:false onContact2:b:stay:false onContact3:b:exit:false'");
    EXPECT_EQ(meet("true"), "'onTriggerEnter1:b:enter:true onTriggerExit3:b:exit:true'");
}

TEST(BehaviorHooks, OnEventHearsWhatReachesItAndInputHasAll) {
    EXPECT_EQ(play({.script = R"js({
        onStart: () => ({state: [], commands: [undefined, {entityId: 'b'}, {tag: 't'}, {tag: 'u'}, {entityId: 'me'}].map(
            (target, payload) => ({kind: 'emit', event: 'e', target, payload}))}),
        onEvent: (input, event) => ({state: [...input.state, event.payload, input.events.length]})})js",
                    .ticks = 3,
                    .me = R"("tags": ["t"],)",
                    .before = R"({"id": "b"},)"}),
              "[0,5,2,5,4,5]");
}

TEST(BehaviorHooks, EditsToTheMembersOfTheStateAreKept) {
    for (const auto& [hooks, expected] : Cases{
             {"onUpdate(i) { i.state.n++ }", "{'n':3}"},
             {"onUpdate(i) { i.state.n++; return {commands: []} }", "{'n':3}"},
             {"onSceneEnter(i) { i.state.n = 10 }, onUpdate: i => ({state: {n: i.state.n + 1}})", "{'n':13}"},
             {"onSceneEnter(i) { i.state = 7 }, onUpdate(i) { i.state.n++; i.state = 8 }", "{'n':3}"},
             {"onUpdate(i) { i.state.n = 9; return {state: [i.tick]} }", "[2]"},
             {"onUpdate(i) { i.state.n = NaN; i.state.gone = undefined }", "{'n':null}"},
             {"onUpdate(i) { i.state.me = i.state }",
              "behavior.bad-result a.js:1:1 input.state is not JSON: me contains itself"},
         })
        EXPECT_EQ(play({format("{{onStart: () => ({{state: {{n: 0}}}}), {}}}", hooks), 3}), expected) << hooks;
}

TEST(BehaviorHooks, AResultMayHaveStateAndCommandsAndNothingElse) {
    EXPECT_EQ(play({"{onStart: () => ({state: 1}), onUpdate: () => ({state: undefined})}", 2}), "1");
    EXPECT_EQ(play({"{onStart: () => ({state: 1}), onUpdate: () => ({state: null})}"}), "null");
    for (const char* result :
         {"null", "1", "[]", "({other: 1})", "({commands: 1})", "({commands: null})", "Promise.resolve()"})
        EXPECT_STARTS(play({format("{{onUpdate: () => {}}}", result)}),
                      "behavior.bad-result a.js:1:1 the result of onUpdate ")
            << result;
}

TEST(BehaviorHooks, Timers) {
    for (const auto& [then, expected] : Cases{
             {"{onStart() { after(2, 'a') }}", "a2"},
             {"{onStart() { every(2, 'a') }}", "a2 a4 a6"},
             {"{onStart() { after(3, 'b'); after(3, 'a') }}", "b3 a3"},
             {"{onStart() { every(1, 'a'); after(3, 'b'); after(3, 'a') }}", "a3 b3"}, // replaced where it stood
             {"{onStart() { after(1, 'a') }, a() { after(2, 'a') }}", "a1 a3 a5"},
             {"{onStart() { every(2, 'a') }, a() { cancel('a'); cancel('unknown') }}", "a2"},
             {"{onStart() { after(1, 'a'); after(2, 'b') }, a() { cancel('b') }}", "a1"},
             {"{onStart() { after(1, 'a'); after(1, 'b') }, a() { after(4, 'b') }}", "a1 b1 b5"}, // it was due already
             {"{onStart() { after(1, 'a'); every(1, 'b') }, a() { cancel('b') }}", "a1 b1"},
         })
        EXPECT_EQ(play({noting("onStart a b", then), 7}), format("'onStart0 {}'", expected)) << then;
    for (const char* call : {"after(0, 'a')", "after(1.5, 'a')", "every(1000001, 'a')", "after('1', 'a')",
                             "after(NaN, 'a')", "after(1)", "after(1, 'none')", "after(1, 'onStart')", "cancel()"})
        EXPECT_STARTS(play({format("{{a() {{}}, onStart() {{\n{} }}}}", call)}), "js.exception a.js:2:") << call;
    EXPECT_EQ(play({"{a() {}, b() {}, onStart() { every(1000000, 'a'); after(5, 'b') }}"}, true),
              "{'$lifecycle':1,'state':null,'timers':[{'name':'a','at':1000000,'every':1000000},{'name':'b','at':5}]}");
    EXPECT_EQ(play({"{seen: typeof after, onStart() { return {state: [this.seen, typeof after]} }}"}),
              "['undefined','function']");
}

TEST(BehaviorHooks, OnDestroyRunsAloneATickLateOnTheFinalValues) {
    const std::string then = "{onStart() { after(1, 'a'); return [{kind: 'despawn', entityId: 'me'}] }}";
    EXPECT_EQ(play({noting("onStart onUpdate onDestroy a", then), 4}), "'onStart0 onUpdate0 onDestroy1'");
    EXPECT_EQ(
        play({R"js({onStart: () => ({commands: [{kind: 'setPosition', x: 7, y: 8}, {kind: 'despawn', entityId: 'me'}]}),
                          onDestroy: ({entity}) => ({state: [entity.x, entity.active, world.get('me')]})})js",
              3},
             true),
        "{'$lifecycle':1,'state':[7,false,null],'timers':[],'destroyed':true}");
}

TEST(BehaviorHooks, ADespawnedObjectLosesItsTimersEvenWithNoOnDestroy) {
    EXPECT_EQ(play({"{a() {}, onStart() { after(9, 'a'); return {commands: [{kind: 'despawn', entityId: 'me'}]} }}", 2},
                   true),
              "{'$lifecycle':1,'state':null,'timers':[],'destroyed':true}");
}

} // namespace
} // namespace rondo::sim
