#include "input_coding.hpp"

#include <rondo/assets/shelf.hpp>
#include <rondo/core/text.hpp>
#include <rondo/sim/replay.hpp>

#include <algorithm>
#include <utility>

namespace rondo::sim {
namespace {

SimulationOptions asRecorded(SimulationOptions options, const ReplayHeader& header, const Game& game) {
    options.seed = header.seed;
    options.keepGoing = header.keepGoing;
    options.savedGame = header.savedGame;
    options.keepPastCode = true;
    options.scene = game.valid() && !header.scene.empty() ? game.findScene(header.scene) : std::nullopt;
    return options;
}

} // namespace

ReplayInputs::ReplayInputs(const Replay& replay) : replay_(replay) {}
ReplayInputs::~ReplayInputs() = default;

const InputFrame& ReplayInputs::at(std::uint64_t tick) {
    static const InputFrame kNoInput;
    if (tick >= replay_.steps()) return kNoInput;
    if (!decoder_ || tick + 1 < decoded_) {
        decoder_ = std::make_unique<InputDecoder>(replay_.inputs);
        decoded_ = 0;
    }
    for (; decoded_ <= tick; decoded_++) decoder_->next();
    return decoder_->frame();
}

ReplayPlayer::ReplayPlayer(const Replay& replay, Game& game, SimulationOptions options)
    : replay_(replay), reloads_(replay.reloads), simulation_(game, asRecorded(std::move(options), replay.header, game)),
      inputs_(replay) {}

bool ReplayPlayer::load(Diagnostics& diagnostics) {
    const std::string& scene = replay_.header.scene;
    if (simulation_.game().valid() && !scene.empty() && !simulation_.game().findScene(scene)) {
        diagnostics.error("replay.wrong-game",
                          format("the replay starts in the scene {}, which the game lacks", quote(scene)));
        return false;
    }
    Diagnostics found;
    const bool loaded = simulation_.load(found);
    checkOutlines();
    // What a recorded game makes of a wrong model would only be echoes.
    const bool lacksModel = !loaded && mismatch_ && !simulation_.game().files().hasFolder();
    for (const Error& error : lacksModel ? std::span(&std::as_const(*mismatch_), 1) : std::span(found.all()))
        diagnostics.add(error);
    return loaded;
}

Status ReplayPlayer::start() {
    Status status = simulation_.start();
    started_ = status.has_value();
    noteOutcome(status);
    return status;
}

Status ReplayPlayer::step() {
    Status status = simulation_.step(nextInput());
    noteOutcome(status);
    return status;
}

bool ReplayPlayer::finished() const {
    return !started_ || simulation_.tick() >= replay_.steps() || (failure_ && simulation_.tick() == failedTick_);
}

void ReplayPlayer::noteOutcome(const Status& status) {
    if (status) {
        failure_.reset();
    } else {
        failure_.emplace(status.error());
        failedTick_ = simulation_.tick();
    }
    checkOutlines();
    checkFailure();
    if (!status) return;
    const auto due = std::ranges::equal_range(reloads_, simulation_.tick(), {}, &Replay::Reload::tick);
    std::size_t done = due.begin() - reloads_.begin();
    checkFingerprint(done);
    for (const Replay::Reload& recorded : due) {
        reload(recorded);
        checkFingerprint(++done);
    }
}

void ReplayPlayer::reload(const Replay::Reload& recorded) {
    SourceFiles files;
    for (const auto& [path, text] : recorded.sources) files.add(path, text);
    for (const SourceFile* file : simulation_.game().files().held()) {
        if (!recorded.sources.contains(file->path()) && !std::ranges::binary_search(recorded.removed, file->path()))
            files.add(file->path(), file->text());
    }
    const Reload outcome = simulation_.reload(std::move(files), true);
    if (const Error* error = outcome.diagnostics.firstError())
        depart(format("the reload at tick {} is refused, with {}", recorded.tick, quote(error->message)));
}

void ReplayPlayer::depart(std::string_view how) {
    if (!mismatch_) mismatch_ = Error{"replay.mismatch", format("the game does not play as it was recorded: {}", how)};
}

void ReplayPlayer::checkOutlines() {
    const assets::Shelf::Digests& digests = simulation_.shelf().digests();
    if (mismatch_ || std::exchange(outlinesChecked_, digests.size()) == digests.size()) return;
    for (const auto& [path, digest] : digests) {
        const auto recorded = replay_.outlines.find(path);
        if (recorded == replay_.outlines.end() || recorded->second == digest) continue;
        const char* how = digest == 0             ? "is missing, or cannot be loaded"
                          : recorded->second == 0 ? "could not be loaded when the game was recorded, and now can"
                                                  : "has other nodes, shapes or clips than it had when recorded";
        mismatch_ = Error{digest == 0 ? "replay.asset-missing" : "replay.asset-changed",
                          format("the replay's asset {} {}", quote(path), how),
                          {},
                          "a replay holds no models: give the folder that the game had with --assets"};
        return;
    }
}

void ReplayPlayer::checkFailure() {
    const std::uint64_t tick = simulation_.tick();
    const std::optional<Error>& recorded = replay_.failure;
    const bool recordedAStart = !replay_.checkpoints.empty();
    if (!failure_) {
        if (recorded && (tick > replay_.ticks() || !recordedAStart))
            depart(format("at tick {} it failed, with {}, and now it does not", replay_.ticks(),
                          quote(recorded->message)));
    } else if (!recorded || tick != replay_.ticks() || started_ != recordedAStart) {
        depart(format("it fails at tick {}, and did not then", tick));
    } else if (!isSameFailure(*failure_, *recorded)) {
        depart(format("at tick {} it failed differently, with {}", tick, quote(recorded->message)));
    }
}

void ReplayPlayer::checkFingerprint(std::size_t reloads) {
    const std::pair moment(simulation_.tick(), reloads);
    const auto momentOf = [](const Replay::Checkpoint& it) { return std::pair(it.tick, it.reloads); };
    const auto found = std::ranges::lower_bound(replay_.checkpoints, moment, {}, momentOf);
    if (mismatch_ || found == replay_.checkpoints.end() || momentOf(*found) != moment ||
        found->fingerprint == simulation_.fingerprint())
        return;
    depart(found->tick == 0 ? "its fingerprint differs at tick 0"
                            : format("its fingerprint is the same at tick {}, and differs at tick {}",
                                     (found - 1)->tick, found->tick));
}

} // namespace rondo::sim
