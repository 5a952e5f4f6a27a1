#include "tasks/frames.hpp"

#include <rondo/core/json_access.hpp>

#include <algorithm>

namespace rondo::drift {
namespace {

/// Of any scalar but a Ref.
FieldType archivedTypeOf(Type type) {
    return type == Type::Row || type == Type::World ? FieldType::Entity : fieldTypeOf(type);
}

std::string_view identityOf(const Shape::Member& member) {
    return member.identity.empty() ? member.name : member.identity;
}

} // namespace

void FrameWriter::refer(std::string_view name, Ref object) {
    if (!object) return out_.json.null(name);
    const auto [entry, isNew] = places_.try_emplace(object, objects_.size());
    if (isNew) objects_.push_back(object);
    out_.field(name, entry->second);
}

void FrameWriter::finish() {
    out_.json.beginList("objects");
    // Writing one may add more.
    for (std::size_t written = 0; written < objects_.size();)
        out_.object({}, [&] { writeObject(objects_[written++]); });
    out_.json.end();
}

void FrameWriter::writeObject(Ref object) {
    const Shape& shape = heap_.shapeOf(object);
    const std::span<const Slot> contents = heap_.contentsOf(object);
    out_.field("type", shape.name);
    if (shape.kind == Type::List) {
        out_.json.beginList("items");
        const std::size_t width = heap_.patternOf(object).size();
        for (std::size_t at = 0; at < contents.size(); at += width)
            writeValue({}, shape.members[0].type, contents.subspan(at, width));
        return out_.json.end();
    }
    out_.list("fields", shape.members, [&](const Shape::Member& field) {
        out_.field("name", identityOf(field));
        out_.field("type", heap_.shapes().spell(field.type));
        writeMember("value", field, contents.data());
    });
}

void FrameWriter::writeMember(std::string_view name, const Shape::Member& member, const Slot* holder) {
    std::array<Slot, kMostParts> parts{};
    std::ranges::transform(member.places, parts.begin(), [holder](std::uint32_t place) { return holder[place]; });
    writeValue(name, member.box ? Type::Ref : member.type, parts);
}

void FrameWriter::writeValue(std::string_view name, FullType type, std::span<const Slot> parts) {
    if (isSum(type.type)) {
        const std::vector<Shape::Member>& variants = heap_.shapes()[type.index].members;
        const Shape::Member& variant = variants[parts[0] % variants.size()]; // C++ can write any tag.
        return out_.object(name, [&] {
            out_.field("variant", variant.name);
            out_.field("type", heap_.shapes().spell(variant.type));
            if (variant.type.type != Type::Void) writeMember("value", variant, parts.data());
        });
    }
    const Type scalar = heap_.shapes().partsOf(type)[0];
    if (scalar == Type::Ref) return refer(name, static_cast<Ref>(parts[0]));
    out_.field(name, archivedTypeOf(scalar), FieldValue(parts[0]));
}

FrameReader::FrameReader(SaveReader& in, Heap& heap)
    : in_(in), heap_(heap), shapes_(heap.shapes()), saved_(child(in.current(), "objects").items),
      objects_(saved_.size()) {}

Ref FrameReader::read(std::string_view name, const Await& await) {
    loopLists_ = await.lists;
    made_.clear();
    const Ref top = reach(child(in_.current(), name), await.frame);
    bool whole = top != 0;
    // Filling one may reach more.
    for (std::size_t filled = 0; whole && filled < made_.size(); filled++)
        whole = fill(objects_[made_[filled]], saved_[made_[filled]]);
    if (whole) return top;
    for (const std::size_t place : made_) objects_[place] = 0;
    return 0;
}

Ref FrameReader::reach(const Json& reference, std::optional<std::uint32_t> shape) {
    if (reference.kind != Json::Kind::Number || !(reference.number >= 0 && reference.number < std::ssize(saved_)))
        return 0;
    const auto place = static_cast<std::size_t>(reference.number);
    const auto fits = [&](std::uint32_t index) {
        return shapes_[index].name == child(saved_[place], "type").text &&
               (shape ? index == *shape || shapes_.extends(index, *shape)
                      : std::ranges::contains(loopLists_, FullType(Type::List, index)));
    };
    std::uint32_t index = shape && fits(*shape) ? *shape : 0;
    while (index < shapes_.size() && !fits(index)) index++;
    if (index == shapes_.size()) return 0;
    if (objects_[place]) return &heap_.shapeOf(objects_[place]) == &shapes_[index] ? objects_[place] : 0;

    objects_[place] = heap_.allocate(index);
    if (objects_[place]) made_.push_back(place);
    return objects_[place];
}

bool FrameReader::fill(Ref object, const Json& saved) {
    const Shape& shape = heap_.shapeOf(object);
    if (shape.kind != Type::List) {
        const std::vector<Json>& fields = child(saved, "fields").items;
        auto next = fields.begin();
        return std::ranges::all_of(shape.members, [&](const Shape::Member& member) {
            // A local may hide another of the same name, so the search goes on from the last that was found.
            const auto isNamed = [&](const Json& field) { return child(field, "name").text == identityOf(member); };
            auto found = std::find_if(next, fields.end(), isNamed);
            if (found == fields.end()) found = std::ranges::find_if(fields, isNamed);
            if (found == fields.end()) return false;
            next = found + 1;
            return readMember(*found, member, heap_.base() + object);
        });
    }
    const std::vector<Json>& items = child(saved, "items").items;
    std::int64_t work = 0;
    if (!heap_.reserve(object, static_cast<std::uint32_t>(items.size()), work)) return false;
    heap_.base()[object + kLength] = items.size();
    const std::size_t width = heap_.patternOf(object).size();
    for (std::size_t index = 0; index < items.size(); index++)
        if (!readValue(items[index], shape.members[0].type, heap_.contentsOf(object).subspan(index * width, width)))
            return false;
    return true;
}

bool FrameReader::readMember(const Json& saved, const Shape::Member& member, Slot* holder) {
    if (child(saved, "type").text != shapes_.spell(member.type)) return false;
    if (member.type.type == Type::Void) return true;
    std::array<Slot, kMostParts> parts{};
    const Json& value = child(saved, "value");
    if (!readValue(value, member.box ? FullType(Type::Record, *member.box) : member.type, parts)) return false;
    for (std::size_t part = 0; part < member.places.size(); part++) holder[member.places[part]] = parts[part];
    return true;
}

bool FrameReader::readValue(const Json& saved, FullType type, std::span<Slot> parts) {
    if (isSum(type.type)) {
        const Shape& shape = shapes_[type.index];
        const std::optional<std::uint32_t> variant = shape.find(child(saved, "variant").text);
        parts[0] = variant.value_or(0);
        return variant && readMember(saved, shape.members[*variant], parts.data());
    }
    const Type scalar = shapes_.partsOf(type)[0];
    if (scalar == Type::Ref) {
        // The one Ref without a type of its own is the list that a loop goes over.
        parts[0] = reach(saved, isReference(type.type) ? std::optional(type.index) : std::nullopt);
        return parts[0] != 0;
    }
    std::optional<FieldValue> value;
    in_.enter(saved, [&] { value = in_.read({}, archivedTypeOf(scalar)); });
    parts[0] = value.value_or(FieldValue()).as<Slot>();
    return value.has_value();
}

} // namespace rondo::drift
