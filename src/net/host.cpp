// The peer that the others join. It passes on everyone's input, fills in for those who are absent, and compares
// fingerprints.
#include "peer.hpp"
#include "roster.hpp"

#include <rondo/core/text.hpp>

namespace rondo::net {
namespace {

using State = Member::State;

/// How far a guest's input or fingerprints may be ahead of the host's input, in ticks. An honest one is far closer.
constexpr std::uint64_t kFurthestAhead = 1024;
/// Beyond a round trip, the time that a latecomer is given to hear that it plays.
constexpr double kSecondsToBegin = 0.5;

/// The first name in it that the game does not declare, which would fail the tick for everyone.
const std::string* findUndeclared(const InputFrame& frame, const sim::Game& game) {
    const auto lacks = [](const sim::Game::Names& declared, const std::string& name) {
        return declared && !std::ranges::contains(*declared, name);
    };
    for (const auto* actions : {&frame.pressed, &frame.justPressed})
        for (const std::string& action : *actions)
            if (lacks(game.inputActions(), action)) return &action;
    for (const InputAxis& axis : frame.axes)
        if (lacks(game.inputAxes(), axis.name)) return &axis.name;
    return nullptr;
}

class Host final : public Peer {
public:
    Host(Transport& transport, HostOptions options)
        : Peer(transport), options_(std::move(options)),
          roster_(transport, options_, [this](const std::string& news) { tell(news); }) {
        terms_ = options_.terms;
        if (!options_.spectates) player_ = 0;
        stage_ = Stage::Waiting;
    }

    void play(sim::Simulation& simulation, sim::InputPacking packing, MatchHooks hooks) override {
        packing_ = packing;
        attach(simulation, std::move(packing), std::move(hooks), terms_->lastTick);
    }

    void leave() override {
        if (stage_ >= Stage::Leaving) return;
        stop(Stage::Leaving);
        suspect_ = nullptr;
        for (Member& member : roster_.members()) roster_.dismiss(member, farewell(), now_);
    }

    [[nodiscard]] MatchStatus status() const override {
        MatchStatus status = Peer::status();
        if (stage_ == Stage::Waiting) status.waitingFor = missingPlayers();
        for (const Member& member : roster_.members())
            if (member.isHere()) status.links.emplace_back(member.link.status()).player = member.player;
        return status;
    }

private:
    bool receive(const Datagram& datagram) override {
        return roster_.receive(datagram, now_, stage_ < Stage::Comparing);
    }

    void proceed(double seconds) override {
        if (rollback_ && stage_ < Stage::Leaving) {
            for (Member& member : roster_.members()) listenTo(member);
            if (stage_ == Stage::Waiting) beginIfReady();
            if (isRunning()) playOn(seconds);
            if (stage_ == Stage::Comparing && (!suspect_->isHere() || now_ - askedAt_ > kSecondsToAnswer))
                giveVerdict();
        }
        if (stage_ != Stage::Comparing) roster_.tidy(now_);
        if (stage_ == Stage::Leaving && roster_.members().empty()) stage_ = Stage::Over;
    }

    void send(double interval) override {
        for (Member& member : roster_.members()) member.link.send(transport_, tick(), now_, interval);
    }

    void supply(std::uint64_t length) override {
        while (rollback_->length(rollback_->gameTrack()) < length) {
            write(rollback_->gameTrack(), rollback_->pack(deliverSaves()));
            const std::string packed = sampleInput();
            if (!player_) continue;
            write(*player_, packed);
            if (const std::optional<InputFrame> frame = packing_->unpack(packed)) events_.append_range(frame->events);
        }
        fillEmptyPlaces();
    }

    /// Saves follow player 0's devices, and put events before those to tell a resumed game how they stand.
    InputFrame deliverSaves() {
        const std::size_t played = events_.size();
        InputFrame frame{.events = std::exchange(events_, {})};
        if (hooks_.deliver) hooks_.deliver(frame);
        frame.events.resize(frame.events.size() - std::min(played, frame.events.size()));
        return {.events = std::move(frame.events), .loaded = std::move(frame.loaded), .saves = frame.saves};
    }

    void write(std::size_t track, std::string_view packed) {
        const Message message = messageFor(track, packed);
        roster_.announce(message);
        addInput(message);
    }

    void fillAbsence(std::size_t player, std::uint64_t length) {
        while (rollback_->length(player) < std::min(length, lastTick_)) write(player, {});
    }

    /// As the host alone does this, a player leaves on the same tick for everyone.
    void fillEmptyPlaces() {
        for (std::size_t player = 0; player < terms_->players; player++) {
            const Member* holder = roster_.holderOf(player);
            if (player != player_ && (!holder || holder->state != State::Playing))
                fillAbsence(player, rollback_->length(rollback_->gameTrack()));
        }
    }

    void listenTo(Member& member) {
        while (member.isHere()) {
            const std::optional<Message> message = member.link.read();
            if (message ? !take(member, *message) : member.link.isGarbled())
                roster_.dismiss(member, {Goodbye::Why::Dropped, "it sent something that makes no sense"}, now_);
            if (!message) return;
        }
    }

