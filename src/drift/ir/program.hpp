// The typed IR: what the checker makes and every back end runs.
//
// A function is a list of instructions over numbered registers. Control flow keeps the shape of the source: every
// jump goes forward except `Repeat`, which closes a loop, and loops nest. Vector code relies on that to turn
// jumps into masks.
#pragma once

#include "ir/operations.hpp"
#include "ir/shapes.hpp"
#include "ir/tasks.hpp"
#include "syntax/report.hpp"

#include <rondo/world/component.hpp>

namespace rondo::drift {

struct Operand {
    enum class Kind : std::uint32_t { Constant, Register };

    Kind kind = Kind::Constant;
    std::uint32_t index = 0; ///< Constant 0 is zero, and stands in for operands that are not used.

    [[nodiscard]] bool isRegister() const { return kind == Kind::Register; }
    bool operator==(const Operand&) const = default;
};

/// Besides the operations that compute `out` from `in`:
///
///     Tick         out = the number of this tick
///     Load         out = field `detail` of component `target` of entity in[0]
///     Store        that field = in[1]
///     Allocate     out = a new record of zeros, or empty list, of shape `target`; a full heap is a limit
///     HeapLoad     out = heap slot in[0] + in[1] + `detail`. in[1] is constant 0 for all but a list's elements
///     HeapStore    that slot = in[2], as a whole `Slot`
///     SetResult    part `detail` of this function's result = in[0]. One for each part after the first comes
///                  just before each `Return`
///     GetResult    out = part `detail` of the result of the `Call` or `CallHost` just before
///     Jump         go to `target`
///     JumpUnless   go to `target` if in[0] is false
///     Repeat       go back to `target`
///     Call         out = function `target`, with the arguments that start at `detail`
///     CallHost     the same for a host function
///     Return       leave the function with in[0]
///     QueryBegin   note the entities that match query `target`
///     QueryNext    out = the next of them; if there is none, go to `target`
///     QueryEnd     forget them
struct Instruction {
    Op op = Op::Move;
    Type type = Type::Void;   ///< Of in[0].
    Type result = Type::Void; ///< Of `out`, or of what is stored.
    std::uint8_t work = 1;
    Operand out;
    std::array<Operand, 3> in;
    std::uint32_t target = 0, detail = 0;
    Evaluator evaluate = nullptr; ///< For the operations that compute a value.
    Span span;
};

struct Register {
    Type type = Type::Void;
    std::string_view name; ///< Of a variable or parameter.
};

/// Where code came from that the optimiser copied in from a function that was called.
struct InlinedSpan {
    /// A `Span` at this offset, which no file reaches, stands for a function's first `InlinedSpan`, and so on.
    static constexpr std::uint32_t kFirstOffset = 1U << 31;

    std::string_view function;
    const SourceFile* file = nullptr;
    Span span;
    Span call; ///< It may be inlined too.
};

struct Function {
    std::string_view name;
    const SourceFile* file = nullptr;
    bool isSystem = false;
    bool isDeclared = false;          ///< With `fn`, so that C++ can call it.
    bool isTaskOrHandler = false;     ///< Reached by `spawn`, `await`, `emit` or `become`: see `ir/tasks.hpp`.
    Type result = Type::Void;         ///< Of the first part of its result.
    std::uint32_t parameterCount = 0; ///< The parts of its parameters, which are the first registers.
    std::vector<Register> registers;
    std::vector<Instruction> code;
    std::vector<Operand> arguments;
    std::vector<InlinedSpan> inlinedSpans;
    std::vector<FullType> parameterTypes; ///< As declared.
    FullType resultType{Type::Void};
    /// The first thing in its source that `@hot` forbids, such as "a list literal", and its place.
    std::string_view costly;
    Span costlyAt;
    std::uint32_t retirement = 0; ///< Of a task: the place of its files in `Program::sources`.

