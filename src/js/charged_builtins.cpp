// Wraps the built-ins that run through a string or a dense array without polling, allocating or reaching a hook.
#include "parts.hpp"

#include <rondo/core/assert.hpp>

#include <algorithm>
#include <ranges>

namespace rondo::js {
namespace {

/// What a built-in's time grows with.
enum class Cost : std::uint8_t {
    Receiver, ///< The length of `this`.
    Argument, ///< The length of the first argument.
    Result,   ///< The length of what it returns.
    Tail,     ///< The length of `this` from the index in the first argument.
    Range,    ///< The part of `this` between the second and third arguments.
    Find,     ///< The elements from the index in the second argument to the one returned.
    FindText, ///< Likewise for a string, times the length of what is sought.
    ScanText, ///< The length of `this` times that of what is sought.
};

struct Family {
    const char* owner; ///< An expression.
    std::string_view names;
    Cost cost;
    int itemsPerWork;
};

constexpr const char* kTypedArray = "Object.getPrototypeOf(Int8Array.prototype)";

constexpr Family kFamilies[] = {
    {"Array.prototype", "indexOf includes", Cost::Find, 4},
    {"Array.prototype", "lastIndexOf reverse", Cost::Receiver, 4},
    {"Array.prototype", "unshift copyWithin", Cost::Receiver, 8},
    {"Array.prototype", "splice", Cost::Tail, 8},
    {"Array.prototype", "fill", Cost::Range, 4},
    {"Array.prototype", "join", Cost::Receiver, 1},
    {kTypedArray, "indexOf includes", Cost::Find, 16},
    {kTypedArray, "lastIndexOf reverse", Cost::Receiver, 16},
    {kTypedArray, "fill", Cost::Range, 32},
    {kTypedArray, "set", Cost::Argument, 8},
    {kTypedArray, "join", Cost::Receiver, 1},
    {"String.prototype", "indexOf includes", Cost::FindText, 16},
    {"String.prototype", "lastIndexOf split replace replaceAll", Cost::ScanText, 16},
    {"String.prototype", "startsWith endsWith", Cost::Argument, 8},
    {"String.prototype", "trim trimStart trimEnd trimLeft trimRight isWellFormed", Cost::Receiver, 8},
    {"String.prototype", "toLowerCase toUpperCase toLocaleLowerCase toLocaleUpperCase", Cost::Receiver, 2},
    {"String.prototype", "localeCompare normalize", Cost::Receiver, 1},
    {"String.prototype", "repeat padStart padEnd", Cost::Result, 16},
    {"JSON", "parse", Cost::Argument, 2},
    {"JSON", "stringify", Cost::Result, 2},
    {"globalThis", "parseInt parseFloat encodeURI encodeURIComponent decodeURI decodeURIComponent escape unescape",
     Cost::Argument, 2},
};

/// The worst that a call can cost, and the means to work out what it did cost.
class Estimate {
public:
    Estimate(const Reflection& reflection, const Family& family, JSValueConst self, std::span<const JSValue> arguments)
        : reflection_(reflection), family_(family), arguments_(arguments) {
        if (family.cost == Cost::Result) return;
        to_ = reflection.lengthOf(family.cost == Cost::Argument ? argument(0) : self);
        if (to_ < kTrivial) return;
        const std::uint64_t length = to_;
        if (family.cost == Cost::Tail) from_ = index(0, length, 0);
        if (family.cost == Cost::Range || finds()) from_ = index(1, length, 0);
        if (family.cost == Cost::Range) to_ = std::max(from_, index(2, length, length));
        if (family.cost == Cost::FindText) weight_ = 1 + soughtLength();
        if (family.cost == Cost::ScanText) weight_ = 8 + soughtLength();
    }

    [[nodiscard]] bool isTrivial() const { return to_ < kTrivial && family_.cost != Cost::Result; }
    [[nodiscard]] std::uint64_t worst() const { return workUpTo(to_); }

    /// The part of `worst` that a search did not need.
    [[nodiscard]] std::uint64_t saved(JSValueConst result) const {
        if (!finds() || JS_VALUE_GET_TAG(result) != JS_TAG_INT || JS_VALUE_GET_INT(result) < 0) return 0;
        return worst() - workUpTo(std::min(to_, std::max<std::uint64_t>(from_, JS_VALUE_GET_INT(result) + 1U)));
    }

private:
    static constexpr std::uint64_t kTrivial = 32;

