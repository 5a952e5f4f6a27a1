// Writes the IR of one function, in terms of whole values. It checks nothing and reports nothing.
#pragma once

#include "ir/program.hpp"

namespace rondo::drift {

/// What an expression gives: an operand for each part of its type.
struct Value : FullType {
    Operand operand;        ///< The first part, which for most types is the only one.
    bool mayChange = false; ///< Its registers are assigned more than once, so keeping the value takes a copy.
    bool isFrozen = false;  ///< Its Refs lead into a constant, so it must be thawed before anything can change it.
    std::vector<Operand> rest;

    [[nodiscard]] bool valid() const { return type != Type::Invalid; }
    [[nodiscard]] std::size_t width() const { return 1 + rest.size(); }
    [[nodiscard]] Operand& at(std::size_t part) { return part == 0 ? operand : rest[part - 1]; }
    /// Zero past the end, so that code for an invalid value can be written and thrown away.
    [[nodiscard]] Operand operator[](std::size_t part) const {
        return part == 0 ? operand : part < width() ? rest[part - 1] : Operand{};
    }
};

class Emitter {
public:
    /// With no function it works out a constant, whose records and lists go to `Program::constantObjects`.
    Emitter(Program& program, Function* function)
        : program_(program), shapes_(program.shapes), function_(function ? *function : scratch_) {}

    [[nodiscard]] bool inConstant() const { return &function_ == &scratch_; }

    // Values and instructions: emitter.cpp
    [[nodiscard]] Value constant(Type type, Slot bits);
    /// Nothing for a register.
    [[nodiscard]] std::optional<Slot> known(Operand operand) const;
    [[nodiscard]] Value zero(FullType type) const;
    /// In new registers, one after another.
    [[nodiscard]] Value newValue(FullType type, std::string_view name = {});
    [[nodiscard]] Value partOf(const Value& value, std::size_t part) const;
    std::uint32_t emit(Instruction instruction);
    /// Folds the operation if its operands are constants and it does not trap.
    Value compute(Op op, Type result, std::span<const Value> operands, Span span);
    Value compute(Op op, Type result, std::initializer_list<Value> operands, Span span) {
        return compute(op, result, std::span(operands), span);
    }
    /// Whether two bools are true.
    [[nodiscard]] Value both(const Value& a, const Value& b, Span span);
    void move(const Value& to, const Value& from, Span span);
    [[nodiscard]] Value copyOf(const Value& value, Span span, std::string_view name = {});
    /// The value, where no later assignment can reach it.
    [[nodiscard]] Value steady(const Value& value, Span span) { return value.mayChange ? copyOf(value, span) : value; }

    // Control: emitter.cpp
    [[nodiscard]] std::uint32_t here() const { return static_cast<std::uint32_t>(function_.code.size()); }
    std::uint32_t jump(Span span) { return emit({.op = Op::Jump, .span = span}); }
    std::uint32_t jumpUnless(const Value& condition, Span span);
    void landHere(std::span<const std::uint32_t> jumps);
    void landHere(std::uint32_t jump) { landHere({&jump, 1}); }
    /// Adds one to a loop's counter, and goes back to `top`.
    void repeatCounting(const Value& counter, std::uint32_t top, Span span);
    Value emitCall(Op op, std::uint32_t target, FullType result, std::span<const Value> arguments, Span span);
    Value callInternal(std::string_view name, FullType result, std::initializer_list<Value> arguments, Span span);
    void emitReturn(const Value& value, Span span);

    // Variants, records and lists: emitter_shapes.cpp
    [[nodiscard]] Value makeVariant(FullType type, std::uint32_t variant, const Value& payload, Span span);
    [[nodiscard]] Value isVariant(const Value& value, std::uint32_t variant, Span span);
    [[nodiscard]] Value payloadOf(const Value& value, std::uint32_t variant, Span span);
    /// `some(make())` if the condition holds, with the code of `make` run only then; else `none`.
    [[nodiscard]] Value someIf(const Value& condition, Span span, auto make) {
        const std::uint32_t skip = jumpUnless(condition, span);
        return finishSomeIf(skip, make(), span);
    }
    /// Of two values of one type, deeply.
    [[nodiscard]] Value areEqual(const Value& a, const Value& b, Span span);
    /// Copies the records and lists of a frozen value.
    [[nodiscard]] Value thaw(Value value, Span span);

    [[nodiscard]] Value allocate(FullType type, Span span);
    [[nodiscard]] Value loadField(const Value& record, const Shape::Member& field, Span span);
    void storeField(const Value& record, const Shape::Member& field, const Value& value, Span span);

    /// With `count` elements, all of which must then be stored.
    [[nodiscard]] Value allocateList(FullType type, std::uint32_t count, Span span);
    [[nodiscard]] Value lengthOf(const Value& list, Span span);
    void setLength(const Value& list, const Value& length, Span span);
    /// The index, or a trap if the list has no such element. The two that follow rely on it.
    [[nodiscard]] Value checkedIndex(const Value& list, const Value& index, Span span);
    [[nodiscard]] Value loadElement(const Value& list, const Value& index, Span span);
    void storeElement(const Value& list, const Value& index, const Value& value, Span span);
    void append(const Value& list, const Value& value, Span span);

protected:
    Program& program_;
    Shapes& shapes_;
    Function scratch_;
    Function& function_;

private:
    [[nodiscard]] Value finishSomeIf(std::uint32_t skip, const Value& payload, Span span);
    [[nodiscard]] Value loadSlot(Type type, Operand object, Operand index, std::uint32_t offset, Span span);
    void storeSlot(const Value& part, Operand object, Operand index, std::uint32_t offset, Span span);
    /// The Ref to a list's items, and the index of an element's first part among them.
    [[nodiscard]] std::pair<Operand, Operand> locateElement(const Value& list, const Value& index, Span span);
    [[nodiscard]] Value addConstantObject(Header header);
};

} // namespace rondo::drift
