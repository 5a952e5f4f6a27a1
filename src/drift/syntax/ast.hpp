// The syntax tree of one file. Its text points into the `SourceFile`.
#pragma once

#include "syntax/report.hpp"

namespace rondo::drift::ast {

/// A word or a literal, with its place. Empty where the grammar lets it be left out.
struct Word {
    std::string_view text;
    Span span;

    explicit operator bool() const { return !text.empty(); }
};

/// A type as it is written: `text` is its name, and `span` covers all of it. `T?` has the name "?" and the one
/// argument `T`. The parser does not know which names take arguments, or how many.
struct Type : Word {
    std::vector<Type> arguments;

    [[nodiscard]] bool isOption() const { return text == "?"; }
};

/// `some(v)`, `none`, `Ok(v)`, `len(xs)` and `Order.Drive(3)` are ordinary names, members and calls.
struct Expr {
    enum class Kind : std::uint8_t {
        Number,
        String,
        Boolean,
        Name,
        Unary,          ///< `word` operands[0]
        Binary,         ///< operands[0] `word` operands[1]
        Member,         ///< operands[0].`word`
        OptionalMember, ///< operands[0]?.`word`
        Index,          ///< operands[0][operands[1]]
        Try,            ///< operands[0]?, where `word` is the `?`
        List,           ///< [operands[0], ...]
        Record,         ///< `word` { operands[0], ... }, each an `Init`, as written: a field may be repeated
        Init,           ///< `word`: operands[0], only in a `Record`
        Match,          ///< match operands[0] { operands[1], ... }, each an `Arm`, where `word` is the `match`
        Arm,            ///< `word`(operands[1]) => operands[0], only in a `Match`. `word` may be `_`. See `binding`.
        Call,           ///< operands[0](operands[1], ...)
    };

    Kind kind = Kind::Name;
    std::uint16_t height = 1; ///< Of the tree from here down, which the parser bounds.
    Word word;
    Span span;
    std::vector<Expr> operands;

    /// The name that an `Arm` gives to its variant's payload, if it gives one.
    [[nodiscard]] Word binding() const { return operands.size() > 1 ? operands[1].word : Word{}; }
};

struct Query {
    Span span;
    std::vector<Word> with, without;
};

struct Statement;
using Block = std::vector<Statement>;

struct Statement {
    enum class Kind : std::uint8_t {
        Let,      ///< let `name`: `type` = values[0]
        Var,      ///< var `name`: `type` = values[0]
        Assign,   ///< values[0] `name` values[1], where `name` is `=` or one of its kin
        Evaluate, ///< values[0]
        If,       ///< if values[0] blocks[0] else if let unwrapped[1] = values[1] blocks[1] ... else blocks.back()
        While,    ///< while values[0] blocks[0]
        ForRange, ///< for `name` in values[0]..values[1] blocks[0]
        ForList,  ///< for `name` in values[0] blocks[0]
        ForQuery, ///< for `name` in `query` blocks[0]
        Break,
        Continue,
        Return, ///< return values[0], if there is one
        Emit,   ///< emit values[0], a `Record` whose word is also `name`
        Spawn,  ///< spawn values[0], a `Call` of a `Name` whose word is also `name`
        Await,  ///< await values[0], likewise
        Scope,  ///< scope `name` blocks[0]
        Become, ///< become `name`
    };

    Kind kind = Kind::Evaluate;
    Span span; ///< Of its first token.
    Word name;
    Type type;
    std::vector<Expr> values;
    std::vector<Word> unwrapped; ///< Of an `If`, one for each value: the name after `if let`, or an empty word.
    std::vector<Block> blocks;
    Query query;
};

struct Import {
    std::vector<Word> members;
    Word path, alias;

    /// Whether it names another file of the program, and not a module of the host.
    [[nodiscard]] bool isRelative() const { return path.text.starts_with("\"./") || path.text.starts_with("\"../"); }
};

struct Constant {
    Word name;
    Type type;
    Expr value;
};

struct Parameter {
    Word name;
    Type type;
    bool isMutable = false;
};

/// A `fn`, or a `task`, which has no result.
struct Function {
    std::vector<Word> annotations; ///< Each with its `@`.
    Word name;
    Type result;
    std::vector<Parameter> parameters;
    Block body;
};

struct Field {
    Word name;
    Type type;
    Word id;         ///< The string of `@id`.
    Word replicated; ///< The `@replicated`.
    std::optional<Expr> initial;
};

/// A `data`, or an `event`, which has no base.
struct Record {
    Word name, base;
    std::vector<Field> fields;
};

struct Enum {
    struct Variant {
        Word name;
        Type payload;
    };

    Word name;
    std::vector<Variant> variants;
};

struct Component {
    Word name;
    bool fromHost = false;
    std::vector<Field> fields;
};

struct EntityKind {
    Component own; ///< Its name and `var` fields.
    std::vector<Word> required;
};

struct Prefab {
    struct Value {
        Word field;
        Expr value;
    };
    struct Part {
        Word component;
        std::vector<Value> values;
    };

    Word name, drawnAs;
    std::vector<Part> parts;
};

struct System {
    std::vector<Word> annotations;
    Word name, rate;
    std::vector<Word> reads, writes, after;
    std::vector<Parameter> uses;
    Block body;
    bool always = false; ///< It runs while the game is paused, too.
};

/// on `event` as `binding` `body`. Only in a state may the binding be left out.
struct Handler {
    std::vector<Word> annotations;
    Word event, binding;
    Block body;
};

struct State {
    Word name;
    Word enter; ///< The keyword, if the state has that block.
    Block enterBody;
    std::vector<Handler> handlers;
};

struct File {
    std::vector<Import> imports;
    std::vector<Constant> constants;
    std::vector<Record> records, events;
    std::vector<Enum> enums;
    std::vector<Function> functions, tasks;
    std::vector<Component> components;
    std::vector<EntityKind> entityKinds;
    std::vector<Prefab> prefabs;
    std::vector<System> systems;
    std::vector<Handler> handlers;
    std::vector<State> states;
};

} // namespace rondo::drift::ast
