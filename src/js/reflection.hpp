// Looks inside JavaScript values without running script: no getter, proxy trap or patched prototype is consulted.
#pragma once

#include <rondo/js/value.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace rondo::js {

enum class Kind : std::uint8_t {
    Primitive,
    Object,
    Function,
    Array,
    TypedArray,
    ArrayBuffer,
    Map,
    Set,
    Date,
    RegExp,
    Error,
    Promise,
    Proxy,
};

struct Property {
    JSAtom key; ///< Borrowed from the object.
    Value value;
    bool writable, getter, setter;

    [[nodiscard]] bool isData() const { return !getter && !setter; }
};

class Reflection {
public:
    /// Takes hold of the built-ins that it needs, before any script can replace them.
    explicit Reflection(JSContext* context);

    [[nodiscard]] JSContext* context() const { return context_; }
    [[nodiscard]] Kind kindOf(JSValueConst value) const;
    /// Of a string, an array or a typed array; otherwise 0.
    [[nodiscard]] std::uint64_t lengthOf(JSValueConst value) const;

    /// In order. `mask` is made of `JS_GPN_` flags. `object` is no proxy.
    [[nodiscard]] std::vector<Property> properties(JSValueConst object, int mask) const;
    /// "x", "#x" or "Symbol(x)".
    [[nodiscard]] std::string nameOf(JSAtom key) const;
    /// The array index that a key is, if it is one.
    [[nodiscard]] std::optional<std::uint32_t> indexOf(JSAtom key) const;
    /// A Map's or a Set's keys and values, in turn.
    [[nodiscard]] std::vector<Value> entries(JSValueConst collection) const;
    /// A data property of `object` or of a prototype, or undefined.
    [[nodiscard]] Value inheritedData(JSValueConst object, const char* name) const;
    /// The name of an object's constructor. Empty if there is none.
    [[nodiscard]] std::string className(JSValueConst object) const;

    [[nodiscard]] double timeOf(JSValueConst date) const;
    /// As `String(value)`, for a primitive or a RegExp ; a Date is in ISO form.
    [[nodiscard]] std::string textOf(JSValueConst value) const;

private:
    [[nodiscard]] Value invoke(JSValueConst method, JSValueConst self) const;

    JSContext* context_;
    std::vector<Kind> kinds_; ///< By class id.
    JSAtom length_;
    JSValue mapForEach_, setForEach_, dateGetTime_, dateToIso_, symbolToString_, typedArrayLength_;
};

/// An own data property, or undefined. `object` is no proxy.
[[nodiscard]] Value ownData(JSContext* context, JSValueConst object, const char* name);
/// Empty for anything but a string.
[[nodiscard]] std::string stringOf(JSContext* context, JSValueConst value);
/// Runs a piece of set-up code, which must not fail.
[[nodiscard]] Value evaluateTrusted(JSContext* context, const char* code);

/// A value as Node's `util.inspect` shows it.
[[nodiscard]] std::string inspect(const Reflection& reflection, JSValueConst value);
/// "TypeError: message", for an error object.
[[nodiscard]] std::string errorText(const Reflection& reflection, JSValueConst error);

} // namespace rondo::js
