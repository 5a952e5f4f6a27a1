// Writes the machine code for a program, one instruction at a time.
//
// A value that is not a float is held as its `Slot`: narrow integers have zeros above them, whatever their sign.
// An instruction that traps leaves its operands as they were, for the message.
#pragma once

#include "native/assembler.hpp"
#include "native/scalar/code.hpp"

#include <deque>
#include <functional>

namespace rondo::drift::scalar {

class Emitter : Assembler {
public:
    Emitter(const Program& program, Code& code) : program_(program), code_(code) {}

    [[nodiscard]] std::optional<MachineCode> emitProgram();

private:
    using Address = Xbyak::Address;
    using Label = Xbyak::Label;
    using Reg = Xbyak::Reg;
    using Reg32e = Xbyak::Reg32e;
    using Reg64 = Xbyak::Reg64;
    using Xmm = Xbyak::Xmm;
    using Type = drift::Type; // xbyak has one too.

    /// A register or an address, for the operand of an instruction that can be either.
    class Source {
    public:
        Source(const Reg& reg) : reg_(reg) {}
        Source(const Address& address) : address_(address) {}
        operator const Xbyak::Operand&() const {
            return address_ ? static_cast<const Xbyak::Operand&>(*address_) : reg_;
        }

    private:
        Reg reg_;
        std::optional<Address> address_;
    };

    /// As the processor encodes them, so that flipping the lowest bit gives the opposite.
    enum class Condition : std::uint8_t {
        Below = 2,
        AboveOrEqual,
        Equal,
        NotEqual,
        BelowOrEqual,
        Above,
        Less = 12,
        GreaterOrEqual,
        LessOrEqual,
        Greater,
    };
    /// Where jumps lead. Work is not counted as it is done, but owed, and all ways here must owe the same.
    struct Landing {
        Label label;
        std::optional<std::int32_t> debt;
    };
    /// Code that is waiting to be written, as part of instruction `at`.
    struct Detour {
        Label* label = nullptr;
        std::uint32_t at = 0;
        std::int32_t debt = 0;
        std::function<void()> write;
    };
    /// Float constants that the code needs besides the program's, each in both widths.
    enum class Mask : std::uint8_t { Sign, Magnitude, Zero, Half, One };

    // The program's shared parts, and calls to C++: emit_program.cpp
    void emitData();
    void emitEntry();
    void emitGate(RegisterSet saved);
    void transfer(RegisterSet registers, const Xbyak::RegExp& area, bool saving);
    /// Leaves the service's result in rax, and all variables as they were.
    void callService(Context::Service service, Slot argument);
    /// A way out, to be jumped to from the instruction that is being written.
    [[nodiscard]] Label& failure(Site::Kind kind);
    [[nodiscard]] Label& newLabel() { return labels_.emplace_back(); }
    /// Writes code that seldom runs, after the function.
    Label& outOfLine(std::function<void()> write);
    [[nodiscard]] Address inContext(std::size_t offset) const { return qword[r14 + offset]; }
    [[nodiscard]] Address inFrame(std::uint32_t slot) const { return qword[rsp + std::size_t{slot} * sizeof(Slot)]; }
    [[nodiscard]] Address maskOf(Mask mask, Type type);

    // Functions and jumps: emit_flow.cpp
    void emitFunction(std::uint32_t index);
    void emitInstruction(const Instruction& instruction);
    void owe(std::int32_t debt);
    void payAndCheck();
    /// The label of an instruction, with the debt made right for a jump there. It leaves the flags alone.
    [[nodiscard]] Label& towards(std::uint32_t target);
    void passArguments(const Instruction& instruction);
    void emitCall(const Instruction& instruction);
    void emitHostCall(const Instruction& instruction);
    void emitReturn(const Instruction& instruction);
    /// The registers whose values the instruction that is being written must not lose.
    [[nodiscard]] RegisterSet survivors() const;

    // emit_branches.cpp
    [[nodiscard]] static Condition opposite(Condition condition) {
        return static_cast<Condition>(static_cast<int>(condition) ^ 1);
    }
    /// `condition` is the test before it, if they are fused.
    void emitJumpUnless(const Instruction& jump, const Instruction* condition);
    void jumpIf(Condition condition, const Label& label);
    void moveIf(Condition condition, const Reg64& to, const Reg64& from);
    /// Whether the instructions in [first, end) are better run always, and their results kept or not.
    [[nodiscard]] bool isWorthGuarding(std::uint32_t first, std::uint32_t end, const Instruction* condition) const;
    /// Gives their work.
    std::int32_t emitGuarded(std::uint32_t first, std::uint32_t end, Condition condition);
    /// Writes a short `if`, with or without an `else`, that has no jumps. False if this is not one.
    [[nodiscard]] bool emitSelection(const Instruction& jump, const Instruction* condition, Condition passes);

