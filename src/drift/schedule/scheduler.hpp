// Runs the systems of a tick, several at a time where that pays, with the result of running them one by one.
//
// The first system that has not run *leads*: it has the exact work that is left, and what it does stands. Later ones
// that wait for nothing may run *early*, beside it, each with a backup of the columns that it writes. An early run
// stands once all before it do and its work still fits. If it fails it is taken back, and runs again when it leads,
// so every error is found by a system that runs just as it would on one thread.
#pragma once

#include "run/lane.hpp"
#include "schedule/backup.hpp"
#include "schedule/plan.hpp"

#include <rondo/core/profiling.hpp>

#include <deque>

namespace rondo::drift {

class Scheduler {
public:
    Scheduler(Runtime& runtime, std::deque<Lane>& lanes) : runtime_(runtime), lanes_(lanes) {}

    void follow(std::vector<Turn> turns);
    /// Runs those that are due, with the work that the first lane has left. See `Systems::run`.
    [[nodiscard]] Status run();
    [[nodiscard]] std::span<const Turn> turns() const { return turns_; }
    /// Whether C++ may call a function now: no system is running, or only one that has the whole world.
    [[nodiscard]] bool allowsCalls() const { return allowsCalls_; }
    /// How many systems have run early, in all.
    [[nodiscard]] std::uint64_t earlyRuns() const { return earlyRuns_; }

private:
    enum class Stage : std::uint8_t { NotDue, Waiting, MustLead, RanEarly };
    struct Progress {
        Stage stage = Stage::NotDue;
        std::int64_t work = 0; ///< Charged for its last run.
        /// How long that took, as work: in loops whose rows threads can share, and otherwise.
        std::int64_t sharedCost = 0, ownCost = 0;
        Backup backup;
    };

    [[nodiscard]] Status lead(std::size_t leader);
    [[nodiscard]] Work workOf(std::size_t index) const;
    void chooseGroup(std::size_t leader);
    [[nodiscard]] bool deservesThread(std::size_t index) const;
    [[nodiscard]] Status runGroup();
    [[nodiscard]] Status runOn(Lane& lane, std::size_t index, std::int64_t work, Ref heapTop);
    [[nodiscard]] Status finish(const Turn& turn, Status status);
    void takeBack(std::size_t index);
    void takeBackFrom(std::size_t first);
    [[nodiscard]] std::size_t endOfReach(std::size_t index) const {
        return std::min(index + Turn::kReach, turns_.size());
    }

    std::vector<Turn> turns_;
    Runtime& runtime_;
    std::deque<Lane>& lanes_;
    std::vector<Progress> progress_; ///< By turn.
    std::vector<std::size_t> group_; ///< The leader, then those that run early beside it.
    std::uint64_t earlyRuns_ = 0;
    bool allowsCalls_ = true;
};

} // namespace rondo::drift
