#include "session.hpp"

#include <rondo/sim/inputs.hpp>

#include <filesystem>

namespace rondo::cli {

Session::Session(const Arguments& arguments, const sim::HistoryOptions& history)
    : game_(arguments.game, diagnostics_), simulation_(game_, {.seed = arguments.seed,
                                                               .keepGoing = arguments.keepGoing,
                                                               .verifyRewind = arguments.verifyRewind,
                                                               .threads = arguments.threads,
                                                               .history = history}),
      reporter_(game_.files(), arguments.json) {
    if (!arguments.inputs.empty() && !loadInputs(arguments.inputs)) return;
    const bool loaded = simulation_.load(diagnostics_);
    const Status status = loaded ? simulation_.start() : Status();
    reporter_.drain(simulation_.outbox());
    reporter_.report(diagnostics_);
    started_ = reporter_.expect(status) && loaded;
}

bool Session::loadInputs(const std::string& path) {
    namespace fs = std::filesystem;
    std::error_code error;
    const fs::path named = fs::is_symlink(path, error) ? fs::weakly_canonical(path, error) : fs::path(path);
    SourceFiles folder(named.parent_path().string());
    Diagnostics diagnostics;
    if (const Result<const SourceFile*> file = folder.read(named.filename().string()))
        inputs_ = sim::readInputs(**file, diagnostics);
    else
        diagnostics.add(file.error());
    for (const Error& found : diagnostics.all()) reporter_.report(found, folder);
    return !diagnostics.hasErrors();
}

bool Session::stepUntil(std::uint64_t lastTick) {
    if (!started_ || simulation_.tick() >= lastTick) return false;
    const Status status =
        simulation_.tick() < inputs_.size() ? simulation_.step(inputs_[simulation_.tick()]) : simulation_.step();
    reporter_.drain(simulation_.outbox());
    return reporter_.expect(status);
}

} // namespace rondo::cli
