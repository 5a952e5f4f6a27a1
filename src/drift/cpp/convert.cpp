#include "cpp/convert.hpp"

#include <algorithm>

namespace rondo::drift {
namespace {

constexpr int kDeepestValue = 200;
constexpr std::size_t kMostValues = 1 << 22;

std::unexpected<Error> tooLarge() {
    return fail("drift.value-limit",
                format("a value that passes to or from C++ can have at most {} levels and {} parts", kDeepestValue,
                       kMostValues),
                {}, "look for a record or a list that holds itself");
}

/// The path to what is wrong is only put together once something is.
template <class T>
Result<T> within(Result<T> result, auto step) {
    if (!result && result.error().code == "drift.value-type") result.error().message.insert(0, step());
    return result;
}

class Writer {
public:
    Writer(Heap& heap, const Creator& create) : heap_(heap), shapes_(heap.shapes()), create_(create) {}

    Result<ValueParts> write(FullType type, const ScriptValue& value, int depth) {
        if (depth > kDeepestValue) return tooLarge();
        const auto single = [](Slot part) { return ValueParts{part}; };
        if (isSum(type.type)) return writeVariant(shapes_[type.index], value, depth);
        if (type.type == Type::Record) return writeRecord(type.index, value, depth).transform(single);
        if (type.type == Type::List) return writeList(type, value, depth).transform(single);
        return toScalar(shapes_.partsOf(type)[0], value, heap_.texts(), {}).transform(single);
    }

private:
    Result<Ref> allocate(std::uint32_t shape) {
        const Ref object = heap_.allocate(shape);
        return object ? Result<Ref>(object) : std::unexpected(Heap::outOfMemory());
    }

    Status writeMember(const Shape::Member& member, const ScriptValue& value, Slot* holder, int depth) {
        if (member.box) {
            const Result<Ref> box = allocate(*member.box);
            RONDO_TRY(box);
            holder[member.places[0]] = *box;
            return writeMember(shapes_[*member.box].members[0], value, heap_.base() + *box, depth);
        }
        return write(member.type, value, depth + 1).transform([&](const ValueParts& parts) {
            for (std::size_t i = 0; i < member.places.size(); i++) holder[member.places[i]] = parts[i];
        });
    }

    Result<ValueParts> writeVariant(const Shape& shape, const ScriptValue& value, int depth) {
        const auto* variant = value.get<ScriptValue::Variant>();
        const ScriptValue* payload = variant && !variant->payload.empty() ? variant->payload.data() : nullptr;
        Result<std::uint32_t> tag = value.isNone() ? kNone : kSome;
        if (shape.kind != Type::Option)
            tag = findVariant(shape.memberNames(), value, {});
        else if (!variant || variant->name != "some")
            payload = value.isNone() ? nullptr : &value;
        RONDO_TRY(tag);

        const Shape::Member& member = shape.members[*tag];
        const bool hasPayload = member.type.type != Type::Void;
        if (hasPayload != (payload != nullptr) || (variant && variant->payload.size() > 1))
            return fail("drift.value-type", format(" is {}, but {} takes {} payload", quote(value.show()), member.name,
                                                   hasPayload ? "one" : "no"));
        ValueParts parts{*tag};
        if (payload) RONDO_TRY(writeMember(member, *payload, parts.data(), depth));
        return parts;
    }

    /// `expected`, or the record called `name` that extends it.
    [[nodiscard]] std::optional<std::uint32_t> findRecord(std::uint32_t expected, std::string_view name) const {
        if (name.empty() || name == shapes_[expected].name) return expected;
        for (std::uint32_t index = 0; index < shapes_.size(); index++)
            if (shapes_[index].name == name && shapes_.extends(index, expected)) return index;
        return std::nullopt;
    }

    Result<Ref> writeRecord(std::uint32_t expected, const ScriptValue& value, int depth) {
        const auto* record = value.get<ScriptValue::Record>();
        const auto index = record ? findRecord(expected, record->type) : std::nullopt;
        if (!index) return wrongType({}, shapes_[expected].name, value);
        const Shape& shape = shapes_[*index];
        for (const auto& [name, field] : record->fields)
            if (!shape.find(name))
                return fail("drift.unknown-field", format("{} has no field {}", shape.name, quote(name)), {},
                            suggestWord(name, shape.memberNames()));
        const auto missing = std::ranges::find_if(shape.members, [&](const Shape::Member& member) {
            return !std::ranges::contains(record->fields, member.name, &ScriptValue::Fields::value_type::first);
        });
        const bool isWhole = missing == shape.members.end();
        if (!isWhole && !shape.creator) return fail("drift.value-type", format(" lacks the field {}", missing->name));

        const Result<Ref> object = isWhole ? allocate(*index) : create_(*shape.creator);
        RONDO_TRY(object);
        for (const auto& [name, field] : record->fields)
            RONDO_TRY(within(writeMember(shape.members[*shape.find(name)], field, heap_.base() + *object, depth),
                             [&] { return "." + name; }));
        return object;
    }

    Result<Ref> writeList(FullType type, const ScriptValue& value, int depth) {
        const auto* items = value.get<ScriptValue::List>();
        if (!items) return wrongType({}, shapes_.spell(type), value);
        if (items->size() > kMostValues) return tooLarge();
        const Result<Ref> list = allocate(type.index);
        RONDO_TRY(list);
        std::int64_t uncharged = 0;
        if (!heap_.reserve(*list, static_cast<std::uint32_t>(items->size()), uncharged))
            return std::unexpected(Heap::outOfMemory());
        heap_.base()[*list + kLength] = items->size();
        const std::size_t width = heap_.patternOf(*list).size();
        for (std::size_t i = 0; i < items->size(); i++) {
            const Result<ValueParts> parts =
                within(write(shapes_.elementOf(type), (*items)[i], depth + 1), [i] { return format("[{}]", i); });
            RONDO_TRY(parts);
            std::copy_n(parts->begin(), width, &heap_.contentsOf(*list)[i * width]);
        }
        return list;
    }

