#include "sandbox.hpp"

#include <rondo/js/attributes.hpp>

namespace rondo::js {
namespace {

TEST(Modules, RelativeImportsLoadEachFileOnce) {
    Sandbox box;
    box.files.add("lib/a.mjs", "import '../main.mjs'; export * from './b.mjs';");
    box.files.add("lib/b.mjs", "console.log('b ran'); export const b = 2;");
    box.files.add("level.json", "{ \"walls\": [3], } // as people write it");
    ASSERT_OK(box.load("import { b } from './lib/a.mjs'; import level from './level.json' with { type: 'json' };"
                       "console.log(b, (await import('./lib/../lib/b.mjs', { with: {} })).b, level);"));
    EXPECT_EQ(box.logged, "b ran\n2 2 { walls: [ 3 ] }");
}

TEST(Modules, ExportWhatAnArrayPatternDeclares) {
    Sandbox box;
    box.files.add("a.mjs",
                  "const z = 9; export const [a, , [b = [z]], { c }, ...d] = [1, 0, [], { c: 3 }, 4], e = [z];");
    ASSERT_OK(box.load("import * as all from './a.mjs'; console.log(JSON.stringify(all));"));
    EXPECT_EQ(box.logged, R"({"a":1,"b":[9],"c":3,"d":[4],"e":[9]})");
}

TEST(Modules, BuiltinsHaveAliasesNativesAndNoSource) {
    Sandbox box;
    JS_SetPropertyStr(box.runtime.context(), box.runtime.natives(), "answer", JS_NewInt32(box.runtime.context(), 42));
    ASSERT_OK(box.load(
        "import * as rondo from 'rondo'; import * as pc from 'playcanvas';"
        "console.log(rondo === pc, pc.natives.answer, import.meta.natives, /not ok/.test(pc.check), `${x => x}`);"));
    EXPECT_EQ(box.logged, "true 42 undefined false x => x");
}

TEST(Modules, AFailedImportIsPlacedAtItsStatement) {
    EXPECT_EQ(outcomeOf("const name = './gone.mjs';\nimport './gone.mjs';"), "file.missing main.mjs:2:8");
    EXPECT_EQ(outcomeOf("export * from '../outside.mjs';"), "file.outside-game main.mjs:1:15");
    EXPECT_EQ(outcomeOf("import x from 'three';"), "js.import main.mjs:1:15");
    EXPECT_EQ(outcomeOf("\nawait import('./gone.mjs');"), "file.missing main.mjs:2:14");
    EXPECT_EQ(test::outcome(Sandbox().runtime.importModule("gone.mjs")), "file.missing");
}

TEST(Modules, AGameCannotReachPrivateBuiltins) {
    EXPECT_EQ(outcomeOf("import '/inner/check.mjs';"), "file.outside-game main.mjs:1:8");
    EXPECT_EQ(outcomeOf("import 'inner/check.mjs';"), "js.import main.mjs:1:8");
    EXPECT_EQ(outcomeOf("import './inner/check.mjs';"), "file.missing main.mjs:1:8");
    EXPECT_TRUE(outcomeOf("await eval(`import('/inner/check.mjs')`);").starts_with("file.outside-game"));
}

TEST(Modules, AMissingExportIsPlacedAtItsName) {
    const Status status =
        Sandbox().load("import { check as Scrpt } from 'rondo';\nimport {\n  Scrpt as S } from 'playcanvas';");
    ASSERT_EQ(test::outcome(status), "js.import main.mjs:3:3");
    EXPECT_EQ(status.error().message, "'playcanvas' has no export named 'Scrpt'");
    EXPECT_EQ(status.error().hint, "did you mean 'Script'?");
    EXPECT_EQ(outcomeOf("import pc from 'playcanvas';"), "js.import main.mjs:1:8");
}

TEST(Modules, AnErrorInAnImportIsPlacedThereAndCanBeCaught) {
    Sandbox box;
    box.files.add("syntax.mjs", "\nlet = = 1;");
    box.files.add("throws.mjs", "throw new Error('bad');");
    box.files.add("user.mjs", "import './syntax.mjs';");
    EXPECT_TRUE(test::outcome(box.runtime.importModule("user.mjs")).starts_with("js.syntax syntax.mjs:2:"));
    ASSERT_OK(box.load("await import('./throws.mjs').catch(error => console.log(error.message));"));
    EXPECT_EQ(box.logged, "bad");
    EXPECT_EQ(test::outcome(box.runtime.importModule("throws.mjs")), "js.exception throws.mjs:1:16");
    EXPECT_EQ(box.runtime.runJobs(), Outcome::Ok);
}

TEST(Modules, TopLevelAwaitCannotOutlastLoading) {
    EXPECT_EQ(logOf("console.log(await Promise.resolve(1));"), "1");
    EXPECT_EQ(outcomeOf("async () => { await 0; };\n await new Promise(() => {});"), "js.top-level-await main.mjs:2:2");
}

TEST(Modules, AClassicScriptGivesItsLastValue) {
    Sandbox box;
    box.files.add("door.js", "var total = 0; for (const n of [1, 2]) total += n;\ninput => total");
    const Result<Value> script = box.runtime.runScript("door.js");
    ASSERT_OK(script);
    Value result;
    ASSERT_EQ(box.runtime.call(script->get(), JS_UNDEFINED, {}, &result), Outcome::Ok);
    EXPECT_EQ(JS_VALUE_GET_INT(result.get()), 3);
}

TEST(PrivateNames, ANewMethodReachesTheFieldsOfAnOldInstance) {
    Sandbox box;
    ASSERT_OK(box.load("class Door { #state = 'open'; } globalThis.door = new Door();"));
    const Snapshot before(box);
    SourceFiles edited;
    edited.add("main.mjs", "class Other { #state; static has(o) { return #state in o; } }\n"
                           "class Door { #added; #state; read() { return this.#state; } }\n"
                           "console.log(Door.prototype.read.call(door), Other.has(door));\nnull.x;");
    box.runtime.useSources(edited);
    EXPECT_EQ(box.runtime.dropChangedModules(), std::vector<std::string>{"main.mjs"});
    EXPECT_EQ(test::outcome(box.runtime.importModule("main.mjs")), "js.exception main.mjs:4:5");
    EXPECT_EQ(box.logged, "open false");

    before.restoreInto(box);
    EXPECT_OK(box.runtime.importModule("main.mjs")) << "the old text is in force again";
}

TEST(Modules, AReloadDropsWhatChangedAndItsImportersAlikeAfterARewind) {
    Sandbox box;
    SourceFiles edited;
    for (SourceFiles* files : {&box.files, &edited}) {
        files->add("main.mjs",
                   "import './same.mjs'; export * from './lib/middle.mjs'; console.log(new Error().stack);");
        files->add("lib/middle.mjs", "import '../leaf.mjs';");
        files->add("same.mjs", "console.log('same');");
        files->add("leaf.mjs", files == &edited ? "2;" : "1;");
    }
    ASSERT_OK(box.runtime.importModule("main.mjs"));
    const Snapshot before(box);
    const auto reload = [&] {
        box.logged.clear();
        box.runtime.useSources(edited);
        EXPECT_EQ(box.runtime.dropChangedModules(),
                  (std::vector<std::string>{"leaf.mjs", "lib/middle.mjs", "main.mjs"}));
        EXPECT_OK(box.runtime.importModule("main.mjs"));
        return box.logged;
    };
    const std::string first = reload();
    EXPECT_TRUE(first.contains("main.mjs") && !first.contains("same")) << first;
    EXPECT_TRUE(box.runtime.dropChangedModules().empty());
    before.restoreInto(box);
    EXPECT_EQ(reload(), first);
}

TEST(PrivateNames, StayOutOfSight) {
    EXPECT_EQ(
        logOf(
            "class A { #x = 1; y = 2; #m() {} bump() { return ++this.#x; } } const a = Object.freeze(new A());"
            "console.log(a, { ...a }, JSON.stringify(a), Reflect.ownKeys(a), Reflect.ownKeys(A.prototype), a.bump());"),
        "A { y: 2 } { y: 2 } {\"y\":2} [ 'y' ] [ 'constructor', 'bump' ] 2");
}

TEST(PrivateNames, WorkInEveryPosition) {
    EXPECT_EQ(logOf(R"(
        class Outer {
            a = 1
            #x = 2
            #unset
            static #count = 3; static { Outer.#count++ }
            get #twice() { return this.#x * 2 } set #twice(n) { this.#x = n / 2 }
            async *#stream() {} static#make() { return new this() }
            #Inner = class { #x = 'inner'; read(outer) { return [this.#x, outer.#unset, #x in outer] } }
            static run() {
                const o = Outer.#make();
                [o.#twice] = [10]; o.#unset ??= 'set';
                return [o
                    .#x, o?.#twice, null?.#x, `${o.#x}#x`, Outer.#count, o.#stream.name, ...new o.#Inner().read(o)];
            }
        }
        class Child extends Outer { #x = 'child'; x() { return this.#x } }
        console.log(Outer.run().join(), new Child().x());)"),
              "5,10,,5#x,4,#stream,inner,set,false child");
}

TEST(Rewriting, LeavesStringsRegexesCommentsAndNamesAlone) {
    EXPECT_EQ(logOf(R"(#!/usr/bin/env rondo
        class A { #x = 8; while() { return 'this.#x; for (;;)'; } for = 1; do() {} throw(e) { return e; } class() {}
            m() { /* this.#x ' */ // `
                if (this.#x) /this.#x['/]/.test('');
                let n = this.#x / 2 / 2; n++ / 1;
                return [n, /[/]#x"/.source, `a${`b${{ c: this.#x }.c}`}} throw \${`, this.while(), this.throw(1)];
            } }
        const o = { for(x) { return x; }, throw(x) { return x; }, do: 1, class: { while() {} }, t: true ? { for() {} } : { do() {} } };
        console.log(new A().m().join('|'), o.for(1), o?.throw(2));)"),
              "3|[/]#x\"|ab8} throw ${|this.#x; for (;;)|1 1 2");
}

TEST(Rewriting, KeepsTheMeaningOfEveryLoopAndThrow) {
    EXPECT_EQ(logOf(R"(
        let text = '', n = 0
        a: b: for (const x of [1, 2]) for (;;) { text += x; if (x == 1) continue b; break a }
        if (n) while (true); else text += 'e'
        do while (n < 2) n++; while (false)
        do do n++; while (n < 4); while (n < 5)
        do text += 'd'
        while (false)
        switch (n) { case 2 + 3: while (n--) text += '.'; default: for (const key in { k: 1 }) text += key }
        for await (const x of ['w']) text += x
        try { throw text += 't', 'last' } catch (e) { console.log(text, e) })"),
              "12ed.....kwt last");
}

TEST(Rewriting, SurvivesAnyText) {
    constexpr std::string_view kPieces[] = {
        "class ", "#x",     ".",  "?.",         "{",    "}",          "(",  ")",  "`",
        "${",     "/",      "/*", "/**",        "*/",   "'",          "\\", "\n", "do ",
        "while",  "throw ", "a:", "continue a", " in ", "@attribute", "é",  "?",  ";"};
    std::uint64_t seed = 1;
    Sandbox box({.work = 100'000});
    const Snapshot fresh(box);
    for (int round = 0; round < 3000; round++) {
        std::string text;
        for (int i = round % 24; i >= 0; i--) text += kPieces[(seed = hashStep(seed, 1)) % std::size(kPieces)];
        const std::string path = std::to_string(round) + ".mjs";
        box.files.add(path, text);
        if (const Result<Value> result = box.runtime.importModule(path); !result) {
            ASSERT_EQ(result.error().where.file, path) << text << "\n" << result.error().message;
        }
        static_cast<void>(findAttributes(*box.files.find(path)));
        fresh.restoreInto(box);
    }
}

TEST(Attributes, AreFoundByClassAndField) {
    const Result<SourceFile> file = SourceFile::decode("a.mjs", R"(/** @attribute */ let stray;
export class Spin extends Script {
    /** @attribute @type {number} */
    speed = 70
    /** Not one. @attributes */ other;
    /**
     * @attribute
     */
    target
    /** @attribute */ set tint(value) { /** @attribute */ inner = 1; }
    /** @attribute */ static shared = 1;
    /** @attribute */ method() {}
}
const Named = class { /** @attribute*/ 'two words'; };
export default class extends Spin { /** @attribute */ get = 1; })");
    const std::vector<AttributeComment> found = findAttributes(*file);
    std::string names;
    for (const AttributeComment& attribute : found) names += attribute.className + "." + attribute.field + " ";
    ASSERT_EQ(names, "Spin.speed Spin.target Spin.tint Named.two words default.get ");
    EXPECT_EQ(found[0].comment, " @attribute @type {number} ");
    EXPECT_EQ(found[0].where, (SourceLocation{"a.mjs", 4, 5, 5}));
}

} // namespace
} // namespace rondo::js
