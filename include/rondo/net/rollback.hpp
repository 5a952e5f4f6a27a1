// Runs a game ahead of its players' input: it guesses what has not arrived, and runs ticks again when a guess was
// wrong. It knows nothing of packets or time. `Match` adds those.
//
//     net::Rollback rollback(simulation, packing, {.players = 2});
//     rollback.add(0, rollback.pack(ours));
//     rollback.add(1, theirs);
//     rollback.advance(simulation.tick() + 1);
#pragma once

#include <rondo/core/state.hpp>
#include <rondo/sim/input_packing.hpp>
#include <rondo/world/outbox.hpp>

#include <functional>
#include <memory>

namespace rondo::sim {
class Simulation;
}

namespace rondo::net {

/// A tick whose input was all known, and that will not run again.
struct ConfirmedTick {
    std::uint64_t tick = 0; ///< From 0.
    const InputFrame& input;
    const Outbox& effects;
    const Status& outcome;
    /// Whether the simulation is just as this tick left it. It is if the tick failed, was checked, or saves a snapshot.
    bool isPresent = false;
};

/// The fingerprint after a number of confirmed ticks.
struct Check {
    std::uint64_t tick = 0, fingerprint = 0;
};

/// Any of these may be left out.
struct TickListeners {
    /// Before the tick that will be the newest, for drawing between it and the one before.
    std::function<void()> beforeNewest;
    /// Sounds and particles, as soon as they happen. A tick that runs again gives only those that are new.
    std::function<void(std::span<const Cue>)> onCues;
    /// Once for each tick, in order. This is the time for logs, saves and errors.
    std::function<void(const ConfirmedTick&)> onConfirmed;
};

struct RollbackOptions {
    std::size_t players = 2;
    std::uint32_t window = 8; ///< How many ticks may be guessed. With 0, none ever runs twice.
    std::uint64_t lastTick = UINT64_MAX;
    TickListeners listeners;
};

struct RollbackCounts {
    std::uint64_t rollbacks = 0, ticksRunAgain = 0, deepest = 0;
};

class Rollback {
public:
    /// A small world is checked so often, and a large one at a multiple of it.
    static constexpr std::uint64_t kTicksPerCheck = 60;

    /// `simulation` has just started, and must outlive this.
    Rollback(sim::Simulation& simulation, sim::InputPacking packing, RollbackOptions options);
    Rollback(const Rollback&) = delete;
    Rollback& operator=(const Rollback&) = delete;
    ~Rollback();

    // Input comes in tracks, tick by tick: one for each player, and then one for what the host's saves deliver.

    [[nodiscard]] std::size_t gameTrack() const;
    [[nodiscard]] std::string pack(const InputFrame& frame) const;
    /// No bytes stand for a player who is absent. Returns false, and adds nothing, if they are not a packed frame.
    bool add(std::size_t track, std::string_view packed);
    [[nodiscard]] std::uint64_t length(std::size_t track) const;
    /// The bytes that were last added.
    [[nodiscard]] std::string_view latest(std::size_t track) const;
    /// How many ticks have all of their input.
    [[nodiscard]] std::uint64_t known() const;
    /// The tick that the simulation must wait at, until more is known.
    [[nodiscard]] std::uint64_t limit() const;

    /// Puts wrong guesses right, and then runs on towards `target`. It waits at a guessed tick that fails.
    void advance(std::uint64_t target);
    /// Goes back to the last confirmed tick, for good.
    void retreat();

    [[nodiscard]] std::uint64_t confirmed() const;
    /// Of a confirmed tick. Nothing runs after it.
    [[nodiscard]] const Status& outcome() const;
    /// In order, from tick 0.
    [[nodiscard]] std::span<const Check> checks() const;
    /// The state that one of the last few checks saw, or null.
    [[nodiscard]] const Snapshot* checkedState(std::uint64_t tick) const;
    [[nodiscard]] const RollbackCounts& counts() const;

private:
    class Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace rondo::net
