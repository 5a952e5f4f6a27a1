#include "trial.hpp"

#include <rondo/player/random_player.hpp>
#include <rondo/sim/saves.hpp>

#include <algorithm>

namespace rondo::tools {
namespace {

constexpr std::size_t kMostProblems = 20, kStackBytes = 8 << 20;

SourceFiles freshFilesOf(const SourceFiles& files) {
    if (files.hasFolder()) return SourceFiles(files.displayPath("."));
    SourceFiles copy;
    for (const SourceFile* file : files.held()) copy.add(file->path(), file->text());
    return copy;
}

} // namespace

Trial::Trial(const sim::Simulation& playing, std::uint64_t seed)
    : seed_(seed), scene_(playing.sceneId()), files_(freshFilesOf(playing.game().files())),
      entry_(playing.game().entry().path()), options_(playing.options()) {
    options_.seed = seed;
    options_.keepGoing = true;
    options_.verifyRewind = false;
    options_.threads = 1;
    options_.history = {.keyframeInterval = UINT32_MAX};
    options_.savedGame.reset();
    options_.assets.onWait = nullptr;

    // A standard thread's stack may be smaller than scripts are allowed to use.
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, kStackBytes);
    const auto body = [](void* self) -> void* {
        static_cast<Trial*>(self)->run();
        static_cast<Trial*>(self)->finished_ = true;
        return nullptr;
    };
    if (pthread_create(&thread_.emplace(), &attributes, body, this) != 0) {
        thread_.reset();
        note({"tools.no-thread", "the system would not start another thread"});
        finished_ = true;
    }
    pthread_attr_destroy(&attributes);
}

Trial::~Trial() {
    stopping_ = true;
    if (thread_) pthread_join(*thread_, nullptr);
}

void Trial::run() {
    Diagnostics diagnostics;
    sim::Game game(std::move(files_), entry_, diagnostics);
    options_.scene = game.valid() ? game.findScene(scene_) : std::nullopt;
    sim::Simulation simulation(game, options_);
    const bool loaded = simulation.load(diagnostics);
    for (const Error& problem : diagnostics.all()) note(problem);
    if (loaded) play(simulation);
}

void Trial::play(sim::Simulation& simulation) {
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
    for (bool going = true; going && simulation.tick() < ticks && !stopping_;) {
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
