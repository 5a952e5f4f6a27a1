#include "input_coding.hpp"

#include <rondo/core/text.hpp>
#include <rondo/sim/replay.hpp>

#include <algorithm>

namespace rondo::sim {
namespace {

SimulationOptions asRecorded(SimulationOptions options, const ReplayHeader& header, const Game& game) {
    options.seed = header.seed;
    options.keepGoing = header.keepGoing;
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
    : replay_(replay), simulation_(game, asRecorded(std::move(options), replay.header, game)), inputs_(replay) {}

bool ReplayPlayer::load(Diagnostics& diagnostics) {
    const std::string& scene = replay_.header.scene;
    if (!simulation_.game().valid() || scene.empty() || simulation_.game().findScene(scene))
        return simulation_.load(diagnostics);
    diagnostics.error("replay.wrong-game",
                      format("the replay starts in the scene {}, which the game lacks", quote(scene)));
    return false;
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
    if (mismatch_) return;
    if (const std::string departure = findDeparture(); !departure.empty())
        mismatch_ = Error{"replay.mismatch", "the game does not play as it was recorded: " + departure};
}

std::string ReplayPlayer::findDeparture() const {
    const std::uint64_t tick = simulation_.tick();
    const std::optional<Error>& recorded = replay_.failure;
    const bool recordedAStart = !replay_.checkpoints.empty();
    if (failure_) {
        if (!recorded || tick != replay_.ticks() || started_ != recordedAStart)
            return format("it fails at tick {}, and did not then", tick);
        if (isSameFailure(*failure_, *recorded)) return {};
        return format("at tick {} it failed differently, with {}", tick, quote(recorded->message));
    }
    if (recorded && (tick > replay_.ticks() || !recordedAStart))
        return format("at tick {} it failed, with {}, and now it does not", replay_.ticks(), quote(recorded->message));

    const auto found = std::ranges::lower_bound(replay_.checkpoints, tick, {}, &Replay::Checkpoint::tick);
    if (found == replay_.checkpoints.end() || found->tick != tick || found->fingerprint == simulation_.fingerprint())
        return {};
    if (tick == 0) return "its fingerprint differs at tick 0";
    return format("its fingerprint is the same at tick {}, and differs at tick {}", (found - 1)->tick, tick);
}

} // namespace rondo::sim
