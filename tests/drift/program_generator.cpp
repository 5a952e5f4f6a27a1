#include "program_generator.hpp"

#include <rondo/core/hash.hpp>
#include <rondo/core/text.hpp>
#include <rondo/world/random.hpp>

#include <vector>

namespace rondo::drift {
namespace {

using Text = std::string_view;

constexpr Text kTypes[] = {"f32", "f64", "i32", "u32", "i8", "u8", "i16", "u16", "i64", "u64", "bool"};

/// Parts are drawn inside braces, whose order of evaluation is fixed, so a seed means one program everywhere.
std::string join(std::initializer_list<Text> parts) {
    std::string text;
    for (const Text part : parts) text += part;
    return text;
}

class Generator {
public:
    explicit Generator(std::uint32_t seed) : random_(hashStep(1, seed)), mayTrap_(seed % 2 == 0) {
        // Few types in one program, so that its values meet.
        types_ = {"bool", kTypes[below(2)], kTypes[below(4)], kTypes[below(std::size(kTypes) - 1)]};
    }

    std::string program() {
        std::string text =
            "import { abs, floor, ceil, round, sign, sqrt, sin, exp, min, max, atan2, clamp, lerp } from \"std/math\"\n"
            "import { unit, range, index } from \"drift/random\"\nimport { alive } from \"drift/ecs\"\n"
            "component V { other: Entity";
        for (const Text type : kTypes) text += format(", a_{0}: {0}, b_{0}: {0}, fixed_{0}: {0}", type);
        text += " }\n";
        row_ = "v";
        for (int i = 0; i < 3; i++) text += function();
        row_ = "e.V";
        result_ = {};
        loops_ = 1;
        budget_ = 30;
        calls_ = 0;
        variables_ = {{"outer", "f32"}, {"tick", "u32"}};
        return join({text, "system S { update {\nlet outer = f32.nearest(tick) + 0.5\nfor e in query<V>() {\n",
                     statements(3, 7), "} } }\n"});
    }

private:
    struct Variable {
        std::string name;
        Text type;
        bool isMutable = false;
    };

    std::size_t below(std::size_t count) { return random_.below(static_cast<std::uint32_t>(count)); }
    Text oneOf(std::initializer_list<Text> choices) { return choices.begin()[below(choices.size())]; }
    Text anyType() { return types_[below(types_.size())]; }
    Text numberType() { return types_[1 + below(types_.size() - 1)]; }
    std::string newName() { return format("x{}", names_++); }
    std::string field(Text type) { return join({row_, oneOf({".a_", ".b_"}), type}); }

    std::string variable(Text type, bool mustBeMutable) {
        for (int tries = 0; tries < 6; tries++) {
            const Variable& found = variables_[below(variables_.size())];
            if (found.type == type && (found.isMutable || !mustBeMutable)) return found.name;
        }
        return field(type);
    }

    std::string function() {
        const Variable signature{newName(), anyType()};
        result_ = signature.type;
        budget_ = 6;
        calls_ = 4;
        variables_ = {{"p", result_, below(2) == 0}};
        const std::string text =
            join({"fn ", signature.name, "(v: mut V, p: ", variables_[0].isMutable ? "mut " : "", result_, ") -> ",
                  result_, " {\n", statements(2, 3), "return ", expression(result_, 1), "\n}\n"});
        functions_.push_back(signature);
        return text;
    }

    std::string literal(Text type) {
        if (type == "bool") return std::string(oneOf({"true", "false"}));
        return std::string(type[0] == 'f' ? oneOf({"0", "0.5", "-8.5", "3", "9.3", "-0.1"})
                                          : oneOf({"1", "2", "3", "7", "38"}));
    }

    /// The right side of an operator, where a literal takes the type of the left.
    std::string operand(Text type, int depth) { return below(3) == 0 ? literal(type) : expression(type, depth); }

    std::string expression(Text type, int depth) {
        if (depth <= 0 || below(5) == 0) {
            if (row_ == "e.V" && below(12) == 0) return join({"e.V.other.V.fixed_", type});
            return below(2) == 0 ? field(type) : variable(type, false);
        }
        depth--;
        if (!functions_.empty() && calls_ < 5 && below(3) == 0) {
            const Variable& callee = functions_[below(functions_.size())];
            if (callee.type == type) {
                calls_++;
                return join({callee.name, "(", row_, ", ", operand(type, depth), ")"});
            }
        }
        return type == "bool" ? condition(depth) : type[0] == 'f' ? floating(type, depth) : integer(type, depth);
    }

    std::string binary(Text type, Text symbol, int depth) {
        return join({"(", expression(type, depth), " ", symbol, " ", operand(type, depth), ")"});
    }

