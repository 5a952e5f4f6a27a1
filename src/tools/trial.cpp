#include "trial.hpp"

#include <rondo/player/random_player.hpp>
#include <rondo/sim/saves.hpp>

#include <algorithm>

namespace rondo::tools {
namespace {

constexpr std::size_t kMostProblems = 20;

SourceFiles freshFilesOf(const SourceFiles& files) {
    if (files.hasFolder()) return SourceFiles(files.displayPath("."));
    SourceFiles copy;
    for (const SourceFile* file : files.held()) copy.add(file->path(), file->text());
    return copy;
}

} // namespace

Trial::Trial(const sim::Simulation& playing, std::uint64_t seed) : seed_(seed), scene_(playing.sceneId()) {
    sim::SimulationOptions options = playing.options();
    options.seed = seed;
    options.keepGoing = true;
    options.verifyRewind = false;
    options.threads = 1;
    options.history = {.keyframeInterval = UINT32_MAX};
    options.savedGame.reset();
    options.assets.onWait = nullptr;
    thread_ = std::jthread(std::bind_front(&Trial::run, this), freshFilesOf(playing.game().files()),
                           playing.game().entry().path(), std::move(options));
}

void Trial::run(const std::stop_token& stop, SourceFiles files, std::string entry, sim::SimulationOptions options) {
    {
        Diagnostics diagnostics;
        sim::Game game(std::move(files), std::move(entry), diagnostics);
        options.scene = game.valid() ? game.findScene(scene_) : std::nullopt;
        sim::Simulation simulation(game, std::move(options));
        const bool loaded = simulation.load(diagnostics);
        for (const Error& problem : diagnostics.all()) note(problem);
        if (loaded) play(stop, simulation);
    }
    finished_ = true;
}

void Trial::play(const std::stop_token& stop, sim::Simulation& simulation) {
    Diagnostics diagnostics;
    const player::Controls controls = player::readControls(simulation.game(), diagnostics);
    player::RandomPlayer player(controls, seed_, simulation.game().players());
    sim::Saves saves;
    const auto settle = [&](const Status& status) {
        for (const Error& report : simulation.outbox().reports()) note(report);
        if (status) saves.serve(simulation.outbox().requests(), simulation);
        if (!status) note(status.error());
        return status.has_value();
    };
    if (!settle(simulation.start())) return;

    const std::uint64_t ticks = kSeconds * simulation.world().ticksPerSecond();
    const Profiler::Scope listening(&outcome_.profile);
    for (bool going = true; going && simulation.tick() < ticks && !stop.stop_requested();) {
        InputFrame input = player.next();
        saves.deliver(input);
        outcome_.profile.beginTick();
        const Status status = simulation.step(input);
        outcome_.profile.endTick();
        going = settle(status);
        progress_ = static_cast<double>(simulation.tick()) / static_cast<double>(ticks);
    }
    outcome_.ticks = simulation.tick();
    outcome_.score = simulation.score();
    outcome_.won = simulation.won();
    outcome_.lastScene = simulation.sceneId();
}

void Trial::note(const Error& problem) {
    outcome_.failed = outcome_.failed || problem.severity != Severity::Warning;
    const auto isSame = [&](const Error& known) { return known.code == problem.code && known.where == problem.where; };
    if (outcome_.problems.size() < kMostProblems && std::ranges::none_of(outcome_.problems, isSame))
        outcome_.problems.push_back(problem);
}

} // namespace rondo::tools
