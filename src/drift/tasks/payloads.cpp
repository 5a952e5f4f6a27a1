#include "tasks/payloads.hpp"

#include "heap/describer.hpp"
#include "run/failures.hpp"

#include <charconv>
#include <limits>

namespace rondo::drift {
namespace {

using Kind = Json::Kind;

constexpr std::size_t kLargestPayload = 1 << 20;
constexpr int kDeepestPayload = 32;
/// For each value read or written.
constexpr std::int64_t kValueWork = 24;

class PayloadReader {
public:
    PayloadReader(Lane& lane, const EventType& event) : lane_(lane), heap_(lane.ecs.heap()), event_(event) {}

    Result<Ref> readEvent(const Json& payload) {
        const Shape& shape = heap_.shapes()[event_.shape];
        const bool isBare = payload.kind != Kind::Object && payload.kind != Kind::Null;
        if (isBare && shape.members.size() > 1) return refuse(payload, "an object");
        const Result<Ref> record = readRecord(payload, shape);
        if (record && isBare && shape.members.size() == 1)
            RONDO_TRY(readMember(payload, shape.members[0], heap_.base() + *record));
        return record;
    }

private:
    [[nodiscard]] std::unexpected<Error> refuse(const Json& json, std::string_view wanted) const {
        std::string place(event_.name);
        for (const std::string_view step : path_) place += step.empty() ? "[]" : format(".{}", step);
        const bool isShort = (json.kind == Kind::Number || json.kind == Kind::String) && json.text.size() < 40;
        return fail("drift.bad-payload",
                    format("{} must be {}, but the payload has {}", place, wanted,
                           isShort ? json.dump() : std::string(json.kindName())),
                    event_.where, "change what is sent, or the event's declaration");
    }

    Result<Ref> readRecord(const Json& json, const Shape& shape) {
        Slot made = 0;
        RONDO_TRY(lane_.run(lane_.ecs.runtime().program.functions[*shape.creator], {}, {&made, 1}));
        for (const Shape::Member& field : shape.members)
            if (const Json* given = json.find(field.name)) RONDO_TRY(readMember(*given, field, heap_.base() + made));
        return static_cast<Ref>(made);
    }

    Status readMember(const Json& json, const Shape::Member& member, Slot* holder) {
        std::array<Slot, kMostParts> parts{};
        const bool isNamed = member.name != "some";
        if (isNamed) path_.push_back(member.name);
        RONDO_TRY(readValue(json, member.type, parts.data()));
        if (isNamed) path_.pop_back();
        for (std::size_t part = 0; part < member.places.size(); part++) holder[member.places[part]] = parts[part];
        return {};
    }

    Status readValue(const Json& json, FullType type, Slot* parts) {
        lane_.ecs.work() -= kValueWork;
        if (lane_.ecs.work() < 0) return std::unexpected(outOfWork());
        if (isSum(type.type)) return readVariant(json, heap_.shapes()[type.index], parts);
        Result<Slot> value = 0; // A world or a host's handle cannot be sent.
        if (type.type == Type::Record)
            value =
                json.kind == Kind::Object ? readRecord(json, heap_.shapes()[type.index]) : refuse(json, "an object");
        else if (type.type == Type::List)
            value = readList(json, type);
        else if (type.type != Type::World && type.type != Type::Opaque)
            value = readScalar(json, type.type);
        return value.transform([parts](Slot read) { parts[0] = read; });
    }

    Result<Slot> readScalar(const Json& json, Type type) {
        World& world = lane_.ecs.world();
        if (type == Type::Bool)
            return json.kind == Kind::Boolean ? Result<Slot>(json.boolean) : refuse(json, "true or false");
        if (type == Type::String)
            return json.kind == Kind::String ? Result<Slot>(toSlot(world.texts().intern(json.text)))
                                             : refuse(json, "a string");
        if (type != Type::Entity) return withNumberType(type, [&]<class T>(T) { return readNumber<T>(json, type); });
        // The entity may well have gone since the event was sent.
        if (json.kind == Kind::String) return toSlot(findById(lane_.ecs, json.text));
        if (json.kind == Kind::Null) return 0;
        const Result<Slot> number = readNumber<std::uint64_t>(json, Type::U64);
        if (!number || *number >> (Entity::kSlotBits + Entity::kGenerationBits)) return refuse(json, "an entity's id");
        return toSlot(Entity::fromNumber(*number));
    }

    template <class T>
    Result<Slot> readNumber(const Json& json, Type type) const {
        if constexpr (std::is_floating_point_v<T>) {
            // JSON has no other way to say so.
            if (json.kind == Kind::Null) return toSlot(std::numeric_limits<T>::quiet_NaN());
            if (json.kind != Kind::Number) return refuse(json, "a number");
        }
        if (json.kind == Kind::Number) {
            // The digits come first, since a double holds neither every integer nor every float's rounding.
            T exact{};
            const char* end = json.text.data() + json.text.size();
            const auto [stop, error] = std::from_chars(json.text.data(), end, exact);
            if (stop == end && error == std::errc()) return toSlot(exact);
            const auto near = FieldValue::fromNumber(fieldTypeOf(type), json.number);
            if (near && (stop != end || isFloat(type))) return toSlot(near->template as<T>());
        }
        return refuse(json, format("a number that fits {}", nameOf(type)));
    }

