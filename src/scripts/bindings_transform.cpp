// An entity's transform. These are the hottest bindings: no JavaScript stands before them, and they allocate only
// the first time that a getter is used.
#include "bindings.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace rondo::scripts {
namespace {

/// Rotation and scale are stored in single precision, and no position beyond this could be drawn.
constexpr double kLargest = std::numeric_limits<float>::max();
constexpr std::uint64_t kFreeDepth = 4;
/// Beyond the call itself: for going to or from the world's space, and for trigonometry or a matrix.
constexpr std::uint64_t kLight = 2, kHeavy = 10;

template <class Value>
using Parts = std::array<double, sizeof(Value) / sizeof(double)>;

/// A method's name, as a template argument, for its error messages.
template <std::size_t Size>
struct Name {
    std::array<char, Size> text{};
    consteval Name(const char (&literal)[Size]) { std::copy_n(literal, Size, text.begin()); } // NOLINT
};

/// The transform of an entity, living or destroyed, and the objects that its getters return.
class Pose {
public:
    Pose(const Call& call, EntityData& data, const char* method)
        : call_(call), data_(data), world_(call.world()), method_(method) {}

    [[nodiscard]] Vec3 localPosition() const {
        return data_.remains ? data_.remains->transform.position : world_.localPosition(data_.entity);
    }
    [[nodiscard]] Quat localRotation() const {
        return data_.remains ? data_.remains->transform.rotation : world_.localRotation(data_.entity);
    }
    [[nodiscard]] Transform local() const {
        return data_.remains ? data_.remains->transform : world_.localTransform(data_.entity);
    }
    [[nodiscard]] Vec3 position() const { return nested() ? world_.worldPosition(data_.entity) : localPosition(); }
    [[nodiscard]] Quat rotation() const {
        return normalized(nested() ? world_.worldRotation(data_.entity) : localRotation());
    }
    [[nodiscard]] Affine matrix() const { return nested() ? world_.worldMatrix(data_.entity) : local().matrix(); }
    /// Whether its local space differs from the world's. Going between the two may visit every ancestor, which is
    /// charged for here.
    [[nodiscard]] bool nested() const {
        Entity above = world_.parent(data_.entity);
        if (above == World::root()) return world_.has(above, ComponentId::Transform);
        std::uint64_t depth = 0;
        for (; above; above = world_.parent(above)) depth++;
        if (depth > kFreeDepth) std::ignore = call_.charge(depth); // `onPose` looks at the outcome
        return depth > 0;
    }

    // As in PlayCanvas, the objects that the three local getters returned follow these.

    [[nodiscard]] JSValue setLocalPosition(Vec3 position) const {
        if (data_.remains) data_.remains->transform.position = position;
        world_.setLocalPosition(data_.entity, position);
        return follow(Owned::LocalPosition, position);
    }
    [[nodiscard]] JSValue setLocalRotation(Quat rotation) const {
        if (data_.remains) data_.remains->transform.rotation = rotation;
        world_.setLocalRotation(data_.entity, rotation);
        return follow(Owned::LocalRotation, rotation);
    }
    [[nodiscard]] JSValue setLocalScale(Vec3 scale) const {
        if (data_.remains) data_.remains->transform.scale = scale;
        world_.setLocalScale(data_.entity, scale);
        return follow(Owned::LocalScale, scale);
    }
    [[nodiscard]] JSValue setPosition(Vec3 position) const {
        if (!nested()) return setLocalPosition(position);
        world_.setWorldPosition(data_.entity, position);
        return follow(Owned::LocalPosition, localPosition());
    }
    [[nodiscard]] JSValue setRotation(Quat rotation) const {
        if (!nested()) return setLocalRotation(rotation);
        world_.setWorldRotation(data_.entity, rotation);
        return follow(Owned::LocalRotation, localRotation());
    }

