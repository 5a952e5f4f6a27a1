// Particles, from each kind of rule to pixels.
#include "flat_game.hpp"

#include <rondo/world/effects.hpp>

namespace rondo::player {
namespace {

using Emitting = FlatGame;

std::string emitting(const std::string& emitters) {
    return R"("particles": {"emitters": [)" + emitters + "]}";
}

/// Ten red squares, a unit across, that stay for half a second.
const std::string kPuff = R"("effects": {"puff": {"emitters": [{"id": "a", "bursts": [{"count": 10}], "speed": 0,
    "size": 1, "lifetime": 0.5, "color": "#ff0000", "render": {"kind": "mesh", "shape": "box"}}]}},)";

TEST_F(Emitting, KeepsToItsRateAndItsBursts) {
    ASSERT_EQ(load(R"({"id": "a", )" + emitting(R"({"id": "a", "rate": 30, "lifetime": 60})") + "}"), "ok");
    run(119);
    EXPECT_EQ(particles.count(), 60U);

    ASSERT_EQ(load(R"({"id": "a", )" + emitting(R"({"id": "a", "rate": 60})") + ", " +
                   giving(9, "[{kind: 'stopParticles'}]") + "}"),
              "ok");
    run(30);
    EXPECT_EQ(particles.count(), 10U);

    ASSERT_EQ(load(R"({"id": "a", )" + emitting(R"({"id": "a", "lifetime": 60, "maxParticles": 25,
        "bursts": [{"time": 0.5, "count": 5, "cycles": 2}]})") +
                   "}"),
              "ok");
    for (const auto& [ticks, count] : {std::pair(29, 0U), {1, 5U}, {6, 10U}, {60, 20U}, {120, 25U}}) {
        run(ticks);
        EXPECT_EQ(particles.count(), count) << simulation->tick();
    }
}

TEST_F(Emitting, MovesFadesAndLeavesHeirs) {
    ASSERT_EQ(load(R"({"id": "a", )" + emitting(R"({"id": "shell", "loop": false, "bursts": [{"count": 1}], "size": 2,
        "shape": {"kind": "cone", "angle": 0}, "speed": 4, "gravity": {"x": 4, "y": -4}, "lifetime": 1,
        "colorOverLifetime": [{"t": 0, "color": "#ff0000"}, {"t": 0.5, "color": "#0000ff"}],
        "onDeath": [{"emitter": "spark", "count": 7}]},
        {"id": "spark", "playOnStart": false, "speed": 0, "size": 2, "color": "#00ff00"})") +
                   "}"),
              "ok");
    run(29);
    EXPECT_EQ(colorAt(0.5, 1.5), kBlue);
    const Pixel edge = colorAt(1.1, 1.5);
    EXPECT_TRUE(edge[2] > 20 && edge[2] < 235) << "the default picture is soft";
    run(35);
    EXPECT_EQ(particles.count(), 7U);
    EXPECT_EQ(colorAt(2, 2), kGreen);
}

TEST_F(Emitting, RepeatsFreezesAndPutsItselfRightAfterAJump) {
    const std::string fountain =
        R"({"id": "a", )" + emitting(R"({"id": "a", "rate": 120, "speed": 4, "size": 0.5})") + "}";
    const auto play = [&] {
        EXPECT_EQ(load(fountain), "ok");
        run(90);
        return picture(0.5);
    };
    const render::Image first = play();
    EXPECT_EQ(play(), first);
    const std::size_t count = particles.count();

    run(60);
    ASSERT_OK(simulation->seek(90));
    view->jump(world());
    EXPECT_NEAR(particles.count(), count, 2);

    simulation->world().setNextPause(Pause::On);
    view->remember(world());
    simulation->world().beginTick();
    const render::Image paused = picture(0.2);
    for (int tick = 0; tick < 5; tick++) view->advance(world(), {});
    EXPECT_EQ(picture(0.7), paused);
}

