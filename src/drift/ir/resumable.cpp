#include "ir/resumable.hpp"

#include "ir/flow.hpp"

#include <ranges>
#include <utility>

namespace rondo::drift {
namespace {

constexpr Operand kPoint{Operand::Kind::Register, kPointRegister}, kFrame{Operand::Kind::Register, kFrameRegister};

class Rewriter {
public:
    Rewriter(Program& program, std::uint32_t function, std::vector<Pause> pauses)
        : program_(program), index_(function), function_(program.functions[function]), pauses_(std::move(pauses)),
          flow_(function_), old_(std::exchange(function_.code, {})), moved_(old_.size() + 1), resumes_(pauses_.size()) {
    }

    void run() {
        findLoops();
        keepTemporaries();
        noteConstants();
        dispatch(0, 0, pauses_.size());
        std::size_t next = 0;
        for (std::uint32_t at = 0; at < old_.size(); at++) {
            moved_[at] = here();
            if (flow_.isLoopTop(at)) {
                const auto inside = std::ranges::lower_bound(pauses_, flow_.lastRepeat[at], {}, &Pause::call);
                dispatch(at + 1, next, inside - pauses_.begin());
            }
            if (next < pauses_.size() && pauses_[next].call == at) {
                suspendAndResume(next++);
                continue;
            }
            if (jumpsForward(old_[at].op) || old_[at].op == Op::Repeat)
                jumps_.emplace_back(here(), &moved_[old_[at].target]);
            function_.code.push_back(old_[at]);
        }
        moved_.back() = here();
        for (const auto [jump, target] : jumps_) function_.code[jump].target = *target;
        for (QueryLoop& loop : program_.loops | std::views::reverse) {
            if (loop.function != index_) break;
            // Each is the last instruction to be written for its old place.
            loop.begin = moved_[loop.begin + 1] - 1;
            loop.end = moved_[loop.end + 1] - 1;
        }
    }

private:
    /// Fills `tops_`.
    void findLoops() {
        std::vector<std::uint32_t> open;
        for (std::uint32_t at = 0; tops_.size() < pauses_.size(); at++) {
            while (!open.empty() && flow_.lastRepeat[open.back()] < at) open.pop_back();
            if (flow_.isLoopTop(at)) open.push_back(at);
            if (pauses_[tops_.size()].call == at) tops_.push_back(open);
        }
    }

    /// Adds the registers without a name that outlive each pause, such as the end of a range. Control flow has the
    /// shape of the source, so those are the ones that are set before it, and read after it or by a loop around it.
    void keepTemporaries() {
        std::vector<std::uint32_t> born(function_.registers.size(), Flow::kNowhere), lastRead(born.size());
        for (std::uint32_t at = 0; at < old_.size(); at++) {
            forEachInput(program_, function_, old_[at], [&](Operand input) {
                if (input.isRegister()) lastRead[input.index] = at;
            });
            if (const Operand out = old_[at].out; out.isRegister()) born[out.index] = std::min(born[out.index], at);
        }
        for (std::size_t index = 0; index < pauses_.size(); index++) {
            Pause& pause = pauses_[index];
            std::vector<bool> isKept(born.size());
            for (const Pause::Local& local : pause.locals)
                for (const Operand part : local.parts)
                    if (part.isRegister()) isKept[part.index] = true;
            for (std::uint32_t each = function_.parameterCount, count = 0; each < born.size(); each++) {
                if (isKept[each] || born[each] >= pause.call) continue;
                const auto loop = std::ranges::upper_bound(tops_[index], born[each]);
                if (lastRead[each] <= pause.call && (loop == tops_[index].end() || lastRead[each] < *loop)) continue;
                pause.locals.push_back({program_.madeNames.emplace_back(format("${}", ++count)),
                                        function_.registers[each].type,
                                        {{Operand::Kind::Register, each}}});
            }
        }
    }

    /// Fills `Await::constants`, from which a reload starts the variables that it adds.
    void noteConstants() {
        std::vector<std::optional<Slot>> known(function_.registers.size());
        std::vector<bool> isSet(known.size());
        const auto valueOf = [&](Operand at) {
            return at.isRegister() ? known[at.index] : program_.constants[at.index];
        };
        for (std::uint32_t at = 0; const Pause& pause : pauses_) {
            for (; at < pause.call; at++) {
                const Instruction& step = old_[at];
                if (!step.out.isRegister()) continue;
                const bool isFirst = step.out.index >= function_.parameterCount && !isSet[step.out.index];
                known[step.out.index] = isFirst && step.op == Op::Move ? valueOf(step.in[0]) : std::nullopt;
                isSet[step.out.index] = true;
            }
            for (const Pause::Local& local : pause.locals)
                program_.tasks.awaits[pause.await].constants.push_back(
                    hasShape(local.type.type) ? std::nullopt : valueOf(local.parts[0]));
        }
    }

