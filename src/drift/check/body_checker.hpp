// Checks one function, system body or constant, and emits its IR in the same walk.
#pragma once

#include "check/checker.hpp"
#include "ir/resumable.hpp"

namespace rondo::drift {

class BodyChecker : private Emitter {
public:
    BodyChecker(Checker& checker, Module& module, std::uint32_t function);
    /// For a constant, whose code is thrown away.
    BodyChecker(Checker& checker, Module& module);

    void checkFunction(const Module::Signature& signature);
    void checkSystem(const ast::System& syntax, std::uint64_t period);
    [[nodiscard]] Value checkConstant(const ast::Expr& expr, std::optional<FullType> type, const char* mismatchCode);
    /// The function that gives a field its default.
    void checkDefault(const ast::Field& syntax, FullType type);
    /// The function that makes a record from its defaults.
    void emitCreator(FullType record, Span span);
    void checkTask(const Module::Signature& signature);
    void checkEnter(const ast::State& syntax);
    /// `event` is null if it is unknown.
    void checkHandler(const ast::Handler& syntax, const Module::Event* event, bool inState);
    /// `receivers` are the declarations of the event that have handlers.
    void emitDispatcher(const Module::Event& event, std::span<const EventType* const> receivers);

private:
    struct Binding {
        enum class Kind : std::uint8_t { Let, Var, Parameter, MutableParameter, Loop, Pattern };

        Kind kind = Kind::Let;
        Value value;
        std::optional<std::uint32_t> loop; ///< The query that it walks, if all its terms are known.

        [[nodiscard]] bool isMutable() const { return kind == Kind::Var || kind == Kind::MutableParameter; }
    };
    /// A field of a row or a record, or an element of a list, ready to be loaded or stored.
    struct Place {
        FullType type;
        Value owner;
        std::uint32_t field = 0;
        Value index;
        bool isThroughEntity = false; ///< That is an effect, and using a row that was handed over is not.
    };
    /// The jumps out of a loop's body, which wait for their targets.
    struct Exits {
        std::vector<std::uint32_t> breaks, continues;
    };
    /// Of a task that is about to start.
    struct Owner {
        Value task;
        std::uint32_t scope = 0;
        bool awaits = false;
    };
    struct Arm;
    struct Predefined;

    // Bodies, scopes and names: body_checker.cpp
    /// Binds the parameters and notes the result.
    void beginFunction(const Module::Signature& signature);
    void setResult(FullType type);
    void bind(std::string_view name, const Binding& binding);
    void unbindDownTo(std::size_t count);
    [[nodiscard]] const Binding* findBinding(const ast::Expr& expr) const;
    /// Whether it is the name `name`, with no variable or constant of the program's own in the way.
    [[nodiscard]] bool isFree(const ast::Expr& expr, std::string_view name) const;
    /// Whether it is the name `name` as a system supplies it.
    [[nodiscard]] bool isSupplied(const ast::Expr& expr, std::string_view name) const;
    [[nodiscard]] Value checkName(const ast::Expr& expr, FullType expected);
    void reportUndefined(const ast::Word& name);
    void requireWorld(Span span, std::string_view what);
    /// Notes something that `@hot` forbids.
    void noteCostly(Span span, std::string_view what);
    /// Reports that a constant cannot do `what`, if this is one.
    bool refuseInConstant(Span span, std::string_view what);

    // statements.cpp. Those that return a bool say whether every path through them returns.
    bool checkBlock(const ast::Block& block);
    bool checkStatement(const ast::Statement& statement);
    void checkUnused(const ast::Expr& expr);
    void checkDeclaration(const ast::Statement& statement);
    bool checkIf(const ast::Statement& statement);
    void checkReturn(const ast::Statement& statement);
    [[nodiscard]] Value checkCondition(const ast::Expr& expr);

    // loops.cpp
    void checkWhile(const ast::Statement& statement);
    void checkRange(const ast::Statement& statement);
    void checkListLoop(const ast::Statement& statement);
    void checkQuery(const ast::Statement& statement);
    /// Ends where `continue` lands, and gives the jumps of `break`.
    std::vector<std::uint32_t> checkLoopBody(const ast::Statement& statement, const Binding& variable);
    void checkJump(const ast::Statement& statement);

    // assignments.cpp
    void checkAssignment(const ast::Statement& statement);
    void assignVariable(const ast::Statement& statement);
    [[nodiscard]] Value assignedValue(const ast::Statement& statement, const Value& current);
    /// Reports unless `path`, which gives `owner`, starts at something that may be changed.
    void requireMutable(const ast::Expr& path, const Value& owner, Span change);

