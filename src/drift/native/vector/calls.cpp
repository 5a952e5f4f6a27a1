#include "native/vector/calls.hpp"

#include <bit>

namespace rondo::drift::avx {
namespace {

Slot readLane(const Lanes::Values& values, std::size_t lane, Type type) {
    if (halvesOf(type) == 2) return loadSlot(values.data(), lane, 8);
    const Slot bits = loadSlot(values.data(), lane, 4);
    return type == Type::Bool ? bits & 1 : bits & ((Slot{1} << 8 * sizeOf(type)) - 1);
}

void writeLane(Lanes::Values& values, std::size_t lane, Type type, Slot value) {
    if (type == Type::Bool) value = 0 - value;
    if (type == Type::I8) value = toSlot(std::int32_t{fromSlot<std::int8_t>(value)});
    if (type == Type::I16) value = toSlot(std::int32_t{fromSlot<std::int16_t>(value)});
    storeSlot(values.data(), lane, 4 * halvesOf(type), value);
}

} // namespace

bool computeLanes(Lanes& lanes, std::uint32_t active, Batch& batch, const Step& step) {
    Lanes::Values results{};
    for (; active != 0; active &= active - 1) {
        const auto lane = static_cast<std::size_t>(std::countr_zero(active));
        std::array<Slot, 3> operands{};
        for (std::size_t index = 0; index < operands.size(); index++)
            if (const PlaceId id = step.in[index]; id != 0)
                operands[index] = readLane(lanes.operands[index], lane, batch.kernel->places[id].type);
        Slot result = 0;
        if (!computeRow(batch, step, operands, result)) return false;
        writeLane(results, lane, step.result, result);
    }
    lanes.operands[0] = results;
    return true;
}

} // namespace rondo::drift::avx
