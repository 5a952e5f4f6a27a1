#include "reload/values.hpp"

namespace rondo::drift {
namespace {

/// Payloads inside payloads. Past this an enum holds itself, and has no value to start from.
constexpr int kDeepestBlank = 100;

constexpr const char* kWaitHint = "make this edit once no waiting task holds one, or start the game again";

void scatter(std::span<const Slot> parts, Slot* to, const Shape::Member& target) {
    for (std::size_t part = 0; part < target.places.size(); part++) to[target.places[part]] = parts[part];
}

} // namespace

Result<Ref> ValueMover::allocate(std::uint32_t shape) {
    if (const Ref object = heap_.allocate(shape)) return object;
    return std::unexpected(Heap::outOfMemory());
}

Result<Ref> ValueMover::create(const Shape& record) {
    Slot made = 0;
    RONDO_TRY(lane_.run(types_.next().functions[record.creator.value()], {}, {&made, 1}));
    return static_cast<Ref>(made);
}

Status ValueMover::moveMember(const Slot* from, const Shape::Member& source, Slot* to, const Shape::Member& target) {
    Parts value{};
    std::ranges::transform(source.places, value.begin(), [from](std::uint32_t place) { return from[place]; });
    return moveValue(source.type, value, target.type).transform([&](const Parts& moved) {
        scatter(moved, to, target);
    });
}

Result<ValueMover::Parts> ValueMover::moveValue(FullType from, const Parts& value, FullType to) {
    if (isSum(to.type)) return moveVariant(old_.shapes()[from.index], value, heap_.shapes()[to.index]);
    if (!isReference(to.type)) return value;
    const auto object = static_cast<Ref>(value[0]);
    return (to.type == Type::List ? moveObject(object, to.index) : moveRecord(object, to.index))
        .transform([](Ref moved) { return Parts{moved}; });
}

Result<ValueMover::Parts> ValueMover::moveVariant(const Shape& from, const Parts& value, const Shape& to) {
    if (value[0] >= from.members.size()) return Parts{value[0]}; // C++ can write any tag in a column.
    const Shape::Member& source = from.members[value[0]];
    const std::optional<std::uint32_t> tag = to.find(source.name);
    if (!tag)
        return fail("DS0932", format("the variant {}.{} has gone, but a waiting task holds it", from.name, source.name),
                    locate(to), kWaitHint);
    const Shape::Member& target = to.members[*tag];
    if (!types_.same(source.type, target.type))
        return std::unexpected(types_.retyped("DS0930", format("the payload of {}.{}", to.name, target.name),
                                              source.type, target.type, locate(to)));

    // Whether a payload is boxed depends on the other variants, so it can differ between the two programs.
    Parts moved{*tag};
    if (target.type.type == Type::Void) return moved;
    const auto oldBox = source.box ? static_cast<Ref>(value[source.places[0]]) : Ref{};
    const Slot* holder = source.box ? old_.base() + oldBox : value.data();
    const Shape::Member& payload = source.box ? old_.shapes()[*source.box].members[0] : source;
    if (!target.box) return moveMember(holder, payload, moved.data(), target).transform([&] { return moved; });

    Result<Ref> box = source.box ? moveObject(oldBox, *target.box) : allocate(*target.box);
    RONDO_TRY(box);
    if (!source.box) RONDO_TRY(moveMember(holder, payload, heap_.base() + *box, heap_.shapeOf(*box).members[0]));
    moved[target.places[0]] = *box;
    return moved;
}

Result<Ref> ValueMover::moveRecord(Ref object, std::uint32_t knownAs) {
    const std::string& name = old_.shapeOf(object).name;
    const Shape& base = heap_.shapes()[knownAs];
    const std::optional<std::uint32_t> shape = types_.successorOf(old_.shapeIndexOf(object));
    if (shape && heap_.shapes().extends(*shape, knownAs)) return moveObject(object, *shape);
    return fail("DS0930", format("a waiting task holds a {} as a {}, which it no longer is", name, base.name),
                locate(shape ? heap_.shapes()[*shape] : base), kWaitHint);
}

Result<Ref> ValueMover::moveObject(Ref object, std::uint32_t shape) {
    const Shape& target = heap_.shapes()[shape];
    // The old program lent out a constant because it could not change it. If the new one can, each gets its own.
    const bool isShared = !old_.isConstant(object) || !target.isChangeable || old_.shapeOf(object).isChangeable;
    if (const auto found = moved_.find({object, shape}); found != moved_.end()) return found->second;
    const bool needsDefaults = target.creator && recipeFor(old_.shapeIndexOf(object), shape).needsDefaults;
    Result<Ref> made = needsDefaults ? create(target) : allocate(shape);
    RONDO_TRY(made);
    if (isShared) moved_.emplace(std::pair(object, shape), *made);
    unfilled_.push_back({object, *made});
    return made;
}

const ValueMover::Recipe& ValueMover::recipeFor(std::uint32_t old, std::uint32_t next) {
    const auto [entry, isNew] = recipes_.try_emplace({old, next});
    Recipe& recipe = entry->second;
    if (!isNew) return recipe;
    const bool isBox = !heap_.shapes()[next].creator;
    recipe.sources = isBox ? std::vector{std::optional(0U)} : types_.matchFields(old, next);
    recipe.needsDefaults = std::ranges::any_of(recipe.sources, [](const auto& source) { return !source; });
    return recipe;
}

Status ValueMover::finish() {
    while (!unfilled_.empty()) {
        const Copy copy = unfilled_.back();
        unfilled_.pop_back();
        RONDO_TRY(heap_.shapeOf(copy.to).kind == Type::List ? fillList(copy) : fillRecord(copy));
    }
    return {};
}

Status ValueMover::fillRecord(Copy copy) {
    const Shape &from = old_.shapeOf(copy.from), &to = heap_.shapeOf(copy.to);
    const Recipe& recipe = recipeFor(old_.shapeIndexOf(copy.from), heap_.shapeIndexOf(copy.to));
    for (std::size_t field = 0; field < to.members.size(); field++) {
        const std::optional<std::uint32_t> place = recipe.sources[field];
        if (!place) continue;
        const Shape::Member &source = from.members[*place], &target = to.members[field];
        if (!types_.same(source.type, target.type)) // Only an event gets this far.
            return std::unexpected(
                types_.retyped("DS0930", format("{}.{}", to.name, target.name), source.type, target.type, locate(to)));
        RONDO_TRY(moveMember(old_.base() + copy.from, source, heap_.base() + copy.to, target));
    }
    return {};
}

Status ValueMover::fillList(Copy copy) {
    const FullType from = old_.shapeOf(copy.from).members[0].type, to = heap_.shapeOf(copy.to).members[0].type;
    const auto length = static_cast<std::uint32_t>(old_.base()[copy.from + kLength]);
    std::int64_t uncharged = 0;
    if (!heap_.reserve(copy.to, length, uncharged)) return std::unexpected(Heap::outOfMemory());
    heap_.base()[copy.to + kLength] = length;
    const std::span<const Slot> source = old_.contentsOf(copy.from);
    const std::span<Slot> target = heap_.contentsOf(copy.to);
    const std::size_t oldWidth = old_.patternOf(copy.from).size(), width = heap_.patternOf(copy.to).size();
    for (std::size_t index = 0; index < length; index++) {
        Parts element{};
        std::ranges::copy(source.subspan(index * oldWidth, oldWidth), element.begin());
        Result<Parts> moved = moveValue(from, element, to);
        RONDO_TRY(moved);
        std::copy_n(moved->begin(), width, &target[index * width]);
    }
    return {};
}

Status ValueMover::blankMember(Slot* to, const Shape::Member& target, int depth) {
    if (!target.box)
        return blankValue(target.type, depth).transform([&](const Parts& value) { scatter(value, to, target); });
    Result<Ref> box = allocate(*target.box);
    RONDO_TRY(box);
    to[target.places[0]] = *box;
    return blankMember(heap_.base() + *box, heap_.shapeOf(*box).members[0], depth);
}

Result<ValueMover::Parts> ValueMover::blankValue(FullType type, int depth) {
    Parts value{};
    if (!hasShape(type.type)) return value;
    const Shape& shape = heap_.shapes()[type.index];
    if (isReference(type.type))
        return (shape.creator ? create(shape) : allocate(type.index)).transform([](Ref made) { return Parts{made}; });
    if (shape.members.empty()) return value;
    const auto plain = std::ranges::find(shape.members, FullType{Type::Void}, &Shape::Member::type);
    if (plain != shape.members.end()) return Parts{static_cast<Slot>(plain - shape.members.begin())};
    if (depth == kDeepestBlank)
        return fail("DS0934", format("a waiting task needs a {}, which has no value to start from", shape.name),
                    locate(shape), "give it a variant with no payload");
    return blankMember(value.data(), shape.members[0], depth + 1).transform([&] { return value; });
}

} // namespace rondo::drift
