// Copies a subtree: first its entities, so that references can be remapped, and then its scripts.
#include "bridge.hpp"
#include "director.hpp"

#include <algorithm>

namespace rondo::scripts {
namespace {

constexpr std::uint64_t kCopyWork = 25;

constexpr std::size_t kFirstDefined = std::to_underlying(ComponentId::Scene) + 1;
constexpr ComponentSet kDefinedComponents = [] {
    ComponentSet components;
    for (std::size_t index = kFirstDefined; index < ComponentSet::kCapacity; index++)
        components.insert(static_cast<ComponentId>(index));
    return components;
}();

} // namespace

bool Director::copySubtree(Entity top) {
    World& world = this->world();
    Twin last;
    for (Entity source = top; source; source = world.nextInSubtree(source, top)) {
        if (!charge(kCopyWork)) return false;
        Result<Entity> copy = world.copy(source);
        if (!copy) return fail(std::move(copy.error()));
        world.add(*copy, ComponentId::Node);
        world.setActive(*copy, false);
        if (source != top) {
            while (last.source != world.parent(source)) last = {world.parent(last.source), world.parent(last.copy)};
            world.link(*copy, last.copy);
        }
        twins_.push_back(last = {source, *copy});
    }
    return true;
}

Entity Director::cloneOf(Entity entity) const {
    const auto twins = std::span(twins_).subspan(sortedTwins_.first, sortedTwins_.second);
    const auto twin = std::ranges::lower_bound(twins, entity.slot, {}, [](const Twin& t) { return t.source.slot; });
    return twin != twins.end() && twin->source == entity ? twin->copy : entity;
}

void Director::remapComponents(Entity copy) {
    World& world = this->world();
    if (!world.alive(copy) || world.tableOf(copy).matches({.none = kDefinedComponents})) return;
    for (std::size_t index = kFirstDefined; index < ComponentSet::kCapacity; index++) {
        const auto component = static_cast<ComponentId>(index);
        if (!world.has(copy, component)) continue;
        const std::vector<FieldDef>& fields = world.definition(component).fields;
        for (std::size_t field = 0; field < fields.size(); field++) {
            if (fields[field].type != FieldType::Entity) continue;
            Entity& reference = *world.field<Entity>(copy, component, field);
            reference = cloneOf(reference);
        }
    }
}

bool Director::cloneScripts(Twin twin) {
    const RosterId roster = lifecycle_.rosterOf(twin.source);
    if (roster == RosterId::None || !world().alive(twin.copy)) return true;
    if (lifecycle_.rosterOf(twin.copy) == RosterId::None) lifecycle_.addRoster(twin.copy, lifecycle_[roster].flag);
    for (InstanceId place = lifecycle_[roster].first; place != InstanceId::None; place = lifecycle_[place].next) {
        // As in PlayCanvas, a destroyed script that still holds its place is copied too, and so is switched off. Of
        // two with one name, the later is copied to the place of the earlier.
        InstanceId script = place;
        for (InstanceId later = place; later != InstanceId::None; later = lifecycle_[later].next)
            if (lifecycle_[later].name == lifecycle_[place].name) script = later;
        const Instance instance = lifecycle_[script];
        const RosterId copies = lifecycle_.rosterOf(twin.copy);
        if (copies == RosterId::None || lifecycle_.find(copies, instance.name) != InstanceId::None) continue;
        if (!charge(lifecycle_.count(roster))) return false;
        if (instance.nativeClass == 0) {
            if (!bridge_->cloneScript(script, twin.copy)) return false;
            continue;
        }
        const InstanceId copy = addNative(twin.copy, instance.nativeClass, nativeObject(script), instance.flag);
        if (copy == InstanceId::None) continue;
        std::byte* object = nativeObject(copy);
        for (const NativeField& field : natives_[instance.nativeClass].fields) {
            for (std::size_t i = 0; field.type == FieldType::Entity && i < field.count; i++)
                writeField(object, field, i, FieldValue(cloneOf(readField(object, field, i).as<Entity>())));
        }
        if (bridge_ && !bridge_->publish(copy)) return false;
    }
    return true;
}

Entity Director::clone(Entity source) {
    const std::size_t base = twins_.size();
    bool ok = copySubtree(source);
    const std::size_t count = twins_.size() - base;
    twins_.resize(base + 2 * count);
    const auto sorted = std::span(twins_).last(count);
    std::ranges::copy(std::span(twins_).subspan(base, count), sorted.begin());
    std::ranges::sort(sorted, {}, [](const Twin& twin) { return twin.source.slot; });
    const Scoped lookup(sortedTwins_, {base + count, count});

    for (std::size_t i = base; ok && i < base + count; i++) {
        const Twin twin = twins_[i];
        remapComponents(twin.copy);
        ok = (!bridge_ || bridge_->cloneEntity(twin.source, twin.copy)) && cloneScripts(twin);
    }
    const Entity copy = ok ? twins_[base].copy : Entity{};
    twins_.resize(base);
    return copy;
}

} // namespace rondo::scripts
