#include "trial.hpp"

#include "escaping.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace rondo::cli {
namespace {

using behaviors::ScriptCost;

constexpr std::size_t kScriptsPrinted = 5;

const std::string& idOf(const Json& described) {
    return described.find("id")->text;
}

} // namespace

Trial::Trial(Session& session, const Arguments& arguments) : session_(session), arguments_(arguments) {
    const std::span<const Json> scenes = session.game().scenes();
    play(idOf(scenes[session.game().entryScene()]));
    for (std::size_t scene = 0; scene < scenes.size(); scene++)
        if (!reached_.contains(idOf(scenes[scene])) && session.load(scene)) play(idOf(scenes[scene]));
    std::ranges::stable_sort(costs_, std::greater(), &ScriptCost::work);
    for (const ScriptCost& cost : costs_) warnOfMissingIds(cost);
}

void Trial::play(const std::string& scene) {
    const sim::Simulation& simulation = session_.simulation();
    const auto ticks = static_cast<std::uint64_t>(
        std::max(std::round(*arguments_.playSeconds * simulation.world().ticksPerSecond()), 1.0));
    const std::size_t errorsBefore = session_.reporter().errorCount();
    session_.start();
    reached_.insert(scene);
    while (session_.stepUntil(ticks))
        if (!reached_.contains(simulation.sceneId())) reached_.emplace(simulation.sceneId());

    if (session_.reporter().errorCount() > errorsBefore) explainHowToRepeat(scene, ticks);
    runs_.push_back({scene, simulation.tick(), simulation.score(), simulation.won()});
    if (const behaviors::Behaviors* behaviors = simulation.behaviors())
        for (const ScriptCost& cost : behaviors->costs()) addCost(cost);
}

void Trial::explainHowToRepeat(const std::string& scene, std::uint64_t ticks) const {
    fmt::print(stderr, "rondo: to see that again: rondo simulate {} --random-input --seed {} --ticks {}{}{}{}\n",
               shellWord(arguments_.game), arguments_.seed, ticks, runs_.empty() ? "" : " --scene " + shellWord(scene),
               arguments_.players ? format(" --players {}", *arguments_.players) : "",
               arguments_.saves.empty() ? "" : " --saves " + shellWord(arguments_.saves));
}

void Trial::addCost(const ScriptCost& cost) {
    if (cost.calls == 0) return;
    const auto total = std::ranges::find(costs_, cost.where, &ScriptCost::where);
    if (total == costs_.end()) return costs_.push_back(cost);
    total->calls += cost.calls;
    total->work += cost.work;
    total->missingIds.append_range(cost.missingIds);
    if (cost.mostWork <= total->mostWork) return;
    total->mostWork = cost.mostWork;
    total->budget = cost.budget;
    total->entity = cost.entity;
}

/// A script that several scenes share may well ask for what only one of them has.
void Trial::warnOfMissingIds(const ScriptCost& cost) {
    if (cost.missingIds.empty()) return;
    std::vector<std::string_view> known;
    for (const Json& scene : session_.game().scenes())
        if (const Json* entities = scene.find("entities"))
            for (const Json& entity : entities->items) known.emplace_back(idOf(entity));
    for (const std::string& id : cost.missingIds) {
        if (std::ranges::contains(known, id)) continue;
        session_.reporter().report(
            {.code = "check.missing-entity",
             .message = format("this script asked for the entity {}, which no scene has", quote(id)),
             .where = cost.where,
             .hint = suggestWord(id, known),
             .severity = Severity::Warning});
    }
}

std::string Trial::placeOf(const ScriptCost& cost) const {
    const std::string path = session_.game().files().displayPath(cost.where.file);
    return cost.where.file == session_.game().entry().path() ? format("{}:{}", path, cost.where.line) : path;
}

void Trial::print() const {
    for (const Run& run : runs_) {
        fmt::print(stderr, "rondo: played {} tick{} from the scene {}{}{}\n", run.ticks, run.ticks == 1 ? "" : "s",
                   quote(run.scene), run.score == 0 ? "" : format(", and scored {}", run.score),
                   run.won ? " (won)" : "");
    }
    if (costs_.empty()) return;
    double total = 0;
    for (const ScriptCost& cost : costs_) total += static_cast<double>(cost.work);
    const auto percent = [](std::uint64_t part, double whole) {
        return 100 * static_cast<double>(part) / std::max(whole, 1.0);
    };
    fmt::print(stderr, "rondo: the costliest scripts:\n  of all work     calls  worst call, of its limit\n");
    for (const ScriptCost& cost : costs_ | std::views::take(kScriptsPrinted)) {
        fmt::print(stderr, "  {:10.1f}% {:9}  {:9.2f}%  {} on {}\n", percent(cost.work, total), cost.calls,
                   percent(cost.mostWork, static_cast<double>(cost.budget)), placeOf(cost), quote(cost.entity));
    }
}

void Trial::describe(Visitor& visitor) const {
    visitor.beginObject("play");
    visitor.unsignedInteger("seed", arguments_.seed);
    visitor.beginList("runs");
    for (const Run& run : runs_) {
        visitor.beginObject({});
        visitor.text("sceneId", run.scene);
        visitor.unsignedInteger("ticks", run.ticks);
        visitor.number("score", run.score);
        visitor.boolean("won", run.won);
        visitor.end();
    }
    visitor.end();

    visitor.beginList("scripts");
    for (const ScriptCost& cost : costs_) {
        visitor.beginObject({});
        visitor.text("file", session_.game().files().displayPath(cost.where.file));
        visitor.unsignedInteger("line", cost.where.line);
        visitor.unsignedInteger("calls", cost.calls);
        visitor.unsignedInteger("work", cost.work);
        visitor.unsignedInteger("mostWork", cost.mostWork);
        visitor.unsignedInteger("budget", cost.budget);
        visitor.text("entity", cost.entity);
        visitor.end();
    }
    visitor.end();
    visitor.end();
}

} // namespace rondo::cli