    /// Puts a value in one of the entity's own objects, and returns that.
    template <class Value>
    [[nodiscard]] JSValue give(Owned which, const Value& value) const {
        if (!data_[which]) [[unlikely]] {
            const Entry type = std::is_same_v<Value, Vec3>   ? Entry::Vec3
                               : std::is_same_v<Value, Quat> ? Entry::Quat
                                                             : Entry::Mat4;
            const JSValue object = JS_CallConstructor(call_.context, call_.bridge[type], 0, nullptr);
            if (!data_.keep(call_.context, which, object)) return JS_EXCEPTION;
        }
        const JSValue object = data_[which].get();
        return store(object, value) ? JS_DupValue(call_.context, object) : JS_EXCEPTION;
    }

    [[nodiscard]] bool isObject(std::size_t argument) const { return JS_IsObject(call_[argument]); }
    [[nodiscard]] bool isMissing(std::size_t argument) const { return JS_IsUndefined(call_[argument]); }
    /// Reads numbers from the arguments that start at `first`, or from the object there.
    template <class Value>
    [[nodiscard]] bool read(std::size_t first, Value& value) const {
        Parts<Value> parts{};
        const JSValue* fields = isObject(first) ? call_.bridge.fieldsOf(value).of(call_[first]) : nullptr;
#pragma GCC unroll 4
        for (std::size_t index = 0; index < parts.size(); index++) {
            if (!fields && isObject(first)) [[unlikely]] {
                const js::Value part = call_.bridge.own(JS_GetProperty(call_.context, call_[first], axis(index)));
                if (part.isException() || !check(index, part.get(), parts[index])) return false;
            } else if (!check(index, fields ? fields[index] : call_[first + index], parts[index])) {
                return false;
            }
        }
        value = std::bit_cast<Value>(parts);
        return true;
    }

private:
    [[nodiscard]] JSAtom axis(std::size_t index) const {
        return call_.bridge[static_cast<Key>(std::to_underlying(Key::X) + index)];
    }

    [[nodiscard]] bool check(std::size_t index, JSValueConst value, double& number) const {
        number = asNumber(value).value_or(kLargest * 2);
        if (std::abs(number) <= kLargest) [[likely]]
            return true;
        refuse(index, value);
        return false;
    }

    [[gnu::cold, gnu::noinline]] void refuse(std::size_t index, JSValueConst value) const {
        const std::string_view kind = kindOf(call_.context, value);
        call_.typeError(format("{}: {} must be a finite number, but it is {}", method_, "xyzw"[index],
                               kind == "a number" ? "too large" : kind));
    }

    template <class Value>
    [[nodiscard]] bool store(JSValueConst object, const Value& value) const {
        const auto parts = std::bit_cast<Parts<Value>>(value);
        JSValue* fields = call_.bridge.fieldsOf(value).of(object);
        if (!fields) [[unlikely]]
            return storeSlowly(object, parts);
#pragma GCC unroll 4
        for (std::size_t index = 0; index < parts.size(); index++) {
            JS_FreeValue(call_.context, fields[index]);
            // Not JS_NewFloat64, which makes whole numbers integers: mixed arithmetic is the interpreter's slow path.
            fields[index] = __JS_NewFloat64(call_.context, parts[index]);
        }
        return true;
    }
    [[nodiscard, gnu::noinline]] bool storeSlowly(JSValueConst object, std::span<const double> parts) const {
        for (std::size_t index = 0; index < parts.size(); index++)
            if (JS_SetProperty(call_.context, object, axis(index), JS_NewFloat64(call_.context, parts[index])) < 0)
                return false;
        return true;
    }
    [[nodiscard]] bool store(JSValueConst object, const Affine& m) const {
        const js::Value data = call_.bridge.own(JS_GetProperty(call_.context, object, call_.bridge[Key::Data]));
        const std::array<double, 16> cells{m.x.x, m.x.y, m.x.z, 0, m.y.x,      m.y.y,      m.y.z,      0,
                                           m.z.x, m.z.y, m.z.z, 0, m.origin.x, m.origin.y, m.origin.z, 1};
        bool ok = !data.isException();
        for (std::uint32_t i = 0; ok && i < cells.size(); i++)
            ok = JS_SetPropertyUint32(call_.context, data.get(), i, JS_NewFloat64(call_.context, cells[i])) >= 0;
        return ok;
    }

