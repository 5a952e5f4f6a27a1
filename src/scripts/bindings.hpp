// What the native functions are written with. js/natives.d.ts declares them all, and bindings.cpp lists their files.
//
//     JSValue tick(const Call& call) { return JS_NewInt64(call.context, call.world().tick()); }
//     void addTimeBindings(Bindings& bindings) { bindings.function<tick>("tick"); }
#pragma once

#include "bridge.hpp"

namespace rondo::scripts {

enum class ErrorKind : std::uint8_t { Plain, Type, Range };

/// Returns `JS_EXCEPTION`.
JSValue throwError(JSContext* context, ErrorKind kind, const std::string& message);
/// "undefined", "NaN", "a string": what a script passed, for a message. Runs no script.
[[nodiscard]] std::string_view kindOf(JSContext* context, JSValueConst value);

[[nodiscard]] inline std::optional<double> asNumber(JSValueConst value) {
    if (JS_TAG_IS_FLOAT64(JS_VALUE_GET_TAG(value))) return JS_VALUE_GET_FLOAT64(value);
    if (JS_VALUE_GET_TAG(value) == JS_TAG_INT) return JS_VALUE_GET_INT(value);
    return std::nullopt;
}

/// One call of a native function. Where a member gives nothing, it has thrown, and the function returns `JS_EXCEPTION`.
struct Call {
    /// Names and tags are kept outside the runtime's heap, so they have a limit of their own.
    static constexpr std::size_t kMaxName = 1024;

    Bridge& bridge;
    JSContext* context;
    JSValueConst self;
    std::span<const JSValue> arguments;

    [[nodiscard]] JSValueConst operator[](std::size_t index) const {
        return index < arguments.size() ? arguments[index] : JS_UNDEFINED;
    }
    [[nodiscard]] World& world() const { return bridge.world(); }
    [[nodiscard]] Lifecycle& lifecycle() const { return bridge.lifecycle(); }
    [[nodiscard]] bool charge(std::uint64_t work) const { return bridge.runtime().charge(work); }

    [[nodiscard]] EntityData* entity(JSValueConst value) const {
        EntityData* data = entityData(value);
        if (!data) [[unlikely]]
            refuseEntity(value);
        return data;
    }
    [[nodiscard]] bool flag(std::size_t index) const { return JS_ToBool(context, (*this)[index]) > 0; }
    /// A place in a list, or `UINT32_MAX` for anything but a number from 0 up.
    [[nodiscard]] std::uint32_t place(std::size_t index) const;
    /// Whether a text was read and may be stored in the world, which is then charged for.
    [[nodiscard]] bool accept(const js::Text& text, std::string_view what, std::size_t limit = kMaxName) const;

    /// `value`, or the failure.
    [[nodiscard]] JSValue result(bool ok, JSValue value = JS_UNDEFINED) const { return ok ? value : bridge.raise(); }
    JSValue typeError(const std::string& message) const { return throwError(context, ErrorKind::Type, message); }

private:
    void refuseEntity(JSValueConst value) const;
};

class ArrayBuilder {
public:
    explicit ArrayBuilder(JSContext* context) : context_(context), array_(context, JS_NewArray(context)) {}

    /// Takes over `item`, which may be `JS_EXCEPTION`.
    [[nodiscard]] bool push(JSValue item);
    [[nodiscard]] JSValue finish() { return array_.release(); }

private:
    JSContext* context_;
    js::Value array_;
    std::uint32_t size_ = 0;
};

/// A new array, or `JS_EXCEPTION`.
[[nodiscard]] JSValue newNumbers(JSContext* context, std::span<const double> numbers);

class Bindings {
public:
    using Function = JSValue(const Call&);

    explicit Bindings(Bridge& bridge) : bridge_(bridge) {}

    /// `natives.name`: a base class whose objects are of this type. `Construct` finds `new.target` in `self`.
    template <Function Construct>
    void baseClass(HostClass type, const char* name) {
        addClass(type, name, thunk<Construct>);
    }
    /// `natives.name`.
    template <Function Body>
    void function(const char* name) {
        addFunction(bridge_.runtime().natives(), name, thunk<Body>);
    }
    template <Function Body>
    void method(HostClass type, const char* name) {
        addFunction(prototype(type).get(), name, thunk<Body>);
    }
    template <Function Get>
    void getter(HostClass type, const char* name) {
        addAccessor(type, name, thunk<Get>, nullptr);
    }
    template <Function Get, Function Set>
    void property(HostClass type, const char* name) {
        addAccessor(type, name, thunk<Get>, thunk<Set>);
    }

    [[nodiscard]] js::Value prototype(HostClass type) const;
    [[nodiscard]] JSContext* context() const { return bridge_.context(); }

private:
    template <Function Body>
    static JSValue thunk(JSContext* context, JSValueConst self, int count, JSValueConst* arguments) {
        return Body({Bridge::of(context), context, self, {arguments, static_cast<std::size_t>(count)}});
    }

    void addClass(HostClass type, const char* name, JSCFunction* construct);
    void addFunction(JSValueConst owner, const char* name, JSCFunction* body);
    void addAccessor(HostClass type, const char* name, JSCFunction* get, JSCFunction* set);

    Bridge& bridge_;
};

[[nodiscard]] bool registerBindings(Bridge& bridge);

void addEntityBindings(Bindings& bindings);
void addTransformBindings(Bindings& bindings);
void addScriptBindings(Bindings& bindings);
void addComponentBindings(Bindings& bindings);
void addAppBindings(Bindings& bindings);
void addPlayerBindings(Bindings& bindings);
void addDebugBindings(Bindings& bindings);
void addReloadBindings(Bindings& bindings);
void addPresentationBindings(Bindings& bindings);
void addFlatBindings(Bindings& bindings);
void addHudBindings(Bindings& bindings);
void addAssetBindings(Bindings& bindings);
void addPhysicsBindings(Bindings& bindings);
void addSavingBindings(Bindings& bindings);
void addSoundBindings(Bindings& bindings);

} // namespace rondo::scripts
