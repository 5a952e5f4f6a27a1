#include "parts.hpp"

#include <rondo/core/field_picker.hpp>
#include <rondo/js/describer.hpp>

#include <unordered_map>

namespace rondo::js {
namespace {

/// Puts the heap back as it found it.
class HeapGuard final : State {
public:
    HeapGuard(Arena& arena, Snapshot& copy) : arena_(arena), copy_(copy) { copy_.take(*this); }
    HeapGuard(const HeapGuard&) = delete;
    HeapGuard& operator=(const HeapGuard&) = delete;
    ~HeapGuard() override { copy_.restoreInto(*this); }

private:
    void save(SnapshotWriter& out) const override { arena_.save(out); }
    void restore(SnapshotReader& in) override { arena_.restore(in); }
    void hash(Hasher&) const override {}
    void describe(Visitor&) const override {}

    Arena& arena_;
    Snapshot& copy_;
};

} // namespace

class Describer::Walk {
public:
    Walk(Runtime::Parts& parts, Visitor& visitor, HostObjects* hostObjects, const FieldPicker* picker = nullptr)
        : guard_(picker ? nullptr : std::make_unique<HeapGuard>(parts.meter.arena(), parts.heapCopy)),
          pause_(parts.meter), context_(parts.meter.context()), reflection_(parts.reflection), visitor_(visitor),
          hostObjects_(hostObjects), picker_(picker) {}
    Walk(const Walk&) = delete;
    Walk& operator=(const Walk&) = delete;
    ~Walk() {
        if (guard_) return;
        for (const auto& [object, number] : entered_) JS_FreeValue(context_, JS_MKPTR(JS_TAG_OBJECT, object));
        for (const auto& [key, name] : names_) JS_FreeAtom(context_, key);
    }

    void value(std::string_view name, JSValueConst value) {
        if (!JS_IsObject(value)) return primitive(name, value);
        if (picker_ && !picker_->wants(name)) return visitor_.null(name);
        const Kind kind = reflection_.kindOf(value);
        if (kind == Kind::Proxy) return visitor_.text(name, "[proxy]");
        if (hostObjects_ && hostObjects_->describe(visitor_, name, value)) return;
        if (kind == Kind::Function)
            return visitor_.text(name, "[function " + stringOf(context_, ownData(context_, value, "name").get()) + "]");
        if (const auto seen = entered_.find(JS_VALUE_GET_PTR(value)); seen != entered_.end())
            return tagged(name, [&] { visitor_.unsignedInteger("$ref", seen->second); });
        if (depth_ >= kMaxDepth) return visitor_.text(name, "[too deep]");

        enter(value);
        depth_++;
        contents(name, value, kind);
        depth_--;
    }

    void members(JSValueConst object) {
        if (!JS_IsObject(object) || reflection_.kindOf(object) == Kind::Proxy) return;
        enter(object);
        members(object, ownProperties(object));
    }

private:
    /// The reference stops another object from taking the address.
    void enter(JSValueConst object) {
        if (entered_.try_emplace(JS_VALUE_GET_PTR(object), entered_.size()).second) JS_DupValue(context_, object);
    }

    void tagged(std::string_view name, const auto& describeInside) {
        visitor_.beginObject(name);
        describeInside();
        visitor_.end();
    }

    void primitive(std::string_view name, JSValueConst value) {
        const int tag = JS_VALUE_GET_NORM_TAG(value);
        if (tag == JS_TAG_INT)
            visitor_.number(name, JS_VALUE_GET_INT(value));
        else if (tag == JS_TAG_FLOAT64)
            visitor_.number(name, JS_VALUE_GET_FLOAT64(value));
        else if (tag == JS_TAG_BOOL)
            visitor_.boolean(name, JS_VALUE_GET_BOOL(value) != 0);
        else if (JS_IsString(value))
            visitor_.text(name, Text(context_, value).view());
        else if (JS_IsSymbol(value))
            visitor_.text(name, reflection_.textOf(value));
        else if (JS_IsBigInt(context_, value))
            tagged(name, [&] { visitor_.text("$bigint", reflection_.textOf(value)); });
        else
            visitor_.null(name);
    }

