#include "splat_sorter.hpp"

#include <rondo/core/threads.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

namespace rondo::render {
namespace {

/// Depth is cut into four million steps: a capture's far surroundings would use up a coarser scale.
constexpr int kDigitBits = 11;
constexpr std::uint32_t kDigitMask = (1 << kDigitBits) - 1;

} // namespace

SplatSorter::SplatSorter() {
    if (kHasThreads) thread_ = std::jthread([this](const std::stop_token& stop) { work(stop); });
}

void SplatSorter::start(std::shared_ptr<SortJob> job) {
    if (!kHasThreads) return sort(*job);
    const std::scoped_lock lock(mutex_);
    jobs_.push_back(std::move(job));
    changed_.notify_all();
}

bool SplatSorter::holds(const SortJob& job) const {
    return std::ranges::any_of(jobs_, [&](const auto& held) { return held.get() == &job; });
}

bool SplatSorter::finished(const SortJob& job) {
    const std::scoped_lock lock(mutex_);
    return !holds(job);
}

void SplatSorter::wait(const SortJob& job) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return !holds(job); });
}

void SplatSorter::work(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [this] { return !jobs_.empty(); }) && !stop.stop_requested()) {
        SortJob& job = *jobs_.front();
        lock.unlock();
        sort(job);
        lock.lock();
        jobs_.erase(jobs_.begin());
        changed_.notify_all();
    }
}

void SplatSorter::sort(SortJob& job) {
    const std::span positions(job.positions.get(), job.count);
    const auto depthOf = [away = job.away](const std::array<float, 3>& at) {
        return at[0] * away[0] + at[1] * away[1] + at[2] * away[2];
    };
    float nearest = HUGE_VALF, farthest = -HUGE_VALF;
    for (const auto& position : positions) {
        nearest = std::min(nearest, depthOf(position));
        farthest = std::max(farthest, depthOf(position));
    }

    // A radix sort of two digits, the lower first.
    constexpr float kLastKey = (1 << 2 * kDigitBits) - 1;
    const float scale = kLastKey / (farthest - nearest);
    std::array<std::uint32_t, kDigitMask + 1> low{}, high{};
    keys_.resize(job.count);
    for (std::uint32_t splat = 0; splat < job.count; splat++) {
        const float key = (farthest - depthOf(positions[splat])) * scale;
        keys_[splat] = key > 0 ? static_cast<std::uint32_t>(std::min(key, kLastKey)) : 0;
        low[keys_[splat] & kDigitMask]++;
        high[keys_[splat] >> kDigitBits]++;
    }
    std::exclusive_scan(low.begin(), low.end(), low.begin(), 0U);
    std::exclusive_scan(high.begin(), high.end(), high.begin(), 0U);
    byLowBits_.resize(job.count);
    job.order.resize(job.count);
    for (std::uint32_t splat = 0; splat < job.count; splat++) byLowBits_[low[keys_[splat] & kDigitMask]++] = splat;
    for (const std::uint32_t splat : byLowBits_) job.order[high[keys_[splat] >> kDigitBits]++] = splat;
}

} // namespace rondo::render
