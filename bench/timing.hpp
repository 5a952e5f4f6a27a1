// How the benchmarks measure.
#pragma once

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <ctime>
#include <fstream>
#include <vector>

namespace rondo {

/// How long `work` takes, in a unit such as `std::milli`.
template <class Unit>
double timeIn(auto work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, Unit>(std::chrono::steady_clock::now() - start).count();
}

/// The same, counting only the time for which this thread ran.
template <class Unit>
double threadTimeIn(auto work) {
    const auto now = [] {
        timespec time{};
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
        return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
    };
    const auto start = now();
    work();
    return std::chrono::duration<double, Unit>(now() - start).count();
}

inline double median(std::vector<double> samples) {
    std::ranges::sort(samples);
    return samples[samples.size() / 2];
}

/// The median of what `sample` returns in `count` calls, after one that warms up.
double medianOf(int count, auto sample) {
    sample();
    std::vector<double> samples(count);
    std::ranges::generate(samples, sample);
    return median(std::move(samples));
}

inline double residentBytes() {
    double total = 0, resident = 0;
    std::ifstream("/proc/self/statm") >> total >> resident;
    return resident * static_cast<double>(sysconf(_SC_PAGESIZE));
}

} // namespace rondo