    /// False if it should not have said that.
    bool take(Member& member, const Message& message) {
        const std::uint64_t horizon = rollback_->length(rollback_->gameTrack()) + kFurthestAhead;
        switch (message.kind) {
        case Say::SameInput:
        case Say::Input:
            return member.state == State::Playing && message.track == member.player &&
                   rollback_->length(message.track) <= horizon && message.body.size() <= Message::kMostInputFromGuest &&
                   passOn(member, message);
        case Say::Ready: return std::exchange(member.state, State::Ready) == State::Arriving;
        case Say::Fingerprint: {
            const std::optional<Fingerprint> said = decode<Fingerprint>(message.body);
            if (!said || said->check.tick < member.nextCheck || said->check.tick > horizon) return false;
            member.nextCheck = said->check.tick + 1;
            member.checks.push_back(said->check);
            return true;
        }
        case Say::Answer: return &member == suspect_ && hear(decode<Answer>(message.body));
        case Say::Goodbye: {
            const std::optional<Goodbye> said = decode<Goodbye>(message.body);
            if (!said) return false;
            tell(member.name() + " has left" + (said->reason.empty() ? "" : ": " + said->reason));
            roster_.dismiss(member, {}, now_);
            return true;
        }
        default: return false;
        }
    }

    /// False if it is no input.
    bool passOn(Member& member, const Message& message) {
        if (const std::optional<InputFrame> frame = packing_->unpack(message.body)) {
            if (const std::string* name = findUndeclared(*frame, simulation_->game())) {
                const std::string reason = format("its input has {}, which the game does not declare", quote(*name));
                roster_.dismiss(member, {Goodbye::Why::Dropped, reason.substr(0, Goodbye::kLongestReason)}, now_);
                return true;
            }
            if (message.track == 0) events_.append_range(frame->events);
        }
        if (!addInput(message)) return false;
        roster_.announce(message, &member);
        return true;
    }

    [[nodiscard]] std::vector<std::size_t> missingPlayers() const {
        std::vector<std::size_t> missing;
        for (std::size_t player = 0; player < terms_->players; player++) {
            const Member* holder = roster_.holderOf(player);
            if (player != player_ && (!holder || holder->state == State::Arriving)) missing.push_back(player);
        }
        return missing;
    }

    void beginIfReady() {
        if (terms_->players - missingPlayers().size() < options_.startWith.value_or(terms_->players)) return;
        stage_ = Stage::Playing;
        for (Member& member : roster_.members())
            if (member.state == State::Ready && member.player) handOver(member);
    }

    void handOver(Member& member) {
        member.link.say({Say::Begin});
        member.state = State::Playing;
    }

    void playOn(double seconds) {
        for (Member& member : roster_.members()) {
            if (isRunning()) compareChecks(member);
            if (member.state != State::Ready || !member.player) continue;
            const double notice =
                std::min((member.link.status().roundTrip + kSecondsToBegin) * rate(), kFurthestAhead / 2.0);
            fillAbsence(*member.player, rollback_->length(rollback_->gameTrack()) + static_cast<std::uint64_t>(notice));
            handOver(member);
        }
        if (!isRunning()) return;
        fillEmptyPlaces();
        run(seconds * rate(), seconds);

        const auto isSettled = [&](const Member& it) {
            return it.state != State::Playing || it.lastAgreed == lastTick_;
        };
        if (!rollback_->outcome() ||
            (rollback_->confirmed() == lastTick_ && std::ranges::all_of(roster_.members(), isSettled)))
            leave();
    }

    void compareChecks(Member& member) {
        for (; member.isHere() && !member.checks.empty() && member.checks.front().tick <= rollback_->confirmed();
             member.checks.pop_front()) {
            const Check theirs = member.checks.front();
            const auto ours = std::ranges::lower_bound(rollback_->checks(), theirs.tick, {}, &Check::tick);
            if (ours == rollback_->checks().end() || ours->tick != theirs.tick) continue;
            if (ours->fingerprint != theirs.fingerprint) return inquire(member, theirs.tick);
            member.lastAgreed = theirs.tick;
        }
    }

    void inquire(Member& member, std::uint64_t noticed) {
        // The game is not stopped for someone who has no part in it yet.
        if (member.state != State::Playing) {
            const std::string reason = format("its game differs between ticks {} and {}", member.lastAgreed, noticed);
            return roster_.dismiss(member, {Goodbye::Why::Desync, reason}, now_);
        }
        stop(Stage::Comparing);
        suspect_ = &member;
        inquiry_.emplace(Witness(*simulation_, *rollback_), *member.player, member.lastAgreed, noticed);
        ask();
    }

    void ask() {
        if (!inquiry_->question()) return giveVerdict();
        suspect_->link.say({Say::Question, 0, encode(*inquiry_->question())});
        askedAt_ = now_;
    }

    bool hear(const std::optional<Answer>& answer) {
        if (!answer) return false;
        inquiry_->hear(*answer);
        ask();
        return true;
    }

    void giveVerdict() {
        desync_ = inquiry_->desync();
        outcome_ = std::unexpected(errorOf(*desync_));
        roster_.announce({Say::Verdict, 0, encode(Verdict{*desync_})});
        leave();
    }

    HostOptions options_;
    Roster roster_;
    std::optional<sim::InputPacking> packing_;
    std::vector<InputEvent> events_; ///< Player 0's, since the saves were last asked.
    std::optional<Inquiry> inquiry_;
    Member* suspect_ = nullptr; ///< While comparing, when no member is forgotten.
    double askedAt_ = 0;
};

} // namespace

Result<std::unique_ptr<Match>> host(Transport& transport, HostOptions options) {
    const Terms& terms = options.terms;
    if (!decode<Welcome>(encode(Welcome{terms})))
        return fail("net.terms", "these terms are out of range", {},
                    format("a match has 1 to {} players, an input delay and a window of at most {} and {} ticks, and a "
                           "speed above 0 and up to 1000",
                           kMaxPlayers, kMaxInputDelay, kMaxWindow));
    if (options.startWith > terms.players)
        return fail("net.terms", format("a game of {} players cannot wait for {}", terms.players, *options.startWith));
    return std::make_unique<Host>(transport, std::move(options));
}

} // namespace rondo::net
