#include "run/workers.hpp"

#include <rondo/core/threads.hpp>

#include <atomic>
#include <thread>
#include <vector>

namespace rondo::drift {
namespace {

/// Waking a thread takes longer than most gaps between the jobs of one tick, so it looks this often before it sleeps.
/// It does not yield between looks: on a busy machine that gives its core away for far longer than a job takes.
constexpr int kLooksBeforeSleep = 200'000;

template <class T>
void waitWhile(const std::atomic<T>& value, T old) {
    for (int look = 0; look < kLooksBeforeSleep; look++)
        if (value.load() != old) return;
    value.wait(old);
}

} // namespace

/// A thread reads the job only while it holds an unfinished index, so the caller never waits for one that woke late.
struct Workers::Crew {
    static constexpr std::int32_t kDismissed = -1;

    explicit Crew(std::uint32_t size) {
        threads.reserve(size);
        for (std::uint32_t thread = 1; thread < size; thread++)
            threads.emplace_back([this, thread] {
                while (takeTurns(thread)) waitWhile(unclaimed, 0);
            });
    }
    ~Crew() {
        unclaimed = kDismissed;
        unclaimed.notify_all();
    }

    /// Works until no index is left to claim. False once the crew is dismissed.
    bool takeTurns(std::uint32_t thread) {
        std::int32_t left = unclaimed;
        while (left > 0) {
            if (!unclaimed.compare_exchange_weak(left, left - 1)) continue;
            call(job, count - static_cast<std::uint32_t>(left), thread);
            if (--unfinished == 0 && thread != 0) unfinished.notify_one();
            left = unclaimed;
        }
        return left != kDismissed;
    }

    void* job = nullptr;
    Call call = nullptr;
    std::uint32_t count = 0;
    std::atomic<std::int32_t> unclaimed = 0;
    std::atomic<std::uint32_t> unfinished = 0;
    std::vector<std::jthread> threads; ///< Last, so that they are joined first.
};

Workers::Workers(std::uint32_t threads) : threads_(kHasThreads ? threads : 1) {}
Workers::~Workers() = default;

void Workers::share(std::uint32_t count, void* job, Call call) {
    if (!crew_) crew_ = std::make_unique<Crew>(threads_);
    Crew& crew = *crew_;
    isBusy_ = true;
    crew.job = job;
    crew.call = call;
    crew.unfinished = crew.count = count;
    crew.unclaimed = static_cast<std::int32_t>(count);
    crew.unclaimed.notify_all();
    crew.takeTurns(0);
    while (const std::uint32_t left = crew.unfinished) waitWhile(crew.unfinished, left);
    isBusy_ = false;
}

} // namespace rondo::drift
