// What it takes to return to any past tick: keyframes, and a log of the input and reloads between them.
#pragma once

#include <rondo/core/state.hpp>
#include <rondo/world/input.hpp>

#include <memory>

namespace rondo::sim {

struct HistoryOptions {
    std::uint32_t keyframeInterval = 120; ///< In ticks.
    /// For keyframes and the log of input. Older keyframes thin out to fit, but the first and the newest are kept
    /// whatever their size. The log is never thinned: what it needs beyond half of this is extra.
    std::size_t memoryCap = std::size_t{200} << 20;
};

/// The state at `tick` is that after all of its reloads.
struct LoggedReload {
    std::uint64_t tick = 0;
    std::uint32_t version = 0; ///< For `Simulation::game`. No two reloads have the same.

    bool operator==(const LoggedReload&) const = default;
};

class InputLog;
class PagePool;
struct Page;

/// Its memory is reserved once, so recording a tick without input allocates nothing.
class History {
public:
    explicit History(const HistoryOptions& options = {});
    History(const History&) = delete;
    History& operator=(const History&) = delete;
    ~History();

    /// Forgets everything, and keeps `state` as tick 0.
    void begin(const State& state);
    /// Records that `input` took the game from `tick` to `state`, in place of any future it had from there.
    void record(std::uint64_t tick, const InputFrame& input, const State& state);
    /// Likewise for the input that is logged at `tick`. The later input stays, and so does a future with no reloads.
    void recordAgain(std::uint64_t tick, const State& state);
    /// Keeps the input of a tick that failed, so that it can be tried again, unless history goes on from there.
    void recordFailure(std::uint64_t tick, const InputFrame& input);
    /// Records that a reload left `state`. The future goes, but for its input.
    void recordReload(const LoggedReload& reload, const State& state);

    /// The latest tick that can be reached.
    [[nodiscard]] std::uint64_t lastTick() const { return lastTick_; }
    /// How many ticks have logged input. More than `lastTick` after a failed tick, or a reload in the past.
    [[nodiscard]] std::uint64_t inputCount() const { return inputCount_; }
    [[nodiscard]] InputFrame inputAt(std::uint64_t tick) const;
    [[nodiscard]] std::span<const LoggedReload> reloads() const { return reloads_; }
    [[nodiscard]] std::span<const LoggedReload> reloadsAt(std::uint64_t tick) const;
    /// The tick of the latest keyframe that is not after `tick`.
    [[nodiscard]] std::uint64_t keyframeBefore(std::uint64_t tick) const { return nearest(tick).tick; }
    /// Restores that keyframe.
    void restoreBefore(std::uint64_t tick, State& state) const;

    [[nodiscard]] std::size_t keyframeCount() const { return keyframes_.size(); }
    /// Bytes held by keyframes and the log of input.
    [[nodiscard]] std::size_t memoryUsed() const;

private:
    struct Keyframe {
        std::uint64_t tick;
        Page* pages;
    };
    class Writer;

    [[nodiscard]] const Keyframe& nearest(std::uint64_t tick) const;
    void replaceInput(std::uint64_t tick, const InputFrame& input);
    void dropFuture(std::uint64_t tick);
    void advance(std::uint64_t tick, const State& state);
    void takeKeyframe(const State& state);
    [[nodiscard]] bool hasRoomForPage() const;
    /// Drops the keyframe that will be missed least. False if only the first is left.
    bool thin();
    void dropKeyframe(std::size_t index);

    HistoryOptions options_;
    std::unique_ptr<PagePool> pool_;
    std::vector<Keyframe> keyframes_;
    std::unique_ptr<InputLog> inputs_;
    std::vector<LoggedReload> reloads_;
    std::uint64_t lastTick_ = 0, inputCount_ = 0;
};

} // namespace rondo::sim