TEST_F(Emitting, BehaviorsBurstAndRestart) {
    ASSERT_EQ(
        load(R"({"id": "a", )" + emitting(R"({"id": "a", "playOnStart": false, "loop": false, "bursts": [{"count": 3}]},
        {"id": "b", "playOnStart": false})") +
                 ", " +
                 giving(
                     1,
                     "[{kind: 'emitParticles'}, {kind: 'emitParticles', emitter: 'b', count: 4}, "
                     "{kind: 'emitParticles', emitter: 'unknown'}, {kind: 'burst', effect: 'puff', x: 3, scale: 2}]") +
                 "}",
             "", kPuff),
        "ok");
    run(1);
    EXPECT_EQ(particles.count(), 0U);
    run(1);
    EXPECT_EQ(particles.count(), 17U);
    EXPECT_EQ(countOf(picture(), kRed), 400);
    EXPECT_EQ(colorAt(3, 0), kRed);
    run(70);
    EXPECT_EQ(particles.count(), 0U);

    ASSERT_EQ(load(R"({"id": "a", )" + giving(0, "[{kind: 'burst', effect: 'puf'}]") + "}", "", kPuff), "ok");
    const Status misspelt = simulation->step();
    EXPECT_TRUE(outcome(misspelt).starts_with("game.unknown-effect") && misspelt.error().hint.contains("puff"));
}

TEST_F(Emitting, SystemsBurstByTheHundredWithNoAllocation) {
    folder.write("boom.drs", R"(import { burst } from "drift/effects"
        system Boom { update { for i in 0..200 { effects.burst("puff", -2.0, 1.0, 0.0) } } })");
    ASSERT_EQ(load(R"({"id": "a"})", "", kPuff + R"("systems": ["boom.drs"],)"), "ok");
    run(40);
    EXPECT_NEAR(particles.count(), 60'000, 2000);
    Outbox outbox;
    for (const bool isSteady : {false, true}) {
        const std::size_t before = allocationCount();
        outbox.clear();
        bool cued = true;
        for (int i = 0; i < 200; i++) cued &= cueBurst(world(), outbox, "puff", {}).has_value();
        particles.advance(world(), outbox.cues());
        EXPECT_TRUE(cued && (!isSteady || allocationCount() == before));
    }
    EXPECT_EQ(colorAt(-2, 1), kRed);
    EXPECT_EQ(renderer->stats().drawCalls, 1U);
}

TEST_F(Emitting, ClassesBurstAndRunAParticleSystemIn3d) {
    dimension = "3d";
    camera = R"({"id": "camera", "transform3d": {"position": [0, 0, 8.66]}, "camera3d": {}})";
    ASSERT_EQ(load(R"({"id": "a", )" + scripted(R"(ticks = 0;
        initialize() {
            this.entity.addComponent('particlesystem', {
                numParticles: 30, lifetime: 1, rate: 1 / 30, blendType: pc.BLEND_ADDITIVE,
                velocityGraph: new pc.CurveSet([[0, 0], [0, 3], [0, 0]]), scaleGraph: new pc.Curve([0, 0.4]),
                colorGraph: new pc.CurveSet([[0, 0], [0, 1], [0, 0]]),
            });
        }
        update() {
            if (++this.ticks !== 60) return;
            this.app.burst('puff', new pc.Vec3(-3, 0, 0), { count: 2 });
            this.entity.particlesystem.stop();
        })") + "}",
                   "", kPuff),
              "ok");
    run(60);
    EXPECT_NEAR(particles.count(), 31, 1);
    EXPECT_GT(colorAt(0, 2)[1], 200);
    EXPECT_EQ(colorAt(0, -2), kBlack);
    EXPECT_GT(colorAt(-3, 0)[0], 60);
    run(61);
    EXPECT_EQ(particles.count(), 0U);
}

} // namespace
} // namespace rondo::player
