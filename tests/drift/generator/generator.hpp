// Writes a program from the top down: it picks a type, and then any way to get a value of it.
#pragma once

#include "../program_generator.hpp"

#include <rondo/core/text.hpp>
#include <rondo/world/random.hpp>

#include <deque>
#include <vector>

namespace rondo::drift::generator {

using Text = std::string_view;

inline constexpr Text kScalars[] = {"f32", "f64", "i32", "u32", "i8", "u8", "i16", "u16", "i64", "u64", "bool"};

/// Parts are drawn inside braces, whose order of evaluation is fixed, so a seed means one program everywhere.
std::string join(std::initializer_list<Text> parts);

struct TypeInfo;
using Type = const TypeInfo*;

struct TypeInfo {
    enum class Kind : std::uint8_t { Bool, Integer, Float, String, Record, Enum, Option, Result, List };

    Kind kind = Kind::Bool;
    std::string name;
    std::size_t index = 0;
    /// A record's fields, f0 and so on; a list's element; or each variant's payload, null for none.
    /// Only a variant after the first, or a list, can lead back to its own type.
    std::vector<Type> parts;
    Type base = nullptr;

    [[nodiscard]] bool isScalar() const { return kind <= Kind::Float; }
    [[nodiscard]] bool hasVariants() const { return kind >= Kind::Enum && kind <= Kind::Result; }
    [[nodiscard]] std::string pattern(std::size_t variant) const;
};

struct Variable {
    std::string name;
    Type type = nullptr;
    bool isMutable = false;
};

class Generator {
public:
    Generator(std::uint32_t seed, Reading reading);

    [[nodiscard]] std::string loopProgram();
    [[nodiscard]] GeneratedGame game();

private:
    using Kind = TypeInfo::Kind;

    /// A function takes a row of V if it has one, and a task takes the world and an entity.
    struct Routine {
        std::string name;
        std::vector<Type> parameters;
        Type result = nullptr;
        bool hasRow = false, isRecursive = false;
    };
    /// Where the code that is being written stands.
    struct Place {
        std::string row, entity, world; ///< Each is empty if there is none.
        Type result = nullptr;
        bool inQuery = false, inTask = false;
        bool independent = false; ///< It does nothing that obviously keeps its loop from being vector code.
        bool sends = false, reshapes = false;
        int loops = 0, queries = 0;
        int statements = 0, calls = 0; ///< How many more it may have.
        std::vector<Variable> variables;
    };

    std::size_t below(std::size_t count) { return random_.below(static_cast<std::uint32_t>(count)); }
    bool oneIn(std::size_t count) { return below(count) == 0; }
    Text oneOf(std::initializer_list<Text> choices) { return choices.begin()[below(choices.size())]; }
    Type anyType() { return used_[below(used_.size())]; }
    Type numberType() { return used_[1 + below(3)]; }
    std::string newName() { return format("x{}", names_++); }

    // declarations.cpp
    [[nodiscard]] Type typeNamed(Text name) const;
    TypeInfo& addType(Kind kind, std::string name, std::vector<Type> parts = {});
    Type wrap(Kind kind, Type inner);
    void inventTypes();
    [[nodiscard]] std::string declareType(Type type);
    std::string parameters(Routine& routine);
    std::string function(bool hasRow);
    std::string task();
    std::string handler();
    std::string system();
    std::string setup();

    // expressions.cpp. An `expression` has its type anywhere, and an `operand` only where that type is expected.
    std::string expression(Type type, int depth);
    std::string operand(Type type, int depth);
    std::string literal(Type type);
    std::string construct(Type type, int depth);
    const Variable* findVariable(Type type, bool mustBeMutable);
    std::string field(Type type);
    std::string leaf(Type type);
    std::string arguments(const Routine& routine, std::string first, int depth);
    /// These two give nothing if they find no way.
    std::string call(Type type, int depth);
    std::string extract(Type type, int depth);
    std::string match(Type subject, Type type, int depth);
    std::string binary(Type type, Text symbol, int depth);
    std::string condition(int depth);
    std::string floating(Type type, int depth);
    std::string integer(Type type, int depth);
    std::string compound(Type type, int depth);

    // statements.cpp
    std::string statements(int depth, std::size_t most);
    std::string block(int depth, Variable bound = {});
    std::string loopBody(int depth, Variable counter, Text first = {});
    std::string statement(int depth);
    std::string declaration(Type type);
    std::string assignment(Text target, Type type);
    std::string countedLoop(int depth);
    std::string query(int depth);
    std::string jump();
    /// These give nothing if the place does not allow what they drew.
    std::string dataStatement(int depth);
    std::string mutation();
    std::string worldStatement(int depth);
    std::string taskStatement(int depth);

    Random random_;
    bool mayTrap_, whole_ = false;
    Reading reading_;
    std::deque<TypeInfo> types_;
    std::vector<Type> used_; ///< Bool, three numbers, then the rest. Few in one program, so that its values meet.
    std::vector<Type> optionalFields_; ///< The types of the fields that V has only in a whole game.
    std::vector<Routine> functions_, tasks_, events_;
    Place place_;
    int names_ = 0;
};

} // namespace rondo::drift::generator
