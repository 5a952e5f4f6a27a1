// What it takes to return to any past tick: keyframes, and a log of the input between them.
#pragma once

#include <rondo/core/state.hpp>
#include <rondo/world/input.hpp>

#include <memory>

namespace rondo::sim {

struct HistoryOptions {
    std::uint32_t keyframeInterval = 120; ///< In ticks.
    /// Older keyframes thin out to fit. The first and the newest are kept whatever their size.
    std::size_t memoryCap = std::size_t{256} << 20;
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

    /// The latest tick that can be reached.
    [[nodiscard]] std::uint64_t lastTick() const { return lastTick_; }
    [[nodiscard]] const InputFrame& inputAt(std::uint64_t tick) const;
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
    struct LoggedInput {
        std::uint64_t tick;
        InputFrame frame;
    };
    class Writer;

    [[nodiscard]] const Keyframe& nearest(std::uint64_t tick) const;
    void takeKeyframe(const State& state);
    /// Drops the keyframe that will be missed least. False if only the first is left.
    bool thin();
    void dropKeyframe(std::size_t index);

    HistoryOptions options_;
    std::unique_ptr<PagePool> pool_;
    std::vector<Keyframe> keyframes_;
    std::vector<LoggedInput> inputs_; ///< Frames that are not empty.
    std::uint64_t lastTick_ = 0;
};

} // namespace rondo::sim