    template <class Value>
    [[nodiscard]] JSValue follow(Owned which, const Value& value) const {
        return !data_[which] || store(data_[which].get(), value) ? JS_UNDEFINED : JS_EXCEPTION;
    }

    const Call& call_;
    EntityData& data_;
    World& world_;
    const char* method_;
};

/// The decimal that a script most likely gave, where single precision has turned 0.1 into 0.10000000149.
double unround(double stored) {
    const double decimal = std::round(stored * 1e5) / 1e5;
    return static_cast<float>(decimal) == stored ? decimal : stored;
}

JSValue getLocalPosition(const Pose& pose) {
    return pose.give(Owned::LocalPosition, pose.localPosition());
}

JSValue getLocalRotation(const Pose& pose) {
    return pose.give(Owned::LocalRotation, pose.localRotation());
}

JSValue getLocalScale(const Pose& pose) {
    const Vec3 scale = pose.local().scale;
    return pose.give(Owned::LocalScale, Vec3{unround(scale.x), unround(scale.y), unround(scale.z)});
}

JSValue getLocalEulerAngles(const Pose& pose) {
    return pose.give(Owned::LocalEulerAngles, normalized(pose.localRotation()).toEulerDegrees());
}

JSValue getLocalTransform(const Pose& pose) {
    return pose.give(Owned::LocalMatrix, pose.local().matrix());
}

JSValue getPosition(const Pose& pose) {
    return pose.give(Owned::Position, pose.position());
}

JSValue getRotation(const Pose& pose) {
    return pose.give(Owned::Rotation, pose.rotation());
}

JSValue getScale(const Pose& pose) {
    const Affine matrix = pose.matrix();
    return pose.give(Owned::Scale, Vec3{length(matrix.x), length(matrix.y), length(matrix.z)});
}

JSValue getEulerAngles(const Pose& pose) {
    return pose.give(Owned::EulerAngles, pose.rotation().toEulerDegrees());
}

JSValue getWorldTransform(const Pose& pose) {
    return pose.give(Owned::WorldMatrix, pose.matrix());
}

JSValue forward(const Pose& pose) {
    return pose.give(Owned::Forward, -normalized(pose.matrix().z));
}

JSValue right(const Pose& pose) {
    return pose.give(Owned::Right, normalized(pose.matrix().x));
}

JSValue up(const Pose& pose) {
    return pose.give(Owned::Up, normalized(pose.matrix().y));
}

/// A method of one vector or quaternion.
template <class Value, JSValue (Pose::*Set)(Value) const>
JSValue set(const Pose& pose) {
    Value value;
    return pose.read(0, value) ? (pose.*Set)(value) : JS_EXCEPTION;
}

template <JSValue Apply(const Pose&, Vec3)>
JSValue withVector(const Pose& pose) {
    Vec3 value;
    return pose.read(0, value) ? Apply(pose, value) : JS_EXCEPTION;
}

JSValue setLocalEulerAngles(const Pose& pose, Vec3 angles) {
    return pose.setLocalRotation(Quat::fromEulerDegrees(angles));
}

JSValue setEulerAngles(const Pose& pose, Vec3 angles) {
    return pose.setRotation(Quat::fromEulerDegrees(angles));
}

JSValue translate(const Pose& pose, Vec3 offset) {
    return pose.setPosition(pose.position() + offset);
}

JSValue translateLocal(const Pose& pose, Vec3 offset) {
    return pose.setLocalPosition(pose.localPosition() + pose.localRotation() * offset);
}

JSValue rotate(const Pose& pose, Vec3 angles) {
    const Quat turn = Quat::fromEulerDegrees(angles);
    if (pose.nested()) return pose.setRotation(turn * pose.rotation());
    return pose.setLocalRotation(turn * normalized(pose.localRotation()));
}

JSValue rotateLocal(const Pose& pose, Vec3 angles) {
    return pose.setLocalRotation(normalized(pose.localRotation()) * Quat::fromEulerDegrees(angles));
}

JSValue setPositionAndRotation(const Pose& pose) {
    Vec3 position;
    Quat rotation;
    const bool moved = pose.read(0, position) && pose.read(1, rotation) && !JS_IsException(pose.setPosition(position));
    return moved ? pose.setRotation(rotation) : JS_EXCEPTION;
}

JSValue lookAt(const Pose& pose) {
    Vec3 target, top = kUp;
    const std::size_t second = pose.isObject(0) ? 1 : 3;
    if (!pose.read(0, target) || (!pose.isMissing(second) && !pose.read(second, top))) return JS_EXCEPTION;
    return pose.setRotation(Quat::lookingAlong(target - pose.position(), top));
}

template <Name Method, JSValue Body(const Pose&), std::uint64_t Work>
[[gnu::flatten]] JSValue onPose(const Call& call) {
    if (Work > 0 && !call.charge(Work)) return JS_EXCEPTION;
    EntityData* data = call.entity(call.self);
    js::Value result = call.bridge.own(data ? Body(Pose(call, *data, Method.text.data())) : JS_EXCEPTION);
    return call.bridge.runtime().stopped() ? JS_EXCEPTION : result.release();
}

template <Name Method, JSValue Body(const Pose&), std::uint64_t Work = 0>
void method(Bindings& bindings) {
    bindings.method<onPose<Method, Body, Work>>(HostClass::Entity, Method.text.data());
}

} // namespace

