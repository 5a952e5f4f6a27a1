#include "panels/costs.hpp"

#include "gui/widgets.hpp"
#include "wording.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>
#include <ranges>

namespace rondo::tools {
namespace {

constexpr std::size_t kMostRules = 50;

void drawGauge(const Profile::Gauge& gauge, bool atMost) {
    const auto spell = [&](std::uint64_t amount) {
        return (gauge.isBytes() ? roughBytes : roughCount)(static_cast<double>(amount));
    };
    const std::uint64_t amount = atMost ? gauge.most : gauge.used;
    meter(gauge.what, format("{} / {}", spell(amount), spell(gauge.limit)), gauge.share(amount));
    tip(format("At most {} so far. The limit is limits.{} in the game file.", spell(gauge.most), gauge.key));
}

} // namespace

std::vector<RuleCost> rulesOf(const Profile& profile) {
    std::vector<RuleCost> rules;
    for (const auto& [kind, word] :
         {std::pair(ZoneKind::System, "system"), {ZoneKind::ScriptClass, "class"}, {ZoneKind::Behavior, "behavior"}})
        for (const auto& [name, entry] : profile.entries(kind)) rules.push_back({name, word, &entry});
    return rules;
}

void drawLimits(const Profile& profile, bool atMost) {
    std::vector<RuleCost> rules = rulesOf(profile);
    std::erase_if(rules, [](const RuleCost& rule) { return rule.entry->limit == 0; });
    std::ranges::stable_sort(rules, std::greater(), [](const RuleCost& rule) { return rule.entry->mostOfLimit; });
    for (const Profile::Gauge& gauge : profile.gauges()) drawGauge(gauge, atMost);
    if (!rules.empty()) text("Each rule at its costliest", kDim);
    for (const auto& [name, kind, entry] : rules | std::views::take(kMostRules)) {
        meter(name, percent(entry->mostOfLimit), entry->mostOfLimit);
        tip(format("Of the {} steps that {}.", roughCount(static_cast<double>(entry->limit)),
                   kind == "behavior" ? "one call of this behavior may take"
                                      : "all rules of its kind share in a tick"));
    }
}

} // namespace rondo::tools
