#include "heap/describer.hpp"

#include <rondo/world/entity.hpp>

namespace rondo::drift {
namespace {

constexpr int kDeepest = 32;

} // namespace

void ValueDescriber::describe(std::string_view name, FullType type, std::span<const Slot> parts) {
    if (isSum(type.type))
        describeVariant(name, heap_.shapes()[type.index], parts);
    else
        describeScalar(name, heap_.shapes().partsOf(type)[0], parts[0]);
}

void ValueDescriber::describeScalar(std::string_view name, Type type, Slot value) {
    switch (type) {
    case Type::Ref: return describe(name, static_cast<Ref>(value));
    case Type::Bool: return visitor_.boolean(name, value != 0);
    case Type::F32: return visitor_.single(name, fromSlot<float>(value));
    case Type::F64: return visitor_.number(name, fromSlot<double>(value));
    case Type::String: return visitor_.text(name, heap_.texts()[fromSlot<TextId>(value)]);
    case Type::Entity:
    case Type::Row: return visitor_.unsignedInteger(name, fromSlot<Entity>(value).number());
    case Type::World: return visitor_.null(name);
    default: break;
    }
    if (!isSigned(type)) return visitor_.unsignedInteger(name, value);
    visitor_.integer(name,
                     withNumberType(type, [&]<class T>(T) { return static_cast<std::int64_t>(fromSlot<T>(value)); }));
}

void ValueDescriber::describeVariant(std::string_view name, const Shape& shape, std::span<const Slot> parts) {
    if (parts[0] >= shape.members.size()) return visitor_.unsignedInteger(name, parts[0]); // C++ can write any tag.
    const Shape::Member& variant = shape.members[parts[0]];
    const bool isOption = shape.kind == Type::Option;
    if (variant.type.type == Type::Void) return isOption ? visitor_.null(name) : visitor_.text(name, variant.name);
    if (variant.box) return describe(name, static_cast<Ref>(parts[variant.places[0]]));
    if (isOption && variant.type.type != Type::Option) return describeMember(name, variant, parts.data());
    visitor_.beginObject(name);
    describeMember(variant.name, variant, parts.data());
    visitor_.end();
}

void ValueDescriber::describeMember(std::string_view name, const Shape::Member& member, const Slot* holder) {
    std::array<Slot, kMostParts> parts{};
    std::ranges::transform(member.places, parts.begin(), [holder](std::uint32_t place) { return holder[place]; });
    describe(name, member.type, parts);
}

void ValueDescriber::describe(std::string_view name, Ref object) {
    if (!object) return visitor_.null(name);
    const auto [entry, isNew] = numbers_.try_emplace(object, numbers_.size());
    if (isNew && depth_ < kDeepest) return describeContents(name, object);
    visitor_.beginObject(name);
    visitor_.unsignedInteger(isNew ? "$later" : "$same", isNew ? later_.size() : entry->second);
    visitor_.end();
    if (isNew) later_.push_back(object);
}

void ValueDescriber::describeContents(std::string_view name, Ref object) {
    const Shape& shape = heap_.shapeOf(object);
    const std::span<const Slot> contents = heap_.contentsOf(object);
    depth_++;
    if (shape.kind == Type::List) {
        visitor_.beginList(name);
        const std::size_t width = heap_.patternOf(object).size();
        for (std::size_t at = 0; at < contents.size(); at += width)
            describe({}, shape.members[0].type, contents.subspan(at, width));
    } else {
        visitor_.beginObject(name);
        for (const Shape::Member& field : shape.members) describeMember(field.name, field, contents.data());
    }
    visitor_.end();
    depth_--;
}

void ValueDescriber::finish() {
    if (later_.empty()) return;
    visitor_.beginList("$later");
    // Showing one may put off more.
    for (std::size_t shown = 0; shown < later_.size();) describeContents({}, later_[shown++]);
    visitor_.end();
    later_.clear();
}

} // namespace rondo::drift