    std::string condition(int depth) {
        switch (below(8)) {
        case 0:
            return row_ == "e.V" && below(2) == 0 ? "(ecs.alive(world, e.V.other) && e != e.V.other)"
                                                  : "!" + expression("bool", depth);
        case 1:
        case 2: return binary("bool", oneOf({"&&", "||", "==", "!="}), depth);
        default: const Text type = numberType(); return binary(type, oneOf({"<", "<=", ">", ">=", "==", "!="}), depth);
        }
    }

    std::string floating(Text type, int depth) {
        switch (below(9)) {
        case 0: return join({type, ".nearest(", expression(numberType(), depth), ")"});
        case 1:
            return join({oneOf({"-", "math.abs", "math.floor", "math.ceil", "math.round", "math.sign", "math.sqrt",
                                "math.sin", "math.exp"}),
                         "(", expression(type, depth), ")"});
        case 2:
            return join({oneOf({"math.min(", "math.max(", "math.atan2("}), expression(type, depth), ", ",
                         operand(type, depth), ")"});
        case 3:
            return join({oneOf({"math.clamp(", "math.lerp("}), operand(type, 0), ", ", expression(type, depth), ", ",
                         operand(type, 0), ")"});
        case 4: return join({type, ".nearest(random.range(", operand("u32", 0), ", ", operand("f32", 0), ", 9))"});
        default: return binary(type, oneOf({"+", "-", "*", "/", "+", "-", "*", "%"}), depth);
        }
    }

    std::string integer(Text type, int depth) {
        if (below(5) == 0) return join({type, oneOf({".clamp(", ".wrap("}), expression(numberType(), depth), ")"});
        if (mayTrap_ && below(2) == 0) return binary(type, oneOf({"+", "+", "-", "*", "/", "%", ">>"}), depth);
        return binary(type, oneOf({"+%", "-%", "*%", "+|", "-|", "*|", "&", "|", "^"}), depth);
    }

    std::string statements(int depth, std::size_t most) {
        const std::size_t outer = variables_.size();
        std::string text;
        for (std::size_t count = 1 + below(most); count > 0 && budget_-- > 0; count--) text += statement(depth) + "\n";
        variables_.resize(outer);
        return text;
    }

    std::string block(int depth) { return join({" {\n", statements(depth - 1, 3), "}"}); }

    std::string loop(int depth) {
        const std::string counter = newName();
        const bool isRange = below(2) == 0;
        const std::string head = isRange ? join({"for ", counter, " in 0..", expression("u32", 0), " % 4 {\n"})
                                         : join({"var ", counter, ": u32 = 0\nwhile ", expression("bool", 1), " && ",
                                                 counter, " < 3 {\n", counter, " += 1\n"});
        variables_.push_back({counter, "u32"});
        loops_++;
        const std::string body = statements(depth - 1, 4);
        loops_--;
        variables_.pop_back();
        return head + body + "}";
    }

    std::string jump() {
        const bool canBreak = loops_ > (result_.empty() ? 1 : 0);
        if (!result_.empty() && (!canBreak || below(2) == 0)) return "return " + operand(result_, 1);
        return canBreak && below(2) == 0 ? "break" : "continue";
    }

    std::string statement(int depth) {
        const Text type = anyType();
        switch (below(depth > 0 ? 12 : 8)) {
        case 0:
        case 1:
        case 2: {
            const Variable declared{newName(), type, below(2) == 0};
            const std::string value = operand(type, static_cast<int>(below(3)));
            variables_.push_back(declared);
            return join({declared.isMutable ? "var " : "let ", declared.name, ": ", type, " = ", value});
        }
        case 3:
        case 4: return join({field(type), " = ", below(2) == 0 ? variable(type, false) : operand(type, 2)});
        case 5:
        case 6:
            return join({variable(type, true), type[0] == 'f' ? oneOf({" = ", " += ", " -= ", " *= "}) : " = ",
                         operand(type, 2)});
        case 7: return join({"if ", expression("bool", 2), " { ", jump(), " }"});
        case 8: return join({"if ", expression("bool", 2), block(depth)});
        case 9: return join({"if ", expression("bool", 2), block(depth), " else", block(depth)});
        case 10:
            return join({"if ", expression("bool", 1), block(depth), " else if ", expression("bool", 1), block(depth)});
        default: return loop(depth);
        }
    }

    Random random_;
    bool mayTrap_;
    std::vector<Text> types_;
    std::vector<Variable> variables_, functions_;
    Text row_, result_;
    int loops_ = 0, names_ = 0, calls_ = 0, budget_ = 0; ///< The last two keep a program short.
};

} // namespace

std::string generateProgram(std::uint32_t seed) {
    return Generator(seed).program();
}

} // namespace rondo::drift
