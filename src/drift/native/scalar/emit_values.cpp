#include "native/scalar/emitter.hpp"

namespace rondo::drift::scalar {
namespace {

Xbyak::Xmm vectorAt(Location location) {
    return Xbyak::Xmm(location.reg - kFirstVector);
}

} // namespace

Type Emitter::typeOf(Operand variable) const {
    return variable.index < function_->registers.size() ? function_->registers[variable.index].type : Type::U64;
}

std::optional<std::int32_t> Emitter::immediate(Operand operand, Type type) const {
    if (operand.isRegister()) return std::nullopt;
    const Slot bits = valueOf(operand);
    if (type == Type::I8) return fromSlot<std::int8_t>(bits);
    if (type == Type::I16) return fromSlot<std::int16_t>(bits);
    const auto low = fromSlot<std::int32_t>(bits);
    return sizeOf(type) <= 4 || low == fromSlot<std::int64_t>(bits) ? std::optional(low) : std::nullopt;
}

void Emitter::load(const Reg64& to, Operand from) {
    const Location location = locate(from);
    if (!from.isRegister()) return mov(to, valueOf(from));
    const bool isNarrowFloat = typeOf(from) == Type::F32; // Nothing clears what is above one.
    if (location.isVector())
        isNarrowFloat ? vmovd(to.cvt32(), vectorAt(location)) : vmovq(to, vectorAt(location));
    else if (location.isInFrame())
        isNarrowFloat ? mov(to.cvt32(), dword[inFrame(location.slot).getRegExp()]) : mov(to, inFrame(location.slot));
    else if (location.reg != to.getIdx())
        mov(to, Reg64(location.reg));
}

Xbyak::Reg64 Emitter::general(Operand operand, const Reg64& scratch) {
    if (locate(operand).isGeneral()) return Reg64(locate(operand).reg);
    load(scratch, operand);
    return scratch;
}

Emitter::Source Emitter::floatSource(Operand operand, const Xmm& scratch) {
    const Location location = locate(operand);
    if (!operand.isRegister()) return ptr[rip + constants_ + static_cast<int>(operand.index * sizeof(Slot))];
    if (location.isInFrame()) return ptr[inFrame(location.slot).getRegExp()];
    if (location.isVector()) return vectorAt(location);
    vmovq(scratch, Reg64(location.reg));
    return scratch;
}

Xbyak::Xmm Emitter::vector(Operand operand, Type type, const Xmm& scratch) {
    const Source source = floatSource(operand, scratch);
    const Xbyak::Operand& place = source;
    if (!place.isMEM()) return Xmm(place.getIdx());
    type == Type::F32 ? vmovss(scratch, place.getAddress()) : vmovsd(scratch, place.getAddress());
    return scratch;
}

Xbyak::Reg64 Emitter::generalFor(Operand result) const {
    return locate(result).isGeneral() ? Reg64(locate(result).reg) : rax;
}

Xbyak::Xmm Emitter::vectorFor(Operand result) const {
    return locate(result).isVector() ? vectorAt(locate(result)) : xmm0;
}

void Emitter::assign(Operand to, const Reg64& from) {
    const Location location = locate(to);
    if (location.isInFrame())
        mov(inFrame(location.slot), from);
    else if (location.isVector())
        vmovq(vectorAt(location), from);
    else if (location.reg != from.getIdx())
        mov(Reg64(location.reg), from);
}

void Emitter::assign(Operand to, const Xmm& from, Type type) {
    const Location location = locate(to);
    if (location.isVector()) {
        if (vectorAt(location) != from) vmovaps(vectorAt(location), from);
    } else if (isFloat(typeOf(to))) {
        vmovsd(inFrame(location.slot), from);
    } else {
        type == Type::F32 ? vmovd(eax, from) : vmovq(rax, from);
        assign(to, rax);
    }
}

void Emitter::fetch(Operand to, const Xbyak::RegExp& from, Type type) {
    const std::size_t size = sizeOf(type);
    if (locate(to).isVector())
        return size == 4 ? vmovss(vectorFor(to), dword[from]) : vmovsd(vectorFor(to), qword[from]);
    const Reg64 value = generalFor(to);
    if (size == 1 || size == 2)
        movzx(value.cvt32(), size == 1 ? byte[from] : word[from]);
    else
        size == 4 ? mov(value.cvt32(), dword[from]) : mov(value, qword[from]);
    assign(to, value);
}

void Emitter::putSlot(const Address& to, Operand from) {
    if (const auto value = immediate(from, Type::I64))
        mov(to, *value);
    else if (locate(from).isVector() && typeOf(from) == Type::F64)
        vmovsd(to, vectorAt(locate(from)));
    else
        mov(to, general(from, rdx));
}

void Emitter::emitMove(Operand to, Operand from) {
    if (locate(to).isVector()) return assign(to, vector(from, typeOf(to), vectorFor(to)), typeOf(to));
    if (locate(from).isVector()) return assign(to, vectorAt(locate(from)), typeOf(from));
    if (locate(to).isInFrame()) return putSlot(inFrame(locate(to).slot), from);
    load(generalFor(to), from);
}

void Emitter::emitByEvaluator(const Instruction& instruction) {
    for (std::size_t i = 0; i < infoOf(instruction.op).operands; i++)
        putSlot(inContext(offsetof(Context, operands) + i * sizeof(Slot)), instruction.in[i]);
    callService(evaluate, toSlot(instruction.evaluate));
    if (canTrap(instruction.op, instruction.type)) {
        test(eax, eax);
        jz(failure(Site::Kind::Trap));
    }
    fetch(instruction.out, r14 + offsetof(Context, operands), instruction.result);
}

Xbyak::Label& Emitter::slowPath(const Instruction& instruction, Label& resume) {
    return outOfLine([this, &instruction, &resume] {
        emitByEvaluator(instruction);
        jmp(resume);
    });
}

} // namespace rondo::drift::scalar
