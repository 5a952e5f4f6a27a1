#include "peer.hpp"

#include <rondo/core/loop.hpp>
#include <rondo/core/text.hpp>

namespace rondo::net {
namespace {

/// So that a flood cannot keep an update from ending.
constexpr int kMostPacketsAtOnce = 4096;
constexpr double kLongestInterval = 1.0 / 30;

} // namespace

void Peer::update(double now) {
    if (isOver()) return;
    const double seconds = std::exchange(hasUpdated_, true) ? std::clamp(now - now_, 0.0, FixedStep::kLongestFrame) : 0;
    now_ = now;
    for (int count = 0; count < kMostPacketsAtOnce; count++) {
        const std::optional<Datagram> datagram = transport_.receive();
        if (!datagram) break;
        packetsDropped_ += !receive(*datagram);
    }
    proceed(seconds);

    // With each tick's input, and as often while there is none: but no oftener, whatever the display's rate.
    const double interval = simulation_ ? std::min(1 / rate(), kLongestInterval) : kLongestInterval;
    if (!std::exchange(hasNewInput_, false) && now - sentAt_ < 1.4 * interval && !isOver()) return;
    send(std::max(interval, seconds));
    sentAt_ = now;
}

void Peer::attach(sim::Simulation& simulation, sim::InputPacking packing, MatchHooks hooks, std::uint64_t lastTick) {
    simulation_ = &simulation;
    hooks_ = std::move(hooks);
    lastTick_ = lastTick;
    TickListeners listeners = hooks_.ticks;
    listeners.onCues = [this](std::span<const Cue> cues) {
        if (stage_ != Stage::CatchingUp && hooks_.ticks.onCues) hooks_.ticks.onCues(cues);
    };
    rollback_.emplace(simulation, std::move(packing),
                      RollbackOptions{terms_->players, terms_->window, lastTick, std::move(listeners)});
}

double Peer::rate() const {
    return simulation_->world().ticksPerSecond() * terms_->speed;
}

void Peer::run(double ticks, double seconds, bool guesses) {
    due_ = std::min(due_ + ticks, static_cast<double>(kMostTicksAtOnce));
    std::uint64_t target = tick();
    bool isStalled = false;
    while (due_ >= 1 && !isStalled && target < lastTick_) {
        supply(std::min(target + terms_->inputDelay + 1, lastTick_));
        isStalled = target >= (guesses ? rollback_->limit() : rollback_->known());
        target += !isStalled;
        due_ -= !isStalled;
    }
    // Time that was spent waiting is not made up for.
    due_ = std::min(due_, 1.0);
    if (stage_ != Stage::CatchingUp) stage_ = isStalled ? Stage::Stalled : Stage::Playing;
    if (stage_ == Stage::Stalled) secondsStalled_ += seconds;
    rollback_->advance(target);
}

std::string Peer::sampleInput() {
    hasNewInput_ = true;
    if (!player_) return {};
    InputFrame frame = hooks_.input ? hooks_.input(rollback_->length(*player_)) : InputFrame{};
    // Scripts see only the first player's devices, so the others' keystrokes stay at home. Cameras zoom by the wheel.
    if (player_ > 0U)
        std::erase_if(frame.events, [](const InputEvent& it) { return it.kind != InputEvent::Kind::Wheel; });
    std::string packed = rollback_->pack(frame);
    if (packed.size() <= Message::kMostInputFromGuest) return packed;
    frame.events.clear(); // Only a flood of them can make it so long.
    return rollback_->pack(frame);
}

Message Peer::messageFor(std::size_t track, std::string_view packed) const {
    const bool isSame = packed.size() <= Message::kMostRepeated && packed == rollback_->latest(track);
    return isSame ? Message{Say::SameInput, track} : Message{Say::Input, track, packed};
}

bool Peer::addInput(const Message& message) {
    const std::size_t track = message.track;
    if (track > rollback_->gameTrack()) return false;
    if (message.kind == Say::SameInput && rollback_->latest(track).size() > Message::kMostRepeated) return false;
    const bool wasAbsent = rollback_->latest(track).empty();
    const std::uint64_t at = rollback_->length(track);
    if (!rollback_->add(track, message.kind == Say::Input ? message.body : rollback_->latest(track))) return false;
    const bool isNews = at > 0 && track < terms_->players && stage_ != Stage::CatchingUp;
    if (isNews && wasAbsent != rollback_->latest(track).empty())
        tell(format("player {} is {} from tick {}", track, wasAbsent ? "in the game" : "absent", at));
    return true;
}

Goodbye Peer::farewell() const {
    if (!rollback_ || rollback_->outcome()) return {};
    const std::string reason =
        format("tick {} failed: {}", rollback_->confirmed(), rollback_->outcome().error().message);
    return {Goodbye::Why::TickFailed, reason.substr(0, Goodbye::kLongestReason)};
}

void Peer::tell(const std::string& news) const {
    if (hooks_.onNews) hooks_.onNews(news);
}

void Peer::stop(Stage stage) {
    stage_ = stage;
    if (rollback_) rollback_->retreat();
}

MatchStatus Peer::status() const {
    MatchStatus status{.secondsStalled = secondsStalled_, .packetsDropped = packetsDropped_};
    if (!rollback_) return status;
    status.confirmed = rollback_->confirmed();
    status.counts = rollback_->counts();
    for (std::size_t player = 0; stage_ == Stage::Stalled && player < terms_->players; player++)
        if (rollback_->length(player) == rollback_->known()) status.waitingFor.push_back(player);
    return status;
}

} // namespace rondo::net
