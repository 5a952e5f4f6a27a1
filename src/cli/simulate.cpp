#include "expectations.hpp"

#include <rondo/core/text.hpp>

namespace rondo::cli {
namespace {

std::string fingerprintOf(const sim::Simulation& simulation) {
    return format("{:016x}", simulation.fingerprint());
}

void describeEnd(Session& session, Visitor& visitor) {
    visitor.beginObject("saves");
    session.saves().describe(visitor);
    visitor.end();
    describeState(session.started() ? &session.simulation() : nullptr, visitor);
}

std::string standingOf(const sim::Simulation& simulation) {
    if (simulation.score() == 0 && !simulation.won()) return {};
    return format("; {} {}", simulation.won() ? "won with score" : "score", simulation.score());
}

} // namespace

ExitStatus simulate(const Arguments& flags) {
    const Arguments arguments = Plan::of(flags.assertions).applyTo(flags);
    Session session(arguments, arguments.json ? Reporter::Logs::Kept : Reporter::Logs::Printed);
    Expectations expectations(session, arguments);
    session.load();
    if (session.start()) expectations.checkTick();

    const sim::Simulation& simulation = session.simulation();
    JsonWriter json;
    std::vector<std::uint64_t> eventTicks;
    json.beginObject({});
    json.beginList("events");
    while (session.stepUntil(session.lastTick())) {
        if (arguments.json) {
            simulation.describeEvents(json);
            eventTicks.insert(eventTicks.end(), simulation.eventCount(), simulation.tick() - 1);
        }
        expectations.checkTick();
    }
    json.end();
    session.finishRecording();
    session.writeSavedGame();
    if (session.started() && simulation.tick() == session.lastTick()) expectations.checkEnd();

    Reporter& reporter = session.reporter();
    if (!arguments.reloads.empty() && arguments.reloads.back().tick > session.lastTick()) {
        reporter.report({.code = "reload.too-late",
                         .message = format("the run ends at tick {}, before the reload at tick {}", session.lastTick(),
                                           arguments.reloads.back().tick),
                         .severity = Severity::Warning});
    }
    if (arguments.json) {
        json.beginList("eventTicks");
        for (const std::uint64_t tick : eventTicks) json.unsignedInteger({}, tick);
        json.end();
        json.boolean("ok", !reporter.failed());
        json.unsignedInteger("ticks", simulation.tick());
        json.unsignedInteger("seed", arguments.seed);
        reporter.describeLogs(json);
        reporter.describeErrors(json);
        expectations.describe(json);
        describeEnd(session, json);
        json.end();
        std::puts(json.json().c_str());
    } else if (!reporter.failed()) {
        std::fflush(stdout);
        fmt::print(stderr, "rondo: ran {} tick{}{}{}{}; fingerprint {}\n", simulation.tick(),
                   simulation.tick() == 1 ? "" : "s", arguments.verifyRewind ? ", each the same after a rewind" : "",
                   standingOf(simulation), expectations.summary(), fingerprintOf(simulation));
    }
    return reporter.finish();
}

} // namespace rondo::cli
