// The systems of both languages in their order, with what each touches and so which must wait for which.
#pragma once

#include "cpp/names.hpp"
#include "ir/program.hpp"

#include <rondo/drift/native_system.hpp>
#include <rondo/drift/systems.hpp>

namespace rondo::drift {

/// All that running a function can touch. Which entities have which components cannot change while systems run
/// together, so the terms of a query are no part of it.
struct Footprint {
    std::vector<ColumnId> reads, writes; ///< Sorted. What is written counts as read.
    /// What it does that reaches beyond columns, such as "it calls ecs.create"; empty if nothing does.
    std::string aloneBecause;
    SourceLocation aloneAt;

    [[nodiscard]] bool needsWholeWorld() const { return !aloneBecause.empty(); }
    /// A column that one of the two writes and the other uses.
    [[nodiscard]] std::optional<ColumnId> conflictWith(const Footprint& other) const;
};

/// `access` bounds the components that the code names by strings.
[[nodiscard]] Footprint footprintOf(const Program& program, std::uint32_t function, std::span<const Access> access);
[[nodiscard]] Result<Footprint> footprintOf(const NativeSystem& system, const World& world);

/// One system's place in the tick.
struct Turn {
    /// A system never starts before one that is this many turns earlier has finished.
    static constexpr std::size_t kReach = 64;

    std::string_view name;
    std::uint64_t period = 1;
    const System* script = nullptr; ///< One of these two is null.
    const NativeSystem* native = nullptr;
    Footprint footprint;
    std::uint64_t waitsFor = 0; ///< Bit n stands for the turn that is n + 1 before this.

    [[nodiscard]] bool isDue(const World& world) const {
        if (script ? script->runsWhilePaused : native->runsWhilePaused) return world.tick() % period == 0;
        return !world.paused() && world.gameTick() % period == 0;
    }
};

/// Nothing if a C++ system declares what is not there. The program must be linked.
[[nodiscard]] std::optional<std::vector<Turn>> planTurns(const Program& program, std::span<const NativeSystem> natives,
                                                         const World& world, Diagnostics& diagnostics);
[[nodiscard]] std::vector<SystemReport> explainTurns(std::span<const Turn> turns, const Program& program,
                                                     const World& world);

} // namespace rondo::drift