    // expressions.cpp. `expected` guides literals, and is not enforced.
    [[nodiscard]] Value check(const ast::Expr& expr, FullType expected = Type::Void);
    /// Like `check`, for a value that is only looked at, and so may be frozen.
    [[nodiscard]] Value peek(const ast::Expr& expr, FullType expected = Type::Void);
    /// Like `peek`, but it may give nothing.
    [[nodiscard]] Value evaluate(const ast::Expr& expr, FullType expected);
    [[nodiscard]] Value dispatch(const ast::Expr& expr, FullType expected);
    /// `what` is the thing that has the type: "parameter 'x'".
    [[nodiscard]] Value checkAs(const ast::Expr& expr, FullType type, const char* code, std::string_view what);
    [[nodiscard]] bool converts(FullType from, FullType to) const;
    [[nodiscard]] Value coerce(Value value, const ast::Expr& expr, FullType type, const char* code,
                               std::string_view what);
    [[nodiscard]] std::string conversionHint(const ast::Expr& expr, FullType from, FullType to) const;
    /// Its source, or "..." if that is long.
    [[nodiscard]] std::string_view excerpt(const ast::Expr& expr) const;
    [[nodiscard]] Value floatConstant(double value, Type expected);
    [[nodiscard]] Value checkNumber(const ast::Expr& number, bool negated, Span span, Type expected);
    /// For a `none`, `Ok`, `Err` or `[]` where no type of its kind is expected.
    Value refuseUntyped(const ast::Expr& expr, FullType expected, const char* code, std::string_view example);

    // operators.cpp
    [[nodiscard]] Value checkUnary(const ast::Expr& expr, Type expected);
    [[nodiscard]] Value checkLogical(const ast::Expr& expr);
    [[nodiscard]] Value checkBinary(const ast::Expr& expr, Type expected);
    /// Checks two expressions of one type, so that one that adapts follows the other.
    [[nodiscard]] std::pair<Value, Value> checkPair(const ast::Expr& left, const ast::Expr& right, Type fallback);
    [[nodiscard]] Value applyOperator(std::string_view symbol, Span at, const ast::Expr& leftExpr, Value left,
                                      const ast::Expr& rightExpr, Value right);
    /// Whether it takes its type from its surroundings, as a literal does. Such an expression has no effects.
    [[nodiscard]] bool adapts(const ast::Expr& expr) const;

    // members.cpp
    [[nodiscard]] Value checkMember(const ast::Expr& expr, Type expected);
    /// Like `peek`, but `entity.Component` is allowed, and gives a row.
    [[nodiscard]] Value checkOwner(const ast::Expr& expr);
    /// Whether it names a member of a module or of an enum, and not of a value.
    [[nodiscard]] bool isQualified(const ast::Expr& member) const;
    [[nodiscard]] Value selectComponent(const ast::Expr& member, const Value& entity);
    [[nodiscard]] std::optional<Place> selectField(const ast::Expr& member, const Value& owner);
    void reportNoFields(const ast::Expr& member, const Value& owner);
    [[nodiscard]] Value load(const std::optional<Place>& place, Span span);
    void store(const Place& place, const Value& value, Span span);
    [[nodiscard]] Instruction columnAccess(Op op, const Place& place, std::size_t part, Span span) const;

    // calls.cpp
    [[nodiscard]] Value checkCall(const ast::Expr& call, FullType expected);
    [[nodiscard]] static const Predefined* findPredefined(std::string_view name);
    /// Nothing if there are too few or too many.
    [[nodiscard]] std::optional<std::vector<Value>> checkArguments(const ast::Expr& call,
                                                                   const Module::Signature& signature);
    Value refuseArity(const ast::Expr& call, std::size_t count, const std::string& signature);
    /// Checks the arguments of a call that cannot be made, for their own mistakes.
    Value abandonCall(const ast::Expr& call);
    [[nodiscard]] Value convert(const ast::Expr& call, Type type);
    /// Whether clamping `number` did no more than truncate it.
    [[nodiscard]] Value fitsIn(const Value& clamped, const Value& number, Span span);

    // host_calls.cpp
    [[nodiscard]] Module::Namespace* findNamespace(const ast::Expr& expr) const;
    [[nodiscard]] const HostFunction* resolveHost(const ast::Expr& member, Module::Namespace& imported);
    [[nodiscard]] Value checkHostConstant(const ast::Expr& member, Module::Namespace& imported, Type expected);
    [[nodiscard]] Value callHost(const ast::Expr& call, const HostFunction& host);
    /// Gives the width of `F`.
    Type checkHostArguments(std::span<const ast::Expr> exprs, const HostFunction& host, std::vector<Value>& arguments);
    void bindResource(const ast::Parameter& resource);

