// `rondo why`: each kind of writer, and each way of asking.
#include "command.hpp"

#include <rondo/core/json_access.hpp>
#include <rondo/core/text.hpp>

namespace rondo::cli {
namespace {

using Lines = std::vector<std::string>;

class Why : public Command {
protected:
    void writeGame(std::string_view entities, std::string_view more = "") {
        folder.write("g/game.json",
                     format("{{{}\"scenes\": [{{\"id\": \"main\", \"entities\": [\n{}]}}]}}", more, entities));
    }

    void record(const std::string& game, int ticks, Lines more = {}) {
        more.insert(more.begin(), {"simulate", game, "--ticks", std::to_string(ticks), "--record", "a.replay"});
        const test::ProcessResult result = rondo(more);
        ASSERT_EQ(result.status, 0) << result.err;
    }

    test::ProcessResult ask(const std::string& entity, const std::string& field, Lines more = {}) {
        more.insert(more.begin(), {"why", "a.replay", "--entity", entity, "--field", field});
        return rondo(more);
    }

    /// Each as "tick: old -> new file:line", with the rule for one that has no file.
    Lines writes(const std::string& entity, const std::string& field, int last = 10) {
        const test::ProcessResult result = ask(entity, field, {"--json", "--last", std::to_string(last)});
        EXPECT_EQ(result.err, "");
        answer = parse(result);
        Lines lines;
        for (const Json& write : child(answer, "writes").items) {
            const auto show = [&](const char* key) { return write.find(key) ? write.find(key)->dump() : "absent"; };
            const std::string& file = child(write, "file").text;
            lines.push_back(format("{}: {} -> {} {}", show("tick"), show("old"), show("new"),
                                   file.empty() ? child(write, "rule").text : format("{}:{}", file, show("line"))));
        }
        return lines;
    }

    /// Of the last call of `writes`.
    const std::string& textOf(std::size_t write, std::string_view key) {
        return child(child(answer, "writes").items.at(write), key).text;
    }

