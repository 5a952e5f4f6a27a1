#include "native/scalar/emitter.hpp"

namespace rondo::drift::scalar {

Xbyak::RegExp Emitter::fieldAddress(const Instruction& access, const Label* absent) {
    if (const auto& column = code_.plan.columns[index_][at_]) {
        const Reg64 base = general(named(column->base), rax);
        return base + general(named(column->row), rcx) * static_cast<int>(sizeOf(access.result));
    }
    const LookupPlan& plan = code_.plan.lookups[access.target];
    const auto remembered = [&](std::size_t slot) { return qword[rax + (plan.first + slot) * sizeof(Slot)]; };
    Label& found = newLabel();
    mov(rax, inContext(offsetof(Context, lookups)));
    cmp(general(access.in[0], rcx), remembered(LookupPlan::kEntity));
    jne(outOfLine([this, &access, &found] {
        putSlot(inContext(offsetof(Context, operands)), access.in[0]);
        callService(lookUp, access.target);
        mov(rax, inContext(offsetof(Context, lookups)));
        jmp(found);
    }));
    L(found);
    if (absent) {
        cmp(remembered(LookupPlan::kIsPresent), 0);
        je(*absent);
    }
    mov(rax,
        remembered(LookupPlan::kAddresses + (std::ranges::find(plan.fields, access.detail) - plan.fields.begin())));
    return rax;
}

void Emitter::emitStore(const Instruction& store) {
    Label& done = newLabel();
    const Address field = ptr[fieldAddress(store, &done)];
    const Operand value = store.in[1];
    if (locate(value).isVector())
        sizeOf(store.result) == 4 ? vmovss(field, vectorFor(value)) : vmovsd(field, vectorFor(value));
    else
        mov(field, general(value, rdx).changeBit(static_cast<int>(8 * sizeOf(store.result))));
    if (program_.components[store.target].id == ComponentId::Transform)
        mov(byte[r14 + offsetof(Context, movedTransforms)], 1);
    L(done);
}

Xbyak::RegExp Emitter::heapAddress(const Instruction& access) {
    Reg64 object = general(access.in[0], rcx);
    if (access.in[1] != Operand{}) {
        lea(rcx, ptr[object + general(access.in[1], rax)]);
        object = rcx;
    }
    mov(rax, inContext(offsetof(Context, heap)));
    return rax + object * sizeof(Slot) + access.detail * sizeof(Slot);
}

void Emitter::emitQueryBegin(const Instruction& begin) {
    const QueryLoop& query = program_.loops[begin.target];
    const LoopPlan& plan = code_.plan.loops[begin.target];
    openLoops_.push_back(begin.target);

    // Vector code reads the registers around its loop from memory, and leaves its totals there.
    std::map<Variable, bool> isWritten;
    for (const Instruction& inside : std::span(function_->code).subspan(at_ + 2, query.end - at_ - 2)) {
        const auto share = [&](Operand operand, bool writes) {
            if (operand.isRegister() && liveness_->isLive(operand.index, 2 * at_)) isWritten[operand.index] |= writes;
        };
        forEachInput(program_, *function_, inside, [&](Operand input) { share(input, false); });
        share(inside.out, true);
    }
    mov(rcx, inContext(offsetof(Context, registers)));
    for (const auto [variable, written] : isWritten) putSlot(qword[rcx + variable * sizeof(Slot)], named(variable));
    mov(rax, inContext(offsetof(Context, visits)));
    assign(named(plan.visits), rax);

    owe(0);
    callService(beginLoop, begin.target);
    test(rax, rax);
    jz(failure(Site::Kind::Service));
    mov(rdx, rax);
    mov(rcx, inContext(offsetof(Context, registers)));
    for (const auto [variable, written] : isWritten)
        if (written) fetch(named(variable), rcx + variable * sizeof(Slot), typeOf(named(variable)));
    cmp(rdx, kLoopFinished);
    je(towards(query.end + 1));

    // `QueryNext` steps first, so each cursor starts just before its beginning.
    if (plan.isDirect) {
        sub(rdx, sizeof(Run));
        assign(named(plan.run), rdx);
        emitMove(named(plan.row), {});
        emitMove(named(plan.end), {});
    } else {
        load(rax, named(plan.visits));
        dec(rax);
        assign(named(plan.row), rax);
        fetch(named(plan.end), r14 + offsetof(Context, visits), Type::U64);
    }
}

void Emitter::emitQueryNext(const Instruction& next) {
    const LoopPlan& plan = code_.plan.loops[openLoops_.back()];
    const Label& done = towards(next.target);
    const Reg64 row = general(named(plan.row), rax);
    inc(row);
    assign(named(plan.row), row);
    const Location end = locate(named(plan.end));
    end.isInFrame() ? cmp(row, inFrame(end.slot)) : cmp(row, Reg64(end.reg));
    if (plan.isDirect) {
        Label& resume = newLabel();
        jae(outOfLine([this, &plan, &done, &resume] {
            emitNextRun(plan, done);
            jmp(resume);
        }));
        L(resume);
    } else {
        jae(done);
    }
    if (!plan.needsEntity) return;
    if (!plan.isDirect) mov(rax, inContext(offsetof(Context, copies)));
    const Reg64 entities = plan.isDirect ? general(named(plan.entities), rax) : rax;
    fetch(next.out, entities + general(named(plan.row), rcx) * sizeof(Entity), Type::Entity);
}

void Emitter::emitNextRun(const LoopPlan& plan, const Label& done) {
    load(rcx, named(plan.run));
    add(rcx, sizeof(Run));
    cmp(dword[rcx + offsetof(Run, end)], 0);
    je(done);
    assign(named(plan.run), rcx);
    fetch(named(plan.row), rcx + offsetof(Run, first), Type::U32);
    fetch(named(plan.end), rcx + offsetof(Run, end), Type::U32);
    if (plan.needsEntity) fetch(named(plan.entities), rcx + offsetof(Run, entities), Type::U64);
    mov(rcx, qword[rcx + offsetof(Run, columns)]);
    for (std::uint32_t column = 0; column < plan.columns.size(); column++)
        fetch(named(plan.firstColumn + column), rcx + column * sizeof(void*), Type::U64);
}

void Emitter::closeLoop(std::uint32_t index) {
    mov(inContext(offsetof(Context, visits)), general(named(code_.plan.loops[index].visits), rax));
}

} // namespace rondo::drift::scalar
