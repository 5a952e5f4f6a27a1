#include "reporter.hpp"
#include "verbs.hpp"

#include <rondo/core/text.hpp>
#include <rondo/drift/systems.hpp>
#include <rondo/sim/simulation.hpp>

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
    Diagnostics diagnostics;
    sim::Game game(arguments.game, diagnostics);
    Reporter reporter(game.files(), true);
    reporter.report(diagnostics);

    for (std::size_t scene = 0; game.valid() && scene < game.scenes().size(); scene++) {
        sim::Simulation simulation(game, {.history = {.memoryCap = 0}, .scene = scene});
        Diagnostics found;
        const bool loaded = simulation.load(found);
        reporter.drain(simulation.outbox());
        reporter.report(found);
        if (loaded && arguments.explain && scene == game.entryScene()) explainLoops(simulation.systems(), game.files());
    }

    if (arguments.json) {
        JsonWriter json;
        json.beginObject({});
        json.boolean("ok", !reporter.failed());
        reporter.describeErrors(json);
        json.end();
        std::puts(json.json().c_str());
    } else if (!reporter.failed()) {
        fmt::print(stderr, "rondo: no errors in {}\n", game.files().displayPath(game.entry().path()));
    }
    return reporter.finish();
}

} // namespace rondo::cli
