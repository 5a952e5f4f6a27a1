#include "cue_ledger.hpp"
#include "snapshot_ring.hpp"
#include "tracks.hpp"

#include <rondo/net/rollback.hpp>
#include <rondo/sim/simulation.hpp>

#include <bit>

namespace rondo::net {
namespace {

/// Among guessed ticks. A snapshot costs about as much as a tick or two.
constexpr std::uint64_t kTicksPerSnapshot = 4;
constexpr std::size_t kCheckedStatesKept = 4;
constexpr std::uint64_t kEntitiesHashedPerTick = 64;

} // namespace

class Rollback::Parts {
public:
    Parts(sim::Simulation& simulation, sim::InputPacking packing, RollbackOptions options)
        : tracks(std::move(packing), options.players), simulation_(simulation), options_(std::move(options)) {
        check();
    }

    [[nodiscard]] std::uint64_t limit() const { return std::min(tracks.known() + options_.window, options_.lastTick); }

    void advance(std::uint64_t target) {
        if (!outcome || hasRetreated_) return;
        const std::uint64_t present = simulation_.tick();
        target = std::max(present, std::min(target, limit()));
        confirmRightGuesses();
        const std::uint64_t redone = firstToRunAgain();
        if (redone < confirmed + guesses_.size()) goBack(redone);
        while (simulation_.tick() < target && outcome && (guesses_.empty() || guesses_.back().completed))
            runTick(redone, target);

        if (const std::span<const Cue> cues = cues_.takeNew(); !cues.empty() && options_.listeners.onCues)
            options_.listeners.onCues(cues);
        forgetThePast();
    }

    void retreat() {
        hasRetreated_ = true;
        if (simulation_.tick() != confirmed) std::ignore = simulation_.seek(confirmed); // they have all run before
    }

    Tracks tracks;
    std::uint64_t confirmed = 0;
    Status outcome;
    std::vector<Check> checks;
    SnapshotRing checkedStates;
    RollbackCounts counts;

private:
    /// A tick that has run and is not confirmed.
    struct Guess {
        PackedTick input;
        Outbox effects;
        bool completed = true;
        bool needsState = false; ///< It can be confirmed only by running it again.
    };

    void confirmRightGuesses() {
        for (; !guesses_.empty() && confirmed < tracks.known(); guesses_.pop_front()) {
            const Guess& guess = guesses_.front();
            if (guess.needsState || !tracks.matches(confirmed, guess.input)) return;
            confirm(simulation_.history().inputAt(confirmed), guess.effects, false);
        }
    }

    [[nodiscard]] std::uint64_t firstToRunAgain() const {
        std::uint64_t tick = confirmed;
        if (tick < tracks.known()) return tick;
        while (tick - confirmed < guesses_.size() && tracks.matches(tick, guesses_[tick - confirmed].input)) tick++;
        return tick;
    }

    void goBack(std::uint64_t tick) {
        const std::uint64_t present = simulation_.tick();
        snapshots_.dropAfter(tick);
        snapshots_.entries().back().state.restoreInto(simulation_);
        guesses_.resize(std::max(simulation_.tick(), confirmed) - confirmed);
        cues_.goBack(tick);
        counts.rollbacks++;
        counts.ticksRunAgain += present - simulation_.tick();
        counts.deepest = std::max(counts.deepest, present - tick);
    }

    /// Ticks before `firstNew` give what they gave before.
    void runTick(std::uint64_t firstNew, std::uint64_t target) {
        const std::uint64_t tick = simulation_.tick();
        const bool isGuess = tick >= tracks.known();
        if (isGuess) keepWayBack();
        if (tick + 1 == target && options_.listeners.beforeNewest) options_.listeners.beforeNewest();
        tracks.read(tick, packed_);
        const InputFrame input = tracks.unpack(packed_);
        Status status = simulation_.step(input);
        const Outbox& effects = simulation_.outbox();
        if (tick >= firstNew) cues_.add(tick, effects.cues());

        if (isGuess) {
            const bool savesSnapshot = std::ranges::any_of(effects.requests(), &StorageRequest::withSnapshot);
            guesses_.push_back({packed_, effects, status.has_value(), !status || savesSnapshot || isCheckDue()});
        } else if (tick == confirmed || !status) {
            confirmed = tick;
            outcome = std::move(status);
            if (outcome && isCheckDue()) check();
            confirm(input, effects, true);
        }
    }

