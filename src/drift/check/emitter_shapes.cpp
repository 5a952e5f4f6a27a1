// The code for variants, records and lists, as `ir/shapes.hpp` lays them out.
#include "check/emitter.hpp"

namespace rondo::drift {

Value Emitter::makeVariant(FullType type, std::uint32_t variant, const Value& payload, Span span) {
    if (type.type == Type::Invalid) return {};
    const Shape::Member& member = shapes_[type.index].members[variant];
    Value held = payload;
    if (member.box) {
        held = allocate({Type::Record, *member.box}, span);
        storeField(held, shapes_[*member.box].members[0], payload, span);
    }
    Value value = zero(type);
    value.operand = constant(shapes_.partsOf(type)[0], variant).operand;
    value.mayChange = held.mayChange;
    for (std::size_t part = 0; part < member.places.size(); part++) value.at(member.places[part]) = held[part];
    return value;
}

Value Emitter::isVariant(const Value& value, std::uint32_t variant, Span span) {
    Value tag = partOf(value, 0);
    if (tag.type != Type::Bool) return compute(Op::Equal, Type::Bool, {tag, constant(tag.type, variant)}, span);
    return variant == 1 ? tag : compute(Op::Not, Type::Bool, {tag}, span);
}

Value Emitter::payloadOf(const Value& value, std::uint32_t variant, Span span) {
    const Shape::Member& member = shapes_[value.index].members[variant];
    Value held = zero(member.box ? FullType{Type::Record, *member.box} : member.type);
    held.mayChange = value.mayChange;
    held.isFrozen = value.isFrozen;
    for (std::size_t part = 0; part < member.places.size(); part++) held.at(part) = value[member.places[part]];
    return member.box ? loadField(held, shapes_[*member.box].members[0], span) : steady(held, span);
}

Value Emitter::finishSomeIf(std::uint32_t skip, const Value& payload, Span span) {
    const FullType type = shapes_.optionOf(payload);
    Value result = copyOf(makeVariant(type, kSome, payload, span), span);
    const std::uint32_t done = jump(span);
    landHere(skip);
    move(result, zero(type), span);
    landHere(done);
    result.mayChange = true;
    result.isFrozen = payload.isFrozen;
    return result;
}

Value Emitter::areEqual(const Value& a, const Value& b, Span span) {
    const auto equalAt = [&](std::size_t part) {
        const Value left = partOf(a, part), right = partOf(b, part);
        if (left.type != Type::Ref) return compute(Op::Equal, Type::Bool, {left, right}, span);
        return callInternal("heap.equal", Type::Bool, {left, right}, span);
    };
    Value equal = equalAt(0);
    // Against a known variant only its own parts count, which makes `x == none` one comparison.
    const auto variant = isSum(a.type) ? known(a.operand).or_else([&] { return known(b.operand); }) : std::nullopt;
    for (std::uint32_t part = 1; part < a.width() && known(equal.operand) != Slot{0}; part++)
        if (!variant || std::ranges::contains(shapes_[a.index].members[*variant].places, part))
            equal = both(equal, equalAt(part), span);
    return equal;
}

Value Emitter::thaw(Value value, Span span) {
    if (!value.isFrozen || inConstant()) return value;
    value.isFrozen = false;
    for (std::size_t part = 0; part < value.width(); part++) {
        const Value object = partOf(value, part);
        if (object.type == Type::Ref && known(object.operand) != Slot{0})
            value.at(part) =
                callInternal("heap.copy", Type::Ref, {object, constant(Type::U32, value.index)}, span).operand;
    }
    return value;
}

Value Emitter::addConstantObject(Header header) {
    std::vector<Slot>& objects = program_.constantObjects;
    objects.push_back(toSlot(header));
    Value object = constant(Type::Ref, objects.size());
    objects.resize(objects.size() + header.size);
    return object;
}

Value Emitter::allocate(FullType type, Span span) {
    const auto size = static_cast<std::uint32_t>(shapes_[type.index].slots.size());
    if (inConstant()) return {type, addConstantObject({type.index, size}).operand};
    Value object = newValue(type);
    emit({.op = Op::Allocate, .result = Type::Ref, .out = object.operand, .target = type.index, .span = span});
    return object;
}

Value Emitter::loadSlot(Type type, Operand object, Operand index, std::uint32_t offset, Span span) {
    if (known(object).value_or(0) != 0 && known(index))
        return constant(type, program_.constantObjects[*known(object) + *known(index) + offset]);
    Value part = newValue(type);
    emit({.op = Op::HeapLoad,
          .type = Type::Ref,
          .result = type,
          .out = part.operand,
          .in = {object, index},
          .detail = offset,
          .span = span});
    return part;
}

void Emitter::storeSlot(const Value& part, Operand object, Operand index, std::uint32_t offset, Span span) {
    if (inConstant()) {
        program_.constantObjects[*known(object) + *known(index) + offset] = known(part.operand).value_or(0);
        return;
    }
    emit({.op = Op::HeapStore,
          .type = Type::Ref,
          .result = part.type,
          .in = {object, index, part.operand},
          .detail = offset,
          .span = span});
}

Value Emitter::loadField(const Value& record, const Shape::Member& field, Span span) {
    Value value = zero(field.type);
    value.isFrozen = record.isFrozen;
    for (std::size_t part = 0; part < value.width(); part++)
        value.at(part) = loadSlot(shapes_.partsOf(value)[part], record.operand, {}, field.places[part], span).operand;
    return value;
}

void Emitter::storeField(const Value& record, const Shape::Member& field, const Value& value, Span span) {
    for (std::size_t part = 0; part < field.places.size(); part++)
        storeSlot(partOf(value, part), record.operand, {}, field.places[part], span);
}

Value Emitter::allocateList(FullType type, std::uint32_t count, Span span) {
    Value list = allocate(type, span);
    if (count == 0) return list;
    const Value length = constant(Type::U32, count);
    if (inConstant()) {
        const auto size = static_cast<std::uint32_t>(count * shapes_.partsOf(shapes_.elementOf(type)).size());
        storeSlot(addConstantObject({Header::kItemsShape, size}), list.operand, {}, kItems, span);
    } else {
        callInternal("list.reserve", Type::Void, {list, length}, span);
    }
    setLength(list, length, span);
    return list;
}

Value Emitter::lengthOf(const Value& list, Span span) {
    return loadSlot(Type::U32, list.operand, {}, kLength, span);
}

void Emitter::setLength(const Value& list, const Value& length, Span span) {
    storeSlot(length, list.operand, {}, kLength, span);
}

Value Emitter::checkedIndex(const Value& list, const Value& index, Span span) {
    return compute(Op::CheckIndex, Type::U32, {index, lengthOf(list, span)}, span);
}

std::pair<Operand, Operand> Emitter::locateElement(const Value& list, const Value& index, Span span) {
    const Operand items = loadSlot(Type::Ref, list.operand, {}, kItems, span).operand;
    const std::size_t width = shapes_.partsOf(shapes_.elementOf(list)).size();
    if (width == 1) return {items, index.operand};
    return {items, compute(Op::MultiplyWrapping, Type::U32, {index, constant(Type::U32, width)}, span).operand};
}

Value Emitter::loadElement(const Value& list, const Value& index, Span span) {
    if (!index.valid()) return {};
    const auto [items, first] = locateElement(list, index, span);
    Value value = zero(shapes_.elementOf(list));
    value.isFrozen = list.isFrozen;
    for (std::uint32_t part = 0; part < value.width(); part++)
        value.at(part) = loadSlot(shapes_.partsOf(value)[part], items, first, part, span).operand;
    return value;
}

void Emitter::storeElement(const Value& list, const Value& index, const Value& value, Span span) {
    const auto [items, first] = locateElement(list, index, span);
    for (std::uint32_t part = 0; part < value.width(); part++) storeSlot(partOf(value, part), items, first, part, span);
}

void Emitter::append(const Value& list, const Value& value, Span span) {
    const Value length = lengthOf(list, span), capacity = loadSlot(Type::U32, list.operand, {}, kCapacity, span);
    const Value longer = compute(Op::AddWrapping, Type::U32, {length, constant(Type::U32, 1)}, span);
    const std::uint32_t fits = jumpUnless(compute(Op::Less, Type::Bool, {capacity, longer}, span), span);
    callInternal("list.reserve", Type::Void, {list, longer}, span);
    landHere(fits);
    storeElement(list, length, value, span);
    setLength(list, longer, span);
}

} // namespace rondo::drift
