// Reads, from the registers and stack of native code that has failed, what the interpreter would have said.
#include "native/scalar/runner.hpp"
#include "run/failures.hpp"

namespace rondo::drift::scalar {

Slot reportFailure(Context& context, Slot site, Slot* frame) {
    const Site& failed = context.runner->code_.sites[site];
    context.work -= failed.debt;
    context.runner->explainFailure(failed, frame);
    return 0;
}

void Runner::explainFailure(const Site& site, const Slot* frame) {
    const Activation failed{site, frame, context_.saved.data()};
    const Function& function = program_.functions[site.function];
    Error error = causeOf(failed);
    placeError(error, function, function.code[site.instruction].span);
    Entity entity = entityOf(failed);

    // Above each frame is the address that it returns to. That of the first is in the entry, before every function.
    for (const Site* inner = &site;;) {
        frame += code_.frames[inner->function].size;
        const auto offset = fromSlot<const std::uint8_t*>(*frame++) - code_.machine->bytes().data();
        if (offset <= code_.starts.front()) break;
        inner = &*std::ranges::lower_bound(code_.sites, offset, {}, &Site::offset);
        const Function& caller = program_.functions[inner->function];
        addCaller(error, caller, caller.code[inner->instruction].span);
        if (!entity) entity = entityOf({*inner, frame, frame + code_.frames[inner->function].saves});
    }
    if (entity && error.entity.empty()) error.entity = ecs_.world().label(entity);
    failure_ = std::move(error);
}

Error Runner::causeOf(const Activation& failed) {
    if (failed.site.kind == Site::Kind::Service) return *std::exchange(failure_, std::nullopt);
    if (failed.site.kind == Site::Kind::Work) return outOfWork();
    if (failed.site.kind == Site::Kind::Stack) return outOfStack();
    const Instruction& trapped = program_.functions[failed.site.function].code[failed.site.instruction];
    const auto valueOf = [&](Operand operand) {
        return operand.isRegister() ? read(failed, operand.index) : program_.constants[operand.index];
    };
    return describeTrap(trapped.op, trapped.type, valueOf(trapped.in[0]), valueOf(trapped.in[1]));
}

Slot Runner::read(const Activation& activation, Variable variable) const {
    const Location location = code_.frames[activation.site.function].locations[variable];
    return location.isInFrame() ? activation.frame[location.slot] : activation.registers[location.reg];
}

Entity Runner::entityOf(const Activation& activation) const {
    const std::vector<Instruction>& code = program_.functions[activation.site.function].code;
    for (std::uint32_t at = activation.site.instruction; at-- > 0;) {
        if (code[at].op != Op::QueryBegin || program_.loops[code[at].target].end < activation.site.instruction)
            continue;
        const LoopPlan& loop = code_.plan.loops[code[at].target];
        const Slot row = read(activation, loop.row);
        if (!loop.isDirect) return copies_[row];
        const Run& run = *fromSlot<const Run*>(read(activation, loop.run));
        return *fromSlot<const Entity*>(run.entities + row * sizeof(Entity));
    }
    return {};
}

} // namespace rondo::drift::scalar
