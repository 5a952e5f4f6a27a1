// What a behavior script can look up: the global `world`, and its params.
#include "behavior_script.hpp"

namespace rondo::sim {
namespace {

constexpr const char* kOthers = R"(
    {"id": "far", "transform2d": {"x": 3, "y": 4}, "tags": ["t", "u"], "props": {"p": [1]}},
    {"id": "off", "templateOnly": true, "tags": ["t"]},
    {"id": "near", "transform2d": {"x": 0, "y": 1}, "tags": ["t"], "behaviors": [{"kind": "health", "maximum": 3}]},)";

TEST(BehaviorWorld, GetAndQuery) {
    for (const auto& [expression, expected] : Cases{
             {"world.get('far')", "{'id':'far','source':'far','x':3,'y':4,'velocityX':0,'velocityY':0,'grounded':false,"
                                  "'tags':['t','u'],'props':{'p':[1]},'rotation':0,'active':true}"},
             {"['off', 'none', '', '#0'].map(id => typeof world.get(id))",
              "['undefined','undefined','undefined','undefined']"},
             {"(world.get('far').props.p.push(2), world.get('far').props)", "{'p':[1]}"},
             {"world.get('near').health", "3"},
             {"[world.query(), world.query({}), world.query({tag: undefined})].map(String)",
              "['far,near,me','far,near,me','far,near,me']"},
             {"[world.query({tag: 't'}), world.query({tag: 'none'})]", "[['far','near'],[]]"},
             {"[world.query({source: 'me'}), world.query({source: 'me', tag: 't'}), world.query({source: 'far', tag: "
              "'u'})]",
              "[['me'],[],['far']]"},
             {"world.query({near: {x: 0, y: 0}, radius: 5})", "['far','near','me']"},
             {"world.query({near: {x: 0, y: 0}, radius: 4.999})", "['near','me']"},
             {"world.query({near: input.entity, radius: 0})", "['me']"},
             {"world.query({near: {x: 0, y: 0, z: 1}, radius: 1})", "[]"},
             {"[world.query({limit: 0}), world.query({limit: 1, near: {x: 0, y: 1}, radius: 1e308})]", "[[],['far']]"},
             {"world.query({get tag() { return world.get(world.query()[0]).tags[1] }})", "['far']"},
         })
        EXPECT_EQ(play({.script = stating(expression), .before = kOthers}), expected) << expression;
}

TEST(BehaviorWorld, BadArgumentsThrow) {
    for (const char* call : {"get()",
                             "get(1)",
                             "get('x'.repeat(1025))",
                             "query(null)",
                             "query([])",
                             "query('t')",
                             "query(() => 1)",
                             "query({tags: 't'})",
                             "query({tag: 1})",
                             "query({tag: 1n})",
                             "query({source: null})",
                             "query({radius: 1})",
                             "query({near: {x: 0, y: 0}})",
                             "query({near: {x: 0}, radius: 1})",
                             "query({near: {x: NaN, y: 0}, radius: 1})",
                             "query({near: {x: 0, y: 0}, radius: -1})",
                             "query({near: {x: 0, y: 0}, radius: 1 / 0})",
                             "query({limit: 1025})",
                             "query({limit: 0.5})",
                             "query({limit: -1})",
                             "query({tag: 'x'.repeat(4087)})"})
        EXPECT_EQ(
            play({format("{{onStart() {{ try {{ world.{} }} catch (e) {{ return {{state: e instanceof Error}} }} }}}}",
                         call)}),
            "true")
            << call;
    EXPECT_EQ(play({stating("[world.get('é'.repeat(1024)), world.query({tag: 'x'.repeat(4086), })]")}), "[null,[]]");
}

TEST(BehaviorWorld, IsAsItWasBeforeAnyBehaviorRan) {
    Running game({{"game.json", gameWith(R"({"id": "me", "body2d": {"type": "kinematic"}, "behaviors": [
            {"kind": "script", "file": "a.js"}, {"kind": "patrol", "speed": 2, "distance": 9, "axis": "x"},
            {"kind": "script", "file": "a.js"}]})",
                                         R"("dimension": "2d",)")},
                  {"a.js", R"js({onStart: input => ({commands: [{kind: 'setVelocity', x: 7, y: 0},
                       {kind: 'log', message: `${input.entity.velocityX} ${world.get('me').velocityX}`}]})})js"}});
    ASSERT_OK(game.run(1));
    EXPECT_EQ(game.logs(), "0 0|2 0|");
}

