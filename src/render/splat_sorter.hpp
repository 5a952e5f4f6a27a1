// Puts splats in order from back to front, on a thread of its own.
#pragma once

#include <array>
#include <condition_variable>
#include <cstdint>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

namespace rondo::render {

/// Only as many are read as a job says, so more may be written after those meanwhile.
using SplatPositions = std::shared_ptr<std::array<float, 3>[]>;

/// It belongs to the sorter from `start` until `finished`.
struct SortJob {
    SplatPositions positions;
    std::uint32_t count = 0;
    std::array<float, 3> away{}; ///< The way that depth grows. Where the camera stands does not change the order.
    std::vector<std::uint32_t> order;
};

class SplatSorter {
public:
    SplatSorter();

    void start(std::shared_ptr<SortJob> job);
    [[nodiscard]] bool finished(const SortJob& job);
    void wait(const SortJob& job);

private:
    void work(const std::stop_token& stop);
    void sort(SortJob& job);
    [[nodiscard]] bool holds(const SortJob& job) const;

    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::vector<std::shared_ptr<SortJob>> jobs_; ///< The first is being sorted.
    std::vector<std::uint32_t> keys_, byLowBits_;
    std::jthread thread_;
};

} // namespace rondo::render
