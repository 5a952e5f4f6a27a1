// One walk through the code, in which what is known is a set of earlier instructions. One of them *holds* if every
// path to here goes through it, and nothing that it read or wrote has been written since.
#include "ir/optimize/writes.hpp"

#include <bit>
#include <cmath>

namespace rondo::drift {
namespace {

/// The read that would give what `instruction` computes, loads or stores.
struct Expression {
    explicit Expression(const Instruction& instruction)
        : op(instruction.op), type(instruction.type), result(instruction.result), in(instruction.in),
          target(instruction.target), detail(instruction.detail) {
        if (op == Op::Store || op == Op::HeapStore) {
            in[op == Op::Store ? 1 : 2] = {};
            op = op == Op::Store ? Op::Load : Op::HeapLoad;
        }
        if (op == Op::Load) type = Type::Entity; // It may have been a row.
    }

    [[nodiscard]] std::size_t hash() const {
        std::uint64_t sum = static_cast<std::uint64_t>(op);
        for (const std::uint32_t part : {in[0].index, in[1].index, in[2].index, target, detail})
            sum = (sum + part) * 0x9e37'79b9'7f4a'7c15;
        return static_cast<std::size_t>(sum >> 32);
    }
    bool operator==(const Expression&) const = default;

    Op op;
    Type type, result;
    std::array<Operand, 3> in;
    std::uint32_t target, detail;
};

class Propagator {
public:
    Propagator(Workbench& bench, Function& function)
        : bench_(bench), function_(function), code_(function.code), flow_(function), writes_(bench, function),
          isOnEveryPath_(code_.size()), table_(std::bit_ceil(2 * code_.size()), Flow::kNowhere) {}

    void run() {
        for (std::uint32_t at = 0; at < code_.size(); at++) {
            arrive(at);
            Instruction& instruction = code_[at];
            forEachInput(bench_.program, function_, instruction, [this](Operand& input) { input = sourceOf(input); });
            fold(instruction);
            reuse(at);
            writes_.record(instruction, timeOf(at));
            onEveryPath_.push_back(at);
            isOnEveryPath_[at] = true;
            // Vector code takes what a loop computes to be finished with when the loop is.
            if (instruction.op == Op::Repeat) forgetFrom(instruction.target);
        }
    }

private:
    /// Odd times are for the tops of loops.
    static Writes::Time timeOf(std::uint32_t at) { return 2 * at + 2; }

    void forgetFrom(std::uint32_t first) {
        for (; !onEveryPath_.empty() && onEveryPath_.back() >= first; onEveryPath_.pop_back())
            isOnEveryPath_[onEveryPath_.back()] = false;
    }

    void arrive(std::uint32_t at) {
        const std::uint32_t last = flow_.isLoopTop(at) ? flow_.lastRepeat[at] : at;
        for (std::uint32_t inside = at; inside <= last; inside++) {
            forgetFrom(flow_.firstJump[inside]);
            if (flow_.isLoopTop(at)) writes_.record(code_[inside], timeOf(at) - 1);
        }
    }

    [[nodiscard]] bool holds(std::uint32_t at) const {
        const Instruction& instruction = code_[at];
        return isOnEveryPath_[at] && writes_.ofInputs(instruction) < timeOf(at) &&
               writes_.ofMemory(instruction) <= timeOf(at) &&
               (!instruction.out.isRegister() || writes_.of(instruction.out) == timeOf(at));
    }

    /// The instruction that gave a register its value, if it holds.
    [[nodiscard]] const Instruction* definitionOf(Operand operand) const {
        const Writes::Time time = writes_.of(operand);
        return time > 0 && time % 2 == 0 && holds(time / 2 - 1) ? &code_[time / 2 - 1] : nullptr;
    }

    [[nodiscard]] bool haveOneType(Operand a, Operand b) const {
        const auto typeOf = [this](Operand operand) {
            const Type type = function_.registers[operand.index].type;
            return type == Type::Row ? Type::Entity : type;
        };
        return typeOf(a) == typeOf(b);
    }

    [[nodiscard]] Operand sourceOf(Operand operand) {
        if (!operand.isRegister()) return operand.index == 0 ? operand : bench_.constant(bench_.valueOf(operand));
        const Instruction* copy = definitionOf(operand);
        if (!copy || copy->op != Op::Move) return operand;
        return !copy->in[0].isRegister() || haveOneType(operand, copy->in[0]) ? copy->in[0] : operand;
    }

