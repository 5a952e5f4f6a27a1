// Scripts' state and timers in a saved game, and the calls of `onDestroy` that are still owed.
#include "catalog.hpp"
#include "rules/ledger.hpp"
#include "script/instances.hpp"
#include "script/packed.hpp"

#include <algorithm>
#include <utility>

namespace rondo::behaviors {
namespace {

constexpr std::array<std::string_view, 3> kStageNames{"living", "owed", "ended"};

void transferPacked(SaveWriter& out, std::string_view name, const std::string& bytes) {
    if (!bytes.empty()) script::PackedReader(bytes).describe(out.json, name);
}

void transferPacked(SaveReader& in, std::string_view name, std::string& bytes) {
    bytes.clear();
    script::PackingVisitor packer(bytes);
    if (const Json* value = in.find(name)) value->describe(packer);
}

void transferInstance(auto& archive, auto& instance) {
    archive.field("called", instance.marks.called);
    archive.field("hasHooks", instance.marks.lifecycle);
    archive.field("destroyed", instance.marks.destroyed);
    archive.field("removed", instance.marks.removed);
    transferPacked(archive, "state", instance.state);
    transferPacked(archive, "finalEntity", instance.finalRecord);
    archive.list("timers", instance.timers, [&](auto& timer) {
        archive.field("name", timer.name);
        archive.field("at", timer.at);
        archive.field("every", timer.every);
    });
}

void resumeInstance(SaveReader& in, script::Instance& instance) {
    const Json* record = in.find("finalEntity");
    if (in.require(!record || (!record->members.empty() && record->members[0].key == "id" &&
                               record->members[0].value.kind == Json::Kind::String),
                   "a despawned entity has no id"))
        transferInstance(in, instance);
}

void transferFarewell(auto& archive, auto& farewell) {
    archive.field("entity", farewell.entity);
    archive.field("serial", farewell.serial);
    archive.field("left", farewell.removed);
    archive.field("id", farewell.id);
    archive.field("key", farewell.key);
}

} // namespace

void Ledger::storeScripts(SaveWriter& out, const Catalog& catalog, Entity entity) const {
    std::vector<InstanceId> instances;
    for (InstanceId instance = headOf(entity); instance != kNone; instance = next(instance))
        instances.push_back(instance);
    if (instances.empty()) return;
    out.list("scripts", instances, [&](InstanceId instance) {
        catalog.storeScript(out, catalog.scriptOf(scripts_.program(instance)));
        out.choice("stage", link(instance).stage, kStageNames);
        transferInstance(out, scripts_.stateOf(instance));
    });
}

InstanceId Ledger::findInstance(Entity entity, std::uint32_t rule) const {
    InstanceId instance = context_.world.alive(entity) ? headOf(entity) : kNone;
    while (instance != kNone && link(instance).index != rule) instance = next(instance);
    return instance;
}

void Ledger::resumeScripts(SaveReader& in, const Catalog& catalog, Entity entity) {
    const PlanId plan = context_.roster.plan(entity);
    if (!in.find("scripts") || !catalog[plan].has<rule::Script>() || first(entity, catalog[plan]) == kNone) return;
    in.each("scripts", [&] {
        const std::optional<Catalog::Script> script = catalog.resumeScript(in, plan);
        if (!script) return;
        const InstanceId instance = findInstance(entity, script->rule);
        in.choice("stage", link(instance).stage, kStageNames);
        // Its farewell, which is read later, makes it owed again.
        if (link(instance).stage == Stage::Owed) link(instance).stage = Stage::Ended;
        resumeInstance(in, scripts_.stateOf(instance));
    });
}

void Ledger::storeFarewells(SaveWriter& out, const Catalog& catalog) const {
    out.list("farewells", farewells_, [&](const Farewell& farewell) {
        const Catalog::Script script = catalog.scriptOf(scripts_.program(farewell.instance));
        catalog.store(out, script.plan);
        catalog.storeScript(out, script);
        transferFarewell(out, farewell);
        transferInstance(out, scripts_.stateOf(farewell.instance));
    });
}

void Ledger::resumeFarewells(SaveReader& in, const Catalog& catalog) {
    in.each("farewells", [&] {
        const std::optional<Catalog::Script> script = catalog.resumeScript(in, catalog.resume(in));
        if (!script) return;
        Farewell farewell;
        transferFarewell(in, farewell);
        farewell.instance = findInstance(farewell.entity, script->rule);
        if (farewell.instance == kNone || link(farewell.instance).stage != Stage::Ended) {
            farewell.instance = scripts_.create(script->program);
            links_.resize(std::max<std::size_t>(links_.size(), std::to_underlying(farewell.instance) + 1));
            link(farewell.instance) = {.index = script->rule};
        }
        link(farewell.instance).stage = Stage::Owed;
        resumeInstance(in, scripts_.stateOf(farewell.instance));
        farewells_.push_back(std::move(farewell));
    });
}

} // namespace rondo::behaviors