    void contents(std::string_view name, JSValueConst object, Kind kind) {
        if (kind == Kind::TypedArray) return typedElements(name, object);
        const std::vector<Property> properties = ownProperties(object);
        if (kind == Kind::Array && isDense(object, properties)) {
            visitor_.beginList(name);
            for (const Property& element : std::span(properties).first(properties.size() - 1))
                value({}, element.value.get());
            return visitor_.end();
        }
        tagged(name, [&] {
            if (kind == Kind::Map || kind == Kind::Set) entries(object, kind);
            if (kind == Kind::Date) visitor_.number("$date", reflection_.timeOf(object));
            if (kind == Kind::RegExp) visitor_.text("$regexp", reflection_.textOf(object));
            if (kind == Kind::ArrayBuffer) bytes(object);
            members(object, properties);
        });
    }

    [[nodiscard]] std::vector<Property> ownProperties(JSValueConst object) const {
        return reflection_.properties(object, JS_GPN_STRING_MASK | JS_GPN_SYMBOL_MASK | JS_GPN_PRIVATE_MASK);
    }

    /// Elements come first, and `length` after them.
    [[nodiscard]] bool isDense(JSValueConst array, std::span<const Property> properties) const {
        const std::uint64_t length = reflection_.lengthOf(array);
        return properties.size() == length + 1 &&
               (length == 0 || reflection_.indexOf(properties[length - 1].key) == length - 1);
    }

    void members(JSValueConst object, std::span<const Property> properties) {
        const bool isError = JS_IsError(context_, object);
        for (const Property& property : properties) {
            if (!property.isData() || (hostObjects_ && hostObjects_->hides(object, property.key))) continue;
            const std::string& name = nameOf(property.key);
            // A trace changes with the engine's own code, and QuickJS marks objects that have private methods.
            if ((isError && name == "stack") || name == "Symbol(<brand>)") continue;
            value(name, property.value.get());
        }
    }

    const std::string& nameOf(JSAtom key) {
        const auto [entry, isNew] = names_.try_emplace(key);
        if (isNew) entry->second = reflection_.nameOf(JS_DupAtom(context_, key));
        return entry->second;
    }

    void typedElements(std::string_view name, JSValueConst array) {
        visitor_.beginList(name);
        const std::uint64_t length = reflection_.lengthOf(array);
        for (std::uint32_t i = 0; i < length; i++)
            primitive({}, Value(context_, JS_GetPropertyUint32(context_, array, i)).get());
        visitor_.end();
    }

    void entries(JSValueConst collection, Kind kind) {
        const std::vector<Value> all = reflection_.entries(collection);
        visitor_.beginList(kind == Kind::Map ? "$map" : "$set");
        for (std::size_t i = 0; i < all.size(); i += 2) {
            if (kind == Kind::Map) visitor_.beginList({});
            value({}, all[i].get());
            if (kind == Kind::Set) continue;
            value({}, all[i + 1].get());
            visitor_.end();
        }
        visitor_.end();
    }

    void bytes(JSValueConst buffer) {
        std::size_t size = 0;
        const std::uint8_t* data = JS_GetArrayBuffer(context_, &size, buffer);
        visitor_.beginList("$bytes");
        for (const std::uint8_t byte : std::span(data, size)) visitor_.number({}, byte);
        visitor_.end();
    }

    std::unique_ptr<HeapGuard> guard_;
    Meter::Pause pause_;
    JSContext* context_;
    const Reflection& reflection_;
    Visitor& visitor_;
    HostObjects* hostObjects_;
    const FieldPicker* picker_;
    int depth_ = 0;
    std::unordered_map<void*, std::uint64_t> entered_;
    std::unordered_map<JSAtom, std::string> names_;
};

Describer::Describer(const Runtime& runtime, Visitor& visitor, HostObjects* hostObjects)
    : walk_(std::make_unique<Walk>(runtime.parts(), visitor, hostObjects)) {}

Describer::Describer(const Runtime& runtime, FieldPicker& picker, MidScript, HostObjects* hostObjects)
    : walk_(std::make_unique<Walk>(runtime.parts(), picker, hostObjects, &picker)) {}

Describer::~Describer() = default;

void Describer::describe(std::string_view name, JSValueConst value) {
    walk_->value(name, value);
}

void Describer::describeMembers(JSValueConst object) {
    walk_->members(object);
}

} // namespace rondo::js
