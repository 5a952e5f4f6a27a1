// What the host and a guest have in common: a game that runs at its rate, on its own player's input.
#pragma once

#include "inquiry.hpp"
#include "link.hpp"

#include <algorithm>

namespace rondo::net {

class Peer : public Match {
public:
    void update(double now) final;

    [[nodiscard]] Stage stage() const final { return stage_; }
    [[nodiscard]] const Terms* terms() const final { return terms_ ? &*terms_ : nullptr; }
    [[nodiscard]] std::optional<std::size_t> player() const final { return player_; }
    [[nodiscard]] double alpha() const final { return stage_ == Stage::Playing ? std::clamp(due_, 0.0, 1.0) : 1; }
    [[nodiscard]] MatchStatus status() const override;
    [[nodiscard]] const Status& outcome() const final { return outcome_; }
    [[nodiscard]] const std::optional<Desync>& desync() const final { return desync_; }

protected:
    /// The most ticks in one update, so that packets and frames keep coming.
    static constexpr std::uint64_t kMostTicksAtOnce = 120;

    explicit Peer(Transport& transport) : transport_(transport) {}

    /// Returns whether the packet was of any use.
    virtual bool receive(const Datagram& datagram) = 0;
    /// Acts on what has been received, `seconds` after the last time.
    virtual void proceed(double seconds) = 0;
    virtual void send(double interval) = 0;
    /// Fills the tracks that are this peer's up to that many ticks.
    virtual void supply(std::uint64_t length) = 0;

    void attach(sim::Simulation& simulation, sim::InputPacking packing, MatchHooks hooks, std::uint64_t lastTick);
    [[nodiscard]] std::uint64_t tick() const { return simulation_ ? simulation_->tick() : 0; }
    /// Ticks a second.
    [[nodiscard]] double rate() const;
    [[nodiscard]] bool isRunning() const { return stage_ >= Stage::CatchingUp && stage_ <= Stage::Stalled; }
    /// Runs that many more ticks, or as many of them as `limit` and the input allow.
    void run(double ticks, double seconds, bool guesses = true);
    /// How far the game is, with the part of a tick that is due.
    [[nodiscard]] double position() const { return static_cast<double>(tick()) + due_; }

    /// The player's next tick, packed.
    [[nodiscard]] std::string sampleInput();
    /// The message that adds these bytes to a track.
    [[nodiscard]] Message messageFor(std::size_t track, std::string_view packed) const;
    /// Adds an input message to its track. False if it is not a sound one.
    bool addInput(const Message& message);
    /// What to say on leaving by choice, or after a tick has failed.
    [[nodiscard]] Goodbye farewell() const;
    void tell(const std::string& news) const;
    /// Stops the game at its last confirmed tick.
    void stop(Stage stage);

    Transport& transport_;
    double now_ = 0;
    Stage stage_ = Stage::Connecting;
    std::optional<Terms> terms_;
    std::optional<std::size_t> player_;
    sim::Simulation* simulation_ = nullptr;
    MatchHooks hooks_;
    std::optional<Rollback> rollback_;
    std::uint64_t lastTick_ = UINT64_MAX;
    Status outcome_;
    std::optional<Desync> desync_;

private:
    bool hasUpdated_ = false, hasNewInput_ = false;
    double due_ = 0; ///< In ticks.
    double sentAt_ = 0, secondsStalled_ = 0;
    std::uint64_t packetsDropped_ = 0;
};

} // namespace rondo::net
