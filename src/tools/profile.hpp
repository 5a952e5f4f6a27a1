// Times what a simulation says that it is busy with.
//
//     const Profiler::Scope listening(&profile);
//     profile.beginTick();
//     simulation.step();
//     profile.endTick();
#pragma once

#include <rondo/core/profiling.hpp>

#include <array>
#include <chrono>
#include <map>
#include <string>
#include <vector>

namespace rondo::tools {

class Profile final : public Profiler {
public:
    static constexpr std::size_t kRecentTicks = 240;

    struct Cost {
        double milliseconds = 0, calls = 0, work = 0;
    };
    /// A phase's figures take in the rules that run in it. A rule's leave out the others that it calls.
    struct Entry {
        Cost usual;              ///< A tick's, averaged over about half a second.
        Cost latest;             ///< Of the last tick.
        double slowest = 0;      ///< Its longest tick, in milliseconds.
        std::uint64_t limit = 0; ///< On a behavior's call, or on a tick of all classes or all systems. 0 for none.
        double mostOfLimit = 0;
    };
    using Entries = std::map<std::string, Entry, std::less<>>;
    struct Gauge {
        std::string what, key;
        std::uint64_t used = 0, most = 0, limit = 0;

        [[nodiscard]] bool isBytes() const { return key.ends_with("iB"); }
        [[nodiscard]] double share(std::uint64_t amount) const {
            return static_cast<double>(amount) / static_cast<double>(limit);
        }
    };

    void beginTick();
    void endTick();

    void enter(ZoneKind kind, std::string_view name) override;
    void leave(Work work) override;
    void gauge(std::string_view what, std::string_view key, std::uint64_t used, std::uint64_t limit) override;

    [[nodiscard]] const Entries& entries(ZoneKind kind) const { return entries_[static_cast<std::size_t>(kind)]; }
    [[nodiscard]] const std::vector<Gauge>& gauges() const { return gauges_; }
    /// Whole ticks, timed from outside.
    [[nodiscard]] const Entry& whole() const { return whole_; }
    [[nodiscard]] std::uint64_t tickCount() const { return ticks_; }
    /// The milliseconds of one of the last `kRecentTicks`, counting back from 0.
    [[nodiscard]] float recent(std::size_t age) const {
        return age < ticks_ ? recent_[(ticks_ - 1 - age) % kRecentTicks] : 0;
    }

private:
    using Clock = std::chrono::steady_clock;
    struct Open {
        Entry* entry;
        ZoneKind kind;
        Clock::time_point start;
        Cost inner; ///< Of the rules that it has called. Only those of its own kind share its meter.
    };

    std::array<Entries, 4> entries_;
    std::vector<Gauge> gauges_;
    std::vector<Open> open_;
    Entry whole_;
    Clock::time_point tickStart_;
    std::uint64_t ticks_ = 0;
    std::array<float, kRecentTicks> recent_{};
};

} // namespace rondo::tools