    /// Null for a span of the function's own source.
    [[nodiscard]] const InlinedSpan* inlinedAt(Span span) const {
        return span.offset < InlinedSpan::kFirstOffset ? nullptr
                                                       : &inlinedSpans[span.offset - InlinedSpan::kFirstOffset];
    }
    /// The function in whose source `span` lies.
    [[nodiscard]] std::string_view nameAt(Span span) const {
        return inlinedAt(span) ? inlinedAt(span)->function : name;
    }
    [[nodiscard]] SourceLocation locate(Span span) const {
        const InlinedSpan* inlined = inlinedAt(span);
        return inlined ? inlined->file->locate(inlined->span.offset, inlined->span.size)
                       : file->locate(span.offset, span.size);
    }
};

/// A place in `Program::components`.
using ComponentIndex = std::uint32_t;

struct Component {
    ComponentDef definition;
    std::vector<Type> types;        ///< Of its columns.
    std::vector<FullType> declared; ///< By column: the type of the field that starts there.
    SourceLocation where;           ///< Empty for one that the world already had.
    bool isNew = true;
    ComponentId id{};                     ///< For a new one, only once the program is linked.
    std::vector<SourceLocation> fieldsAt; ///< By column, where the program spells them out.
};

/// Its instructions are `QueryBegin` at `begin`, `QueryNext`, the body, `Repeat`, and `QueryEnd` at `end`.
/// The registers that belong to its body are those from the one that `QueryNext` sets.
struct QueryLoop {
    std::vector<ComponentIndex> with, without;
    std::uint32_t function = 0, begin = 0, end = 0;
    Span span;
};

struct Prefab {
    struct Value {
        ComponentIndex component = 0;
        std::uint32_t field = 0;
        Slot value = 0;
    };

    std::string_view name;
    std::vector<ComponentIndex> components;
    std::vector<Value> values;
    std::optional<std::string> drawnAs; ///< The id of its template entity.
    SourceLocation drawnAsAt;
};

enum class Access : std::uint8_t { None, Read, Write };

struct System {
    std::uint32_t function = 0;
    std::uint64_t period = 1;   ///< It runs on the ticks that are multiples of this.
    std::vector<Access> access; ///< By component: what it declares, and what its code is seen to do.
    Span span;                  ///< Of its name.
    bool runsWhilePaused = false;
};

/// A system of either language, at its place in the order.
struct Scheduled {
    bool isNative = false;
    std::uint32_t index = 0;          ///< In `Program::systems`, or `Options::nativeSystems`.
    std::vector<std::uint32_t> after; ///< The places of those that it names.
};

/// The slot before each object in the heap.
struct Header {
    static constexpr std::uint32_t kItemsShape = ~0U, kMovedShape = ~1U;

    std::uint32_t shape = 0;
    std::uint32_t size = 0; ///< In slots. During a collection, an object that has moved keeps its new Ref here.
};

struct Program {
    std::vector<Slot> constants{0};
    /// The start of the heap, which constant Refs lead into. Nothing stores to it.
    std::vector<Slot> constantObjects{0};
    Shapes shapes;
    std::deque<std::string> madeNames; ///< Names that are in no source, such as "createTank".
    std::vector<Function> functions;
    std::vector<Component> components;
    std::vector<QueryLoop> loops;
    std::vector<Prefab> prefabs;
    TaskTables tasks;
    std::vector<System> systems; ///< In the order in which they run.
    std::vector<Scheduled> schedule;
    /// Its own files, then those of each earlier program with a task that has been deleted and is yet to finish.
    std::vector<std::vector<const SourceFile*>> sources;

    /// Whether the component is one of its own, and not the host's. It must be linked.
    [[nodiscard]] bool declares(ComponentId id) const {
        return std::ranges::any_of(components, [id](const Component& own) { return own.isNew && own.id == id; });
    }
    /// "Ball.y"
    [[nodiscard]] std::string fieldName(ComponentIndex component, std::uint32_t field) const;
    [[nodiscard]] std::vector<std::string_view> prefabNames() const;
    /// `function` and all that it can call, nearest first. Tasks and handlers can be left out.
    [[nodiscard]] std::vector<std::uint32_t> reachableFrom(std::uint32_t function, bool throughTasks = true) const;
};

[[nodiscard]] Type typeOf(FieldType type);
/// `type` must be one that a field can have.
[[nodiscard]] FieldType fieldTypeOf(Type type);

/// A constant as a program would write it.
[[nodiscard]] std::string showConstant(Type type, Slot value, const TextPool& texts);
/// Every function as text, one instruction a line.
[[nodiscard]] std::string listProgram(const Program& program, const TextPool& texts);

} // namespace rondo::drift
