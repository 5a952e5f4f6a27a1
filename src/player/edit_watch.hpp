// Reloads a game whenever one of its files has been saved.
#pragma once

#include <rondo/platform/file_watcher.hpp>
#include <rondo/sim/simulation.hpp>

namespace rondo::player {

class EditWatch {
public:
    /// `reload` is `PlayOptions::reload`. Both must outlive this.
    EditWatch(const sim::Simulation& simulation, const std::function<sim::Reload()>& reload)
        : simulation_(simulation), reload_(reload) {}

    /// Between ticks. What came of an edit, if there was one.
    [[nodiscard]] std::optional<sim::Reload> poll();

private:
    /// Watches what the game has read or looked for, and what the last edit has, even if it was refused.
    void follow();

    const sim::Simulation& simulation_;
    const std::function<sim::Reload()>& reload_;
    platform::FileWatcher watcher_;
    const sim::Game* edited_ = nullptr; ///< Null before the first poll.
    std::size_t filesHeld_ = 0;
};

} // namespace rondo::player