    Heap& heap_;
    const Shapes& shapes_;
    const Creator& create_;
};

class Reader {
public:
    explicit Reader(const Heap& heap) : heap_(heap), shapes_(heap.shapes()) {}

    /// Once `isTooLarge`, it gives `none`.
    ScriptValue read(FullType type, const Slot* parts, int depth) {
        count_ = depth > kDeepestValue ? kMostValues + 1 : count_ + 1;
        if (isTooLarge() || type.type == Type::Void) return {};
        if (isSum(type.type)) return readVariant(shapes_[type.index], parts, depth);
        if (isReference(type.type)) return readObject(fromSlot<Ref>(parts[0]), depth);
        return fromScalar(shapes_.partsOf(type)[0], parts[0], heap_.texts());
    }
    [[nodiscard]] bool isTooLarge() const { return count_ > kMostValues; }

private:
    ScriptValue readMember(const Shape::Member& member, const Slot* holder, int depth) {
        if (member.box)
            return readMember(shapes_[*member.box].members[0], heap_.base() + holder[member.places[0]], depth);
        ValueParts parts{};
        for (std::size_t i = 0; i < member.places.size(); i++) parts[i] = holder[member.places[i]];
        return read(member.type, parts.data(), depth + 1);
    }

    ScriptValue readVariant(const Shape& shape, const Slot* parts, int depth) {
        const Shape::Member& member = shape.members[parts[0]];
        const bool isOption = shape.kind == Type::Option;
        if (member.type.type == Type::Void)
            return isOption ? ScriptValue() : ScriptValue::variant(std::string(member.name));
        ScriptValue payload = readMember(member, parts, depth);
        if (isOption && member.type.type != Type::Option) return payload;
        return ScriptValue::variant(isOption ? "some" : std::string(member.name), std::move(payload));
    }

    ScriptValue readObject(Ref object, int depth) {
        if (!object) return {};
        const Shape& shape = heap_.shapeOf(object);
        const std::span<const Slot> contents = heap_.contentsOf(object);
        if (shape.kind == Type::List) {
            ScriptValue::List list;
            for (std::size_t at = 0; at < contents.size() && !isTooLarge(); at += heap_.patternOf(object).size())
                list.push_back(read(shape.members[0].type, &contents[at], depth + 1));
            return list;
        }
        ScriptValue::Record record{shape.name};
        for (const Shape::Member& member : shape.members)
            record.fields.emplace_back(member.name, readMember(member, contents.data(), depth));
        return record;
    }

    const Heap& heap_;
    const Shapes& shapes_;
    std::size_t count_ = 0;
};

} // namespace

std::unexpected<Error> wrongType(std::string_view name, std::string_view type, const ScriptValue& value) {
    return fail("drift.value-type", format("{} must be of type {}, and is {}", name, type, quote(value.show())));
}

Result<std::uint32_t> findVariant(std::span<const std::string_view> names, const ScriptValue& value,
                                  std::string_view name) {
    const auto* variant = value.get<ScriptValue::Variant>();
    const std::string* written = variant ? &variant->name : value.get<std::string>();
    const auto found = written ? std::ranges::find(names, *written) : names.end();
    if (found != names.end()) return static_cast<std::uint32_t>(found - names.begin());
    return fail("drift.value-type", format("{} is {}, which is none of its variants", name, quote(value.show())), {},
                suggestWord(written ? *written : "", names));
}

Result<Slot> toScalar(Type type, const ScriptValue& value, TextPool& texts, std::string_view name) {
    const auto asNumber = [&]<class T>(T) { return value.as<T>().transform(toSlot<T>); };
    if (const auto number = isNumber(type) ? withNumberType(type, asNumber) : std::nullopt) return *number;
    if (type == Type::Bool && value.get<bool>()) return *value.get<bool>();
    if (type == Type::String && value.get<std::string>()) return toSlot(texts.intern(*value.get<std::string>()));
    if ((type == Type::Entity || type == Type::Row) && value.get<Entity>()) return toSlot(*value.get<Entity>());
    return wrongType(name, nameOf(type == Type::Row ? Type::Entity : type), value);
}

ScriptValue fromScalar(Type type, Slot value, const TextPool& texts) {
    if (isNumber(type)) return withNumberType(type, [&]<class T>(T) { return ScriptValue(fromSlot<T>(value)); });
    if (type == Type::Bool) return value != 0;
    if (type == Type::String) return texts[fromSlot<TextId>(value)];
    return type == Type::Entity || type == Type::Row ? fromSlot<Entity>(value) : ScriptValue();
}

Result<ValueParts> toParts(FullType type, const ScriptValue& value, Heap& heap, const Creator& create,
                           std::string_view name) {
    return within(Writer(heap, create).write(type, value, 0), [name] { return name; });
}

Result<ScriptValue> fromParts(FullType type, const ValueParts& parts, const Heap& heap) {
    Reader reader(heap);
    ScriptValue value = reader.read(type, parts.data(), 0);
    if (reader.isTooLarge()) return tooLarge();
    return value;
}

} // namespace rondo::drift