    /// Leads each of these pauses one step nearer: to the first loop around it from `from` on, or else to itself.
    void dispatch(std::uint32_t from, std::size_t first, std::size_t end) {
        if (first == end) return;
        const auto stepFor = [&](std::size_t pause) {
            const auto top = std::ranges::lower_bound(tops_[pause], from);
            return top == tops_[pause].end() ? &resumes_[pause] : &moved_[*top];
        };
        span_ = old_[pauses_[first].call].span;
        const std::uint32_t notResuming = jumpUnlessPast(0);
        for (std::size_t pause = first; pause + 1 < end; pause++)
            if (stepFor(pause) != stepFor(pause + 1)) jumps_.emplace_back(jumpUnlessPast(pause + 1), stepFor(pause));
        jumps_.emplace_back(emit({.op = Op::Jump}), stepFor(end - 1));
        function_.code[notResuming].target = here();
    }

    std::uint32_t jumpUnlessPast(std::size_t point) {
        program_.constants.push_back(point);
        const Operand bound{Operand::Kind::Constant, static_cast<std::uint32_t>(program_.constants.size() - 1)};
        const Operand isPast = newRegister(Type::Bool);
        emit({.op = Op::Less, .type = Type::U32, .result = Type::Bool, .out = isPast, .in = {bound, kPoint}});
        return emit({.op = Op::JumpUnless, .type = Type::Bool, .in = {isPast}});
    }

    void suspendAndResume(std::size_t index) {
        const Pause& pause = pauses_[index];
        const Instruction& call = old_[pause.call];
        span_ = call.span;
        Shape shape{.name = "frame"};
        for (const Pause::Local& local : pause.locals) shape.members.push_back({local.name, local.type});
        const std::uint32_t frame = program_.shapes.add(std::move(shape)).index;
        program_.tasks.awaits[pause.await].frame = frame;
        const auto forEachSlot = [&](auto visit) {
            std::uint32_t slot = 0;
            for (const Pause::Local& local : pause.locals)
                for (const Operand part : local.parts) {
                    visit(part, program_.shapes[frame].slots[slot], slot);
                    slot++;
                }
        };

        const Operand saved = newRegister(Type::Ref);
        emit({.op = Op::Allocate, .result = Type::Ref, .out = saved, .target = frame});
        forEachSlot([&](Operand part, Type type, std::uint32_t slot) {
            emit({.op = Op::HeapStore, .type = Type::Ref, .result = type, .in = {saved, {}, part}, .detail = slot});
        });
        function_.arguments[call.detail + 2] = saved;
        emit(call);
        emit({.op = Op::Return});

        resumes_[index] = emit({.op = Op::Move, .type = Type::U32, .result = Type::U32, .out = kPoint});
        forEachSlot([&](Operand part, Type type, std::uint32_t slot) {
            if (part.isRegister())
                emit({.op = Op::HeapLoad,
                      .type = Type::Ref,
                      .result = type,
                      .out = part,
                      .in = {kFrame},
                      .detail = slot});
        });
    }

    [[nodiscard]] std::uint32_t here() const { return static_cast<std::uint32_t>(function_.code.size()); }

    Operand newRegister(Type type) {
        function_.registers.push_back({type});
        return {Operand::Kind::Register, static_cast<std::uint32_t>(function_.registers.size() - 1)};
    }

    std::uint32_t emit(Instruction instruction) {
        instruction.work = infoOf(instruction.op).work;
        instruction.evaluate = evaluatorOf(instruction.op, instruction.type, instruction.result);
        instruction.span = span_;
        function_.code.push_back(instruction);
        return here() - 1;
    }

    Program& program_;
    std::uint32_t index_;
    Function& function_;
    std::vector<Pause> pauses_;
    Flow flow_;
    std::vector<Instruction> old_;
    std::vector<std::uint32_t> moved_;             ///< By old place: where a jump to it now leads.
    std::vector<std::uint32_t> resumes_;           ///< By pause: where it takes its locals back.
    std::vector<std::vector<std::uint32_t>> tops_; ///< By pause: the old tops of the loops around it, outermost first.
    std::vector<std::pair<std::uint32_t, const std::uint32_t*>> jumps_; ///< Each with where its target will be noted.
    Span span_;
};

} // namespace

void makeResumable(Program& program, std::uint32_t function, std::vector<Pause> pauses) {
    if (!pauses.empty()) Rewriter(program, function, std::move(pauses)).run();
}

} // namespace rondo::drift
