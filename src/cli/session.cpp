#include "session.hpp"

namespace rondo::cli {

Session::Session(const Arguments& arguments, const sim::HistoryOptions& history)
    : game_(arguments.game, diagnostics_), simulation_(game_, {.seed = arguments.seed,
                                                               .keepGoing = arguments.keepGoing,
                                                               .verifyRewind = arguments.verifyRewind,
                                                               .history = history}),
      reporter_(game_.files(), arguments.json) {
    const bool loaded = simulation_.load(diagnostics_);
    const Status status = loaded ? simulation_.start() : Status();
    reporter_.drain(simulation_.outbox());
    reporter_.report(diagnostics_);
    started_ = reporter_.expect(status) && loaded;
}

bool Session::stepUntil(std::uint64_t lastTick) {
    if (!started_ || simulation_.tick() >= lastTick) return false;
    const Status status = simulation_.step();
    reporter_.drain(simulation_.outbox());
    return reporter_.expect(status);
}

} // namespace rondo::cli
