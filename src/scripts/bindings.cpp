#include "bindings.hpp"

#include "bodies2d.hpp"

#include <rondo/core/text.hpp>

#include <cmath>

namespace rondo::scripts {

bool registerBindings(Bridge& bridge) {
    Bindings bindings(bridge);
    addEntityBindings(bindings);
    addTransformBindings(bindings);
    addScriptBindings(bindings);
    addComponentBindings(bindings);
    addAppBindings(bindings);
    addPlayerBindings(bindings);
    addDebugBindings(bindings);
    addReloadBindings(bindings);
    addPresentationBindings(bindings);
    addFlatBindings(bindings);
    addHudBindings(bindings);
    addAssetBindings(bindings);
    addPhysicsBindings(bindings);
    addBody2dBindings(bindings);
    addSavingBindings(bindings);
    addSoundBindings(bindings);
    return !JS_HasException(bridge.context());
}

JSValue throwError(JSContext* context, ErrorKind kind, const std::string& message) {
    if (kind == ErrorKind::Type) return JS_ThrowTypeError(context, "%s", message.c_str());
    if (kind == ErrorKind::Range) return JS_ThrowRangeError(context, "%s", message.c_str());
    js::Value error(context, JS_NewError(context));
    if (error.isException()) return JS_EXCEPTION;
    JS_DefinePropertyValueStr(context, error.get(), "message", js::newString(context, message),
                              JS_PROP_WRITABLE | JS_PROP_CONFIGURABLE);
    return JS_Throw(context, error.release());
}

std::string_view kindOf(JSContext* context, JSValueConst value) {
    if (const std::optional<double> number = asNumber(value))
        return std::isnan(*number) ? "NaN" : std::isinf(*number) ? "infinite" : "a number";
    if (JS_IsUndefined(value)) return "undefined";
    if (JS_IsNull(value)) return "null";
    if (JS_IsString(value)) return "a string";
    if (JS_IsBool(value)) return "a boolean";
    if (JS_IsSymbol(value)) return "a symbol";
    if (JS_IsFunction(context, value)) return "a function";
    return JS_IsObject(value) ? "an object" : "a bigint";
}

void Call::refuseEntity(JSValueConst value) const {
    typeError(format("expected an Entity, but this is {}", kindOf(context, value)));
}

std::uint32_t Call::place(std::size_t index) const {
    const double number = asNumber((*this)[index]).value_or(-1);
    return number >= 0 && number < UINT32_MAX ? static_cast<std::uint32_t>(number) : UINT32_MAX;
}

bool Call::accept(const js::Text& text, std::string_view what, std::size_t limit) const {
    if (!text) return false;
    if (text.view().size() <= limit) return charge(2 + text.view().size() / 4);
    throwError(context, ErrorKind::Range, format("{} can have at most {} bytes", what, limit));
    return false;
}

bool ArrayBuilder::push(JSValue item) {
    js::Value owned(context_, item);
    return !array_.isException() && !owned.isException() &&
           JS_DefinePropertyValueUint32(context_, array_.get(), size_++, owned.release(), JS_PROP_C_W_E) >= 0;
}

JSValue newNumbers(JSContext* context, std::span<const double> numbers) {
    ArrayBuilder list(context);
    for (const double number : numbers)
        if (!list.push(JS_NewFloat64(context, number))) return JS_EXCEPTION;
    return list.finish();
}

js::Value Bindings::prototype(HostClass type) const {
    return bridge_.own(JS_GetClassProto(context(), classId(type)));
}

void Bindings::addClass(HostClass type, const char* name, JSCFunction* construct) {
    JS_SetClassProto(context(), classId(type), JS_NewObject(context()));
    const JSValue constructor = JS_NewCFunction2(context(), construct, name, 0, JS_CFUNC_constructor, 0);
    JS_SetConstructor(context(), constructor, prototype(type).get());
    JS_SetPropertyStr(context(), bridge_.runtime().natives(), name, constructor);
}

void Bindings::addFunction(JSValueConst owner, const char* name, JSCFunction* body) {
    JS_DefinePropertyValueStr(context(), owner, name, JS_NewCFunction(context(), body, name, 0),
                              JS_PROP_WRITABLE | JS_PROP_CONFIGURABLE);
}

void Bindings::addAccessor(HostClass type, const char* name, JSCFunction* get, JSCFunction* set) {
    const JSAtom key = JS_NewAtom(context(), name);
    JS_DefinePropertyGetSet(context(), prototype(type).get(), key, JS_NewCFunction(context(), get, name, 0),
                            set ? JS_NewCFunction(context(), set, name, 0) : JS_UNDEFINED, JS_PROP_CONFIGURABLE);
    JS_FreeAtom(context(), key);
}

} // namespace rondo::scripts
