#include "ledger.hpp"

#include <algorithm>
#include <utility>

namespace rondo::behaviors {

InstanceId Ledger::first(Entity entity, const Plan& plan) {
    if (const InstanceId head = headOf(entity); head != kNone) [[likely]] {
        if (link(head).stage == Stage::Living) [[likely]]
            return head;
        release(entity);
    }
    if (entity.slot >= heads_.size()) heads_.resize(entity.slot + 1, kNone);
    InstanceId last = kNone;
    for (std::uint32_t index = 0; index < plan.rules.size(); index++) {
        const auto* script = std::get_if<rule::Script>(&plan.rules[index]);
        if (!script) continue;
        const InstanceId instance = scripts_.create(script->program);
        if (std::to_underlying(instance) >= links_.size()) links_.resize(std::to_underlying(instance) + 1);
        link(instance) = {.index = index};
        (last == kNone ? heads_[entity.slot] : link(last).next) = instance;
        last = instance;
    }
    return heads_[entity.slot];
}

void Ledger::release(Entity entity) {
    if (headOf(entity) == kNone) return;
    for (InstanceId instance = std::exchange(heads_[entity.slot], kNone); instance != kNone; instance = next(instance))
        if (link(instance).stage != Stage::Owed) scripts_.release(instance);
}

void Ledger::end(Entity entity, bool removed) {
    for (InstanceId instance = headOf(entity); instance != kNone; instance = next(instance)) {
        if (link(instance).stage != Stage::Living) continue;
        const bool owed = scripts_.retire(instance, entity, removed);
        link(instance).stage = owed ? Stage::Owed : Stage::Ended;
        if (!owed) continue;
        const World& world = context_.world;
        farewells_.push_back(
            {instance, entity, world.serial(entity), removed, world.label(entity), keyOf(entity, instance)});
    }
}

std::span<const Ledger::Farewell> Ledger::farewells() {
    std::ranges::sort(farewells_, [this](const Farewell& a, const Farewell& b) {
        if (a.removed != b.removed) return b.removed;
        if (a.removed) return std::tie(a.key, a.serial) < std::tie(b.key, b.serial);
        return std::tie(a.serial, link(a.instance).index) < std::tie(b.serial, link(b.instance).index);
    });
    return farewells_;
}

void Ledger::finishFarewells() {
    for (const Farewell& farewell : farewells_) {
        link(farewell.instance).stage = Stage::Ended;
        if (!context_.world.alive(farewell.entity)) scripts_.release(farewell.instance);
    }
    farewells_.clear();
}

void Ledger::clear() {
    scripts_.clear();
    heads_.clear();
    links_.clear();
    farewells_.clear();
}

std::string Ledger::keyOf(Entity entity, InstanceId instance) const {
    JsonWriter key;
    key.beginList({});
    key.text({}, context_.sceneId());
    key.text({}, context_.roster.label(entity));
    key.unsignedInteger({}, link(instance).index);
    key.end();
    return key.json();
}

void Ledger::forEachHeld(auto&& visit) const {
    if (heads_.empty()) return;
    std::vector<Entity> entities;
    context_.world.collect({.all = {context_.roster.ruled()}, .none = {}}, entities);
    for (const Entity entity : entities)
        for (InstanceId instance = headOf(entity); instance != kNone; instance = next(instance))
            visit(entity, instance);
}

void Ledger::save(SnapshotWriter& out) const {
    out.list(heads_);
    out.list(links_);
    out.value(farewells_.size());
    for (const Farewell& farewell : farewells_) {
        out.value(farewell.instance);
        out.value(farewell.entity);
        out.value(farewell.serial);
        out.value(farewell.removed);
        out.list(farewell.id);
        out.list(farewell.key);
    }
}

void Ledger::restore(SnapshotReader& in) {
    in.list(heads_);
    in.list(links_);
    std::size_t count = 0;
    in.value(count);
    farewells_.resize(count);
    for (Farewell& farewell : farewells_) {
        in.value(farewell.instance);
        in.value(farewell.entity);
        in.value(farewell.serial);
        in.value(farewell.removed);
        in.list(farewell.id);
        in.list(farewell.key);
    }
}

void Ledger::hash(Hasher& hasher) const {
    forEachHeld([&](Entity entity, InstanceId instance) {
        hasher.integer(context_.world.serial(entity));
        hasher.integer(std::to_underlying(link(instance).stage));
    });
    for (const Farewell& farewell : farewells_) hasher.text(farewell.key);
}

void Ledger::describe(Visitor& visitor) const {
    visitor.beginObject("scriptState");
    forEachHeld([&](Entity entity, InstanceId instance) {
        if (scripts_.wasCalled(instance)) scripts_.describeInstance(instance, keyOf(entity, instance), visitor);
    });
    for (const Farewell& farewell : farewells_)
        if (!context_.world.alive(farewell.entity)) scripts_.describeInstance(farewell.instance, farewell.key, visitor);
    visitor.end();
}

void Ledger::describeEntity(Entity entity, Visitor& visitor) const {
    visitor.beginList("behaviors");
    std::uint32_t index = 0;
    for (InstanceId instance = headOf(entity); instance != kNone; instance = next(instance)) {
        if (!scripts_.wasCalled(instance)) continue;
        while (index++ < link(instance).index) visitor.null({});
        scripts_.describeWithState(instance, visitor);
    }
    visitor.end();
}

} // namespace rondo::behaviors