    [[nodiscard]] bool finds() const { return family_.cost == Cost::Find || family_.cost == Cost::FindText; }
    [[nodiscard]] JSValueConst argument(std::size_t n) const {
        return n < arguments_.size() ? arguments_[n] : JS_UNDEFINED;
    }
    [[nodiscard]] std::uint64_t workUpTo(std::uint64_t end) const {
        return (end - from_) * weight_ / family_.itemsPerWork;
    }

    [[nodiscard]] std::uint64_t index(std::size_t n, std::uint64_t length, std::uint64_t otherwise) const {
        if (JS_VALUE_GET_TAG(argument(n)) != JS_TAG_INT) return otherwise;
        const std::int64_t given = JS_VALUE_GET_INT(argument(n));
        if (given < 0 && family_.cost == Cost::FindText) return 0;
        const auto size = static_cast<std::int64_t>(length);
        return std::clamp<std::int64_t>(given < 0 ? size + given : given, 0, size);
    }

    /// A naive search compares the most when what it seeks is half the text, which is assumed of an unknown object.
    [[nodiscard]] std::uint64_t soughtLength() const {
        const Kind kind = reflection_.kindOf(argument(0));
        if (kind == Kind::RegExp) return 0;
        return std::min(to_ / 2, kind == Kind::Primitive ? reflection_.lengthOf(argument(0)) : to_);
    }

    const Reflection& reflection_;
    const Family& family_;
    std::span<const JSValue> arguments_;
    std::uint64_t from_ = 0, to_ = 0, weight_ = 1;
};

JSValue callCharged(JSContext* context, JSValueConst self, int count, JSValueConst* arguments, int familyIndex,
                    JSValue* original) {
    Runtime::Parts& parts = Runtime::of(context).parts();
    const Family& family = kFamilies[familyIndex];

    // A search would begin by doing this, and its length is needed now.
    Value converted;
    if (JS_IsObject(self) && (family.cost == Cost::FindText || family.cost == Cost::ScanText)) {
        converted = {context, JS_ToString(context, self)};
        if (converted.isException()) return JS_EXCEPTION;
        self = converted.get();
    }

    const Estimate estimate(parts.reflection, family, self, {arguments, static_cast<std::size_t>(count)});
    if (estimate.isTrivial()) return JS_Call(context, *original, self, count, arguments);
    if (!parts.meter.charge(estimate.worst())) return JS_EXCEPTION;
    Value result(context, JS_Call(context, *original, self, count, arguments));
    if (result.isException()) return JS_EXCEPTION;
    parts.meter.refund(estimate.saved(result.get()));
    const std::uint64_t made = family.cost == Cost::Result ? parts.reflection.lengthOf(result.get()) : 0;
    return parts.meter.charge(made / family.itemsPerWork) ? result.release() : JS_EXCEPTION;
}

void wrap(JSContext* context, JSValueConst owner, const std::string& name, int familyIndex) {
    const Value original(context, JS_GetPropertyStr(context, owner, name.c_str()));
    RONDO_CHECK(JS_IsFunction(context, original.get()));
    JSValue data = original.get();
    const JSValue wrapper = JS_NewCFunctionData(context, callCharged, 0, familyIndex, 1, &data);
    for (const char* key : {"length", "name"})
        JS_DefinePropertyValueStr(context, wrapper, key, JS_GetPropertyStr(context, data, key), JS_PROP_CONFIGURABLE);
    JS_SetPropertyStr(context, owner, name.c_str(), wrapper);
}

} // namespace

void chargeBuiltins(JSContext* context) {
    for (const Family& family : kFamilies) {
        const Value owner = evaluateTrusted(context, family.owner);
        for (const auto name : std::views::split(family.names, ' '))
            wrap(context, owner.get(), {name.begin(), name.end()}, static_cast<int>(&family - kFamilies));
    }
    static_cast<void>(evaluateTrusted(context, "Number.parseInt = parseInt; Number.parseFloat = parseFloat"));
}

} // namespace rondo::js
