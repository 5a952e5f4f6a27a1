// A peer that has joined: it catches up with the host, keeps its clock in step, and plays or watches.
#include "knock.hpp"
#include "peer.hpp"

#include <rondo/core/text.hpp>

namespace rondo::net {
namespace {

/// The host's stream is left unread while this many ticks of it are still to be run.
constexpr std::uint64_t kMostBacklog = 4096;
/// In seconds: how far a spectator stays behind the input, and how far behind any guest has to be to hurry.
constexpr double kCushion = 0.1, kFarBehind = 0.5;
constexpr double kSecondsToLeave = 2;
/// For a packet that no other will soon follow.
constexpr int kCopies = 4;
/// Each costs time and memory. An inquiry narrows the ticks 64 times with each, and then needs two more.
constexpr std::size_t kMostQuestions = 16;

class Guest final : public Peer {
public:
    Guest(Transport& transport, JoinOptions options)
        : Peer(transport), options_(std::move(options)), knock_(transport, options_) {}

    void play(sim::Simulation& simulation, sim::InputPacking packing, MatchHooks hooks) override {
        attach(simulation, std::move(packing), std::move(hooks), std::min(options_.lastTick, terms_->lastTick));
        witness_.emplace(simulation, *rollback_);
    }

    void leave() override {
        if (stage_ >= Stage::Leaving) return;
        stop(link_ ? Stage::Leaving : Stage::Over);
        leftAt_ = now_;
        if (link_) link_->say({Say::Goodbye, 0, encode(farewell())});
    }

    [[nodiscard]] MatchStatus status() const override {
        MatchStatus status = Peer::status();
        if (link_) status.links.push_back(link_->status());
        return status;
    }

private:
    bool receive(const Datagram& datagram) override {
        return link_ ? link_->receive(datagram, now_) : knock_.receive(datagram);
    }

    void proceed(double seconds) override {
        if (!link_) return connect();
        if (stage_ == Stage::Leaving) {
            if (link_->isDelivered() || now_ - leftAt_ > kSecondsToLeave) stage_ = Stage::Over;
            return;
        }
        const std::uint64_t before = tick();
        if (rollback_) follow(seconds);
        // The host's goodbye may lie behind the ticks that are still to be run.
        if (isOver() || goodbye_ || (stage_ == Stage::CatchingUp && tick() > before)) return;
        const double patience = std::max(options_.timeout, stage_ == Stage::Comparing ? kSecondsToAnswer : 0);
        if (link_->silence(now_) > patience)
            end(fail("net.timeout", format("the host has been silent for {} s", patience), {},
                     "if it is still there, join again to rejoin the game"));
    }

    void send(double interval) override {
        // The last word is not answered, so it is said more than once.
        for (int left = isOver() ? kCopies : 1; link_ && left > 0; left--)
            link_->send(transport_, tick(), now_, interval);
    }

    void supply(std::uint64_t length) override {
        if (!hasBegun_ || goodbye_) return;
        while (rollback_->length(*player_) < length) {
            const std::string packed = sampleInput();
            const Message message = messageFor(*player_, packed);
            link_->say(message);
            addInput(message);
        }
    }

    void connect() {
        knock_.update(now_);
        if (!knock_.result()) return;
        const Result<Welcome>& welcome = *knock_.result();
        if (!welcome) return end(std::unexpected(welcome.error()));
        terms_ = welcome->terms;
        if (welcome->player != kNoPlayer) player_ = welcome->player;
        link_.emplace(Link::End::Guest, options_.host, knock_.key(), now_);
        stage_ = Stage::Waiting;
        // The caller now loads the game, and the host waits longer for a guest that it has heard from.
        for (int left = kCopies; left > 0; left--) link_->send(transport_, 0, now_, 0);
    }

    void end(Status outcome) {
        outcome_ = std::move(outcome);
        stop(Stage::Over);
    }

    void follow(double seconds) {
        if (stage_ == Stage::Waiting && link_->status().tick > 0) stage_ = Stage::CatchingUp;
        bool isSound = true;
        while (isSound && !isOver() && !goodbye_ && rollback_->length(rollback_->gameTrack()) < tick() + kMostBacklog) {
            const std::optional<Message> message = link_->read();
            if (!message) break;
            isSound = take(*message);
        }
        if (!isSound || link_->isGarbled())
            return end(fail("net.garbled", "the host has sent something that makes no sense"));
        if (isOver()) return;
        if (goodbye_) return finish();
        if (stage_ == Stage::Waiting && rollback_->known() > 0) stage_ = Stage::Playing;
        if (isRunning()) keepUp(seconds);
        if (stage_ != Stage::Comparing) report();
    }

