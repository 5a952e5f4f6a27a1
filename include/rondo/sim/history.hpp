// What it takes to return to any past tick: keyframes, and a log of the input and reloads between them.
#pragma once

#include <rondo/core/state.hpp>
#include <rondo/world/input.hpp>

#include <memory>

namespace rondo::sim {

struct HistoryOptions {
    std::uint32_t keyframeInterval = 120; ///< In ticks.
    /// Older keyframes thin out to fit. The first and the newest are kept whatever their size.
    std::size_t memoryCap = std::size_t{200} << 20;
};

/// The state at `tick` is that after all of its reloads.
struct LoggedReload {
    std::uint64_t tick = 0;
    std::uint32_t version = 0; ///< For `Simulation::game`. No two reloads have the same.

    bool operator==(const LoggedReload&) const = default;
};

class PagePool;
struct Page;

/// Memory for keyframes is reserved once, so recording a tick without input allocates nothing.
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
    [[nodiscard]] const InputFrame& inputAt(std::uint64_t tick) const;
    [[nodiscard]] std::span<const LoggedReload> reloads() const { return reloads_; }
    [[nodiscard]] std::span<const LoggedReload> reloadsAt(std::uint64_t tick) const;
    /// The tick of the latest keyframe that is not after `tick`.
    [[nodiscard]] std::uint64_t keyframeBefore(std::uint64_t tick) const { return nearest(tick).tick; }
    /// Restores that keyframe.
    void restoreBefore(std::uint64_t tick, State& state) const;

    [[nodiscard]] std::size_t keyframeCount() const { return keyframes_.size(); }
    /// Bytes held by keyframes.
    [[nodiscard]] std::size_t memoryUsed() const;

private:
    struct Keyframe {
        std::uint64_t tick;
        Page* pages;
    };
    /// It holds from its tick until the next one's.
    struct LoggedInput {
        std::uint64_t tick;
        InputFrame frame;
    };
    class Writer;

    [[nodiscard]] const Keyframe& nearest(std::uint64_t tick) const;
    void replaceInput(std::uint64_t tick, const InputFrame& input);
    void dropFuture(std::uint64_t tick);
    void advance(std::uint64_t tick, const State& state);
    void takeKeyframe(const State& state);
    /// Drops the keyframe that will be missed least. False if only the first is left.
    bool thin();
    void dropKeyframe(std::size_t index);

    HistoryOptions options_;
    std::unique_ptr<PagePool> pool_;
    std::vector<Keyframe> keyframes_;
    std::vector<LoggedInput> inputs_; ///< Frames that differ from the one before.
    std::vector<LoggedReload> reloads_;
    std::uint64_t lastTick_ = 0, inputCount_ = 0;
};

} // namespace rondo::sim
