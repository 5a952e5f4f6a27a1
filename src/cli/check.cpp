#include "rule_assets.hpp"
#include "trial.hpp"

#include <rondo/core/text.hpp>
#include <rondo/drift/systems.hpp>
#include <rondo/player/hud.hpp>

namespace rondo::cli {
namespace {

std::string placeNear(const SourceLocation& place, const SourceLocation& from, const SourceFiles& files) {
    return place.file == from.file ? format("line {}", place.line)
                                   : format("{}:{}", files.displayPath(place.file), place.line);
}

void explainLoops(const drift::Systems& systems, const SourceFiles& files) {
    for (const drift::LoopReport& loop : systems.explain()) {
        const std::string owner = loop.function.empty() ? "system " + loop.system : "function " + loop.function;
        const std::string how = loop.isVector ? "as vector code"
                                              : format("one entity at a time: {} ({})", loop.obstacle,
                                                       placeNear(loop.obstacleAt, loop.where, files));
        fmt::print(stderr, "{}:{}:{}: in {}, this loop runs {}\n", files.displayPath(loop.where.file), loop.where.line,
                   loop.where.column, owner, how);
    }
}

void explainSchedule(const drift::Systems& systems, const SourceFiles& files) {
    const std::vector<drift::SystemReport> reports = systems.explainSchedule();
    if (reports.size() < 2) return;
    for (const drift::SystemReport& system : reports) {
        std::string others;
        for (const drift::SystemReport& other : reports)
            if (other.stage == system.stage && &other != &system) others += (others.empty() ? "" : ", ") + other.name;
        std::string how = others.empty() ? "has no other to run beside" : "can run beside " + others;
        if (!system.aloneBecause.empty())
            how = format("runs alone: {} ({})", system.aloneBecause, placeNear(system.aloneAt, system.where, files));
        else if (!system.waitsBecause.empty())
            how = format("waits for {} ({}), and {}", system.waitsFor, system.waitsBecause, how);
        fmt::print(stderr, "{}:{}:{}: system {} {}\n", files.displayPath(system.where.file), system.where.line,
                   system.where.column, system.name, how);
    }
}

} // namespace

ExitStatus check(const Arguments& arguments) {
    Arguments trying = arguments;
    trying.keepGoing = trying.randomInput = true;
    Session session(trying, Reporter::Logs::Dropped);
    const sim::Game& game = session.game();
    Reporter& reporter = session.reporter();

    const bool loaded = session.load();
    if (loaded) {
        Diagnostics assets;
        player::checkFonts(session.simulation(), assets);
        if (!assets.hasErrors()) checkAssetsOfRules(session.simulation(), assets); // or it would repeat them
        reporter.report(assets);
    }
    if (loaded && arguments.explain) {
        explainLoops(session.simulation().systems(), game.files());
        explainSchedule(session.simulation().systems(), game.files());
    }
    std::optional<Trial> trial;
    if (loaded && arguments.playSeconds)
        trial.emplace(session, arguments);
    else if (loaded)
        reporter.drain(session.simulation().outbox());

    if (arguments.json) {
        JsonWriter json;
        json.beginObject({});
        json.boolean("ok", !reporter.failed());
        reporter.describeErrors(json);
        if (trial) trial->describe(json);
        json.end();
        std::puts(json.json().c_str());
    } else {
        if (trial) trial->print();
        if (!reporter.failed())
            fmt::print(stderr, "rondo: no errors in {}\n", game.files().displayPath(game.entry().path()));
    }
    return reporter.finish();
}

} // namespace rondo::cli
