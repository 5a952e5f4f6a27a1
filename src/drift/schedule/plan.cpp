#include "schedule/plan.hpp"

#include <algorithm>

namespace rondo::drift {
namespace {

Result<Turn> turnOf(const NativeSystem& system, const World& world) {
    if (!system.update) return fail("drift.bad-system", "it has no update function");
    if (system.period == 0) return fail("drift.bad-system", "its period is 0", {}, "a period of 1 is every tick");
    return footprintOf(system, world).transform([&](Footprint&& footprint) {
        return Turn{system.name, system.period, nullptr, &system, std::move(footprint)};
    });
}

Turn turnOf(const System& system, const Program& program) {
    return {program.functions[system.function].name, system.period, &system, nullptr,
            footprintOf(program, system.function, system.access)};
}

std::string reasonToWait(const Turn& turn, const Turn& earlier, const World& world) {
    if (turn.footprint.needsWholeWorld() || earlier.footprint.needsWholeWorld()) return {};
    const auto column = turn.footprint.conflictWith(earlier.footprint);
    return column ? format("both use {}", nameOf(world, *column)) : "it is declared to come after it";
}

} // namespace

std::optional<std::vector<Turn>> planTurns(const Program& program, std::span<const NativeSystem> natives,
                                           const World& world, Diagnostics& diagnostics) {
    std::vector<Turn> turns;
    for (const Scheduled& entry : program.schedule) {
        Result<Turn> turn =
            entry.isNative ? turnOf(natives[entry.index], world) : turnOf(program.systems[entry.index], program);
        if (turn) {
            turns.push_back(std::move(*turn));
        } else {
            turn.error().rule = format("system {}", natives[entry.index].name);
            diagnostics.add(std::move(turn.error()));
        }
    }
    if (turns.size() < program.schedule.size()) return std::nullopt;

    for (std::size_t index = 0; index < turns.size(); index++) {
        const Footprint& footprint = turns[index].footprint;
        for (std::size_t bit = 0; bit < std::min(index, Turn::kReach); bit++) {
            const Footprint& earlier = turns[index - 1 - bit].footprint;
            if (footprint.needsWholeWorld() || earlier.needsWholeWorld() || footprint.conflictWith(earlier) ||
                std::ranges::contains(program.schedule[index].after, index - 1 - bit))
                turns[index].waitsFor |= std::uint64_t{1} << bit;
        }
    }
    return turns;
}

std::vector<SystemReport> explainTurns(std::span<const Turn> turns, const Program& program, const World& world) {
    std::vector<SystemReport> reports;
    for (const Turn& turn : turns) {
        SystemReport report{.name = std::string(turn.name),
                            .aloneBecause = turn.footprint.aloneBecause,
                            .aloneAt = turn.footprint.aloneAt};
        if (turn.script) report.where = program.functions[turn.script->function].locate(turn.script->span);
        for (std::size_t bit = 0; bit < reports.size(); bit++) {
            const std::size_t earlier = reports.size() - 1 - bit;
            const bool isOutOfReach = bit + 1 >= Turn::kReach;
            if ((!isOutOfReach && !(turn.waitsFor >> bit & 1)) || reports[earlier].stage < report.stage) continue;
            report.stage = reports[earlier].stage + 1;
            report.waitsFor = reports[earlier].name;
            report.waitsBecause = isOutOfReach ? "" : reasonToWait(turn, turns[earlier], world);
        }
        reports.push_back(std::move(report));
    }
    return reports;
}

} // namespace rondo::drift