    /// False if the host should not have said that.
    bool take(const Message& message) {
        switch (message.kind) {
        case Say::SameInput:
        case Say::Input:
            return !(hasBegun_ && message.track == player_) && addInput(message) &&
                   rollback_->length(message.track) < tick() + 2 * kMostBacklog;
        case Say::Begin:
            hasBegun_ = player_.has_value();
            if (stage_ == Stage::Waiting) stage_ = Stage::Playing;
            return hasBegun_;
        case Say::Question: return answer(decode<Question>(message.body));
        case Say::Verdict:
            if (const std::optional<Verdict> verdict = decode<Verdict>(message.body)) desync_ = verdict->desync;
            if (desync_) end(std::unexpected(errorOf(*desync_)));
            return desync_.has_value();
        case Say::Goodbye: return (goodbye_ = decode<Goodbye>(message.body)).has_value();
        default: return false;
        }
    }

    bool answer(const std::optional<Question>& question) {
        if (!question || ++questions_ > kMostQuestions) return false;
        if (stage_ != Stage::Comparing) stop(Stage::Comparing);
        link_->say({Say::Answer, 0, encode(witness_->answer(*question))});
        return true;
    }

    /// Where the host's game is just now, as far as can be told.
    [[nodiscard]] double hostPosition() const {
        const LinkStatus& host = link_->status();
        const double age = host.roundTrip / 2 + std::min(link_->silence(now_), kCushion);
        return static_cast<double>(host.tick) + 0.5 + (host.tick > 0 ? age * rate() : 0);
    }

    /// A player runs level with the host, so that neither guesses more than the other. Anyone else never guesses.
    void keepUp(double seconds) {
        const double known = static_cast<double>(rollback_->known());
        const double target = hasBegun_ ? hostPosition() : std::min(hostPosition(), known - kCushion * rate());
        const double behind = target - position();
        const bool lacksHistory = !hasBegun_ && static_cast<double>(link_->status().tick) > known + kFarBehind * rate();
        if (behind > kFarBehind * rate() || (lacksHistory && stage_ == Stage::CatchingUp)) {
            stage_ = Stage::CatchingUp;
            return run(std::max(behind, 0.0), seconds, false);
        }
        if (stage_ == Stage::CatchingUp) stage_ = Stage::Playing;
        lag_ = std::lerp(lag_, behind / rate(), std::min(4 * seconds, 1.0));
        run(seconds * rate() * std::clamp(1 + 2 * lag_, 0.8, 1.5), seconds, hasBegun_);
    }

    void report() {
        for (const Check& check : rollback_->checks().subspan(checksSent_))
            link_->say({Say::Fingerprint, 0, encode(Fingerprint{check})});
        checksSent_ = rollback_->checks().size();
        if (stage_ != Stage::CatchingUp && link_->hasHeard() && !std::exchange(isReady_, true))
            link_->say({Say::Ready});
        // At the end of the match it waits to hear whether the last fingerprint was right.
        if (!rollback_->outcome() || (rollback_->confirmed() == lastTick_ && lastTick_ < terms_->lastTick)) leave();
    }

    /// Runs all that the host had before it said goodbye.
    void finish() {
        using enum Goodbye::Why;
        const std::uint64_t last = std::min(rollback_->known(), lastTick_);
        if (stage_ != Stage::Comparing && goodbye_->why <= TickFailed) {
            rollback_->advance(std::min(last, tick() + kMostTicksAtOnce));
            if (rollback_->outcome() && rollback_->confirmed() < last) return;
        }
        if (!rollback_->outcome()) return end({});
        const std::string& reason = goodbye_->reason;
        if (goodbye_->why == TickFailed) return end(fail("net.host-failed", "the host's game has stopped: " + reason));
        if (goodbye_->why != Leaving)
            return end(fail(goodbye_->why == Desync ? "net.desync" : "net.dropped",
                            "the host has dropped this peer: " + reason));
        if (rollback_->confirmed() < lastTick_) tell("the host has left");
        end({});
    }

    JoinOptions options_;
    Knock knock_;
    std::optional<Link> link_;
    std::optional<Witness> witness_;
    std::optional<Goodbye> goodbye_; ///< The host's.
    std::size_t checksSent_ = 0, questions_ = 0;
    double lag_ = 0; ///< In seconds, smoothed.
    double leftAt_ = 0;
    bool isReady_ = false, hasBegun_ = false;
};

} // namespace

std::unique_ptr<Match> join(Transport& transport, JoinOptions options) {
    return std::make_unique<Guest>(transport, std::move(options));
}

} // namespace rondo::net
