#include "native/vector/emitter.hpp"

#include "native/vector/calls.hpp"

namespace rondo::drift::avx {
namespace {

using namespace Xbyak::util;
using Kind = Step::Kind;

/// What a kernel keeps on the stack.
struct alignas(kVectorBytes) Frame {
    Lanes lanes;
    std::array<std::array<std::byte, kVectorBytes>, kActiveRegister + 1> vectors;
    std::array<std::uint64_t, kGeneralRegisters> general;
};

constexpr Xbyak::Reg64 kPreserved[] = {rbx, r12, r13, r14, r15};
constexpr Xbyak::Ymm kActive(kActiveRegister);

} // namespace

Emitter::Emitter(Assembler& code, const Kernel& kernel)
    : VectorAssembler(code), kernel_(kernel), plan_(planKernel(kernel)), labels_(kernel.steps.size() + 1) {}

Xbyak::Reg64 Emitter::general(int index) {
    static constexpr Xbyak::Reg64 kRegisters[kGeneralRegisters] = {r14, r15, rcx, rdx, rsi, rdi, r8, r9, r10, r11};
    return kRegisters[index];
}

void Emitter::writeFunction() {
    code_.push(rbp);
    code_.mov(rbp, rsp);
    for (const Xbyak::Reg64& saved : kPreserved) code_.push(saved);
    code_.sub(rsp, sizeof(Frame));
    code_.and_(rsp, static_cast<std::uint32_t>(-kVectorBytes));
    code_.mov(kBatch, rdi);
    code_.mov(kScratch, ptr[kBatch + offsetof(Batch, scratch)]);
    code_.mov(rax, ptr[kBatch + offsetof(Batch, streams)]);
    for (PlaceId id = 0; id < plan_.places.size(); id++)
        if (const int address = plan_.places[id].address; address != kInMemory)
            code_.mov(general(address), ptr[rax + id * sizeof(Stream) + offsetof(Stream, data)]);
    for (const Plan::Point& point : plan_.points)
        if (point.history != kInMemory) code_.xor_(general(point.history), general(point.history));
    code_.xor_(kRow, kRow);

    Xbyak::Label nextGroup, leave;
    if (const std::size_t past = code_.getSize() % 64; past != 0) code_.nop(64 - past);
    code_.L(nextGroup);
    writeGroup();
    code_.add(kRow, kLanes);
    code_.cmp(kRow, ptr[kBatch + offsetof(Batch, rows)]);
    code_.jb(nextGroup);

    code_.mov(eax, 1);
    code_.L(leave);
    code_.vzeroupper();
    code_.lea(rsp, ptr[rbp - std::size(kPreserved) * 8]);
    for (std::size_t index = std::size(kPreserved); index-- > 0;) code_.pop(kPreserved[index]);
    code_.pop(rbp);
    code_.ret();
    code_.L(failure_);
    code_.xor_(eax, eax);
    code_.jmp(leave);
    writeConstants();
}

void Emitter::writeGroup() {
    activateAll();
    for (at_ = 0; at_ < kernel_.steps.size(); at_++) {
        // A `Join` is reached by skipping, and the top of a loop again and again.
        const bool isJoin = step().kind == Kind::Join;
        if (isJoin) code_.L(labels_[at_]);
        beginLives();
        if (!isJoin) code_.L(labels_[at_]);
        writeStep();
    }
    code_.L(labels_.back());
    for (PlaceId id = 0; id < plan_.places.size(); id++) {
        const Plan::Home& home = plan_.places[id];
        if (!kernel_.places[id].isArray() || !home.isInRegisters() || !home.isStoredLast) continue;
        for (std::size_t half = 0; half < halvesOf(kernel_.places[id].type); half++) store(id, half, read(id, half));
    }
}

void Emitter::beginLives() {
    if (at_ > 0 && !plan_.points[at_].isCommon) return;
    for (std::uint32_t index = 0; index < plan_.masks.size(); index++)
        if (plan_.masks[index].isUsed && plan_.masks[index].first == at_) copy(parkedMask(index), constant(0));
    for (const PlaceId id : step().in) {
        const Plan::Home& home = plan_.places[id];
        if (!kernel_.places[id].isArray() || !home.isInRegisters() || home.first != at_) continue;
        for (std::size_t half = 0; half < halvesOf(kernel_.places[id].type); half++)
            copy(read(id, half), load(id, half));
    }
}

void Emitter::writeStep() {
    if (!hasInstructions(step())) return visitRows();
    switch (step().kind) {
    case Kind::Split:
    case Kind::Leave: return park();
    case Kind::Join: return join();
    case Kind::Repeat: return repeat();
    case Kind::Open:
    case Kind::Next: return moveCursor();
    case Kind::Fetch: return fetch();
    default: return compute();
    }
}

/// Lanes past the last row lie in a column's padding. They may run too, unless that could be seen.
void Emitter::activateAll() {
    const auto isSeen = [](const Step& step) { return step.kind == Kind::Fetch || !hasInstructions(step); };
    if (!kernel_.canFail && std::ranges::none_of(kernel_.steps, isSeen))
        return code_.vpcmpeqd(kActive, kActive, kActive);
    const Vector left = fresh();
    code_.mov(rax, ptr[kBatch + offsetof(Batch, rows)]);
    code_.sub(rax, kRow);
    code_.vmovd(left.xmm(), eax);
    code_.vpbroadcastd(left.ymm(), left.xmm());
    code_.vpcmpgtd(kActive, left.ymm(), laneNumbers().operand());
}

void Emitter::park() {
    const bool isSplit = step().kind == Kind::Split;
    if (plan_.masks[step().detail].isUsed) {
        const Vector parked = parkedMask(step().detail);
        copy(parked, apply(vorps, isSplit ? apply(vandnps, operand(0), activeMask()) : activeMask(), parked));
    }
    if (isSplit) {
        code_.vandps(kActive, kActive, operand(0).operand());
        return skipIfIdle();
    }
    code_.vxorps(kActive, kActive, kActive);
    if (const std::size_t next = plan_.points[at_].skipTo; next > at_ + 1) code_.jmp(labels_[next]);
}

void Emitter::join() {
    if (plan_.points[at_].isCommon) return activateAll();
    if (plan_.masks[step().detail].isUsed) {
        const Vector parked = parkedMask(step().detail);
        code_.vorps(kActive, kActive, parked.operand());
        if (kernel_.hasLoops) copy(parked, constant(0));
    }
    skipIfIdle();
}

void Emitter::skipIfIdle() {
    const Plan::Point& point = plan_.points[at_];
    if (point.skip == Plan::Skip::Never) return;
    if (point.skip == Plan::Skip::WhenEmpty) {
        code_.vtestps(kActive, kActive);
    } else {
        // Shifts one bit into the history: whether any row is active.
        const Xbyak::Reg32 history = general(point.history).cvt32();
        code_.vmovmskps(eax, kActive);
        code_.neg(eax);
        code_.adc(history, history);
    }
    code_.jz(labels_[point.skipTo]);
}

void Emitter::repeat() {
    code_.vmovmskps(eax, kActive);
    code_.popcnt(eax, eax);
    code_.imul(eax, eax, static_cast<int>(step().work));
    code_.sub(ptr[kBatch + offsetof(Batch, work)], rax);
    code_.js(failure_);
    code_.test(eax, eax);
    code_.jnz(labels_[step().target]);
}

void Emitter::moveCursor() {
    const InnerQuery& query = kernel_.queries[step().detail];
    const Xbyak::RegExp cursor = kScratch + query.cursorOffset;
    if (step().kind == Kind::Next)
        return code_.add(qword[cursor + offsetof(Cursor, current)], query.values.size() * sizeof(Slot));
    code_.mov(rax, ptr[cursor + offsetof(Cursor, beforeFirst)]);
    code_.mov(ptr[cursor + offsetof(Cursor, current)], rax);
}

void Emitter::fetch() {
    const Type type = step().result;
    const Vector slots = apply(vpaddd, operand(0), operand(1));
    for (std::size_t half = 0; half < halvesOf(type); half++) {
        const Vector index = pickHalf(slots, half), mask = fresh();
        copy(mask, halvesOf(type) == 2 ? activeMask(half) : activeMask());
        Vector value = fresh();
        code_.vxorps(value.ymm(), value.ymm(), value.ymm());
        code_.mov(rax, ptr[kBatch + offsetof(Batch, heap)]);
        const Xbyak::RegExp first = rax + std::size_t{step().detail} * sizeof(Slot);
        if (halvesOf(type) == 2)
            code_.vpgatherdq(value.ymm(), ptr[first + index.xmm() * 8], mask.ymm());
        else
            code_.vpgatherdd(value.ymm(), ptr[first + index.ymm() * 8], mask.ymm());
        if (type == Type::Bool) value = apply(vpcmpgtd, std::move(value), constant(0));
        setResult(wrap(std::move(value), type), half);
    }
}

void Emitter::exchangeRegisters(bool saves) {
    const auto exchangeVector = [&](int index) {
        const Vector kept{ptr[rsp + offsetof(Frame, vectors) + index * kVectorBytes]}, home{Xbyak::Ymm(index)};
        saves ? copy(kept, home) : copy(home, kept);
    };
    const auto exchangeGeneral = [&](int index) {
        if (index == kInMemory || std::ranges::contains(kPreserved, general(index))) return;
        const Xbyak::Address kept = ptr[rsp + offsetof(Frame, general) + index * 8];
        saves ? code_.mov(kept, general(index)) : code_.mov(general(index), kept);
    };
    exchangeVector(kActiveRegister);
    for (const auto* homes : {&plan_.places, &plan_.masks}) {
        for (const Plan::Home& home : *homes) {
            exchangeGeneral(home.address);
            for (const int index : home.vectors)
                if (index != kInMemory && home.first <= at_ && at_ <= home.last) exchangeVector(index);
        }
    }
    for (const Plan::Point& point : plan_.points) exchangeGeneral(point.history);
}

void Emitter::callOut(const std::function<void()>& call) {
    const auto lanes = [](std::size_t index, std::size_t half) {
        return Vector{ptr[rsp + offsetof(Frame, lanes) + index * sizeof(Lanes::Values) + half * kVectorBytes]};
    };
    for (std::size_t index = 0; index < step().in.size(); index++)
        for (std::size_t half = 0; step().in[index] != 0 && half < halvesOf(kernel_.places[step().in[index]].type);
             half++)
            copy(lanes(index, half), operand(index, half));
    exchangeRegisters(true);
    code_.lea(rdi, ptr[rsp + offsetof(Frame, lanes)]);
    call();
    exchangeRegisters(false);
    for (std::size_t half = 0; half < halvesOf(step().result); half++) setResult(lanes(0, half), half);
}

void Emitter::visitRows() {
    callOut([&] {
        code_.vmovmskps(esi, kActive);
        code_.mov(rdx, kBatch);
        code_.mov(rcx, reinterpret_cast<std::uintptr_t>(&step()));
        code_.mov(rax, reinterpret_cast<std::uintptr_t>(&computeLanes));
        code_.vzeroupper();
        code_.call(rax);
        code_.test(al, al);
        code_.jz(failure_);
    });
}

void Emitter::callElementary() {
    callOut([&] {
        code_.mov(rax, reinterpret_cast<std::uintptr_t>(elementaryFunction(step().op, step().type)));
        code_.call(rax);
    });
}

void Emitter::trapIf(Vector failed, std::optional<std::size_t> half) {
    if (half)
        code_.vtestpd(activeMask(half).ymm(), failed.operand());
    else
        code_.vtestps(kActive, failed.operand());
    failed.lease.reset();
    code_.jnz(failure_);
}

} // namespace rondo::drift::avx
