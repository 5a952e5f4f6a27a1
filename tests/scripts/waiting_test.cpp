// Timers, awaits and listeners: when they run, and whose they are.
#include "game.hpp"

namespace rondo::scripts {
namespace {

constexpr std::string_view kTick = "const tick = () => Math.round(performance.now() * 60 / 1000);";

TEST(Waiting, TimersRingOnGameTimeInOrder) {
    EXPECT_EQ(play(mainWith(R"(initialize() {
        setTimeout(() => log('50 ms', tick()), 50);
        setTimeout((a, b) => log('zero', a, b, tick()), 0, 'x', 'y');
        setTimeout(() => { log('none', tick()); setTimeout(() => log('nested', tick())); });
        clearTimeout(setTimeout(() => log('never'), 10));
        const id = setInterval(() => { log('every 25 ms', tick()); if (tick() > 5) clearInterval(id); }, 25);
    })",
                            kTick)),
              "zero x y 1\nnone 1\nnested 2\nevery 25 ms 2\n50 ms 3\nevery 25 ms 3\nevery 25 ms 5\nevery 25 ms 6\n");
}

TEST(Waiting, ManyTimersKeepTheirOrderThroughCancellations) {
    EXPECT_EQ(play(mainWith(R"(initialize() {
        const all = Array.from({ length: 300 }, () => ({ delay: Math.floor(Math.random() * 100) + 1 }));
        const rung = [];
        for (const timer of all) timer.id = setTimeout(() => rung.push(timer), timer.delay);
        const kept = all.filter((timer) => Math.random() < 0.5 || clearTimeout(timer.id));
        kept.sort((a, b) => a.delay - b.delay);
        setTimeout(() => log(rung.length === kept.length && rung.every((timer, i) => timer === kept[i])), 110);
    })")),
              "true\n");
}

TEST(Waiting, AwaitsTicksSecondsAndEvents) {
    EXPECT_EQ(play(mainWith(R"(async initialize() {
        await this.waitTicks(2);
        log('ticks', tick());
        await this.waitSeconds(0.05);
        log('seconds', tick());
        log('event', await this.waitEvent(app, 'go'), tick());
        await pc.waitTicks();
        log('done', tick());
    }
    update() { if (tick() === 6) app.fire('go', 7); })",
                            kTick)),
              "ticks 2\nseconds 5\nevent 7 6\ndone 7\n");
}

TEST(Waiting, AScriptsWaitsAndListenersEndWithIt) {
    EXPECT_EQ(play(mainWith(R"(
        initialize() {
            app.root.addChild(this.victim = new Entity());
            this.victim.addComponent('script').create(Victim);
            setTimeout(() => this.victim.destroy(), 30);
        }
        update() { app.fire('ping'); })",
                            R"(class Victim extends Script {
        async initialize() {
            setInterval(() => log('interval'), 0);
            app.on('ping', () => log('arrow'));
            app.on('ping', this.hear, this);
            this.entity.on('destroy', () => log('its entity is still heard'));
            this.waitEvent(app, 'ping').then(() => this.waitEvent(app, 'ping')).then(() => log('never'));
            await pc.waitTicks(1);
            setTimeout(() => log('never'), 50);
            await new Promise((resolve) => setTimeout(resolve, 50));
            log('never');
        }
        hear() { log('method'); }
    })")),
              "interval\narrow\nmethod\ninterval\nits entity is still heard\n");
}

TEST(Waiting, ACallerDoesNotTakeAnotherScriptsTimersWithIt) {
    EXPECT_EQ(play(mainWith(R"(
        initialize() {
            this.on('hit', () => setTimeout(() => log('after the event'), 20));
            const bullet = new Entity();
            app.root.addChild(bullet);
            bullet.addComponent('script').create(Bullet, { properties: { target: this } });
        }
        hit() { setTimeout(() => log('after the call'), 20); })",
                            R"(class Bullet extends Script {
        update() {
            this.target.hit();
            this.target.fire('hit');
            setTimeout(() => log('never'), 20);
            this.entity.destroy();
            setTimeout(() => log('respawn'), 40);
        }
    })")),
              "after the call\nafter the event\nrespawn\n");
}

TEST(Waiting, ALongScriptEndsThousandsOfListenersWithinTheWorkLimit) {
    const std::string padding = "pad() { /*" + std::string(20'000, ' ') + "*/ }";
    EXPECT_EQ(play(mainWith(padding + R"(
        initialize() { for (let i = 0; i < 3000; i++) app.on('hit', () => log('a listener outlived its script')); }
        update() { this.destroy(); setTimeout(() => { app.fire('hit'); log('ended'); }); })")),
              "ended\n");
}

TEST(Waiting, AnErrorNamesTheScriptThatItCameFrom) {
    for (const std::string_view body : {
             "update() { boom(); }",
             "async update() { boom(); }",
             "async initialize() { await this.waitTicks(); await null; boom(); }",
             "initialize() { setTimeout(() => boom()); }",
             "initialize() { app.on('ping', () => boom()); }",
             "initialize() { app.on('update', () => boom()); }",
         }) {
        Game game;
        game.files.add("faulty.mjs", std::string("import { app, Script } from 'rondo';\n"
                                                 "const boom = () => null.x;\n"
                                                 "export class Faulty extends Script {")
                                             .append(body) +
                                         "}");
        game.files.add("main.mjs", mainWith("update() { app.fire('ping'); }"));
        ASSERT_OK(game.attach(game.add("first"), "main.mjs"));
        ASSERT_OK(game.attach(game.add("crate"), "faulty.mjs"));
        ASSERT_OK(game.scripts->start());
        const Status status = game.tick();
        ASSERT_FALSE(status) << body;
        EXPECT_EQ(status.error().where.file + ":" + std::to_string(status.error().where.line), "faulty.mjs:2") << body;
        EXPECT_EQ(status.error().rule + " on " + status.error().entity, "script 'faulty' on crate") << body;
    }
}

} // namespace
} // namespace rondo::scripts
