// Reading and writing places, wherever the plan has put them.
#include "batch/batch.hpp"
#include "native/vector/emitter.hpp"

namespace rondo::drift::avx {

using namespace Xbyak::util;

namespace {

/// Whether its memory holds integers of 8 or 16 bits side by side.
bool isPacked(const Place& place) {
    return isInteger(place.type) && sizeOf(place.type) < 4 && place.kind != Place::Kind::Temporary;
}

} // namespace

Vector Emitter::activeMask(std::optional<std::size_t> half) {
    const Vector active{Xbyak::Ymm(kActiveRegister)};
    return half ? widen(active, *half, true) : active;
}

Vector Emitter::parkedMask(std::uint32_t index) {
    const Plan::Home& home = plan_.masks[index];
    if (home.isInRegisters()) return {Xbyak::Ymm(home.vectors[0])};
    return {ptr[kScratch + kernel_.masksOffset + index * sizeof(Mask)]};
}

/// It may be based on rax, which the next one overwrites.
Xbyak::Address Emitter::addressOf(PlaceId id, std::size_t half) {
    const Place& place = kernel_.places[id];
    if (place.kind == Place::Kind::Current) {
        code_.mov(rax, ptr[kScratch + kernel_.queries[place.query].cursorOffset + offsetof(Cursor, current)]);
        const std::vector<PlaceId>& values = kernel_.queries[place.query].values;
        return ptr[rax + (std::ranges::find(values, id) - values.begin()) * sizeof(Slot)];
    }
    if (!place.isArray()) return ptr[kScratch + place.offset + half * kVectorBytes];
    const int address = plan_.places[id].address;
    if (address == kInMemory) {
        code_.mov(rax, ptr[kBatch + offsetof(Batch, streams)]);
        code_.mov(rax, ptr[rax + id * sizeof(Stream) + offsetof(Stream, data)]);
    }
    const Xbyak::Reg64 base = address == kInMemory ? rax : general(address);
    return ptr[base + kRow * static_cast<int>(sizeOf(place.type)) + half * kVectorBytes];
}

Vector Emitter::load(PlaceId id, std::size_t half) {
    const Place& place = kernel_.places[id];
    const Xbyak::Address address = addressOf(id, half);
    if (place.kind == Place::Kind::Current) {
        Vector value = fresh();
        code_.vbroadcastsd(value.ymm(), address);
        return wrap(std::move(value), place.type);
    }
    if (!isPacked(place))
        return place.isArray() && plan_.places[id].address == kInMemory ? inRegister({address}) : Vector{address};
    Vector value = fresh();
    switch (place.type) {
    case Type::I8: code_.vpmovsxbd(value.ymm(), address); break;
    case Type::U8: code_.vpmovzxbd(value.ymm(), address); break;
    case Type::I16: code_.vpmovsxwd(value.ymm(), address); break;
    default: code_.vpmovzxwd(value.ymm(), address); break;
    }
    return value;
}

void Emitter::store(PlaceId id, std::size_t half, Vector value) {
    const Place& place = kernel_.places[id];
    if (!isPacked(place)) return copy({addressOf(id, half)}, std::move(value));
    const bool isByte = sizeOf(place.type) == 1;
    const Vector low = apply(vandps, std::move(value), splat(isByte ? 0xffU : 0xffffU)), high = pickHalf(low, 1);
    code_.vpackusdw(low.xmm(), low.xmm(), high.xmm());
    if (!isByte) return code_.vmovdqu(addressOf(id, half), low.xmm());
    code_.vpackuswb(low.xmm(), low.xmm(), low.xmm());
    code_.vmovq(addressOf(id, half), low.xmm());
}

Vector Emitter::read(PlaceId id, std::size_t half) {
    const Plan::Home& home = plan_.places[id];
    return home.isInRegisters() ? Vector{Xbyak::Ymm(home.vectors[half])} : load(id, half);
}

void Emitter::setResult(Vector value, std::size_t half) {
    const PlaceId id = step().out;
    const Place& place = kernel_.places[id];
    const Plan::Home& home = plan_.places[id];
    if (step().merges && !plan_.points[at_].isCommon) {
        Vector mask = halvesOf(place.type) == 2 ? activeMask(half) : activeMask();
        value = select(std::move(mask), std::move(value), read(id, half));
    }
    if (!home.isInRegisters()) return store(id, half, std::move(value));
    copy(read(id, half), std::move(value));
    if (place.isArray() && !home.isStoredLast) store(id, half, read(id, half));
}

} // namespace rondo::drift::avx