    Json answer;
};

TEST_F(Why, NamesEachLineThatChangesAClassField) {
    writeClass(R"(#hp = 10; bag = []; at = { x: 0 };
        initialize() { this.#hp = 9; }
        double() { this.#hp *= 2; return 7; }
        update() {
            this.#hp--
            this.#hp = this.double()
            this.bag.push(1);
            Object.assign(this.at, { x: this.bag.length > 1 ? NaN : 1 });
        })");
    record("g/a.mjs", 2);
    EXPECT_EQ(
        writes("Main", "scripts.main.#hp", 8),
        (Lines{"2: 12 -> 7 a.mjs:8", "2: 6 -> 12 a.mjs:5", "2: 7 -> 6 a.mjs:7", "1: 16 -> 7 a.mjs:8",
               "1: 8 -> 16 a.mjs:5", "1: 9 -> 8 a.mjs:7", "0: 10 -> 9 a.mjs:4", "0: absent -> 10 script classes"}));
    EXPECT_EQ(writes("Main", "bag", 2), (Lines{"2: [1] -> [1,1] a.mjs:9", "1: [] -> [1] a.mjs:9"}));
    EXPECT_EQ(writes("Main", "at.x", 1), Lines{R"(2: 1 -> "NaN" a.mjs:10)"});
    EXPECT_EQ(child(answer, "field").text, "scripts.main.at.x");

    EXPECT_EQ(ask("Main", "hp", {"--tick", "1", "--last", "2"}).out,
              "Main: scripts.main.#hp is 7 at tick 1. Its last writes, newest first:\n"
              "tick 1: 16 -> 7, by script 'main'\n"
              "    a.mjs:8:13: this.#hp = this.double()\n"
              "tick 1: 8 -> 16, by script 'main'\n"
              "    a.mjs:5:20: double() { this.#hp *= 2; return 7; }\n"
              "    called from update (a.mjs:8:35)\n");
}

TEST_F(Why, MarksLeaveEverySortOfSyntaxAsItWas) {
    writeClass(R"(n = 0; ['k' + 1] = 2; bump = () => this.n += 1
        static #made = new Map()
        async initialize() { this.n = await Promise.resolve(1) }
        *count({ a, b: [c] = [this.k1] }, ...rest) { this.z = yield
            yield* [a, c, rest] }
        update() {
            const o = { f() { return this }, get g() { return null }, delete: 1 }, [p, { q }] = [1, { q: o.f() }]
            o.g?.h(); o?.f().f(); new (o.f().constructor)().x = 1; new Array(2).fill(0)
            ;[o.a, this.n] = [q, this.n + p]
            ;({ n: this.n } = { n: this.n + 1 })
            o.t = `${o.f().u = 2}:${`${p}`}`; o.v ??= p < 2 ? o.w = 1 : 2; o.v >>>= 0; delete o.v
            for (const { r } of [{ r: 1 }]) this.n += r
            for (o.i = 0; o.i++ <= 1;) o.j = function () { return 1 }
            ++this.n
            switch (o.f().i) { case Math.abs(3): this.bump() }
            try { throw(o).f() } catch ({ i }) { if (i >= 3) this.n -= 3
                else this.n = -1 }
            this.list = [...this.count({ a: /[=(]/.exec('=')[0] })]
        })");
    record("g/a.mjs", 1);
    EXPECT_EQ(writes("Main", "n", 7),
              (Lines{"1: 6 -> 3 a.mjs:18", "1: 5 -> 6 a.mjs:3", "1: 4 -> 5 a.mjs:16", "1: 3 -> 4 a.mjs:14",
                     "1: 2 -> 3 a.mjs:12", "1: 1 -> 2 a.mjs:11", "0: 0 -> 1 a.mjs:5"}));
}

TEST_F(Why, AnswersByScriptForAGameThatCanTellItIsTraced) {
    writeClass("update() { this.size = this.update.toString().length; }");
    record("g/a.mjs", 3);
    const Json result = parse(ask("Main", "size", {"--json"}));
    EXPECT_EQ(child(child(result, "diagnostics").items.at(0), "code").text, "why.no-lines");
    EXPECT_EQ(child(child(result, "writes").items.at(0), "rule").text, "script 'main'");
}

TEST_F(Why, FollowsOneComponentThroughEveryKindOfRule) {
    writeGame(R"({"id": "ball", "name": "ball", "components": {"Ball":
        {"y": 3}}},
        {"id": "hand", "scripts": [{"file": "a.mjs"}]})",
              R"("systems": ["s.drs"], )");
    writeClass("update() { this.app.root.findByName('ball').components.Ball.y += 10; }");
    folder.write("g/s.drs", R"(component Ball { y: f32 }
        fn halve(world: World, ball: Entity) { ball.Ball.y = ball.Ball.y / 2.0 }
        system Fall { writes Ball
            update { for ball in query<Ball>() {
                ball.Ball.y -= 1.0
                halve(world, ball)
            } } })");
    record("g", 1);
    EXPECT_EQ(writes("ball", "components.Ball.y"),
              (Lines{"1: 12 -> 6 s.drs:2", "1: 13 -> 12 s.drs:5", "1: 3 -> 13 a.mjs:3", "0: absent -> 3 game.json:3"}));
    EXPECT_EQ(textOf(0, "rule"), "system Fall");
    EXPECT_EQ(textOf(2, "entity"), "hand");
}

TEST_F(Why, TracesACrowdWhoseWorkOnlyVectorCodeCanAfford) {
    writeGame("", R"("systems": ["s.drs"], "limits": {"systemWork": 4000}, )");
    folder.write("g/s.drs", R"(import { instantiate } from "drift/ecs"
        component Ball { y: f32 }
        prefab Marble { Ball { y: 1.0 } }
        system Fall { writes Ball
            update { for ball in query<Ball>() { ball.Ball.y += 1.0 } } }
        system Pour { writes Ball
            update { for i in 0..20 { ecs.instantiate(world, "Marble") } } })");
    record("g", 100);
    EXPECT_EQ(writes("#1960", "y"), (Lines{"100: 2 -> 3 s.drs:5", "99: 1 -> 2 s.drs:5", "98: absent -> 1 s.drs:7"}));
}

TEST_F(Why, FindsTheLinesBehindABehaviorsStateAndCommands) {
    writeGame(R"({"id": "a", "props": {"gold": 0}, "behaviors": [{"kind": "health", "maximum": 5},
        {"kind": "script", "file": "copy.js"}, {"kind": "script", "file": "hooks.js"},
        {"kind": "script", "source": "({state}) => ({commands: [], state: (state ?? 0) + 1});"},
        {"kind": "script", "file": "plain.js"}]})");
    folder.write("g/plain.js", "({ tick }) => {\n return {\n commands: [],\n state: tick }; }");
    folder.write("g/copy.js", R"(({ state, tick }) => {
        const next = Object.assign({ n: 0 }, state);
        next.n += 5;
        next.n -= 1;
        const commands = [{ kind: 'setProp', key: 'other', value: tick }];
        commands.push({ kind: 'setProp', key: 'gold', value: next.n });
        commands.push({ kind: 'damage', amount: 1 });
        return { state: next, commands };
    })");
    folder.write("g/hooks.js", R"(({
        onStart: () => ({ state: { other: 0,
            n: 1 } }),
        onUpdate({ state }) {
            state.n *= 3;
        },
    }))");
    record("g", 2);
    EXPECT_EQ(writes("a", "behaviors[1].state.n"),
              (Lines{"2: 9 -> 8 copy.js:4", "2: 4 -> 9 copy.js:3", "1: 5 -> 4 copy.js:4", "1: 0 -> 5 copy.js:3",
                     "1: absent -> 0 copy.js:2"}));
    EXPECT_EQ(writes("a", "behaviors[2].state.n"),
              (Lines{"2: 3 -> 9 hooks.js:5", "1: 1 -> 3 hooks.js:5", "1: absent -> 1 hooks.js:3"}));
    EXPECT_EQ(writes("a", "behaviors[3].state"), (Lines{"2: 1 -> 2 game.json:4", "1: absent -> 1 game.json:4"}));
    EXPECT_EQ(writes("a", "behaviors[4].state", 1), Lines{"2: 0 -> 1 plain.js:4"});
    EXPECT_EQ(writes("a", "props.gold"),
              (Lines{"2: 4 -> 8 copy.js:6", "1: 0 -> 4 copy.js:6", "0: absent -> 0 game.json:2"}));
    EXPECT_EQ(writes("a", "health", 1), Lines{"2: 4 -> 3 copy.js:7"});
}