TEST(BehaviorWorld, RepliesAreBounded) {
    const auto crowd = [](std::size_t idLength) {
        std::string entities;
        for (int i = 0; i < 1100; i++) entities += format(R"({{"id": "{}{}"}},)", std::string(idLength, 'e'), i);
        return play({.script = stating("world.query().length"), .before = entities});
    };
    EXPECT_EQ(crowd(1), "1024");
    EXPECT_STARTS(crowd(70), "behavior.world-limit");
}

TEST(BehaviorWorld, TheIndexAgreesWithLookingAtEveryEntity) {
    Random random(5);
    std::string entities;
    for (int i = 0; i < 400; i++) {
        // Whole numbers put many on the very edge of a search, and on one another.
        const std::uint32_t x = random.below(20), y = random.below(4), z = random.below(12), tag = random.below(3);
        entities += format(R"({{"id": "e{}", "tags": ["t{}"], "transform3d": {{"position": [{}, {}, {}]}}}},)", i, tag,
                           x, y, z);
    }
    EXPECT_EQ(play({.script = R"js({onUpdate({world: all, state, random}) {
        const below = n => Math.floor(random() * n);
        for (let i = 0; i < 64; i++) {
            const near = {x: below(20), y: below(4), z: below(12)}, radius = below(9), limit = [1, 5, 1024][below(3)];
            const tag = [undefined, 't0', 't1'][below(3)], source = below(8) ? undefined : 'e' + below(400);
            const wanted = all.filter(e => (!tag || e.tags[0] == tag) && (!source || e.source == source) &&
                (e.position.x - near.x) ** 2 + (e.position.y - near.y) ** 2 + (e.position.z - near.z) ** 2 <= radius * radius);
            const found = world.query({near, radius, limit, tag, source});
            if (String(found) != wanted.slice(0, limit).map(e => e.id)) throw {near, radius, limit, tag, source, found};
            state += found.length;
        }
        return {state: state > 500 || state};
    }})js",
                    .ticks = 6,
                    .keys = R"("maxTickMs": 20,)",
                    .me = "",
                    .before = entities,
                    .top = ""}),
              "true");
}

std::string withParam(const std::string& declaration, const std::string& value = "") {
    return play(
        {.script = stating("input.params.p"),
         .keys =
             R"("params": {"p": )" + declaration + "}," + (value.empty() ? "" : R"("values": {"p": )" + value + "},"),
         .top = R"("dimension": "2d", "assets": {"beep": {"assetId": "a", "digest": "d", "mediaKind": "audio"}},)"});
}

