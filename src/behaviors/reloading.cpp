// Edited sources and parameters, under instances that keep their state.
#include "rules/parts.hpp"

#include <algorithm>

namespace rondo::behaviors {
namespace {

/// Of two, the first counts.
std::optional<double> maximumHealth(const Plan& plan) {
    for (const Rule& each : plan.rules)
        if (const auto* health = std::get_if<rule::Health>(&each)) return health->maximum;
    return std::nullopt;
}

} // namespace

void Behaviors::Parts::use(std::uint32_t version) {
    plans.use(version);
    scripts.use(version);
    listedAt = 0; // `runners` points into the plans
}

void Behaviors::Parts::reviseHealth(std::uint32_t before) {
    scratch.clear();
    context.world.collect({.all = {context.roster.ruled()}, .none = {}}, scratch);
    for (const Entity entity : scratch) {
        const PlanId id = context.roster.plan(entity);
        const std::optional<double> maximum = maximumHealth(plans[id]);
        const std::optional<Health> health = context.roster.health(entity);
        if (health && maximum && maximum != maximumHealth(plans.in(before, id)))
            context.roster.setHealth(entity, {std::min(health->value, *maximum), *maximum});
    }
}

void Behaviors::reload(std::uint32_t version, const Options& options, std::span<const std::string> changed,
                       Diagnostics& diagnostics) {
    Parts& parts = *parts_;
    const auto isScript = [&](const std::string& path) { return parts.scripts.uses(path); };
    if (options.document == parts.plans.document() && std::ranges::none_of(changed, isScript)) return;

    const std::uint32_t before = parts.plans.version();
    if (!parts.plans.knows(version)) {
        const std::size_t errorsBefore = diagnostics.errorCount();
        parts.scripts.use(version);
        parts.plans.read(version, {*options.document, *options.gameFile, *options.files}, parts.context.is2d(),
                         parts.scripts, diagnostics);
        if (diagnostics.errorCount() > errorsBefore) return;
        if (const Status shapes = parts.scripts.checkShapes(before); !shapes) return diagnostics.add(shapes.error());
    }
    parts.use(version);
    parts.reviseHealth(before);
    parts.tuning.revise(before);
}

std::optional<std::uint64_t> Behaviors::reloadedDigest() const {
    return parts_->scripts.reloadedDigest();
}

} // namespace rondo::behaviors
