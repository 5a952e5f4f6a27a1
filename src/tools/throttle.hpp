// Keeps what is worked out from a large world from taking over the frame.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

namespace rondo::tools {

/// What is quick is redone at each change. What is slow gets a twentieth of the time, and so lags a little.
class Throttle {
public:
    /// Runs `work` if `revision` differs from the one that it last ran for, and it is time.
    void run(std::uint64_t revision, const auto& work) {
        const Clock::time_point start = Clock::now();
        if (done_ == revision || (done_ && start < notBefore_)) return;
        work();
        const Clock::duration cost = Clock::now() - start;
        notBefore_ = cost < kQuick ? start : start + 20 * cost;
        done_ = revision;
    }
    /// The next `run` works, however soon it comes.
    void hurry() { done_.reset(); }

private:
    using Clock = std::chrono::steady_clock;
    static constexpr std::chrono::microseconds kQuick{1000};

    std::optional<std::uint64_t> done_;
    Clock::time_point notBefore_;
};

} // namespace rondo::tools
