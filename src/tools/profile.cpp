#include "profile.hpp"

#include <algorithm>

namespace rondo::tools {
namespace {

constexpr std::uint64_t kTicksAveraged = 30;

double millisecondsSince(std::chrono::steady_clock::time_point start) {
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

void noteWork(Profile::Entry& entry, double work) {
    if (entry.limit > 0) entry.mostOfLimit = std::max(entry.mostOfLimit, work / static_cast<double>(entry.limit));
}

} // namespace

void Profile::beginTick() {
    for (Entries& entries : entries_)
        for (auto& [name, entry] : entries) entry.latest = {};
    tickStart_ = Clock::now();
}

void Profile::endTick() {
    whole_.latest = {.milliseconds = millisecondsSince(tickStart_), .calls = 1};
    recent_[ticks_++ % kRecentTicks] = static_cast<float>(whole_.latest.milliseconds);
    const double weight = 1 / static_cast<double>(std::min(ticks_, kTicksAveraged));
    const auto takeIn = [weight](Entry& entry) {
        for (const auto figure : {&Cost::milliseconds, &Cost::calls, &Cost::work})
            entry.usual.*figure += (entry.latest.*figure - entry.usual.*figure) * weight;
        entry.slowest = std::max(entry.slowest, entry.latest.milliseconds);
    };
    takeIn(whole_);
    for (Entries& entries : entries_)
        for (auto& [name, entry] : entries) takeIn(entry);
}

void Profile::enter(ZoneKind kind, std::string_view name) {
    Entries& entries = entries_[static_cast<std::size_t>(kind)];
    auto found = entries.find(name);
    if (found == entries.end()) found = entries.emplace(name, Entry{}).first;
    open_.push_back({&found->second, kind, Clock::now()});
}

void Profile::leave(Work work) {
    const auto [entry, kind, start, inner] = open_.back();
    const double milliseconds = millisecondsSince(start), done = static_cast<double>(work.done);
    open_.pop_back();
    if (!open_.empty() && open_.back().kind != ZoneKind::Phase) {
        open_.back().inner.milliseconds += milliseconds;
        if (open_.back().kind == kind) open_.back().inner.work += done;
    }
    entry->latest.calls++;
    entry->latest.milliseconds += milliseconds - inner.milliseconds;
    entry->latest.work += std::max(done - inner.work, 0.0);
    if (work.limit > 0) entry->limit = work.limit;
    noteWork(*entry, kind == ZoneKind::Behavior ? done : entry->latest.work);
}

void Profile::gauge(std::string_view what, std::string_view key, std::uint64_t used, std::uint64_t limit) {
    const auto found = std::ranges::find(gauges_, what, &Gauge::what);
    Gauge& gauge = found != gauges_.end() ? *found : gauges_.emplace_back(std::string(what), std::string(key));
    gauge.used = used;
    gauge.most = std::max(gauge.most, used);
    gauge.limit = limit;
}

} // namespace rondo::tools
