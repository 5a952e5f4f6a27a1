#include "session.hpp"

#include <rondo/core/text.hpp>
#include <rondo/physics/collision2d.hpp>
#include <rondo/physics/entity_bodies.hpp>

namespace rondo::cli {
namespace {

/// The events of the tick that has just been completed.
void describeEvents(const sim::Simulation& simulation, Visitor& visitor) {
    const auto describe = [&](auto&& members) {
        visitor.beginObject({});
        members();
        visitor.unsignedInteger("tick", simulation.tick() - 1);
        visitor.end();
    };
    const World& world = simulation.world();
    for (const Event& event : world.events()) describe([&] { world.describeEvent(event, visitor); });
    const physics::Bodies& bodies = simulation.bodies();
    for (std::size_t i = 0; i < bodies.contacts().size(); i++) describe([&] { bodies.describeContact(i, visitor); });
    if (const physics::Collision2d* collision = simulation.collision2d()) {
        for (const physics::Contact2d& contact : collision->contacts())
            describe([&] { collision->describeContact(contact, visitor); });
    }
}

} // namespace

ExitStatus simulate(const Arguments& arguments) {
    Session session(arguments);
    const sim::Simulation& simulation = session.simulation();
    JsonWriter json;
    json.beginObject({});
    json.beginList("events");
    while (session.stepUntil(arguments.ticks.value_or(Arguments::kDefaultTicks)))
        if (arguments.json) describeEvents(simulation, json);
    json.end();

    const Reporter& reporter = session.reporter();
    const auto fingerprint = [&] { return format("{:016x}", simulation.fingerprint()); };
    if (arguments.json) {
        json.boolean("ok", !reporter.failed());
        json.unsignedInteger("ticks", simulation.tick());
        json.unsignedInteger("seed", arguments.seed);
        reporter.describeLogs(json);
        reporter.describeErrors(json);
        if (session.started()) {
            json.text("fingerprint", fingerprint());
            json.beginObject("snapshot");
            simulation.describe(json);
            json.end();
        } else {
            json.null("fingerprint");
            json.null("snapshot");
        }
        json.end();
        std::puts(json.json().c_str());
    } else if (!reporter.failed()) {
        std::fflush(stdout);
        fmt::print(stderr, "rondo: ran {} tick{}{}; fingerprint {}\n", simulation.tick(),
                   simulation.tick() == 1 ? "" : "s", arguments.verifyRewind ? ", each the same after a rewind" : "",
                   fingerprint());
    }
    return reporter.finish();
}

} // namespace rondo::cli
