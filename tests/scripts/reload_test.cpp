#include "game.hpp"

#include <rondo/core/text.hpp>

#include <deque>

namespace rondo::scripts {
namespace {

using Files = std::map<std::string, std::string>;

class Reloading : public testing::Test {
protected:
    /// Starts a game whose entity "hero" has the script of `first`, or of main.mjs.
    void start(Files files, std::string first = "main.mjs", std::string_view attributes = {}) {
        texts_ = std::move(files);
        for (const auto& [path, text] : texts_) game.files.add(path, text);
        hero = game.add("hero");
        ASSERT_OK(game.attach(hero, std::move(first), {}, attributes));
        ASSERT_OK(game.scripts->start());
        ASSERT_OK(game.tick());
        game.log();
    }
    void start(std::string_view members, std::string_view prelude = {}) {
        start(Files{{"main.mjs", mainWith(members, prelude)}});
    }

    /// Reloads twice, from a snapshot, which must come to the same. A refused edit is undone.
    Status edit(const Files& changed) {
        Files texts = changed;
        texts.insert(texts_.begin(), texts_.end());
        SourceFiles& files = versions_.emplace_back();
        for (const auto& [path, text] : texts) files.add(path, text);

        const Snapshot before(game);
        const auto goBack = [&] {
            game.scripts->useFiles(*inForce_);
            before.restoreInto(game);
        };
        Status status = game.scripts->reload(files, false);
        const std::uint64_t after = status ? fingerprint(game) : 0;
        goBack();
        game.outbox.clear();
        if (!status) return status;
        EXPECT_OK(game.scripts->reload(files, false));
        EXPECT_EQ(fingerprint(game), after);
        inForce_ = &files;
        texts_ = std::move(texts);
        return {};
    }
    /// What the reload, and then one tick, log.
    std::string editAndTick(const Files& changed) {
        EXPECT_OK(edit(changed));
        warnings.clear();
        for (const Error& warning : game.outbox.reports())
            warnings += warning.where.file + ": " + warning.message + "\n";
        const std::string logged = game.log();
        return logged + tickTwice(game);
    }
    std::string editAndTick(std::string_view members, std::string_view prelude = {}) {
        return editAndTick(Files{{"main.mjs", mainWith(members, prelude)}});
    }

    Status changeAttributes(std::string file, std::string name, std::string_view before, std::string_view now) {
        const SourceFile gameFile = *SourceFile::decode("game.json", now);
        const Json old = *parseJson(before), values = *parseJson(gameFile);
        return game.scripts->changeAttributes({hero, std::move(file), std::move(name), true, &values, &gameFile}, &old,
                                              [this](std::string_view id) { return game.world.findById(id); });
    }

