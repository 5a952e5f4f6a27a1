#include "trial.hpp"

#include <rondo/core/text.hpp>
#include <rondo/drift/systems.hpp>

namespace rondo::cli {
namespace {

void explainLoops(const drift::Systems& systems, const SourceFiles& files) {
    for (const drift::LoopReport& loop : systems.explain()) {
        const std::string owner = loop.function.empty() ? "system " + loop.system : "function " + loop.function;
        const std::string how = loop.isVector
                                    ? "as vector code"
                                    : format("one entity at a time: {} (line {})", loop.obstacle, loop.obstacleAt.line);
        fmt::print(stderr, "{}:{}:{}: in {}, this loop runs {}\n", files.displayPath(loop.where.file), loop.where.line,
                   loop.where.column, owner, how);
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
    if (loaded && arguments.explain) explainLoops(session.simulation().systems(), game.files());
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
