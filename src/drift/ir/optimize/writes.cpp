#include "ir/optimize/writes.hpp"

namespace rondo::drift {

void Writes::record(const Instruction& instruction, Time time) {
    if (instruction.out.isRegister()) registers_[instruction.out.index] = time;
    if (instruction.op == Op::Store) {
        fields_[fieldOf(instruction)] = time;
    } else if (instruction.op == Op::HeapStore) {
        SlotKind& kind = slots_[kindOf(instruction)];
        kind.any = time;
        (instruction.in[1] == Operand{} ? kind.byOffset[instruction.detail % kind.byOffset.size()] : kind.indexed) =
            time;
    } else if (isCall(instruction.op)) {
        const Changes changes = bench_.changes.of(instruction);
        if (changes.fields || changes.layout) allFields_ = time;
        if (changes.heap) allSlots_ = time;
    }
}

Writes::Time Writes::ofMemory(const Instruction& instruction) const {
    if (instruction.op == Op::Load || instruction.op == Op::Store) {
        const auto field = fields_.find(fieldOf(instruction));
        return std::max(allFields_, field == fields_.end() ? 0 : field->second);
    }
    if (instruction.op != Op::HeapLoad && instruction.op != Op::HeapStore) return 0;
    const SlotKind& kind = slots_[kindOf(instruction)];
    if (instruction.in[1] != Operand{}) return std::max(allSlots_, kind.any);
    return std::max({allSlots_, kind.indexed, kind.byOffset[instruction.detail % kind.byOffset.size()]});
}

} // namespace rondo::drift
