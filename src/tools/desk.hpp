// What the panels share.
#pragma once

#include "journal.hpp"
#include "profile.hpp"

#include <rondo/player/overlay.hpp>
#include <rondo/sim/simulation.hpp>

namespace rondo::tools {

/// A line for the scripts panel to show, and what is wrong there, if anything is.
struct Spot {
    SourceLocation where;
    std::string message;
    bool isOnDisk = false; ///< It is in the file as that was last saved, which may not be what plays.
};

/// The lower panels, in order. Those that a program adds follow.
enum class Tab : std::uint8_t { Console, Scripts, Profiler, Trial };

struct Desk {
    player::Playing* playing = nullptr;
    std::uint64_t revision = 0; ///< Changes whenever the game's state may have.
    Journal journal;
    Profile profile;
    std::vector<std::uint64_t> editedTicks; ///< In order. History may since have replaced some.

    Entity selected;
    bool showsColliders = false, showsLines = true, picks = true;
    bool showsHierarchy = true, showsInspector = true, showsTabs = true;

    // What one panel asks of another, which takes it.
    bool wantsSelectionShown = false;
    std::optional<Spot> wantedSpot;
    std::optional<Tab> wantedTab;

    [[nodiscard]] const sim::Simulation& simulation() const { return playing->simulation(); }
    [[nodiscard]] const World& world() const { return simulation().world(); }

    void select(Entity entity) {
        selected = entity;
        wantsSelectionShown = true;
    }
    void show(Tab tab) {
        wantedTab = tab;
        showsTabs = true;
    }
    void show(Spot spot) {
        wantedSpot = std::move(spot);
        show(Tab::Scripts);
    }
};

/// The error's message with its hint and its callers, at its place.
[[nodiscard]] Spot spotOf(const Error& error, bool isOnDisk);

} // namespace rondo::tools
