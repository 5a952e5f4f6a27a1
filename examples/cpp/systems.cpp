// Falling balls whose rules are half DriftScript and half C++, with no game file or window.
#include <rondo/core/text.hpp>
#include <rondo/drift/native_system.hpp>
#include <rondo/drift/systems.hpp>

using namespace rondo;

namespace {

constexpr std::string_view kRules = R"(
    component Ball { y: f32 = 100, speed: f32 }
    data Survey { above: f32 = 50, count: u32 }

    system Fall {
        after Drag
        update {
            for e in query<Ball>() {
                e.Ball.speed += 9.81 * dt
                e.Ball.y -= e.Ball.speed * dt
            }
        }
    }

    fn survey(world: World, found: mut Survey) {
        for e in query<Ball>() { if e.Ball.y > found.above { found.count += 1 } }
    }
)";

Status drag(drift::SystemContext& system) {
    const auto dt = static_cast<float>(system.dt());
    return system.each({.fields = {"Ball.speed", "Sail.area"}, .areIndependent = true},
                       [dt](float& speed, float area) { speed -= speed * area * dt; });
}

Status run() {
    World world;
    RONDO_TRY(world.define({"Sail", {drift::field("area", 1.0F)}}));

    SourceFiles files;
    files.add("balls.drs", kRules);
    const drift::NativeSystem native[] = {
        {.name = "Drag", .reads = {"Sail"}, .writes = {"Ball.speed"}, .update = drag}};
    Diagnostics diagnostics;
    const auto systems = drift::Systems::compile(std::array{*files.read("balls.drs")}, world,
                                                 {.threads = 2, .nativeSystems = native}, diagnostics);
    if (!systems) return std::unexpected(*diagnostics.firstError());

    for (int i = 0; i < 100'000; i++) {
        const Result<Entity> ball = world.create();
        RONDO_TRY(ball);
        RONDO_TRY(systems->add(*ball, "Ball", {{"y", 100 + i % 10}}));
        if (i % 4 == 0) RONDO_TRY(systems->add(*ball, "Sail"));
    }

    Outbox outbox;
    const InputFrame input;
    TickContext context{world, outbox, input};
    while (world.tick() < 240) {
        RONDO_TRY(systems->run(context));
        world.commit();
    }

    Result<drift::ScriptValue> found = systems->call("createSurvey");
    RONDO_TRY(found);
    RONDO_TRY(systems->call("survey", *found));
    fmt::println("after 4 s: {}", found->show());
    return {};
}

} // namespace

// Prints: after 4 s: Survey { above: 50, count: 25000 }
int main() {
    const Status status = run();
    if (!status) fmt::print(stderr, "{}", formatError(status.error()));
    return status ? 0 : 1;
}
