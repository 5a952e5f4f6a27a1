// What the JavaScript objects of entities, scripts and script components hold: handles, and never a pointer to
// anything outside the runtime's heap.
#pragma once

#include "lifecycle.hpp"

#include <rondo/js/value.hpp>

namespace rondo::scripts {

enum class HostClass : std::uint8_t { Entity, Script, Component };

/// By `HostClass`. The same in every runtime.
extern const std::array<JSClassID, 3> kClassIds;

[[nodiscard]] inline JSClassID classId(HostClass type) {
    return kClassIds[std::to_underlying(type)];
}
[[nodiscard]] bool registerHostClasses(JSRuntime* runtime);

/// A reference to an object, or none, as plain data of half a value's size. Whoever holds it says who owns it.
class ObjectRef {
public:
    ObjectRef() = default;
    explicit ObjectRef(JSValue object) : pointer_(JS_VALUE_GET_PTR(object)) {}

    explicit operator bool() const { return pointer_ != nullptr; }
    /// Undefined for none.
    [[nodiscard]] JSValue get() const { return pointer_ ? JS_MKPTR(JS_TAG_OBJECT, pointer_) : JS_UNDEFINED; }

private:
    void* pointer_ = nullptr;
};

/// The objects that an entity's getters return again and again.
enum class Owned : std::uint8_t {
    LocalPosition,
    LocalRotation,
    LocalScale,
    LocalEulerAngles,
    Position,
    Rotation,
    Scale,
    EulerAngles,
    Forward,
    Right,
    Up,
    LocalMatrix,
    WorldMatrix,
    Children,
    Count,
};

/// What a destroyed entity still answers with.
struct Remains {
    Transform transform;
    JSValue name = JS_UNDEFINED, tags = JS_UNDEFINED;
    bool enabled = false;
};

/// Lives in the runtime's heap, and owns what it refers to.
struct EntityData {
    /// Setters look at the three local objects. Most entities never need the others, so those are kept apart.
    static constexpr std::size_t kLocalCount = 3;
    struct Extras {
        std::array<ObjectRef, std::to_underlying(Owned::Count) - kLocalCount> owned{};
        std::uint64_t childrenChecked = 0; ///< When the array of children last matched the world.
    };

    Entity entity;
    std::array<ObjectRef, kLocalCount> locals{};
    Extras* extras = nullptr;
    Remains* remains = nullptr;

    [[nodiscard]] ObjectRef operator[](Owned which) const {
        const std::size_t index = std::to_underlying(which);
        return index < kLocalCount ? locals[index] : extras ? extras->owned[index - kLocalCount] : ObjectRef();
    }
    /// Takes over `object`, which may be `JS_EXCEPTION`.
    [[nodiscard]] bool keep(JSContext* context, Owned which, JSValue object);
};

/// Null if `value` is not an entity.
[[nodiscard]] inline EntityData* entityData(JSValueConst value) {
    return static_cast<EntityData*>(JS_GetOpaque(value, classId(HostClass::Entity)));
}

struct ScriptData {
    InstanceId id{};   ///< None before it is attached, and after it is destroyed.
    bool flag = false; ///< Its own `enabled`, until it is attached.
};

/// All zeros if `value` is not a script.
[[nodiscard]] ScriptData scriptData(JSValueConst value);
void setScriptData(JSValueConst script, ScriptData data);
/// None if `value` is not a script component, or has been removed.
[[nodiscard]] RosterId rosterOf(JSValueConst value);
void setRoster(JSValueConst component, RosterId roster);

} // namespace rondo::scripts
