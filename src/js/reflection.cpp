#include "reflection.hpp"

#include <rondo/core/assert.hpp>

#include <charconv>
#include <cmath>
#include <cstring>

namespace rondo::js {
namespace {

constexpr std::pair<Kind, const char*> kSamples[] = {
    {Kind::Array, "[[]]"},
    {Kind::TypedArray, "[Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array, "
                       "BigInt64Array, BigUint64Array, Float32Array, Float64Array].map(T => new T())"},
    {Kind::ArrayBuffer, "[new ArrayBuffer()]"},
    {Kind::Map, "[new Map()]"},
    {Kind::Set, "[new Set()]"},
    {Kind::Date, "[new Date(0)]"},
    {Kind::RegExp, "[/a/]"},
    {Kind::Error, "[new Error()]"},
    {Kind::Promise, "[Promise.resolve()]"},
    {Kind::Proxy, "[new Proxy({}, {})]"},
};

void dropException(JSContext* context) {
    JS_FreeValue(context, JS_GetException(context));
}

std::string regExpText(JSContext* context, JSValueConst value) {
    std::string text;
    const auto append = [](void* to, const char* part, std::size_t size) {
        static_cast<std::string*>(to)->append(part, size);
    };
    JS_PrintValue(context, append, &text, value, nullptr);
    if (text.ends_with('v')) text.pop_back(); // which is how it prints the private flag for named groups
    return text;
}

std::optional<Property> ownProperty(JSContext* context, JSValueConst object, JSAtom key) {
    JSPropertyDescriptor found;
    const int status = JS_GetOwnProperty(context, &found, object, key);
    if (status < 0) dropException(context); // an export that is not initialised yet
    if (status <= 0) return std::nullopt;
    const Value getter(context, found.getter), setter(context, found.setter);
    return Property{key,
                    {context, found.value},
                    (found.flags & JS_PROP_WRITABLE) != 0,
                    JS_IsObject(getter.get()) != 0,
                    JS_IsObject(setter.get()) != 0};
}

} // namespace

Value ownData(JSContext* context, JSValueConst object, const char* name) {
    if (!JS_IsObject(object)) return {};
    const JSAtom key = JS_NewAtom(context, name);
    std::optional<Property> property = ownProperty(context, object, key);
    JS_FreeAtom(context, key);
    return property ? std::move(property->value) : Value();
}

std::string stringOf(JSContext* context, JSValueConst value) {
    return JS_IsString(value) ? std::string(Text(context, value).view()) : std::string();
}

Value evaluateTrusted(JSContext* context, const char* code) {
    Value result(context, JS_Eval(context, code, std::strlen(code), "/", JS_EVAL_FLAG_STRICT));
    RONDO_CHECK(!result.isException());
    return result;
}

Reflection::Reflection(JSContext* context) : context_(context), length_(JS_NewAtom(context, "length")) {
    for (const auto& [kind, code] : kSamples) {
        const Value samples = evaluateTrusted(context, code);
        for (const Property& sample : properties(samples.get(), JS_GPN_STRING_MASK | JS_GPN_ENUM_ONLY)) {
            const JSClassID id = JS_GetClassID(sample.value.get());
            if (id >= kinds_.size()) kinds_.resize(id + 1, Kind::Object);
            kinds_[id] = kind;
        }
    }
    const auto hold = [context](const char* code) { return evaluateTrusted(context, code).release(); };
    mapForEach_ = hold("Map.prototype.forEach");
    setForEach_ = hold("Set.prototype.forEach");
    dateGetTime_ = hold("Date.prototype.getTime");
    dateToIso_ = hold("Date.prototype.toISOString");

    symbolToString_ = hold("Symbol.prototype.toString");
    typedArrayLength_ = hold("Int8Array.prototype.__lookupGetter__('length')");
}

Kind Reflection::kindOf(JSValueConst value) const {
    if (!JS_IsObject(value)) return Kind::Primitive;
    const JSClassID id = JS_GetClassID(value);
    const Kind kind = id < kinds_.size() ? kinds_[id] : Kind::Object;
    return kind == Kind::Object && JS_IsFunction(context_, value) ? Kind::Function : kind;
}

std::uint64_t Reflection::lengthOf(JSValueConst value) const {
    const Kind kind = kindOf(value);
    if (!JS_IsString(value) && kind != Kind::Array && kind != Kind::TypedArray) return 0;
    const JSValue length = kind == Kind::TypedArray ? JS_Call(context_, typedArrayLength_, value, 0, nullptr)
                                                    : JS_GetProperty(context_, value, length_);
    if (JS_VALUE_GET_TAG(length) == JS_TAG_INT) return JS_VALUE_GET_INT(length);
    return JS_IsNumber(length) ? static_cast<std::uint64_t>(JS_VALUE_GET_FLOAT64(length)) : 0;
}

std::vector<Property> Reflection::properties(JSValueConst object, int mask) const {
    JSPropertyEnum* keys = nullptr;
    std::uint32_t count = 0;
    std::vector<Property> all;
    if (JS_GetOwnPropertyNames(context_, &keys, &count, object, mask) < 0) {
        dropException(context_);
        return all;
    }
    all.reserve(count);
    for (std::uint32_t i = 0; i < count; i++)
        if (std::optional<Property> property = ownProperty(context_, object, keys[i].atom))
            all.push_back(std::move(*property));
    JS_FreePropertyEnum(context_, keys, count);
    return all;
}

std::string Reflection::nameOf(JSAtom key) const {
    const Value value(context_, JS_AtomToValue(context_, key));
    std::string name = stringOf(context_, Value(context_, JS_AtomToString(context_, key)).get());
    return JS_IsSymbol(value.get()) && !name.starts_with('#') ? "Symbol(" + name + ")" : name;
}

std::optional<std::uint32_t> Reflection::indexOf(JSAtom key) const {
    const std::string name = nameOf(key);
    std::uint32_t index = 0;
    std::from_chars(name.data(), name.data() + name.size(), index);
    return index != UINT32_MAX && std::to_string(index) == name ? std::optional(index) : std::nullopt;
}

std::vector<Value> Reflection::entries(JSValueConst collection) const {
    std::vector<Value> all;
    const auto collect = [](JSContext* context, JSValueConst, int, JSValueConst* entry, int, JSValue* data) {
        auto& into = *static_cast<std::vector<Value>*>(JS_VALUE_GET_PTR(*data));
        into.emplace_back(context, JS_DupValue(context, entry[1]));
        into.emplace_back(context, JS_DupValue(context, entry[0]));
        return JS_UNDEFINED;
    };
    JSValue address = JS_MKPTR(JS_TAG_INT, &all); // a tag that QuickJS does not follow
    const Value visit(context_, JS_NewCFunctionData(context_, collect, 2, 0, 1, &address));
    JSValue argument = visit.get();
    const JSValueConst forEach = kindOf(collection) == Kind::Map ? mapForEach_ : setForEach_;
    if (JS_IsException(JS_Call(context_, forEach, collection, 1, &argument))) dropException(context_);
    return all;
}

Value Reflection::inheritedData(JSValueConst object, const char* name) const {
    Value holder(context_, JS_DupValue(context_, object));
    while (JS_IsObject(holder.get()) && kindOf(holder.get()) != Kind::Proxy) {
        if (Value found = ownData(context_, holder.get(), name); !JS_IsUndefined(found.get())) return found;
        holder = {context_, JS_GetPrototype(context_, holder.get())};
    }
    return {};
}

std::string Reflection::className(JSValueConst object) const {
    const Value prototype(context_, JS_GetPrototype(context_, object));
    const Value constructor = inheritedData(prototype.get(), "constructor");
    return stringOf(context_, inheritedData(constructor.get(), "name").get());
}

Value Reflection::invoke(JSValueConst method, JSValueConst self) const {
    Value result(context_, JS_Call(context_, method, self, 0, nullptr));
    if (!result.isException()) return result;
    dropException(context_);
    return {};
}

double Reflection::timeOf(JSValueConst date) const {
    double time = 0;
    JS_ToFloat64(context_, &time, invoke(dateGetTime_, date).get());
    return time;
}

std::string Reflection::textOf(JSValueConst value) const {
    const auto textFrom = [&](JSValueConst method) { return stringOf(context_, invoke(method, value).get()); };
    if (JS_IsSymbol(value)) return textFrom(symbolToString_);
    if (kindOf(value) == Kind::RegExp) return regExpText(context_, value);
    if (kindOf(value) == Kind::Date) return std::isnan(timeOf(value)) ? "Invalid Date" : textFrom(dateToIso_);
    RONDO_CHECK(!JS_IsObject(value));
    const Text text(context_, value);
    if (!text) dropException(context_);
    return std::string(text.view());
}

std::string errorText(const Reflection& reflection, JSValueConst error) {
    std::string name = stringOf(reflection.context(), reflection.inheritedData(error, "name").get());
    if (const std::string type = reflection.className(error); name == "Error" && !type.empty()) name = type;
    const std::string message = stringOf(reflection.context(), reflection.inheritedData(error, "message").get());
    return name.empty() || message.empty() ? name + message : name + ": " + message;
}

} // namespace rondo::js
