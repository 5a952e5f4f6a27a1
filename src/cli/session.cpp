#include "session.hpp"

#include "baking.hpp"
#include "escaping.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>
#include <filesystem>

namespace rondo::cli {
namespace {

/// The files of the folder at `path`, or beside the game file or module there. Those that it lacks are `game`'s.
Result<SourceFiles> overlay(const sim::Game& game, const std::string& path) {
    namespace fs = std::filesystem;
    std::error_code error;
    if (!fs::exists(path, error)) return fail("file.missing", format("there is nothing to reload at {}", quote(path)));
    const bool isFolder = fs::is_directory(path, error);
    const fs::path folder = isFolder ? fs::path(path) : fs::path(path).parent_path();
    SourceFiles files(folder.string());
    if (const std::string name = fs::path(path).filename().string(); !isFolder && name != game.entry().path()) {
        const Result<const SourceFile*> entry = files.read(name);
        if (!entry) return std::unexpected(entry.error());
        files.add(game.entry().path(), (*entry)->text());
    }
    for (const SourceFile* file : game.files().held())
        if (!files.find(file->path()) && !fs::exists(folder / file->path(), error))
            files.add(file->path(), file->text());
    return files;
}

} // namespace

Session::Session(const Arguments& arguments, Reporter::Logs logs)
    : arguments_(arguments), game_(arguments.game, diagnostics_), reporter_(game_.files(), logs) {
    if (game_.valid()) {
        controls_ = player::readControls(game_, diagnostics_);
        if (!arguments.scene.empty()) chooseScene(arguments.scene, {}, diagnostics_);
    }
    reporter_.report(diagnostics_);
    ready_ = !diagnostics_.hasErrors();
    readSavedGame();
    if (arguments.inputs.ends_with(kReplayEnding)) {
        readRecordedInputs();
        return;
    }
    inputsFolder_ = readFile(arguments.inputs, [this](const SourceFile& file, Diagnostics& diagnostics) {
        inputs_ = sim::Inputs::read(file, diagnostics);
    });
}

void Session::readSavedGame() {
    Status status = arguments_.saveTo.empty() ? Status() : sim::SavedGame::checkReplaceable(arguments_.saveTo);
    if (status && !arguments_.resume.empty())
        status = sim::SavedGame::load(arguments_.resume).transform([this](sim::SavedGame saved) {
            savedGame_ = std::move(saved);
        });
    if (status) return;
    ready_ = false;
    reporter_.report(status.error(), SourceFiles());
}

void Session::writeSavedGame() {
    if (!started_ || arguments_.saveTo.empty()) return;
    const Status status = simulation_->saveGame().and_then(
        [this](const sim::SavedGame& saved) { return saved.write(arguments_.saveTo); });
    if (!status) reporter_.report(status.error(), SourceFiles());
}

void Session::readRecordedInputs() {
    const SourceFiles noFiles; // its path is not one in the game
    Result<sim::Replay> replay = sim::loadReplay(arguments_.inputs);
    if (!replay) {
        ready_ = false;
        return reporter_.report(replay.error(), noFiles);
    }
    for (const Error& warning : replay->warnings) reporter_.report(warning, noFiles);
    replay_ = std::move(*replay);
    recordedInputs_.emplace(replay_);
    if (!savedGame_ && arguments_.scene.empty()) savedGame_ = replay_.header.savedGame;

    // The scene it began in, unless another was asked for.
    if (!game_.valid() || !arguments_.scene.empty() || replay_.header.scene.empty()) return;
    Diagnostics diagnostics;
    chooseScene(replay_.header.scene, {arguments_.inputs}, diagnostics);
    for (const Error& error : diagnostics.all()) reporter_.report(error, noFiles);
    ready_ = ready_ && !diagnostics.hasErrors();
}

InputFrame Session::scriptedInput(std::uint64_t tick) {
    return recordedInputs_ ? recordedInputs_->at(tick) : inputs_.at(tick);
}

void Session::complete(InputFrame& frame) {
    if (arguments_.players) sim::seatPlayers(frame, *arguments_.players, game_);
    saves_.deliver(frame);
}

InputFrame Session::nextInput() {
    const std::uint64_t tick = simulation_->tick();
    InputFrame frame = randomPlayer_ ? randomPlayer_->next() : inputs_.at(tick);
    complete(frame);
    // A recording holds what its own loads found, so what was just delivered is dropped.
    return tick < replay_.steps() ? recordedInputs_->at(tick) : frame;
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
    const sim::SimulationOptions options{.seed = arguments_.seed,
                                         .keepGoing = arguments_.keepGoing,
                                         .verifyRewind = arguments_.verifyRewind,
                                         .threads = arguments_.threads,
                                         .backend = arguments_.backend,
                                         .history = history,
                                         .scene = scene ? scene : scene_,
                                         .savedGame = savedGame_,
                                         .assets = assetOptions(arguments_)};
    recording_.reset();
    reporter_.useFiles(game_.files());
    dueReloads_ = arguments_.reloads;
    simulation_.emplace(game_, options);
    if (arguments_.randomInput && game_.valid()) randomPlayer_.emplace(controls_, arguments_.seed, players());
    saves_ = {};
    readFile(arguments_.saves,
             [this](const SourceFile& file, Diagnostics& diagnostics) { saves_.preload(file, diagnostics); });

    Diagnostics diagnostics;
    started_ = false;
    loaded_ = ready_ && simulation_->load(diagnostics);
    if (!loaded_) reporter_.drain(simulation_->outbox()); // or `start` will
    reporter_.report(diagnostics);
    if (loaded_ && (arguments_.keepsFailure || !arguments_.record.empty())) {
        recording_.emplace(*simulation_, options, reporter_);
        loaded_ = arguments_.record.empty() || recording_->writeTo(arguments_.record);
    }
    return loaded_;
}

bool Session::start() {
    if (!loaded_) return false;
    const Status status = simulation_->start();
    Status reported = status;
    std::error_code ignored;
    // A place that is not absolute would be taken for one in the game's folder.
    if (!status && status.error().code.starts_with("save."))
        reported.error().where = {std::filesystem::absolute(arguments_.resume, ignored).string()};
    started_ = finishTick(simulation_->outbox(), reported);
    if (recording_) recording_->noteStart(status);
    return started_;
}

std::uint64_t Session::lastTick() const {
    return arguments_.ticks.value_or(recordedInputs_ ? replay_.steps()
                                                     : std::max(Arguments::kDefaultTicks, inputs_.length()));
}

bool Session::stepUntil(std::uint64_t lastTick) {
    const std::uint64_t tick = simulation_->tick();
    if (!started_) return false;
    for (; !dueReloads_.empty() && dueReloads_.front().tick <= tick; dueReloads_ = dueReloads_.subspan(1))
        reloadFrom(dueReloads_.front().game);
    if (tick >= lastTick) return false;
    const InputFrame frame = nextInput();
    Status status = simulation_->step(frame);
    if (status || !status.error().code.starts_with("input.undeclared") || !inputsFolder_)
        return finishStep(frame, status);
    status.error().where = inputs_.locate(tick);
    reporter_.report(status.error(), *inputsFolder_);
    return false;
}

bool Session::finishStep(const InputFrame& input, const Status& status) {
    const bool completed = finishTick(simulation_->outbox(), status);
    if (recording_) recording_->noteStep(input, status);
    return completed;
}

sim::Reload Session::reload() {
    const bool hadFailed = reporter_.failed();
    sim::Reload reload = simulation_->reload();
    finishReload(reload);
    if (!hadFailed && !reload.accepted) reporter_.forgive();
    return reload;
}

void Session::reloadFrom(const std::string& path) {
    Result<SourceFiles> files = overlay(simulation_->game(), path);
    files ? finishReload(simulation_->reload(std::move(*files))) : reporter_.report(files.error(), SourceFiles());
}

void Session::finishReload(const sim::Reload& reload) {
    reporter_.useFiles(reload.game->files());
    reporter_.drain(simulation_->outbox());
    reporter_.report(reload.diagnostics);
    reporter_.useFiles(simulation_->game().files());
    if (reload.changed.empty()) return;
    if (reload.accepted && recording_) recording_->noteReload();

    std::string paths;
    for (const std::string& path : reload.changed) paths += (paths.empty() ? "" : ", ") + visibleLine(path);
    std::fflush(stdout);
    fmt::print(stderr, "rondo: {} {} at tick {}{}\n", reload.accepted ? "reloaded" : "did not reload", paths,
               simulation_->tick(), reload.accepted ? "" : "; the old code stays");
}

void Session::finishRecording() {
    if (recording_) recording_->finish();
}

bool Session::finishTick(const Outbox& effects, const Status& status, bool servesSaves) {
    reporter_.useFiles(simulation_->game().files());
    reporter_.drain(effects);
    if (servesSaves) saves_.serve(effects.requests(), *simulation_);
    reportSaves();
    return reporter_.expect(status);
}

void Session::reportSaves() {
    for (const Error& warning : saves_.takeWarnings()) reporter_.report(warning);
}

void describeState(const sim::Simulation* started, Visitor& visitor) {
    if (!started) {
        visitor.null("fingerprint");
        return visitor.null("snapshot");
    }
    visitor.text("fingerprint", format("{:016x}", started->fingerprint()));
    visitor.beginObject("snapshot");
    started->describe(visitor);
    visitor.end();
}

} // namespace rondo::cli
