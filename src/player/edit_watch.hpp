// Reloads a game, or one of its assets, whenever a file has been saved.
#pragma once

#include <rondo/assets/shelf.hpp>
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
    /// Once a frame, between ticks. What came of the pictures, models, sounds and fonts that have been made again.
    [[nodiscard]] std::vector<assets::Shelf::Edit> pollAssets();

private:
    /// Watches what the game has read or looked for, and what the last edit has, even if it was refused.
    void follow();

    const sim::Simulation& simulation_;
    const std::function<sim::Reload()>& reload_;
    platform::FileWatcher watcher_, assetWatcher_;
    const sim::Game* edited_ = nullptr;
    bool isReloadDue_ = true; ///< At first, for an edit that was made while the window opened.
    bool wasRefused_ = false;
    std::size_t filesHeld_ = 0;
};

} // namespace rondo::player
