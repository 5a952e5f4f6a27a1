#include "check/emitter.hpp"

#include "host/table.hpp"

namespace rondo::drift {

Value Emitter::constant(Type type, Slot bits) {
    program_.constants.push_back(bits);
    return {type, {Operand::Kind::Constant, static_cast<std::uint32_t>(program_.constants.size() - 1)}};
}

std::optional<Slot> Emitter::known(Operand operand) const {
    return operand.isRegister() ? std::nullopt : std::optional(program_.constants[operand.index]);
}

Value Emitter::zero(FullType type) const {
    Value value{type};
    value.rest.resize(shapes_.partsOf(type).size() - 1);
    return value;
}

Value Emitter::newValue(FullType type, std::string_view name) {
    Value value = zero(type);
    for (std::size_t part = 0; part < value.width(); part++) {
        value.at(part) = {Operand::Kind::Register, static_cast<std::uint32_t>(function_.registers.size())};
        function_.registers.push_back({shapes_.partsOf(type)[part], name});
    }
    return value;
}

Value Emitter::partOf(const Value& value, std::size_t part) const {
    if (part >= value.width()) return {};
    return {shapes_.partsOf(value)[part], value[part], value.mayChange};
}

std::uint32_t Emitter::emit(Instruction instruction) {
    instruction.work = infoOf(instruction.op).work;
    instruction.evaluate = evaluatorOf(instruction.op, instruction.type, instruction.result);
    function_.code.push_back(instruction);
    return here() - 1;
}

Value Emitter::compute(Op op, Type result, std::span<const Value> operands, Span span) {
    if (!std::ranges::all_of(operands, &Value::valid)) return {};
    Instruction instruction{.op = op, .type = operands[0].type, .result = result, .span = span};
    std::ranges::transform(operands, instruction.in.begin(), &Value::operand);
    if (std::ranges::none_of(instruction.in, &Operand::isRegister)) {
        const auto input = [&](std::size_t i) { return program_.constants[instruction.in[i].index]; };
        Slot folded = 0;
        if (evaluatorOf(op, instruction.type, result)(input(0), input(1), input(2), folded))
            return constant(result, folded);
    }
    Value out = newValue(result);
    instruction.out = out.operand;
    emit(instruction);
    return out;
}

Value Emitter::both(const Value& a, const Value& b, Span span) {
    if (const auto first = known(a.operand)) return *first ? b : a;
    Value result = copyOf(a, span);
    const std::uint32_t skip = jumpUnless(a, span);
    move(result, b, span);
    landHere(skip);
    result.mayChange = true;
    return result;
}

void Emitter::move(const Value& to, const Value& from, Span span) {
    for (std::size_t part = 0; part < to.width(); part++) {
        const Type type = shapes_.partsOf(to)[part];
        emit({.op = Op::Move, .type = type, .result = type, .out = to[part], .in = {from[part]}, .span = span});
    }
}

Value Emitter::copyOf(const Value& value, Span span, std::string_view name) {
    Value copy = newValue(value, name);
    copy.isFrozen = value.isFrozen;
    move(copy, value, span);
    return copy;
}

std::uint32_t Emitter::jumpUnless(const Value& condition, Span span) {
    return emit({.op = Op::JumpUnless, .type = Type::Bool, .in = {condition.operand}, .span = span});
}

void Emitter::landHere(std::span<const std::uint32_t> jumps) {
    for (const std::uint32_t jump : jumps) function_.code[jump].target = here();
}

void Emitter::repeatCounting(const Value& counter, std::uint32_t top, Span span) {
    emit({.op = Op::AddWrapping,
          .type = counter.type,
          .result = counter.type,
          .out = counter.operand,
          .in = {counter.operand, constant(counter.type, 1).operand},
          .span = span});
    emit({.op = Op::Repeat, .target = top, .span = span});
}

Value Emitter::emitCall(Op op, std::uint32_t target, FullType result, std::span<const Value> arguments, Span span) {
    Value out = result.type == Type::Void ? Value{result} : newValue(result);
    const std::span<const Type> parts = shapes_.partsOf(result);
    emit({.op = op,
          .result = parts[0],
          .out = out.operand,
          .target = target,
          .detail = static_cast<std::uint32_t>(function_.arguments.size()),
          .span = span});
    for (const Value& argument : arguments) {
        function_.arguments.push_back(argument.operand);
        function_.arguments.append_range(argument.rest);
    }
    for (std::uint32_t part = 1; part < parts.size(); part++)
        emit({.op = Op::GetResult, .result = parts[part], .out = out[part], .detail = part, .span = span});
    return out;
}

Value Emitter::callInternal(std::string_view name, FullType result, std::initializer_list<Value> arguments, Span span) {
    return emitCall(Op::CallHost, internalFunction(name), result, arguments, span);
}

void Emitter::emitReturn(const Value& value, Span span) {
    const std::span<const Type> parts = shapes_.partsOf(function_.resultType);
    for (std::uint32_t part = 1; part < parts.size(); part++)
        emit({.op = Op::SetResult, .type = parts[part], .in = {value[part]}, .detail = part, .span = span});
    emit({.op = Op::Return, .type = parts[0], .in = {value.operand}, .span = span});
}

} // namespace rondo::drift