    static void becomeCopy(Instruction& instruction, Operand from) {
        instruction = makeMove(instruction.result, instruction.out, from, instruction.span);
    }

    void fold(Instruction& instruction) {
        if (!instruction.evaluate || instruction.op == Op::Move) return;
        const auto [a, b, c] = instruction.in;
        if (!a.isRegister() && !b.isRegister() && !c.isRegister()) {
            Slot value = 0;
            if (instruction.evaluate(bench_.valueOf(a), bench_.valueOf(b), bench_.valueOf(c), value))
                becomeCopy(instruction, bench_.constant(value));
        } else if (a.isRegister() && !b.isRegister() && infoOf(instruction.op).operands == 2) {
            if (isIdentity(instruction, bench_.valueOf(b))) return becomeCopy(instruction, a);
            if (instruction.op == Op::Divide && instruction.type == Type::F32) multiplyInstead<float>(instruction);
            if (instruction.op == Op::Divide && instruction.type == Type::F64) multiplyInstead<double>(instruction);
        }
    }

    /// Whether it gives its first operand, when its second is `value`.
    static bool isIdentity(const Instruction& instruction, Slot value) {
        if (instruction.type == Type::Bool) return instruction.op == (value ? Op::Equal : Op::NotEqual);
        if (!isInteger(instruction.type)) return false;
        switch (instruction.op) {
        case Op::Add:
        case Op::Subtract:
        case Op::AddWrapping:
        case Op::SubtractWrapping:
        case Op::BitOr:
        case Op::BitXor:
        case Op::ShiftLeft:
        case Op::ShiftRight: return value == 0;
        case Op::Multiply:
        case Op::MultiplyWrapping:
        case Op::Divide: return value == 1;
        default: return false;
        }
    }

    /// The reciprocal of a power of two is exact.
    template <class T>
    void multiplyInstead(Instruction& division) {
        const T divisor = fromSlot<T>(bench_.valueOf(division.in[1]));
        int exponent = 0;
        if (std::abs(std::frexp(divisor, &exponent)) != T{0.5} || !std::isnormal(1 / divisor)) return;
        division.op = Op::Multiply;
        division.work = infoOf(Op::Multiply).work;
        division.in[1] = bench_.constant(toSlot(1 / divisor));
        division.evaluate = evaluatorOf(Op::Multiply, division.type, division.result);
    }

    /// A store to a component that the entity lacks does nothing, so only a query's own can be read back.
    [[nodiscard]] bool surelyStores(const Instruction& store) const {
        if (store.op == Op::HeapStore) return true;
        const Instruction* next = store.op == Op::Store ? definitionOf(store.in[0]) : nullptr;
        return next && next->op == Op::QueryNext &&
               std::ranges::contains(bench_.program.loops[(next - 1)->target].with, store.target);
    }

    /// Comparing again is cheaper than keeping the answer.
    [[nodiscard]] bool decidesJump(std::uint32_t at) const {
        return isTest(code_[at].op) && at + 1 < code_.size() && code_[at + 1].op == Op::JumpUnless;
    }

    void reuse(std::uint32_t at) {
        Instruction& instruction = code_[at];
        const bool reads = onlyReads(instruction.op) && instruction.op != Op::Move && !decidesJump(at);
        if (!reads && !surelyStores(instruction)) return;
        const Expression expression(instruction);
        std::size_t place = expression.hash() % table_.size();
        while (table_[place] != Flow::kNowhere && Expression(code_[table_[place]]) != expression)
            place = (place + 1) % table_.size();
        if (!reads || table_[place] == Flow::kNowhere || !holds(table_[place])) {
            table_[place] = at;
            return;
        }
        const Instruction& known = code_[table_[place]];
        becomeCopy(instruction, known.op == Op::Store       ? known.in[1]
                                : known.op == Op::HeapStore ? known.in[2]
                                                            : known.out);
    }

    Workbench& bench_;
    Function& function_;
    std::vector<Instruction>& code_;
    const Flow flow_;
    Writes writes_;
    std::vector<std::uint32_t> onEveryPath_;
    std::vector<bool> isOnEveryPath_;
    std::vector<std::uint32_t> table_; ///< A hash table of the latest instruction with each `Expression`.
};

} // namespace

void propagateValues(Workbench& bench, Function& function) {
    Propagator(bench, function).run();
}

} // namespace rondo::drift