    Game game;
    Entity hero;
    std::string warnings;

private:
    Files texts_;
    std::deque<SourceFiles> versions_;
    SourceFiles* inForce_ = &game.files;
};

TEST_F(Reloading, MethodsChangeAndFieldsStay) {
    start("n = 0; initialize() { log('start'); } gone() {} get twice() { return 0; } update() { this.n++; }");
    const Snapshot before(game);
    EXPECT_EQ(editAndTick("n = 50; static kind = 'new'; initialize() { log('again'); }"
                          "get twice() { return 2 * this.n; } added() { return this.constructor.kind; }"
                          "update() { log(this.n, this.twice, this.added(), this.gone, this instanceof Main); }"
                          "postUpdate() { log(this.entity.script.get(Main) === this); }"),
              "1 2 new undefined true\ntrue\n");
    EXPECT_EQ(warnings, "");
    EXPECT_EQ(editAndTick("postUpdate() { log('third', this.n); }"), "third 1\n");

    game.scripts->useFiles(game.files);
    before.restoreInto(game);
    EXPECT_EQ(tickTwice(game), "");
}

TEST_F(Reloading, NewFieldsGetTheirDefaultsAndNoOtherInitializerRuns) {
    start("made = log('made'); #old = 7; update() { this.#old++; }");
    EXPECT_EQ(editAndTick(R"(
        made = log('made')
        #old = 0
        #added = this.#old * 10 // a comment
        'two words' = `a
${this.#added}`
        blank
        read = () => {
            let sum = 0
            for (const each of [1, 2]) sum += each
            return sum + this.#added
        }
        static #count = 4
        constructor(args) {
            super(args)
            const local = 1
            this.list = new Vec3(1, 2,
                3)
            this.fromArguments = args.entity
            this.fromLocal = local
            if (local > 1)
                this.never = 1
        }
        #show() { return [this.#old, this.#added, this.read(), Main.#count, this.list.z, this['two words']] }
        update() { log(this.#show().join(), Object.keys(this).slice(3).join()) })"),
              "8,80,83,4,3,a\n80 two words,blank,read,list,fromLocal\n");
}

TEST_F(Reloading, HelperClassesAreReachedWhereverTheirInstancesAre) {
    const auto main =
        mainWith("initialize() { const hidden = new Pouch(); this.get = () => hidden; this.Type = Pouch; }"
                 "update() { log(this.get().count?.(), this.get() instanceof Pouch, "
                 "new Pouch() instanceof this.Type, new this.Type().count?.()); }",
                 "import { Pouch } from './lib/pouch.mjs';");
    start({{"main.mjs", main}, {"lib/pouch.mjs", "export class Pouch { #coins = 2; }"}});
    for (const int gems : {5, 6}) {
        const std::string pouch = format(
            "export class Pouch {{ #coins = 9; #gems = {}; count() {{ return this.#coins + this.#gems; }} }}", gems);
        EXPECT_EQ(editAndTick({{"lib/pouch.mjs", pouch}}), format("7 true true {}\n", 2 + gems));
    }
}

TEST_F(Reloading, BaseClassesChangeAndAreExchanged) {
    const auto heir = [](std::string_view base) {
        return format(
            "import {{ {0} }} from './{0}.mjs';"
            "export class Hero extends {0} {{ update() {{ log(super.move()); }} }} const {{ log }} = console;",
            base);
    };
    const auto base = [](std::string_view name, std::string_view members) {
        return format("import {{ Script }} from 'rondo'; export class {} extends Script {{ {} }}", name, members);
    };
    start({{"main.mjs", heir("Walker")},
           {"Walker.mjs", base("Walker", "move() { return 'walk'; }")},
           {"Flyer.mjs", base("Flyer", "wings = 2; move() { return this.wings; }")}});
    EXPECT_EQ(editAndTick({{"Walker.mjs", base("Walker", "gait = 'run'; move() { return this.gait; }")}}), "run\n");
    EXPECT_EQ(editAndTick({{"main.mjs", heir("Flyer")}}), "2\n");
}

TEST_F(Reloading, OnlyChangedModulesAndTheirImportersStartAfresh) {
    const auto main = [](int version) {
        return mainWith(format("update() {{ log({}, ++own, ++shared.n, data.speed); }}", version),
                        "import { shared } from './shared.mjs'; import data from './data.json'; let own = 0;");
    };
    start({{"main.mjs", main(1)}, {"shared.mjs", "export const shared = { n: 0 };"}, {"data.json", R"({"speed": 1})"}});
    EXPECT_EQ(editAndTick(Files{}), "1 2 2 1\n");
    EXPECT_EQ(editAndTick({{"main.mjs", main(2)}}), "2 1 3 1\n");
    EXPECT_EQ(editAndTick({{"data.json", R"({"speed": 8})"}}), "2 1 4 8\n");
}

TEST_F(Reloading, WhatTheTopLevelListensToIsReplaced) {
    start("", "app.on('update', () => log('old')); setInterval(() => log('old timer'), 1);");
    EXPECT_EQ(editAndTick("", "app.on('update', () => log('new'));"), "new\n");
    EXPECT_EQ(warnings, "");
}

TEST_F(Reloading, MethodsHeldAsCallbacksAreExchanged) {
    const auto members = [](std::string_view word) {
        return format("initialize() {{ app.on('update', this.say, this); this.state = this.say; }}"
                      "say() {{ log('{}'); }} update() {{ this.state(); }}",
                      word);
    };
    start(members("old"));
    EXPECT_EQ(editAndTick(members("new")), "new\nnew\n");
    EXPECT_EQ(warnings, "");
}

TEST_F(Reloading, ClosuresAndSuspendedFunctionsKeepOldCodeWithAWarning) {
    const auto members = [](std::string_view word) {
        return format("async initialize() {{ app.on('update', () => log('{0}', this.word()));"
                      "this.steps = this.walk(); for (;;) {{ await this.waitTicks(); log('{0} wait'); }} }}"
                      "*walk() {{}} word() {{ return '{0}'; }}",
                      word);
    };
    start(members("old"));
    EXPECT_EQ(editAndTick(members("new")), "old wait\nold new\n");
    EXPECT_EQ(warnings, "main.mjs: 3 closures or suspended functions keep their old code\n");
}

TEST_F(Reloading, AnErrorInOldCodeCarriesItsOwnLine) {
    start("\n initialize() { setTimeout(() => null.boom, 20); }");
    ASSERT_OK(edit({{"main.mjs", mainWith("\n// something else\n")}}));
    const Status failed = game.tick();
    ASSERT_FALSE(failed);
    EXPECT_EQ(failed.error().where.line, 2u);
    EXPECT_EQ(failed.error().where.length, 0u);
    EXPECT_TRUE(failed.error().hint.contains("null.boom")) << failed.error().hint;
}

TEST_F(Reloading, SwapGetsAShallowCopy) {
    start("health = 40; #secret = 3; list = [];");
    EXPECT_EQ(editAndTick("hp = 100; #secret; swap(old) { log(old.hp, this.hp, old === this, old.list === this.list);"
                          "this.hp = old.health + old.#secret; } update() { log(this.hp); }"),
              "undefined 100 false true\n43\n");
}

TEST_F(Reloading, NewInstancesAndClonesAreOfTheNewClass) {
    start("version = 1;");
    EXPECT_EQ(editAndTick("version = 2; swap() { const other = new Entity(); other.addComponent('script');"
                          "log(other.script.create('main').version, this.entity.clone().script.main.version); }"),
              "2 2\n");
}

TEST_F(Reloading, AClassMayBeRenamed) {
    start("n = 3;");
    EXPECT_EQ(editAndTick({{"main.mjs", "import { Script } from 'rondo'; export default class Other extends Script {"
                                        "update() { console.log(this.entity.script.get(Other).n); } }"}}),
              "3\n");
}

TEST_F(Reloading, AClassicScriptRunsAgain) {
    const auto classic = [](int step, std::string_view more) {
        return format("'use strict'; const STEP = {}; class Helper {{}} var Count = pc.createScript('count');"
                      "Count.attributes.add('n', {{ type: 'number', default: 10 }}); {}"
                      "Count.prototype.update = function () {{ console.log(this.n += STEP, this.extra); }};",
                      step, more);
    };
    start({{"count.js", classic(1, "")}}, "count.js");
    EXPECT_EQ(editAndTick({{"count.js", classic(5, "Count.attributes.add('extra', { type: 'string', default: 'x' });"
                                                   "Count.prototype.swap = (old) => console.log('was', old.n);")}}),
              "was 11\n16 x\n");
    EXPECT_EQ(editAndTick({{"count.js", classic(100, "")}}), "116 undefined\n");
    EXPECT_OK(changeAttributes("count.js", "", R"({"n": 1})", "{}"));
    EXPECT_EQ(tickTwice(game), "110 undefined\n");
}

TEST_F(Reloading, AClassicScriptThatFirstRunsAfterAReloadHasGlobals) {
    start("");
    ASSERT_OK(edit(
        {{"main.mjs", mainWith("update() { log(LATE); }")}, {"late.js", "const LATE = 4; pc.createScript('late');"}}));
    ASSERT_OK(game.attach(hero, "late.js"));
    EXPECT_EQ(tickTwice(game), "4\n");
}

TEST_F(Reloading, ACrowdDoesNotUseUpTheWorkLimit) {
    Game crowd({.work = 50'000});
    crowd.files.add("main.mjs", mainWith(""));
    for (int i = 0; i < 300; i++) ASSERT_OK(crowd.attach(crowd.add(format("e{}", i)), "main.mjs"));
    SourceFiles edited;
    edited.add("main.mjs", mainWith("a = 1; b = 2; c = 3;"));
    EXPECT_OK(crowd.scripts->reload(edited, false));
}

TEST_F(Reloading, ABrokenEditIsPlacedAndCanBeUndone) {
    start("update() { log('old'); }");
    const auto refusal = [&](std::string text) { return test::outcome(edit({{"main.mjs", std::move(text)}})); };
    EXPECT_EQ(refusal(mainWith("\nx = ;")), "js.syntax main.mjs:2:5");
    EXPECT_EQ(refusal(mainWith("\n  added = null.x;\n")), "js.exception main.mjs:2:3");
    EXPECT_EQ(refusal(mainWith("swap() {\nnull.x; }")), "js.exception main.mjs:2:5");
    EXPECT_EQ(refusal(mainWith("", "\nfor (;;);")), "js.work-limit main.mjs:2:1");
    EXPECT_EQ(refusal("import './nowhere.mjs';"), "file.missing main.mjs:1:8");
    EXPECT_EQ(refusal("export const nothing = 1;"), "scripts.class-removed");
    EXPECT_EQ(refusal(mainWith("", "app.root.addChild(new Entity());")), "scripts.builds-scene");
    EXPECT_EQ(tickTwice(game), "old\n");
    EXPECT_EQ(editAndTick("update() { log('new'); }"), "new\n");
}

TEST_F(Reloading, AFileThatIsInUseCannotBeDeleted) {
    start("");
    SourceFiles none;
    EXPECT_EQ(test::outcome(game.scripts->reload(none, false)), "file.missing");
}

TEST_F(Reloading, OnlyEditedAttributesAreAssigned) {
    constexpr std::string_view kBefore = R"({"a": 10, "b": 20, "c": 30})";
    start({{"main.mjs", mainWith("a = 1; b = 2; c = 3; at = new Vec3();"
                                 "update() { log(this.a++, this.b++, this.c++, this.at.y); }")}},
          "main.mjs", kBefore);
    ASSERT_OK(changeAttributes("main.mjs", "", kBefore, R"({"a": 10, "b": 50, "at": [0, 4, 0]})"));
    EXPECT_EQ(tickTwice(game), "11 50 3 4\n");
    EXPECT_EQ(test::outcome(changeAttributes("main.mjs", "", "{}", R"({"a": "ten"})")),
              "scripts.attribute game.json:1:7");
}

TEST_F(Reloading, AnAttachmentIsCheckedWithoutAnInstance) {
    start("");
    game.files.add("other.mjs", mainWith("name = this.entity.name; speed = 1; /** @attribute @type {Entity} */ target;"
                                         "constructor(args) { super(args); log('made'); }"));
    const auto check = [&](std::string_view attributes) {
        const SourceFile gameFile = *SourceFile::decode("game.json", attributes);
        const Json values = *parseJson(gameFile);
        return game.scripts->check({.file = "other.mjs", .attributes = &values, .gameFile = &gameFile});
    };
    EXPECT_OK(check(R"({"name": "x", "speed": 2, "target": "anyone"})"));
    EXPECT_EQ(test::outcome(check(R"({"speed": true})")), "scripts.attribute game.json:1:11");
    EXPECT_EQ(game.log(), "");
}

} // namespace
} // namespace rondo::scripts
