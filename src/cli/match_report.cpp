#include "match_report.hpp"

#include "escaping.hpp"
#include "playback.hpp"

#include <rondo/core/plural.hpp>

namespace rondo::cli {
namespace {

/// Returns the replay's path, or nothing if it could not be written.
std::string reportDesync(Session& session, const net::Match& match) {
    const std::optional<net::Desync>& desync = match.desync();
    if (desync && !desync->found.fields.empty())
        fmt::print(stderr, "The values that differ (the host -> player {}):\n{}", desync->player,
                   listFields(desync->found));
    const std::string who = match.player() ? format("player{}", *match.player()) : "spectator";
    const std::string path = session.recording().keepCopy(format("rondo-desync-{}.replay", who));
    if (path.empty()) return path;
    fmt::print(stderr, "rondo: to compare with another peer's: rondo diff {} THEIRS\n", shellWord(path));
    if (desync && !desync->found.fields.empty() && !desync->found.fields.front().entity.empty()) {
        const sim::FieldDifference& first = desync->found.fields.front();
        fmt::print(stderr, "rondo: to see what wrote it here: rondo why {} --tick {} --entity {} --field {}\n",
                   shellWord(path), desync->found.tick, shellWord(first.entity), shellWord(first.field));
    }
    return path;
}

void describeMatch(const net::Match& match, const std::string& replay, Visitor& json) {
    const net::MatchStatus status = match.status();
    json.beginObject("net");
    match.player() ? json.unsignedInteger("player", *match.player()) : json.null("player");
    json.unsignedInteger("rollbacks", status.counts.rollbacks);
    json.unsignedInteger("ticksRunAgain", status.counts.ticksRunAgain);
    json.unsignedInteger("deepestRollback", status.counts.deepest);
    json.number("secondsStalled", status.secondsStalled);
    json.unsignedInteger("packetsDropped", status.packetsDropped);
    if (const std::optional<net::Desync>& desync = match.desync()) {
        json.beginObject("desync");
        json.unsignedInteger("player", desync->player);
        json.unsignedInteger("lastAgreed", desync->lastAgreed);
        json.unsignedInteger("tick", desync->found.tick);
        json.boolean("repeats", desync->repeats);
        describeDivergence(desync->found.fields.empty() ? std::nullopt : std::optional(desync->found), json);
        json.text("replay", replay);
        json.end();
    }
    json.end();
}

/// Guessed ticks had events too, so the true ones are found by running the confirmed input once more.
void describeEvents(Session& session, Visitor& json) {
    json.beginList("events");
    if (session.started() && session.simulation().behaviors()) {
        sim::Simulation& simulation = session.simulation();
        const std::uint64_t ticks = simulation.tick();
        if (simulation.seek(0))
            while (simulation.tick() < ticks && simulation.stepAgain()) simulation.describeEvents(json);
    }
    json.end();
}

} // namespace

void reportMatch(Session& session, const net::Match* match, const Arguments& arguments) {
    std::fflush(stdout);
    const bool isDesync = session.started() && !match->outcome() && match->outcome().error().code == "net.desync";
    const std::string replay = isDesync ? reportDesync(session, *match) : "";
    const sim::Simulation* played = session.started() ? &session.simulation() : nullptr;
    if (!arguments.json) {
        if (played && !session.reporter().failed())
            fmt::print(stderr, "rondo: played {}; fingerprint {:016x}\n", counted(played->tick(), "tick"),
                       played->fingerprint());
        return;
    }
    JsonWriter json;
    json.beginObject({});
    json.boolean("ok", !session.reporter().failed());
    json.unsignedInteger("ticks", played ? played->tick() : 0);
    json.unsignedInteger("seed", arguments.seed);
    session.reporter().describeLogs(json);
    session.reporter().describeErrors(json);
    if (match) describeMatch(*match, replay, json);
    describeState(played, json);
    describeEvents(session, json);
    json.end();
    std::puts(json.json().c_str());
}

} // namespace rondo::cli
