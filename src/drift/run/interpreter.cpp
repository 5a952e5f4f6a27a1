#include "run/interpreter.hpp"

#include "host/table.hpp"
#include "run/failures.hpp"
#include "run/queries.hpp"

#include <rondo/core/text.hpp>

namespace rondo::drift {

Status Interpreter::run(const Function& body, std::span<const Slot> arguments, std::span<Slot> result) {
    frames_.clear();
    closeCursors(0);
    RONDO_CHECK(enter(body, 0));
    std::ranges::copy(arguments, stack_.begin());

    // What the hot loop needs is kept in locals. `work` is handed back around whatever else spends it.
    const Instruction* code = body.code.data();
    const Instruction* next = code;
    Slot* registers = stack_.data();
    std::array<const Slot*, 2> banks{program_.constants.data(), registers};
    std::int64_t work = ecs_.work();
    Slot* const heap = ecs_.heap().base();
    const Tracer* const tracer = Tracer::active();
    std::array<Slot, kMostParts> results{};
    const auto get = [&](Operand operand) { return banks[static_cast<std::size_t>(operand.kind)][operand.index]; };
    const auto resume = [&](const Frame& frame) {
        code = frame.function->code.data();
        banks[1] = registers = stack_.data() + frame.base;
    };
    const auto failAt = [&](Error error, Span span) {
        ecs_.work() = work;
        return stop(std::move(error), span);
    };

    while (true) {
        const Instruction& at = *next++;
        work -= at.work;
        if (at.evaluate) {
            if (at.evaluate(get(at.in[0]), get(at.in[1]), get(at.in[2]), registers[at.out.index])) [[likely]]
                continue;
            return failAt(describeTrap(at.op, at.type, get(at.in[0]), get(at.in[1])), at.span);
        }
        switch (at.op) {
        case Op::Tick: registers[at.out.index] = static_cast<std::uint32_t>(ecs_.world().gameTick()); break;
        case Op::Load:
            registers[at.out.index] = ecs_.load(fromSlot<Entity>(get(at.in[0])), at.target, at.detail, at.result);
            break;
        case Op::Store:
            ecs_.store(fromSlot<Entity>(get(at.in[0])), at.target, at.detail, at.result, get(at.in[1]));
            if (tracer && tracer->watches(fromSlot<Entity>(get(at.in[0])).number())) trace(at.span);
            break;
        case Op::Allocate:
            registers[at.out.index] = ecs_.heap().allocate(at.target);
            if (!registers[at.out.index]) return failAt(Heap::outOfMemory(), at.span);
            break;
        case Op::HeapLoad: registers[at.out.index] = heap[get(at.in[0]) + get(at.in[1]) + at.detail]; break;
        case Op::HeapStore: heap[get(at.in[0]) + get(at.in[1]) + at.detail] = get(at.in[2]); break;
        case Op::SetResult: results[at.detail] = get(at.in[0]); break;
        case Op::GetResult: registers[at.out.index] = results[at.detail]; break;
        case Op::Jump: next = code + at.target; break;
        case Op::JumpUnless:
            if (!get(at.in[0])) next = code + at.target;
            break;
        case Op::Repeat:
            if (work < 0) return failAt(outOfWork(), at.span);
            next = code + at.target;
            break;
        case Op::Call: {
            const Function &caller = *frames_.back().function, &callee = program_.functions[at.target];
            const std::size_t callerBase = frames_.back().base, base = callerBase + caller.registers.size();
            work -= callee.parameterCount;
            if (work < 0) return failAt(outOfWork(), at.span);
            frames_.back().call = &at;
            if (!enter(callee, base)) return failAt(outOfStack(), at.span);
            banks[1] = stack_.data() + callerBase;
            for (std::uint32_t i = 0; i < callee.parameterCount; i++)
                stack_[base + i] = get(caller.arguments[at.detail + i]);
            resume(frames_.back());
            next = code;
            break;
        }
        case Op::Return: {
            results[0] = get(at.in[0]);
            closeCursors(frames_.back().cursors);
            frames_.pop_back();
            if (frames_.empty()) {
                std::copy_n(results.begin(), result.size(), result.begin());
                ecs_.work() = work;
                return {};
            }
            resume(frames_.back());
            const Instruction& call = *frames_.back().call;
            if (call.out.isRegister()) registers[call.out.index] = results[0];
            next = &call + 1;
            break;
        }
        case Op::CallHost: {
            const HostFunction& host = hostFunctions()[at.target];
            std::array<Slot, HostFunction::kMostParameters> passed{};
            for (std::size_t i = 0; i < host.parameters.size(); i++)
                passed[i] = get(frames_.back().function->arguments[at.detail + i]);
            ecs_.work() = work;
            if (!host.native(ecs_, passed.data(), results.data())) return stop(ecs_.takeFailure(), at.span);
            if (tracer) trace(at.span);
            work = ecs_.work();
            if (work < 0) return failAt(outOfWork(), at.span);
            if (at.out.isRegister()) registers[at.out.index] = results[0];
            break;
        }
        case Op::QueryBegin: {
            ecs_.work() = work;
            Result<bool> finished = openCursor(at);
            RONDO_TRY(finished);
            work = ecs_.work();
            if (*finished) next = code + program_.loops[at.target].end + 1;
            break;
        }
        case Op::QueryNext:
            if (Cursor& cursor = cursors_.back(); cursor.next < cursor.end)
                registers[at.out.index] = toSlot(visits_[cursor.next++]);
            else
                next = code + at.target;
            break;
        case Op::QueryEnd: closeCursors(cursors_.size() - 1); break;
        default: std::unreachable();
        }
    }
}

bool Interpreter::enter(const Function& function, std::size_t base) {
    const std::size_t top = base + function.registers.size();
    if (frames_.size() > kDeepestCall || (top > kMostRegisters && base > 0)) return false;
    if (top > stack_.size()) stack_.resize(top);
    frames_.push_back({&function, base, cursors_.size()});
    return true;
}

Result<bool> Interpreter::openCursor(const Instruction& instruction) {
    const bool allowsVectors = ecs_.runtime().options.backend != Backend::RowByRow && !Tracer::active();
    Result<Visits> left = beginQuery(instruction.target, ecs_, allowsVectors ? &batches_ : nullptr,
                                     stack_.data() + frames_.back().base, visits_.size());
    if (!left) return stop(std::move(left.error()), instruction.span);
    if (!*left) return true;
    const std::span<const Entity> entities = **left;
    cursors_.push_back({visits_.size(), visits_.size(), visits_.size() + entities.size()});
    visits_.insert(visits_.end(), entities.begin(), entities.end());
    return false;
}

void Interpreter::closeCursors(std::size_t keep) {
    if (cursors_.size() <= keep) return;
    visits_.resize(cursors_[keep].first);
    cursors_.resize(keep);
}

std::unexpected<Error> Interpreter::stop(Error error, Span span) const {
    placeError(error, *frames_.back().function, span);
    if (error.entity.empty() && !cursors_.empty() && cursors_.back().next > cursors_.back().first)
        error.entity = ecs_.world().label(visits_[cursors_.back().next - 1]);
    for (std::size_t depth = frames_.size() - 1; depth-- > 0;)
        addCaller(error, *frames_[depth].function, frames_[depth].call->span);
    return std::unexpected(std::move(error));
}

void Interpreter::trace(Span span) const {
    traceChange([&] {
        const Function &running = *frames_.back().function, &outermost = *frames_.front().function;
        const InlinedSpan* inlined = running.inlinedAt(span);
        Error placed = stop({}, span).error();
        return Cause{.rule = format("{} {}", outermost.isSystem ? "system" : "function", outermost.name),
                     .file = inlined ? inlined->file : running.file,
                     .where = std::move(placed.where),
                     .entity = std::move(placed.entity),
                     .callers = std::move(placed.trace)};
    });
}

} // namespace rondo::drift