TEST_F(Why, NamesPhysicsBuiltInBehaviorsAndSpawns) {
    writeGame(
        R"({"id": "guard", "body2d": {"type": "kinematic"}, "collider2d": {"width": 1, "height": 1}, "behaviors": [
        {"kind": "patrol", "speed": 60, "distance": 2},
        {"kind": "script", "source": "({tick}) => ({state: 0, commands: tick ? [] : [{kind: 'spawn', prefabId: 'puff'}]});"}]},
        {"id": "puff", "templateOnly": true, "behaviors": [{"kind": "lifetime", "ticks": 1}]})",
        R"("dimension": "2d", )");
    record("g", 3);
    EXPECT_EQ(writes("guard", "x", 1), Lines{"3: 2 -> 1 physics"});
    EXPECT_EQ(writes("guard", "velocityX", 2), (Lines{"3: 60 -> -60 game.json:3", "1: 0 -> 60 game.json:3"}));
    EXPECT_EQ(textOf(0, "rule"), "behavior 'patrol'");
    EXPECT_EQ(writes("puff#1", "exists"), (Lines{"3: true -> false game.json:5", "1: false -> true game.json:5"}));
    EXPECT_EQ(textOf(0, "rule"), "behavior 'lifetime'");
    EXPECT_EQ(textOf(1, "rule"), "a spawn of 'puff'");
}

TEST_F(Why, FollowsAnIdFromSceneToScene) {
    writeGame(R"({"id": "a", "scripts": [{"file": "a.mjs"}], "behaviors": [{"kind": "script", "file": "a.js"}]})");
    writeClass("");
    folder.write("g/a.js", R"(({ tick }) => ({ state: tick,
        commands: tick === 1 ? [{ kind: 'sceneTransition', sceneId: 'main' }] : [] }))");
    record("g", 3);
    EXPECT_EQ(writes("a", "behaviors[0].state", 3),
              (Lines{"3: absent -> 2 a.js:1", "2: 1 -> absent game.json:1", "2: 0 -> 1 a.js:1"}));
    EXPECT_EQ(textOf(1, "rule"), "a change to the scene 'main'");
}

TEST_F(Why, NamesAReloadThatChangesAValue) {
    writeGame(R"({"id": "a", "scripts": [{"file": "a.mjs"}]})");
    writeClass("old = 1;");
    folder.write("fix/a.mjs", "import { Script } from 'rondo';\nexport class Main extends Script { added = 7; }");
    record("g", 200, {"--reload", "5:fix"});
    EXPECT_EQ(writes("a", "added"), Lines{"5: absent -> 7 a reload"});
}

TEST_F(Why, ReachesFarBackAndSeesRecentWritesThatCancel) {
    writeClass(R"(n = 0; ticks = 0;
        update() {
            if (++this.ticks % 400 === 0) this.n++;
            if (this.ticks === 990) { this.n += 5; this.n -= 5; }
        })");
    record("g/a.mjs", 1000);
    EXPECT_EQ(writes("Main", "n", 4),
              (Lines{"990: 7 -> 2 a.mjs:6", "990: 2 -> 7 a.mjs:6", "800: 1 -> 2 a.mjs:5", "400: 0 -> 1 a.mjs:5"}));
}

TEST_F(Why, SaysWhatIsWrongWithAQuestion) {
    writeGame(R"({"id": "crate", "transform3d": {"position": [0, 1, 0]}, "props": {"weight": 2}})");
    record("g", 5);
    const auto expectRefusal = [](const test::ProcessResult& result, const char* code, const char* hint) {
        EXPECT_EQ(result.status, 1);
        EXPECT_TRUE(result.out.empty() && result.err.contains(code) && result.err.contains(hint)) << result.err;
    };
    expectRefusal(ask("crat", "weight"), "[why.unknown-entity]", "'crate'");
    expectRefusal(ask("crate", "wieght"), "[why.unknown-field]", "'props.weight'");
    expectRefusal(ask("crate", "y"), "[why.ambiguous-field]", "'transform.position.y'");
    expectRefusal(ask("crate", "weight", {"--tick", "6"}), "[why.unknown-tick]", "tick 5");
    EXPECT_EQ(child(child(parse(ask("crate", "nothing", {"--json"})), "error"), "code").text, "why.unknown-field");
    EXPECT_EQ(ask("crate", "weight", {"--last", "0"}).status, 2);
    EXPECT_EQ(rondo({"why", "a.replay", "--entity", "crate"}).status, 2);
}

} // namespace
} // namespace rondo::cli