    void keepWayBack() {
        const std::uint64_t tick = simulation_.tick(), gap = guesses_.empty() ? 1 : kTicksPerSnapshot;
        if (snapshots_.entries().empty() || tick >= snapshots_.entries().back().tick + gap)
            snapshots_.take(tick, simulation_);
    }

    void confirm(const InputFrame& input, const Outbox& effects, bool isPresent) {
        if (options_.listeners.onConfirmed)
            options_.listeners.onConfirmed({confirmed, input, effects, outcome, isPresent});
        if (outcome) confirmed++;
    }

    /// By powers of two, so that peers who disagree on the size of the world still have checks in common.
    [[nodiscard]] bool isCheckDue() const {
        const std::uint64_t share = simulation_.world().entityCount() / (kEntitiesHashedPerTick * kTicksPerCheck);
        return simulation_.tick() % (kTicksPerCheck * std::bit_ceil(share + 1)) == 0 ||
               simulation_.tick() == options_.lastTick;
    }

    void check() {
        checks.push_back({simulation_.tick(), simulation_.fingerprint()});
        if (checkedStates.entries().size() == kCheckedStatesKept) checkedStates.dropOldest();
        checkedStates.take(simulation_.tick(), simulation_);
    }

    void forgetThePast() {
        // With no guess outstanding, the next one takes a snapshot of its own.
        while (snapshots_.entries().size() > (guesses_.empty() ? 0 : 1) &&
               (guesses_.empty() || snapshots_.entries()[1].tick <= confirmed))
            snapshots_.dropOldest();
        tracks.forgetBefore(guesses_.empty() ? confirmed : snapshots_.entries().front().tick);
        cues_.confirm(confirmed);
    }

    sim::Simulation& simulation_;
    RollbackOptions options_;
    std::deque<Guess> guesses_; ///< From the tick `confirmed`. Only the last can have failed.
    SnapshotRing snapshots_;
    CueLedger cues_;
    PackedTick packed_;
    bool hasRetreated_ = false;
};

Rollback::Rollback(sim::Simulation& simulation, sim::InputPacking packing, RollbackOptions options)
    : parts_(std::make_unique<Parts>(simulation, std::move(packing), std::move(options))) {}

Rollback::~Rollback() = default;

std::size_t Rollback::gameTrack() const {
    return parts_->tracks.players();
}

std::string Rollback::pack(const InputFrame& frame) const {
    return parts_->tracks.pack(frame);
}

bool Rollback::add(std::size_t track, std::string_view packed) {
    return track <= gameTrack() && parts_->tracks.add(track, packed);
}

std::uint64_t Rollback::length(std::size_t track) const {
    return parts_->tracks.length(track);
}

std::string_view Rollback::latest(std::size_t track) const {
    return parts_->tracks.latest(track);
}

std::uint64_t Rollback::known() const {
    return parts_->tracks.known();
}

std::uint64_t Rollback::limit() const {
    return parts_->limit();
}

void Rollback::advance(std::uint64_t target) {
    parts_->advance(target);
}

void Rollback::retreat() {
    parts_->retreat();
}

std::uint64_t Rollback::confirmed() const {
    return parts_->confirmed;
}

const Status& Rollback::outcome() const {
    return parts_->outcome;
}

std::span<const Check> Rollback::checks() const {
    return parts_->checks;
}

const Snapshot* Rollback::checkedState(std::uint64_t tick) const {
    for (const SnapshotRing::Entry& entry : parts_->checkedStates.entries())
        if (entry.tick == tick) return &entry.state;
    return nullptr;
}

const RollbackCounts& Rollback::counts() const {
    return parts_->counts;
}

} // namespace rondo::net
