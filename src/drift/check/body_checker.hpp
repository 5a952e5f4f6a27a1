// Checks one function, system body or constant, and emits its IR in the same walk.
#pragma once

#include "check/checker.hpp"

namespace rondo::drift {

class BodyChecker {
public:
    BodyChecker(Checker& checker, Module& module, std::uint32_t function);
    /// For a constant, whose code is thrown away.
    BodyChecker(Checker& checker, Module& module);

    void checkFunction(const Module::Signature& signature);
    void checkSystem(const ast::System& syntax, std::uint64_t period);
    [[nodiscard]] Value checkConstant(const ast::Expr& expr, std::optional<FullType> type, const char* mismatchCode);

private:
    struct Binding {
        enum class Kind : std::uint8_t { Let, Var, Parameter, MutableParameter, Loop };

        Kind kind = Kind::Let;
        Value value;
        std::optional<std::uint32_t> loop; ///< The query that it walks, if all its terms are known.
    };
    /// A field of an entity, ready to be loaded or stored.
    struct FieldPlace {
        Value handle;
        ComponentIndex component = 0;
        std::uint32_t field = 0;
        Type type = Type::Invalid;
    };
    /// The jumps out of a loop's body, which wait for their targets.
    struct Exits {
        std::vector<std::uint32_t> breaks, continues;
    };

    // Emitting, and scopes: statements.cpp
    [[nodiscard]] std::uint32_t here() const { return static_cast<std::uint32_t>(function_.code.size()); }
    Value constant(Type type, Slot bits);
    Value newRegister(FullType type, std::string_view name = {});
    std::uint32_t emit(Instruction instruction);
    /// Folds the operation if its operands are constants and it does not trap.
    Value compute(Op op, Type result, std::span<const Value> operands, Span span);
    Value compute(Op op, Type result, std::initializer_list<Value> operands, Span span) {
        return compute(op, result, std::span(operands), span);
    }
    void move(const Value& to, const Value& from, Span span);
    [[nodiscard]] Value copyOf(const Value& value, Span span, std::string_view name = {});
    std::uint32_t jumpUnless(const Value& condition, Span span);
    void landHere(std::span<const std::uint32_t> jumps);
    void bind(std::string_view name, const Binding& binding);
    void unbindDownTo(std::size_t count);
    [[nodiscard]] const Binding* findBinding(const ast::Expr& expr) const;

    // statements.cpp. Those that return a bool say whether every path through them returns.
    bool checkBlock(const ast::Block& block);
    bool checkStatement(const ast::Statement& statement);
    void checkDeclaration(const ast::Statement& statement);
    void checkAssignment(const ast::Statement& statement);
    void assignVariable(const ast::Statement& statement);
    [[nodiscard]] Value assignedValue(const ast::Statement& statement, const Value& current);
    bool checkIf(const ast::Statement& statement);
    void checkWhile(const ast::Statement& statement);
    void checkRange(const ast::Statement& statement);
    void checkQuery(const ast::Statement& statement);
    /// Ends where `continue` lands, and gives the jumps of `break`.
    std::vector<std::uint32_t> checkLoopBody(const ast::Statement& statement, const Binding& variable);
    void checkJump(const ast::Statement& statement);
    void checkReturn(const ast::Statement& statement);
    [[nodiscard]] Value checkCondition(const ast::Expr& expr);
    void requireWorld(Span span, std::string_view what);

    // expressions.cpp. `expected` guides literals, and is not enforced.
    [[nodiscard]] Value check(const ast::Expr& expr, Type expected = Type::Void);
    [[nodiscard]] Value dispatch(const ast::Expr& expr, Type expected);
    /// `what` is the thing that has the type: "parameter 'x'".
    [[nodiscard]] Value checkAs(const ast::Expr& expr, FullType type, const char* code, std::string_view what);
    [[nodiscard]] Value coerce(Value value, const ast::Expr& expr, FullType type, const char* code,
                               std::string_view what);
    [[nodiscard]] std::string conversionHint(const ast::Expr& expr, Type from, Type to) const;
    [[nodiscard]] Value floatConstant(double value, Type expected);
    [[nodiscard]] Value checkNumber(const ast::Expr& number, bool negated, Span span, Type expected);
    [[nodiscard]] Value checkName(const ast::Expr& expr, Type expected);
    void reportUndefined(const ast::Word& name);
    [[nodiscard]] Value checkUnary(const ast::Expr& expr, Type expected);
    [[nodiscard]] Value checkLogical(const ast::Expr& expr);
    [[nodiscard]] Value checkBinary(const ast::Expr& expr, Type expected);
    /// Checks two expressions of one type, so that one that adapts follows the other.
    [[nodiscard]] std::pair<Value, Value> checkPair(const ast::Expr& left, const ast::Expr& right, Type fallback);
    [[nodiscard]] Value applyOperator(std::string_view symbol, Span at, const ast::Expr& leftExpr, Value left,
                                      const ast::Expr& rightExpr, Value right);
    /// Whether it takes its type from its surroundings, as a literal does.
    [[nodiscard]] bool adapts(const ast::Expr& expr) const;
    /// Whether it is the name `name` as a system supplies it, with nothing of the program's own in the way.
    [[nodiscard]] bool isSupplied(const ast::Expr& expr, std::string_view name) const;

    // Fields and calls: members.cpp
    [[nodiscard]] Value checkMember(const ast::Expr& expr, Type expected);
    /// Like `check`, but `entity.Component` is allowed, and gives a row.
    [[nodiscard]] Value checkOwner(const ast::Expr& expr);
    [[nodiscard]] Value selectComponent(const ast::Expr& member, const Value& entity);
    [[nodiscard]] std::optional<FieldPlace> selectField(const ast::Expr& member, const Value& owner);
    [[nodiscard]] Value load(const FieldPlace& place, Span span);
    [[nodiscard]] Module::Namespace* findNamespace(const ast::Expr& expr) const;
    [[nodiscard]] const HostFunction* resolveHost(const ast::Expr& member, Module::Namespace& imported);
    [[nodiscard]] Value checkCall(const ast::Expr& call);
    [[nodiscard]] Value refuseArity(const ast::Expr& call, std::size_t count, const std::string& signature);
    [[nodiscard]] Value callFunction(const ast::Expr& call, const Module::Signature& signature);
    [[nodiscard]] Value callHost(const ast::Expr& call, const HostFunction& host);
    [[nodiscard]] Value convert(const ast::Expr& call, Type type);
    Value emitCall(Op op, std::uint32_t target, FullType result, std::span<const Value> arguments, Span span);
    /// Checks the arguments of a call that cannot be made, for their own mistakes.
    Value abandonCall(const ast::Expr& call);

    Checker& checker_;
    Module& module_;
    Reporter& reporter_;
    Function scratch_;
    Function& function_;
    std::uint32_t functionIndex_ = 0;
    FullType result_{Type::Void};
    double dt_ = 0; ///< The seconds from one run of this system to the next.
    int worlds_ = 0;
    bool reportedNoWorld_ = false;
    std::map<std::string_view, std::vector<Binding>> bindings_; ///< The innermost of a name is last.
    std::vector<std::string_view> bound_;                       ///< In the order of binding.
    std::vector<Exits> loops_;
};

} // namespace rondo::drift
