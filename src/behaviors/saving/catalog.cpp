#include "catalog.hpp"

#include <algorithm>

namespace rondo::behaviors {

Catalog::Catalog(const Context& context, const Plans& plans) : plans_(plans) {
    add({}, *context.scene);
    for (const JsonMember& prefab : child(context.document, "prefabs").members) add(prefab.key, prefab.value);
}

void Catalog::add(std::string_view prefab, const Json& owner) {
    for (const Json& description : child(owner, "entities").items) {
        const PlanId plan = plans_.find(description);
        byName_[names_[plan] = {prefab, plans_[plan].id()}] = plan;
        for (const Script& script : scriptsOf(plan)) scripts_[script.program] = script;
    }
}

PlanId Catalog::find(std::string_view prefab, std::string_view id) const {
    const auto found = byName_.find({prefab, id});
    return found == byName_.end() ? PlanId::None : found->second;
}

void Catalog::store(SaveWriter& out, PlanId plan) const {
    const auto& [prefab, id] = names_.at(plan);
    if (!prefab.empty()) out.field("prefab", prefab);
    out.field("source", id);
}

PlanId Catalog::resume(SaveReader& in) const {
    return find(in.get<std::string>("prefab"), in.get<std::string>("source"));
}

std::string_view Catalog::fileOf(Script script) const {
    return child(child(*plans_[script.plan].description, "behaviors").items[script.rule], "file").text;
}

std::vector<Catalog::Script> Catalog::scriptsOf(PlanId plan) const {
    std::vector<Script> all;
    const std::vector<Rule>& rules = plans_[plan].rules;
    for (std::uint32_t index = 0; index < rules.size(); index++)
        if (const auto* script = std::get_if<rule::Script>(&rules[index]))
            all.push_back({plan, index, script->program});
    return all;
}

std::vector<Catalog::Script> Catalog::scriptsOf(PlanId plan, std::string_view file) const {
    std::vector<Script> all = scriptsOf(plan);
    std::erase_if(all, [&](const Script& script) { return fileOf(script) != file; });
    return all;
}

void Catalog::storeScript(SaveWriter& out, Script script) const {
    const std::vector<Script> alike = scriptsOf(script.plan, fileOf(script));
    if (!fileOf(script).empty()) out.field("file", fileOf(script));
    out.field("nth", std::ranges::find(alike, script.rule, &Script::rule) - alike.begin());
}

std::optional<Catalog::Script> Catalog::resumeScript(SaveReader& in, PlanId plan) const {
    const std::vector<Script> alike = scriptsOf(plan, in.get<std::string>("file"));
    const auto nth = in.get<std::size_t>("nth");
    return nth < alike.size() ? std::optional(alike[nth]) : std::nullopt;
}

} // namespace rondo::behaviors
