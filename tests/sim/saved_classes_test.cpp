// Script classes in saved games, and games that save and resume themselves.
#include "saved_fixture.hpp"

#include <rondo/core/text.hpp>
#include <rondo/sim/recorder.hpp>
#include <rondo/sim/replay.hpp>
#include <rondo/sim/saves.hpp>

namespace rondo::sim {
namespace {

Files lone(const std::string& code) {
    return {{"main.mjs", "import { Color, Entity, Script, Vec3 } from 'rondo';\n" + code}};
}

std::string logsOf(Running& game, int ticks) {
    std::string logs;
    for (; ticks > 0; ticks--) {
        EXPECT_OK(game.run(1));
        logs += game.logs();
    }
    return logs;
}

/// A game saved after `before` ticks must log the same in the next `after` as one that never stopped.
void expectSameLogs(const Files& files, int before, int after) {
    Running straight(files, {.seed = 9});
    ASSERT_OK(straight.run(before));
    Resumed resumed(files, saveOf(straight), {.verifyRewind = true});
    ASSERT_OK(resumed.status);
    EXPECT_EQ(resumed.logs() + resumed.warnings(), "");
    const std::string expected = logsOf(straight, after);
    EXPECT_NE(expected, "");
    EXPECT_EQ(logsOf(resumed, after), expected);
    EXPECT_EQ(resumed.world().entityCount(), straight.world().entityCount());
}

TEST(SavedClasses, PlainDataComesBackWithItsSharingAndItsClasses) {
    expectSameLogs(lone(R"(
        class Purse { #coins = 0; add(n) { return this.#coins += n; } }
        class Base extends Script { #secret = 'base'; base() { return this.#secret += '!'; } }
        export class Main extends Base {
            #secret = 0;
            update() {
                if (++this.#secret === 2) {
                    const gone = new Entity('gone'), ring = { big: 2n ** 70n, odd: [NaN, -0, undefined, -Infinity] };
                    ring.self = ring;
                    gone.destroy();
                    this.all = { ring, again: ring, gone, me: this, own: this.entity, purse: new Purse(),
                        at: new Vec3(1, 2, 3), tint: new Color(1, 0, 0), byEntity: new Map([[this.entity, new Set([1])]]),
                        bytes: new Uint8Array([1, 2]), when: new Date(5), bare: Object.create(null) };
                    for (let i = 0; i < 1000; i++) this.chain = { next: this.chain };
                    this.entity.hp = 3;
                    this.app.level = 4;
                }
                if (!this.all) return;
                const { ring, again, gone, me, own, purse, at, tint, byEntity, bytes, when, bare } = this.all;
                let links = 0;
                for (let link = this.chain; link; link = link.next) links++;
                console.log(this.#secret, this.base(), ring, ring === again, gone.enabled, me === this, own === this.entity,
                    purse.add(2), at.length(), tint.toString(), byEntity.get(own), bytes, when, bare, links, own.hp++,
                    this.app.level++, Math.random());
            }
        })"),
                   4, 2);
}

TEST(SavedClasses, WhatInitializeMadeIsNotMadeTwiceAndItsClosuresAndTimersGoOn) {
    expectSameLogs(lone(R"(
        const shared = { hits: 0 };
        export class Main extends Script {
            shared = shared;
            initialize() {
                console.log('starting');
                const balls = Array.from({ length: 3 + Math.floor(Math.random() * 4) }, (_, i) => new Entity(`ball${i}`));
                for (const ball of balls) this.entity.addChild(ball);
                balls[2].addComponent('render', { type: 'box' });
                this.app.on('hit', () => {
                    balls[2].translate(1, 0, 0);
                    console.log(++shared.hits, balls[2].getPosition().x, balls[2].render.enabled = !balls[2].render.enabled,
                        this.entity.children.length);
                });
                setTimeout(() => { balls[0].destroy(); console.log('early'); }, 20);
                setTimeout(() => this.stop(), 300);
                this.beat = setInterval(() => this.app.fire('hit'), 70);
            }
            stop() { clearInterval(this.beat); console.log('late'); }
        })"),
                   6, 25);
}

TEST(SavedClasses, YoungerScriptsComeBackInOrderAndSwitchedAsTheyWere) {
    expectSameLogs(lone(R"(
        class Shot extends Script {
            initialize() {
                this.life = 6;
                this.tail = new Entity('tail');
                this.entity.addChild(this.tail);
                this.app.on('poke', () => { console.log('poked', this.serial); this.enabled = true; });
            }
            update() {
                console.log(this.serial, this.life, this.tail.parent === this.entity, this.owner.ticks);
                if (--this.life === 0) this.entity.destroy();
            }
        }
        export class Main extends Script {
            ticks = 0;
            update() {
                if (++this.ticks === 9) this.app.fire('poke');
                if (this.ticks % 2) return;
                const entity = new Entity('shot');
                this.app.root.addChild(entity);
                const shot = entity.addComponent('script').create(Shot, { properties: { serial: this.ticks, owner: this } });
                if (this.ticks === 4) shot.enabled = false;
            }
        })"),
                   7, 8);
}

TEST(SavedClasses, ALaterSceneKeepsItsListeners) {
    const Files files{{"game.json", R"({"scenes": [
        {"id": "menu", "entities": [{"id": "x"}, {"id": "m", "scripts": [{"file": "a.mjs", "name": "menu"}]}]},
        {"id": "level", "entities": [{"id": "floor", "collider3d": {}},
            {"id": "l", "scripts": [{"file": "a.mjs", "name": "level"}]}]}]})"},
                      {"a.mjs", R"(import { Entity, Script } from 'rondo';
        export class Menu extends Script { update() { this.app.scenes.changeScene('level'); } }
        export class Level extends Script {
            initialize() {
                const ball = new Entity('ball');
                ball.setPosition(0, 2, 0);
                this.entity.addChild(ball);
                ball.addComponent('collision', { type: 'sphere' });
                ball.addComponent('rigidbody', { type: 'dynamic' });
                ball.collision.on('collisionstart', ({ other }) => console.log(ball.name, 'hit', other.name));
            }
        })"}};
    expectSameLogs(files, 10, 40);
}

TEST(SavedClasses, AChangedClassKeepsItsFieldsAndGainsTheNewOnes) {
    Running game(lone("export class Main extends Script { #n = 0; old = 1; update() { this.#n++; this.old++; } }"));
    ASSERT_OK(game.run(3));
    Resumed resumed(lone(R"(export class Main extends Script {
        added = 'new'; #n = 100; age = 0;
        set old(value) { this.age = value; }
        update() { console.log(this.added, this.#n, this.age); } })"),
                    game);
    EXPECT_EQ(logsOf(resumed, 1), "new 3 4|");
}

TEST(SavedClasses, TheSceneCanGainAndLoseScripts) {
    const auto gameOf = [](const std::string& first, const std::string& more = "") {
        const auto entity = [](const std::string& id, const std::string& name) {
            return format(R"({{"id": "{}", "scripts": [{{"file": "a.mjs", "name": "{}"}}]}})", id, name);
        };
        return Files{{"game.json", gameWith((more.empty() ? "" : entity(more, "a") + ",") + entity("e", first) + "," +
                                            entity("f", "a"))},
                     {"a.mjs", R"(import { Script } from 'rondo';
            export class A extends Script { n = 0; update() { console.log(this.entity.name, 'a', ++this.n); } }
            export class B extends Script { initialize() { console.log('b starts'); } })"}};
    };
    Running game(gameOf("a"));
    ASSERT_OK(game.run(3));
    Resumed resumed(gameOf("b", "new"), game);
    EXPECT_EQ(logsOf(resumed, 1), "b starts|f a 4|new a 1|");
}

TEST(SavedClasses, WhatASaveCannotHoldIsNamed) {
    const Files files = lone(R"(export class Main extends Script {
        kept = () => 'kept';
        initialize() {
            console.log('unheard');
            this.sawResuming = this.app.saves.resuming;
            this.app.saves.on('resume', () => console.log(this.kept(), this.later, this.app.saves.resuming));
        }
        update() {
            this.later ??= (setTimeout(() => {}, 9000), () => 1);
            this.entity.script.create(class Inner extends Script {});
        } })");
    Running game(files);
    ASSERT_OK(game.run(2));
    const Resumed resumed(files, game);
    EXPECT_EQ(resumed.logs(), "kept undefined false|");
    ASSERT_EQ(resumed.warnings(), "save.class-gone save.lost-field save.lost-timer ");
    EXPECT_TRUE(resumed.simulation.outbox().reports()[1].message.starts_with("Main.later held a function"));
}

struct Counter {
    int ticks = 0;
    Entity self;
    RONDO_FIELDS(ticks, self)

    void update(scripts::Self script, double) {
        script.log(format("{} {}", ++ticks, self == script.entity()));
        self = script.entity();
    }
};

TEST(SavedClasses, ThoseOfCppKeepTheirFields) {
    SimulationOptions options;
    options.nativeClasses.add<Counter>("counter");
    const Files files{{"game.json", gameWith(R"({"id": "e", "scripts": [{"name": "counter"}]})")}};
    Running game(files, options);
    ASSERT_OK(game.run(3));
    Resumed resumed(files, saveOf(game), options);
    EXPECT_EQ(logsOf(resumed, 1), "4 true|");
}

/// A game with its player's saves, and a recorder.
struct Played : Running {
    explicit Played(const Files& files) : Running(files, {.verifyRewind = true}) {
        EXPECT_OK(recorder.noteStart(status));
    }

    void step(InputFrame frame = {}) {
        saves.deliver(frame);
        const Status stepped = simulation.step(frame);
        ASSERT_OK(stepped);
        ASSERT_OK(recorder.noteStep(frame, stepped));
        saves.serve(simulation.outbox().requests(), simulation);
        said += logs();
        for (const Error& warning : simulation.outbox().reports()) said += warning.code + "|";
        for (const Error& warning : saves.takeWarnings()) said += warning.code + "|";
        fingerprints.push_back(simulation.fingerprint());
    }
    void press(const std::string& action) { step({.justPressed = {action}}); }
    void key(const std::string& code) { step({.events = {{.code = code}}}); }

    void expectRewindsAndReplaysToHold() {
        ASSERT_OK(recorder.finish());
        for (std::uint64_t tick = fingerprints.size(); tick > 0; tick--) {
            ASSERT_OK(simulation.seek(tick));
            EXPECT_EQ(simulation.fingerprint(), fingerprints[tick - 1]) << "at tick " << tick;
        }
        const Replay replay = readReplay(recorder.bytes()).value();
        Game recorded = recordedGame(replay, diagnostics);
        ReplayPlayer player(replay, recorded);
        ASSERT_TRUE(player.load(diagnostics));
        ASSERT_OK(player.start());
        while (!player.finished()) ASSERT_OK(player.step());
        EXPECT_EQ(player.simulation().fingerprint(), fingerprints.back());
    }

    Recorder recorder{simulation, {}};
    Saves saves;
    std::string said;
    std::vector<std::uint64_t> fingerprints;
};

TEST(SelfSaving, ABehaviorSavesAndResumesAsLoggedInput) {
    Played game({{"game.json", gameWith(R"({"id": "e", "behaviors": [{"kind": "script", "file": "a.js"}]})")},
                 {"a.js", R"(({ tick, state, justPressed: [kind], loaded }) => ({ state: state + 1, commands: [
                     { kind: 'log', message: `${tick}:${state + 0}${loaded ? JSON.stringify(loaded[0].data) : ''}` },
                     ...kind ? [{ kind, slot: 's', snapshot: true, ...kind === 'save' && { data: { n: 1 } } }] : []] }))"}});
    game.press("load");
    game.press("save");
    game.step();
    game.press("load");
    for (int i = 0; i < 3; i++) game.step();
    EXPECT_EQ(game.said, R"(0:0|1:1null|2:2|3:3|2:2{"n":1}|3:3|)");
    EXPECT_EQ(game.simulation.tick(), 7U);
    game.expectRewindsAndReplaysToHold();
}

TEST(SelfSaving, AClassDoesTooAndStillKnowsTheSizeOfTheView) {
    Played game(lone(R"(export class Main extends Script {
        n = 0;
        initialize() {
            this.app.saves.on('load', ({ slot, data }) => console.log(slot, data.n, this.app.graphicsDevice.width));
            this.app.keyboard.on('keydown', ({ event }) => event.code === 'KeyS'
                ? this.app.saves.save('s', { n: this.n }, { snapshot: true })
                : this.app.saves.load('s', { snapshot: true }));
        }
        update() { console.log(++this.n); } })"));
    game.step({.events = {{.kind = InputEvent::Kind::Resize, .x = 640, .y = 480}}});
    game.key("KeyS");
    game.step();
    game.key("KeyL");
    for (int i = 0; i < 3; i++) game.step();
    EXPECT_EQ(game.said, "1|2|3|4|s 1 640|3|4|");
    game.expectRewindsAndReplaysToHold();
}

TEST(SelfSaving, ASaveThatCannotBeResumedLeavesTheGameAsItWas) {
    const Files files = filesOf("tests/sim/saved/game");
    std::string body(saveOf(Running(files)).body());
    body.replace(body.find(R"("steps":"u32")"), 13, R"("steps":"f32")");
    Played game(files);
    game.step();
    game.step({.loaded = {SavedGame::fromBody(body)->asInput()}});
    game.step();
    EXPECT_EQ(game.said, "save.type-changed|");
    EXPECT_EQ(game.fingerprints[1], game.fingerprints[0]);
    EXPECT_EQ(game.number("guard", "Guard", "steps"), 2);
    game.expectRewindsAndReplaysToHold();
}

} // namespace
} // namespace rondo::sim