    Result<Slot> readList(const Json& json, FullType type) {
        if (json.kind != Kind::Array) return refuse(json, "an array");
        const auto count = static_cast<std::uint32_t>(json.items.size());
        const Ref list = heap_.allocate(type.index);
        if (!list || !heap_.reserve(list, count, lane_.ecs.work())) return std::unexpected(Heap::outOfMemory());
        heap_.base()[list + kLength] = count;
        Slot* element = heap_.contentsOf(list).data();
        path_.emplace_back();
        for (const Json& item : json.items) {
            RONDO_TRY(readValue(item, heap_.shapes().elementOf(type), element));
            element += heap_.patternOf(list).size();
        }
        path_.pop_back();
        return list;
    }

    Status readVariant(const Json& json, const Shape& shape, Slot* parts) {
        const bool isOption = shape.kind == Type::Option;
        if (isOption && json.kind == Kind::Null) return {};
        const Json* payload = &json;
        std::optional<std::uint32_t> tag = kSome;
        if (!isOption || shape.members[kSome].type.type == Type::Option) {
            const bool hasPayload = json.members.size() == 1;
            payload = hasPayload ? &json.members[0].value : nullptr;
            tag = shape.find(hasPayload ? json.members[0].key : json.text);
        }
        if (!tag) return refuse(json, format("a variant of {}", shape.name));
        const Shape::Member& variant = shape.members[*tag];
        parts[0] = *tag;
        if (variant.type.type == Type::Void) return {};
        if (!payload) return refuse(json, format("{{\"{}\": ...}} with its value", variant.name));
        if (!variant.box) return readMember(*payload, variant, parts);
        const Ref box = heap_.allocate(*variant.box);
        if (!box) return std::unexpected(Heap::outOfMemory());
        parts[variant.places[0]] = box;
        return readMember(*payload, heap_.shapes()[*variant.box].members[0], heap_.base() + box);
    }

    Lane& lane_;
    Heap& heap_;
    const EventType& event_;
    std::vector<std::string_view> path_; ///< An empty step is into a list.
};

} // namespace

Entity findById(Ecs& ecs, std::string_view id) {
    const World& world = ecs.world();
    ecs.work() -= static_cast<std::int64_t>(world.count({.all = {ComponentId::Id}, .none = {}}) / 4);
    return world.findById(id);
}

Result<Ref> readPayload(Lane& lane, const EventType& event, const Json& payload) {
    return PayloadReader(lane, event).readEvent(payload);
}

std::optional<std::string_view> PayloadWriter::write(Ref record) {
    static const JsonWriter kBlank;
    writer_ = kBlank; // A copy keeps the room that there is.
    const bool isWhole = writeObject({}, record, 0) && writer_.json().size() <= kLargestPayload;
    ecs_.work() -= std::ssize(writer_.json());
    return isWhole ? std::optional<std::string_view>(writer_.json()) : std::nullopt;
}

bool PayloadWriter::writeObject(std::string_view name, Ref object, int depth) {
    const Heap& heap = ecs_.heap();
    const Shape& shape = heap.shapeOf(object);
    const std::span<const Slot> contents = heap.contentsOf(object);
    if (shape.kind == Type::List) {
        writer_.beginList(name);
        for (std::size_t at = 0; at < contents.size(); at += heap.patternOf(object).size())
            if (!writeValue({}, shape.members[0].type, &contents[at], depth + 1)) return false;
    } else {
        writer_.beginObject(name);
        for (const Shape::Member& field : shape.members)
            if (!writeMember(field.name, field, contents.data(), depth + 1)) return false;
    }
    writer_.end();
    return true;
}

bool PayloadWriter::writeMember(std::string_view name, const Shape::Member& member, const Slot* holder, int depth) {
    const Heap& heap = ecs_.heap();
    if (member.box)
        return writeMember(name, heap.shapes()[*member.box].members[0], heap.base() + holder[member.places[0]], depth);
    std::array<Slot, kMostParts> parts{};
    std::ranges::transform(member.places, parts.begin(), [holder](std::uint32_t place) { return holder[place]; });
    return writeValue(name, member.type, parts.data(), depth);
}

bool PayloadWriter::writeValue(std::string_view name, FullType type, const Slot* parts, int depth) {
    ecs_.work() -= kValueWork;
    if (depth > kDeepestPayload || writer_.json().size() > kLargestPayload) return false;
    if (isReference(type.type)) return writeObject(name, static_cast<Ref>(parts[0]), depth);
    const Shape::Member* variant = isSum(type.type) ? &ecs_.heap().shapes()[type.index].members[parts[0]] : nullptr;
    if (variant && variant->type.type != Type::Void) {
        if (type.type == Type::Option && variant->type.type != Type::Option)
            return writeMember(name, *variant, parts, depth);
        writer_.beginObject(name);
        if (!writeMember(variant->name, *variant, parts, depth + 1)) return false;
        writer_.end();
    } else if (type.type == Type::Opaque || (type.type == Type::Entity && !fromSlot<Entity>(parts[0]))) {
        writer_.null(name);
    } else if (const auto id = type.type == Type::Entity ? ecs_.world().id(fromSlot<Entity>(parts[0])) : "";
               !id.empty()) {
        writer_.text(name, id);
    } else {
        ValueDescriber(ecs_.heap(), writer_).describe(name, type, {parts, 1});
    }
    return true;
}

} // namespace rondo::drift
