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

struct Expr {
    enum class Kind : std::uint8_t {
        Number,
        String,
        Boolean,
        Name,
        Unary,  ///< `word` operands[0]
        Binary, ///< operands[0] `word` operands[1]
        Member, ///< operands[0].`word`
        Call,   ///< operands[0](operands[1], ...)
    };

    Kind kind = Kind::Name;
    std::uint16_t height = 1; ///< Of the tree from here down, which the parser bounds.
    Word word;
    Span span;
    std::vector<Expr> operands;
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
        If,       ///< if values[0] blocks[0] else if values[1] blocks[1] ... else blocks.back()
        While,    ///< while values[0] blocks[0]
        ForRange, ///< for `name` in values[0]..values[1] blocks[0]
        ForQuery, ///< for `name` in `query` blocks[0]
        Break,
        Continue,
        Return, ///< return values[0], if there is one
    };

    Kind kind = Kind::Evaluate;
    Span span; ///< Of its first token.
    Word name, type;
    std::vector<Expr> values;
    std::vector<Block> blocks;
    Query query;
};

struct Import {
    std::vector<Word> members;
    Word path, alias;
};

struct Constant {
    Word name, type;
    Expr value;
};

struct Parameter {
    Word name, type;
    bool isMutable = false;
};

struct Function {
    std::vector<Word> annotations;
    Word name, result;
    std::vector<Parameter> parameters;
    Block body;
};

struct Field {
    Word name, type;
    Word id; ///< The string of `@id`.
    std::optional<Expr> initial;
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
    Block body;
};

struct File {
    std::vector<Import> imports;
    std::vector<Constant> constants;
    std::vector<Function> functions;
    std::vector<Component> components;
    std::vector<EntityKind> entityKinds;
    std::vector<Prefab> prefabs;
    std::vector<System> systems;
};

} // namespace rondo::drift::ast
