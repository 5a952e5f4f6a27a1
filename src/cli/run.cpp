#include "session.hpp"

#include <rondo/player/player.hpp>

#include <cstdio>

namespace rondo::cli {

ExitStatus run(const Arguments& arguments) {
    if (!player::hasDisplay()) {
        std::fputs("rondo: there is no display, so the game is drawn to a file\n", stderr);
        return capture(arguments);
    }
    Session session(arguments, sim::HistoryOptions{});
    Reporter& reporter = session.reporter();
    if (!session.started()) return reporter.finish();

    const auto afterTick = [&](const sim::Simulation& simulation, const Status& status) {
        reporter.drain(simulation.outbox());
        reporter.expect(status);
        std::fflush(stdout);
    };
    std::fflush(stdout);
    reporter.expect(player::play(session.simulation(), {.title = session.simulation().game().title(),
                                                        .width = arguments.width,
                                                        .height = arguments.height,
                                                        .ticks = arguments.ticks,
                                                        .afterTick = afterTick}));
    return reporter.finish();
}

} // namespace rondo::cli
