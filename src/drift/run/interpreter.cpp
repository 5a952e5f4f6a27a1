#include "run/interpreter.hpp"

#include "host/table.hpp"

namespace rondo::drift {
namespace {

constexpr std::size_t kMostRegisters = 4 << 20, kMostVisits = 1 << 26;
constexpr std::size_t kLongestTrace = 8;

Error outOfWork() {
    return {"drift.work-limit",
            "systems did too much work in one tick",
            {},
            "look for a loop that never ends; if the work is meant, raise limits.systemWork in game.json",
            Severity::Limit};
}

Error outOfStack() {
    return {
        "drift.stack-limit", "calls are nested too deeply", {}, "look for recursion that never ends", Severity::Limit};
}

} // namespace

Status Interpreter::run(const Function& body) {
    frames_.clear();
    closeCursors(0);
    RONDO_CHECK(enter(body, 0));

    // What the hot loop needs is kept in locals. `work` is handed back around whatever else spends it.
    const Instruction* code = body.code.data();
    const Instruction* next = code;
    Slot* registers = stack_.data();
    std::array<const Slot*, 2> banks{program_.constants.data(), registers};
    std::int64_t work = ecs_.work();
    const auto get = [&](Operand operand) { return banks[static_cast<std::size_t>(operand.kind)][operand.index]; };
    const auto resume = [&](const Frame& frame) {
        code = frame.function->code.data();
        banks[1] = registers = stack_.data() + frame.base;
    };

    while (true) {
        const Instruction& at = *next++;
        work -= at.work;
        if (at.evaluate) {
            if (at.evaluate(get(at.in[0]), get(at.in[1]), get(at.in[2]), registers[at.out.index])) [[likely]]
                continue;
            return stop(describeTrap(at.op, at.type, get(at.in[0]), get(at.in[1])), at.span);
        }
        switch (at.op) {
        case Op::Tick: registers[at.out.index] = static_cast<std::uint32_t>(ecs_.world().tick()); break;
        case Op::Load:
            registers[at.out.index] = ecs_.load(fromSlot<Entity>(get(at.in[0])), at.target, at.detail, at.result);
            break;
        case Op::Store:
            ecs_.store(fromSlot<Entity>(get(at.in[0])), at.target, at.detail, at.result, get(at.in[1]));
            break;
        case Op::Jump: next = code + at.target; break;
        case Op::JumpUnless:
            if (!get(at.in[0])) next = code + at.target;
            break;
        case Op::Repeat:
            if (work < 0) return stop(outOfWork(), at.span);
            next = code + at.target;
            break;
        case Op::Call: {
            const Function &caller = *frames_.back().function, &callee = program_.functions[at.target];
            const std::size_t callerBase = frames_.back().base, base = callerBase + caller.registers.size();
            work -= callee.parameterCount;
            if (work < 0) return stop(outOfWork(), at.span);
            frames_.back().call = &at;
            if (!enter(callee, base)) return stop(outOfStack(), at.span);
            banks[1] = stack_.data() + callerBase;
            for (std::uint32_t i = 0; i < callee.parameterCount; i++)
                stack_[base + i] = get(caller.arguments[at.detail + i]);
            resume(frames_.back());
            next = code;
            break;
        }
        case Op::Return: {
            const Slot result = get(at.in[0]);
            closeCursors(frames_.back().cursors);
            frames_.pop_back();
            if (frames_.empty()) {
                ecs_.work() = work;
                return {};
            }
            resume(frames_.back());
            const Instruction& call = *frames_.back().call;
            if (call.out.isRegister()) registers[call.out.index] = result;
            next = &call + 1;
            break;
        }
        case Op::CallHost: {
            const HostFunction& host = hostFunctions()[at.target];
            std::array<Slot, HostFunction::kMostParameters> arguments{};
            for (std::size_t i = 0; i < host.parameters.size(); i++)
                arguments[i] = get(frames_.back().function->arguments[at.detail + i]);
            Slot result = 0;
            ecs_.work() = work;
            if (!host.native(ecs_, arguments.data(), result)) return stop(ecs_.takeFailure(), at.span);
            work = ecs_.work();
            if (work < 0) return stop(outOfWork(), at.span);
            if (at.out.isRegister()) registers[at.out.index] = result;
            break;
        }
        case Op::QueryBegin: {
            ecs_.work() = work;
            Result<bool> finished = beginQuery(at);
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

Result<bool> Interpreter::beginQuery(const Instruction& instruction) {
    using Kind = BatchRunner::Outcome::Kind;
    std::size_t done = 0;
    if (vectorCode_ && batches_.handles(instruction.target)) {
        const auto outcome = batches_.run(instruction.target, stack_.data() + frames_.back().base);
        if (outcome.kind == Kind::Finished) return true;
        if (outcome.kind == Kind::OutOfWork) {
            auto stopped = stop(outOfWork(), instruction.span);
            if (outcome.step) {
                stopped.error().where = outcome.step->function->locate(outcome.step->span);
                stopped.error().entity = ecs_.world().label(outcome.entity);
            }
            return stopped;
        }
        done = outcome.entitiesDone;
    }
    const std::span<const Entity> entities = ecs_.matchesOf(instruction.target).subspan(done);
    ecs_.work() -= std::ssize(entities) / 2;
    if (ecs_.work() < 0) return stop(outOfWork(), instruction.span);
    if (visits_.size() + entities.size() > kMostVisits) return stop(outOfStack(), instruction.span);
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
    error.where = frames_.back().function->locate(span);
    if (!cursors_.empty() && cursors_.back().next > cursors_.back().first)
        error.entity = ecs_.world().label(visits_[cursors_.back().next - 1]);
    for (std::size_t depth = frames_.size() - 1; depth-- > 0 && error.trace.size() < kLongestTrace;) {
        const Frame& caller = frames_[depth];
        const SourceLocation where = caller.function->locate(caller.call->span);
        std::string line = format("{} ({}:{}:{})", caller.function->name, where.file, where.line, where.column);
        if (!std::ranges::contains(error.trace, line)) error.trace.push_back(std::move(line));
    }
    return std::unexpected(std::move(error));
}

} // namespace rondo::drift
