#include "session.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>
#include <filesystem>

namespace rondo::cli {

Session::Session(const Arguments& arguments, Reporter::Logs logs)
    : arguments_(arguments), game_(arguments.game, diagnostics_), reporter_(game_.files(), logs) {
    if (game_.valid()) {
        controls_ = player::readControls(game_, diagnostics_);
        if (!arguments.scene.empty()) chooseScene(arguments.scene, {}, diagnostics_);
    }
    reporter_.report(diagnostics_);
    ready_ = !diagnostics_.hasErrors();
    inputsFolder_ = readFile(arguments.inputs, [this](const SourceFile& file, Diagnostics& diagnostics) {
        inputs_ = sim::Inputs::read(file, diagnostics);
    });
}

void Session::chooseScene(const std::string& id, const SourceLocation& where, Diagnostics& diagnostics) {
    scene_ = game_.findScene(id);
    if (scene_) return;
    std::vector<std::string_view> ids;
    for (const Json& scene : game_.scenes()) ids.emplace_back(scene.find("id")->text);
    diagnostics.error("game.unknown-scene", format("there is no scene {}", quote(id)), where, suggestWord(id, ids));
}

const SourceFiles* Session::readFile(const std::string& path,
                                     const std::function<void(const SourceFile&, Diagnostics&)>& reader) {
    namespace fs = std::filesystem;
    if (path.empty()) return nullptr;
    std::error_code error;
    const fs::path named = fs::is_symlink(path, error) ? fs::weakly_canonical(path, error) : fs::path(path);
    SourceFiles& folder = folders_.emplace_back(named.parent_path().string());
    Diagnostics diagnostics;
    if (const Result<const SourceFile*> file = folder.read(named.filename().string()))
        reader(**file, diagnostics);
    else
        diagnostics.add(file.error());
    for (const Error& found : diagnostics.all()) reporter_.report(found, folder);
    ready_ = ready_ && !diagnostics.hasErrors();
    return &folder;
}

bool Session::load(std::optional<std::size_t> scene, const sim::HistoryOptions& history) {
    simulation_.emplace(game_, sim::SimulationOptions{.seed = arguments_.seed,
                                                      .keepGoing = arguments_.keepGoing,
                                                      .verifyRewind = arguments_.verifyRewind,
                                                      .threads = arguments_.threads,
                                                      .backend = arguments_.backend,
                                                      .history = history,
                                                      .scene = scene ? scene : scene_});
    if (arguments_.randomInput) randomPlayer_.emplace(controls_, arguments_.seed);
    saves_ = {};
    readFile(arguments_.saves,
             [this](const SourceFile& file, Diagnostics& diagnostics) { saves_.preload(file, diagnostics); });

    Diagnostics diagnostics;
    started_ = false;
    loaded_ = ready_ && simulation_->load(diagnostics);
    if (!loaded_) reporter_.drain(simulation_->outbox()); // or `start` will
    reporter_.report(diagnostics);
    return loaded_;
}

bool Session::start() {
    if (!loaded_) return false;
    started_ = finishTick(simulation_->start());
    return started_;
}

std::uint64_t Session::lastTick() const {
    return arguments_.ticks.value_or(std::max(Arguments::kDefaultTicks, inputs_.length()));
}

bool Session::stepUntil(std::uint64_t lastTick) {
    const std::uint64_t tick = simulation_->tick();
    if (!started_ || tick >= lastTick) return false;
    InputFrame frame = randomPlayer_ ? randomPlayer_->next() : inputs_.at(tick);
    saves_.deliver(frame);
    Status status = simulation_->step(frame);
    if (status || !status.error().code.starts_with("input.undeclared") || !inputsFolder_) return finishTick(status);
    status.error().where = inputs_.locate(tick);
    reporter_.report(status.error(), *inputsFolder_);
    return false;
}

bool Session::finishTick(const Status& status) {
    reporter_.drain(simulation_->outbox());
    saves_.serve(simulation_->outbox().requests(), *simulation_);
    reportSaves();
    return reporter_.expect(status);
}

void Session::reportSaves() {
    for (const Error& warning : saves_.takeWarnings()) reporter_.report(warning);
}

} // namespace rondo::cli