void addTransformBindings(Bindings& bindings) {
    method<"getLocalPosition", getLocalPosition>(bindings);
    method<"getLocalRotation", getLocalRotation>(bindings);
    method<"getLocalScale", getLocalScale>(bindings);
    method<"getLocalEulerAngles", getLocalEulerAngles, kHeavy>(bindings);
    method<"getLocalTransform", getLocalTransform, kHeavy>(bindings);
    method<"getPosition", getPosition, kLight>(bindings);
    method<"getRotation", getRotation, kLight>(bindings);
    method<"getScale", getScale, kLight>(bindings);
    method<"getEulerAngles", getEulerAngles, kHeavy>(bindings);
    method<"getWorldTransform", getWorldTransform, kHeavy>(bindings);
    method<"setLocalPosition", set<Vec3, &Pose::setLocalPosition>>(bindings);
    method<"setLocalRotation", set<Quat, &Pose::setLocalRotation>>(bindings);
    method<"setLocalScale", set<Vec3, &Pose::setLocalScale>>(bindings);
    method<"setLocalEulerAngles", withVector<setLocalEulerAngles>, kHeavy>(bindings);
    method<"setPosition", set<Vec3, &Pose::setPosition>, kLight>(bindings);
    method<"setRotation", set<Quat, &Pose::setRotation>, kLight>(bindings);
    method<"setEulerAngles", withVector<setEulerAngles>, kHeavy>(bindings);
    method<"setPositionAndRotation", setPositionAndRotation, kHeavy>(bindings);
    method<"translate", withVector<translate>, kLight>(bindings);
    method<"translateLocal", withVector<translateLocal>, kLight>(bindings);
    method<"rotate", withVector<rotate>, kHeavy>(bindings);
    method<"rotateLocal", withVector<rotateLocal>, kHeavy>(bindings);
    method<"lookAt", lookAt, kHeavy>(bindings);
    bindings.getter<onPose<"forward", forward, kLight>>(HostClass::Entity, "forward");
    bindings.getter<onPose<"right", right, kLight>>(HostClass::Entity, "right");
    bindings.getter<onPose<"up", up, kLight>>(HostClass::Entity, "up");
}

} // namespace rondo::scripts
