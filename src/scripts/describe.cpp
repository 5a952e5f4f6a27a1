// Script classes as a tree of named values, for fingerprints and the inspector.
#include "bridge.hpp"
#include "director.hpp"

#include <rondo/core/field_picker.hpp>
#include <rondo/core/text.hpp>
#include <rondo/js/describer.hpp>

#include <algorithm>

namespace rondo::scripts {
namespace {

/// Refers to entities, scripts and the app by name, since each is described once, in its own place.
class References final : public js::HostObjects {
public:
    explicit References(const Bridge& bridge) : bridge_(bridge), world_(bridge.world()) {}

    bool describe(Visitor& visitor, std::string_view name, JSValueConst object) override {
        const Lifecycle& lifecycle = bridge_.lifecycle();
        if (const EntityData* data = entityData(object)) {
            visitor.text(name, format("[entity {}]", world_.label(data->entity)));
        } else if (const InstanceId script = scriptData(object).id; script != InstanceId::None) {
            visitor.text(name, format("[script {} on {}]", world_.texts()[lifecycle[script].name],
                                      world_.label(lifecycle.entityOf(script))));
        } else if (const RosterId roster = rosterOf(object); roster != RosterId::None) {
            visitor.text(name, format("[scripts of {}]", world_.label(lifecycle[roster].entity)));
        } else if (JS_VALUE_GET_PTR(object) == JS_VALUE_GET_PTR(bridge_[Entry::App])) {
            visitor.text(name, "[app]");
        } else {
            return false;
        }
        return true;
    }

    bool hides(JSValueConst object, JSAtom key) override {
        const bool given = key == bridge_[Key::App] || key == bridge_[Key::Entity];
        return given ? JS_GetClassID(object) == classId(HostClass::Script) : bridge_.isHidden(key);
    }

private:
    const Bridge& bridge_;
    const World& world_;
};

bool hasNamedProperties(JSContext* context, JSValueConst object) {
    JSPropertyEnum* names = nullptr;
    std::uint32_t count = 0;
    if (JS_GetOwnPropertyNames(context, &names, &count, object, JS_GPN_STRING_MASK) < 0) return true;
    JS_FreePropertyEnum(context, names, count);
    return count > 0;
}

std::array<std::pair<const char*, bool>, 4> flagsOf(const Instance& instance) {
    return {{{"enabled", instance.flag},
             {"running", instance.announced},
             {"initialized", instance.initialized},
             {"postInitialized", instance.postInitialized}}};
}

bool hasOwn(JSContext* context, JSValueConst object, const char* name) {
    const JSAtom key = JS_NewAtom(context, name);
    const bool found = JS_GetOwnProperty(context, nullptr, object, key) > 0;
    JS_FreeAtom(context, key);
    return found;
}

void describeGlobals(const Bridge& bridge, js::Describer& values, Visitor& visitor) {
    visitor.beginObject("entityProperties");
    for (const Entity entity : bridge.wrappedEntities()) {
        if (!hasNamedProperties(bridge.context(), bridge.find(entity))) continue;
        visitor.beginObject(bridge.world().label(entity));
        values.describeMembers(bridge.find(entity));
        visitor.end();
    }
    visitor.end();
    visitor.beginObject("appProperties");
    values.describeMembers(bridge[Entry::App]);
    visitor.end();
    values.describe("timers", bridge[Entry::Timers]);
}

} // namespace

void Director::describe(Visitor& visitor) const {
    std::optional<References> references;
    std::optional<js::Describer> values;
    if (bridge_) values.emplace(bridge_->runtime(), visitor, &references.emplace(*bridge_));

    visitor.beginList("scripts");
    for (const RosterId roster : lifecycle_.rosters()) {
        visitor.beginObject({});
        visitor.text("entity", world().label(lifecycle_[roster].entity));
        visitor.boolean("enabled", lifecycle_[roster].flag);
        visitor.beginList("instances");
        for (InstanceId id = lifecycle_[roster].first; id != InstanceId::None; id = lifecycle_[id].next) {
            const Instance& instance = lifecycle_[id];
            visitor.beginObject({});
            visitor.text("name", world().texts()[instance.name]);
            for (const auto& [name, flag] : flagsOf(instance)) visitor.boolean(name, flag);
            visitor.beginObject("fields");
            if (instance.nativeClass != 0)
                describeFields(natives_[instance.nativeClass], nativeObject(id), world(), visitor);
            else
                values->describeMembers(bridge_->find(id));
            visitor.end();
            visitor.end();
        }
        visitor.end();
        visitor.end();
    }
    visitor.end();
    if (bridge_) describeGlobals(*bridge_, *values, visitor);
}

void Director::describeEntity(Entity entity, FieldPicker& picker) const {
    const auto describeMembers = [&](JSValueConst object) {
        References references(*bridge_);
        js::Describer(bridge_->runtime(), picker, js::Describer::MidScript(), &references).describeMembers(object);
    };
    if (const RosterId roster = lifecycle_.rosterOf(entity); roster != RosterId::None && picker.wants("scripts")) {
        picker.beginObject("scripts");
        picker.boolean("enabled", lifecycle_[roster].flag);
        for (InstanceId id = lifecycle_[roster].first; id != InstanceId::None; id = lifecycle_[id].next) {
            const Instance& instance = lifecycle_[id];
            if (!picker.wants(world().texts()[instance.name])) continue;
            picker.beginObject(world().texts()[instance.name]);
            if (instance.nativeClass != 0)
                describeFields(natives_[instance.nativeClass], nativeObject(id), world(), picker);
            else
                describeMembers(bridge_->find(id));
            // A field of the same name hides a flag.
            for (const auto& [name, flag] : flagsOf(instance)) {
                const bool isHidden =
                    instance.nativeClass != 0
                        ? std::ranges::contains(natives_[instance.nativeClass].fields, name, &NativeField::name)
                        : hasOwn(bridge_->context(), bridge_->find(id), name);
                if (!isHidden) picker.boolean(name, flag);
            }
            picker.end();
        }
        picker.end();
    }
    if (!bridge_ || !picker.wants("properties")) return;
    picker.beginObject("properties");
    describeMembers(bridge_->find(entity));
    picker.end();
}

} // namespace rondo::scripts