    // Operands and results: emit_values.cpp
    [[nodiscard]] Location locate(Operand operand) const {
        return operand.isRegister() ? frame_->locations[operand.index] : Location{};
    }
    [[nodiscard]] static Operand named(Variable variable) { return {Operand::Kind::Register, variable}; }
    [[nodiscard]] Type typeOf(Operand variable) const;
    [[nodiscard]] Slot valueOf(Operand constant) const { return program_.constants[constant.index]; }
    /// Of a constant, sign-extended, if an instruction of the type's width can hold it.
    [[nodiscard]] std::optional<std::int32_t> immediate(Operand operand, Type type) const;
    void load(const Reg64& to, Operand from);
    /// The operand's own register, or else `scratch` with its value.
    [[nodiscard]] Reg64 general(Operand operand, const Reg64& scratch);
    [[nodiscard]] Xmm vector(Operand operand, Type type, const Xmm& scratch);
    [[nodiscard]] Source floatSource(Operand operand, const Xmm& scratch);
    /// The register of `out`, or else rax or xmm0; `assign` finishes the job.
    [[nodiscard]] Reg64 generalFor(Operand result) const;
    [[nodiscard]] Xmm vectorFor(Operand result) const;
    void assign(Operand to, const Reg64& from);
    void assign(Operand to, const Xmm& from, Type type);
    /// From memory that holds a value of the type in its own width.
    void fetch(Operand to, const Xbyak::RegExp& from, Type type);
    void putSlot(const Address& to, Operand from);
    void emitMove(Operand to, Operand from);
    /// By the reference `Evaluator`, for what is rare or long.
    void emitByEvaluator(const Instruction& instruction);
    /// A way to there, which goes on at `resume`.
    [[nodiscard]] Label& slowPath(const Instruction& instruction, Label& resume);

    // emit_integers.cpp
    /// `to` = the type's low bits of `from`, with its sign or with zeros above them.
    void extend(const Reg64& to, const Reg64& from, Type type);
    void truncate(const Reg64& to, const Reg64& from, Type type);
    /// The number in all 64 bits of the result, which may be `scratch`.
    [[nodiscard]] Reg64 widened(Operand operand, Type type, const Reg64& scratch);
    /// Goes to `otherwise` unless rax, as a signed number, is in the type's range.
    void requireFit(Type type, const Label& otherwise);
    void emitInteger(const Instruction& instruction);
    void apply(Op op, const Reg32e& left, Operand right, Type type);
    void emitArithmetic(const Instruction& instruction, Op op, Operand left, Operand right);
    void emitSaturating(const Instruction& instruction, Op op);
    void emitDivision(const Instruction& instruction);
    void divideByConstant(const Instruction& instruction, Slot divisor);
    void emitShift(const Instruction& instruction);
    /// Sets the flags, and gives the condition under which the test is true.
    [[nodiscard]] Condition compare(const Instruction& condition);
    void emitTest(const Instruction& condition);

    // emit_floats.cpp
    /// `Add` to `Divide`, `Sqrt`, `Min` or `Max` as the processor has them.
    void floatOp(Op op, Type type, const Xmm& to, const Xmm& left, const Xbyak::Operand& right);
    void roundTo(std::uint8_t direction, Type type, const Xmm& to, const Xmm& from);
    void compareMask(std::uint8_t predicate, Type type, const Xmm& to, const Xmm& left, const Xbyak::Operand& right);
    void emitFloat(const Instruction& instruction);
    void emitExtreme(Op op, Type type, const Xmm& to, const Xmm& left, Operand right);
    void emitLerp(const Instruction& instruction, const Xmm& to);
    [[nodiscard]] Condition compareFloats(const Instruction& condition);
    void emitConversion(const Instruction& instruction);
    void convertToFloat(const Instruction& instruction);

    // Fields, the heap and query loops: emit_world.cpp
    /// It may use rax and rcx. For a store, it goes to `absent` if there is no such field.
    [[nodiscard]] Xbyak::RegExp fieldAddress(const Instruction& access, const Label* absent);
    void emitStore(const Instruction& store);
    [[nodiscard]] Xbyak::RegExp heapAddress(const Instruction& access);
    void emitQueryBegin(const Instruction& begin);
    void emitQueryNext(const Instruction& next);
    void emitNextRun(const LoopPlan& plan, const Label& done);
    void closeLoop(std::uint32_t index);

    const Program& program_;
    Code& code_;
    Label constants_, masks_, failed_;
    std::map<RegisterSet, Label> gates_; ///< The ways into C++, by what they save.
    std::deque<Label> starts_;           ///< By function.

    // Of the function that is being written.
    std::uint32_t index_ = 0, at_ = 0;
    const Function* function_ = nullptr;
    const Flow* flow_ = nullptr;
    const Liveness* liveness_ = nullptr;
    const Allocation* allocation_ = nullptr;
    const Frame* frame_ = nullptr;
    std::int32_t debt_ = 0;
    std::vector<Landing> landings_; ///< By instruction.
    std::vector<std::uint32_t> openLoops_;
    std::deque<Label> labels_;
    std::deque<Detour> deferred_;
};

} // namespace rondo::drift::scalar
