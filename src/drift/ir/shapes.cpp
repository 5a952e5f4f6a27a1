#include "ir/shapes.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>
#include <utility>

namespace rondo::drift {
namespace {

constexpr std::size_t kLongestName = 200;

/// Finds each of `wanted` a part of its own among `parts`, after the tag, and adds those that are lacking.
std::vector<std::uint32_t> share(std::vector<Type>& parts, std::span<const Type> wanted) {
    std::vector<std::uint32_t> places;
    for (const Type type : wanted) {
        std::uint32_t place = 1;
        while (place < parts.size() && (parts[place] != type || std::ranges::contains(places, place))) place++;
        if (place == parts.size()) parts.push_back(type);
        places.push_back(place);
    }
    return places;
}

} // namespace

std::optional<std::uint32_t> Shape::find(std::string_view member) const {
    const auto found = std::ranges::find(members, member, &Member::name);
    return found == members.end() ? std::nullopt : std::optional<std::uint32_t>(found - members.begin());
}

std::vector<std::string_view> Shape::memberNames() const {
    std::vector<std::string_view> names(members.size());
    std::ranges::transform(members, names.begin(), &Member::name);
    return names;
}

FullType Shapes::add(Shape shape) {
    const FullType type{shape.kind, size()};
    if (isReference(shape.kind)) shape.parts = {Type::Ref};
    shapes_.push_back(std::move(shape));
    if (isSealed_) layOut();
    return type;
}

FullType Shapes::intern(Type kind, std::string name, std::vector<Shape::Member> members) {
    const std::array key{FullType{kind}, members.front().type, members.back().type};
    if (key[1].type == Type::Invalid || key[2].type == Type::Invalid) return {};
    const auto [entry, added] = interned_.try_emplace(key, size());
    if (!added) return {kind, entry->second};
    if (name.size() > kLongestName) name.replace(kLongestName, name.size(), "...");
    return add({.kind = kind, .name = std::move(name), .members = std::move(members)});
}

FullType Shapes::optionOf(FullType value) {
    return intern(Type::Option, format("{}?", spell(value)), {{"none"}, {"some", value}});
}

FullType Shapes::resultOf(FullType value, FullType error) {
    return intern(Type::Result, format("Result<{}, {}>", spell(value), spell(error)), {{"Err", error}, {"Ok", value}});
}

FullType Shapes::listOf(FullType element) {
    return intern(Type::List, format("List<{}>", spell(element)), {{{}, element}});
}

void Shapes::layOut() {
    isSealed_ = false; // Boxes are added on the way.
    std::vector<std::uint32_t> underway;
    for (std::uint32_t index = laidOut_; index < size(); index++) flatten(index, underway);
    for (; laidOut_ < size(); laidOut_++) placeFields(shapes_[laidOut_]);
    isSealed_ = true;
}

void Shapes::flatten(std::uint32_t index, std::vector<std::uint32_t>& underway) {
    Shape& shape = shapes_[index];
    if (!shape.parts.empty()) return;
    underway.push_back(index);
    std::vector parts{shape.kind == Type::Enum ? Type::U8 : Type::Bool};
    for (Shape::Member& variant : shape.members) {
        const FullType payload = variant.type;
        if (payload.type == Type::Void) continue;
        if (hasShape(payload.type) && underway.size() < kMostParts && !std::ranges::contains(underway, payload.index))
            flatten(payload.index, underway);
        std::vector<Type> widened = parts;
        variant.places = share(widened, partsOf(payload));
        // One part is kept in hand for the Ref of a later variant's box.
        if (!variant.places.empty() && widened.size() + !std::ranges::contains(widened, Type::Ref) <= kMostParts) {
            parts = std::move(widened);
        } else {
            variant.box = add({.name = shape.name, .members = {{variant.name, payload}}}).index;
            variant.places = share(parts, partsOf({Type::Ref}));
        }
    }
    shape.parts = std::move(parts);
    underway.pop_back();
}

void Shapes::placeFields(Shape& shape) const {
    if (shape.kind == Type::List) shape.slots = {Type::U32, Type::U32, Type::Ref};
    if (shape.kind != Type::Record) return;
    for (Shape::Member& field : shape.members) {
        for (const Type part : partsOf(field.type)) {
            field.places.push_back(static_cast<std::uint32_t>(shape.slots.size()));
            shape.slots.push_back(part);
        }
    }
}

std::span<const Type> Shapes::partsOf(FullType type) const {
    static constexpr auto kEach = [] {
        std::array<Type, static_cast<std::size_t>(Type::Record)> each{};
        for (std::size_t i = 0; i < each.size(); i++) each[i] = static_cast<Type>(i);
        return each;
    }();
    if (hasShape(type.type)) return shapes_[type.index].parts;
    return std::span(kEach).subspan(static_cast<std::size_t>(type.type), 1);
}

bool Shapes::extends(std::uint32_t record, std::uint32_t base) const {
    std::optional step = record;
    while (step && step != base) step = shapes_[*step].base;
    return step.has_value();
}

std::string_view Shapes::spell(FullType type) const {
    return hasShape(type.type) ? shapes_[type.index].name : nameOf(type.type);
}

} // namespace rondo::drift