TEST(BehaviorParams, ResolveToTheValueElseTheDefaultElseNull) {
    constexpr const char* kNumber =
        R"({"type": "number", "default": 2, "minimum": 1, "maximum": 3, "integer": true, "description": "d"})";
    constexpr const char* kVector = R"({"type": "vector", "dimensions": 2, "default": {"y": 2, "x": 1}, "minimum": 0})";
    constexpr const char* kEnum = R"({"type": "enum", "options": ["a", "b"]})";
    constexpr const char* kColor = R"({"type": "color", "default": "#00ff7A"})";
    for (const auto& [declaration, value, expected] : std::initializer_list<std::array<const char*, 3>>{
             {kNumber, "", "2"},
             {kNumber, "3", "3"},
             {kNumber, "4", "values.p must be at most 3, but is 4"},
             {kNumber, "0", "values.p must be at least 1, but is 0"},
             {kNumber, "1.5", "values.p must be a whole number, but is 1.5"},
             {kNumber, R"("2")", "values.p must be a number, but is '2'"},
             {R"({"type": "boolean", "default": true})", "false", "false"},
             {R"({"type": "boolean", "default": 1})", "", "params.p.default must be true or false, but is 1"},
             {kColor, "", "'#00ff7A'"},
             {kColor, R"("#fff")", "values.p must be a color, as '#rrggbb', but is '#fff'"},
             {kEnum, "", "'a'"},
             {kEnum, R"("b")", "'b'"},
             {kEnum, R"("c")", "values.p must be one of its options, but is 'c'"},
             {R"({"type": "enum", "options": []})", "", "params.p.options must list from 1 to 32 strings"},
             {R"({"type": "entity"})", "", "null"},
             {R"({"type": "entity", "default": "me"})", "", "'me'"},
             {R"({"type": "entity"})", R"("you")", "values.p must be the id of an entity in this scene, but is 'you'"},
             {R"({"type": "asset"})", "", "null"},
             {R"({"type": "asset", "kind": "audio"})", R"("beep")", "'beep'"},
             {R"({"type": "asset", "kind": "image"})", R"("beep")",
              "values.p must be an asset of kind 'image', but is 'beep'"},
             {R"({"type": "asset"})", R"("boop")", "values.p must be a name in the game's 'assets', but is 'boop'"},
             {kVector, "", "{'x':1,'y':2}"},
             {kVector, "[3, 4]", "{'x':3,'y':4}"},
             {kVector, "[3, -4]", "values.p.y must be at least 0, but is -4"},
             {kVector, R"({"x": 1, "z": 1})", "values.p must be a vector, as {x, y}, but is an object"},
             {R"({"type": "vector", "dimensions": 3, "default": [1, 2, 3]})", "", "{'x':1,'y':2,'z':3}"},
             {R"({"type": "vector", "dimensions": 4, "default": []})", "",
              "params.p.dimensions must be 2 or 3, but is 4"},
             {R"({"type": "number"})", "", "params.p needs the key 'default'"},
             {R"({"type": "number", "default": 1, "min": 0})", "", "params.p has an unknown key 'min'"},
             {R"({"type": "number", "default": 1, "minimum": 2, "maximum": 0})", "",
              "params.p.maximum must be at least the minimum, but is 0"},
             {R"({"type": "text"})", "", "params.p.type must be a type of param, but is 'text'"},
         }) {
        std::string outcome = withParam(declaration, value);
        if (outcome.starts_with("behavior.bad-param game.json:2:")) outcome.erase(0, outcome.find(' ', 20) + 1);
        EXPECT_EQ(outcome, expected) << declaration;
    }
}

TEST(BehaviorParams, NamesAndCountsAreChecked) {
    const auto declare = [](int count, const std::string& name) {
        std::string params;
        for (int i = 0; i < count; i++) params += format(R"("{}{}": {{"type": "entity"}},)", name, i);
        return play({.script = stating("Object.keys(input.params).length"), .keys = R"("params": {)" + params + "},"});
    };
    EXPECT_EQ(declare(32, "p"), "32");
    EXPECT_EQ(declare(1, std::string(63, 'p')), "1");
    for (const std::string& outcome :
         {declare(33, "p"), declare(1, std::string(64, 'p')), declare(1, "a-"), declare(1, ""),
          play({.script = stating("1"), .keys = R"("values": {"p": 1},)"})})
        EXPECT_STARTS(outcome, "behavior.bad-param game.json:2:");
    EXPECT_STARTS(play({.script = stating("1"),
                        .me = "",
                        .top = R"("prefabs": {"f": {"rootId": "r", "entities": [{"id": "r", "behaviors": [
        {"kind": "script", "file": "a.js", "params": {"p": {"type": "entity", "default": "r"}}}]}]}},)"}),
                  "behavior.bad-param");
}

} // namespace
} // namespace rondo::sim