    // records.cpp
    [[nodiscard]] Value checkRecordLiteral(const ast::Expr& expr);
    /// With `useDefaults`, fields that have defaults may be left out.
    [[nodiscard]] Value checkRecord(const ast::Expr& expr, FullType type, bool useDefaults);
    [[nodiscard]] std::optional<std::uint32_t> resolveMember(FullType type, ast::Word name);
    /// For a field with no default.
    [[nodiscard]] Value blank(FullType type, Span span, int depth = 0);

    // lists.cpp
    [[nodiscard]] Value checkListLiteral(const ast::Expr& expr, FullType expected);
    [[nodiscard]] std::optional<Place> selectElement(const ast::Expr& expr);
    /// `user` is what needs the list: "'len'".
    [[nodiscard]] Value checkList(const ast::Expr& expr, const char* code, std::string_view user);
    [[nodiscard]] Value checkListToChange(const ast::Expr& call);
    Value callLen(const ast::Expr& call, FullType);
    Value callPush(const ast::Expr& call, FullType);
    Value callPop(const ast::Expr& call, FullType);
    Value callRemove(const ast::Expr& call, FullType);
    Value callClear(const ast::Expr& call, FullType);

    // variants.cpp
    [[nodiscard]] std::optional<FullType> findEnum(const ast::Expr& expr) const;
    /// `Order.Wait`, or with a `call`, `Order.Drive(3)`.
    [[nodiscard]] Value checkVariant(const ast::Expr& member, FullType type, const ast::Expr* call);
    Value callSome(const ast::Expr& call, FullType expected);
    Value callOkOrErr(const ast::Expr& call, FullType expected);
    [[nodiscard]] Value checkTry(const ast::Expr& expr);
    [[nodiscard]] Value checkOptionalMember(const ast::Expr& expr);
    /// The head of an `if let`: binds the name, and gives the jump that `none` takes.
    std::uint32_t checkUnwrap(ast::Word name, const ast::Expr& expr);

    // match.cpp
    [[nodiscard]] Value checkMatch(const ast::Expr& expr, FullType expected);
    [[nodiscard]] std::vector<Arm> checkPatterns(const ast::Expr& expr, const Value& subject);
    [[nodiscard]] Value checkArm(const Arm& arm, const Value& subject, FullType expected);

    // tasks.cpp
    void beginTask();
    void finishTask(const ast::Block& body, Span end);
    /// These two give whether the task has come to wait, and so has not ended.
    Value startTask(std::uint32_t function, const Owner& owner, std::span<const Value> arguments, Span span);
    Value checkStart(const ast::Statement& statement);
    Value refuseTaskArity(const ast::Expr& call, std::size_t count, std::string_view parameters);
    void reportUnknownTask(ast::Word name, bool awaits);
    void warnOfDoomedSpawn(const ast::Block& block);
    void checkSpawn(const ast::Statement& statement);
    [[nodiscard]] bool mayAwait(Span span);
    void checkAwait(const ast::Statement& statement);
    void pause(const Value& seconds, Span span);
    bool checkScope(const ast::Statement& statement);

    // events.cpp
    Value addParameter(FullType type);
    void supplyWorld();
    void supplySelf();
    void checkEmit(const ast::Statement& statement);
    [[nodiscard]] bool fitsEvent(const ast::Expr& literal, const Shape& event);
    /// Copies an event into the record that another file declares for it.
    [[nodiscard]] Value translateEvent(const Value& record, const EventType& receiver, Span span);
    bool checkBecome(const ast::Statement& statement);

    Checker& checker_;
    Module& module_;
    Reporter& reporter_;
    std::uint32_t functionIndex_ = 0;
    double dt_ = 0; ///< The seconds from one run to the next; 0 in a body that is not supplied with them.
    int worlds_ = 0;
    bool reportedNoWorld_ = false;
    std::map<std::string_view, std::vector<Binding>> bindings_; ///< The innermost of a name is last.
    std::vector<std::string_view> bound_;                       ///< In the order of binding.
    std::vector<Exits> loops_;

    std::optional<Value> task_;           ///< In a task or an `enter`.
    std::optional<Value> self_, machine_; ///< In a state; in one of its handlers.
    std::uint32_t scopes_ = 0;            ///< Open `scope` blocks.
    std::vector<Pause> pauses_;
    std::size_t kept_ = 0; ///< Variables, summed over the pauses.
};

} // namespace rondo::drift
