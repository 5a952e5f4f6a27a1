#include "generator.hpp"

#include <algorithm>

namespace rondo::drift::generator {

std::string Generator::expression(Type type, int depth) {
    if (depth <= 0 || oneIn(5)) return leaf(type);
    depth--;
    std::string text = place_.calls > 0 && oneIn(3) ? call(type, depth) : "";
    if (text.empty() && whole_ && oneIn(2)) text = extract(type, depth);
    if (!text.empty()) return text;
    switch (type->kind) {
    case Kind::Bool: return condition(depth);
    case Kind::Float: return floating(type, depth);
    case Kind::Integer: return integer(type, depth);
    default: return compound(type, depth);
    }
}

std::string Generator::operand(Type type, int depth) {
    return oneIn(type->isScalar() ? 3 : 2) ? construct(type, std::max(depth, 0)) : expression(type, depth);
}

std::string Generator::literal(Type type) {
    return std::string(type->kind == Kind::Bool     ? oneOf({"true", "false"})
                       : type->kind == Kind::String ? oneOf({R"("")", R"("a")", R"("b\n")"})
                       : type->kind == Kind::Float  ? oneOf({"0", "0.5", "-8.5", "3", "9.3", "-0.1", "250ms"})
                                                    : oneOf({"1", "2", "3", "7", "38"}));
}

/// Below a depth of 0 it is made of literals alone, and is as small as the type allows if the type can recur.
std::string Generator::construct(Type type, int depth) {
    const auto part = [&](Type inner) { return depth < 0 ? construct(inner, depth) : operand(inner, depth - 1); };
    if (type->kind <= Kind::String) return literal(type);
    std::string items;
    if (type->kind == Kind::Record) {
        // Fields run in the order in which they are written, whatever the order in which they are declared.
        const std::size_t count = type->parts.size(), first = below(count);
        for (std::size_t i = first; i < first + count; i++)
            items += format("f{}: {}, ", i % count,
                            depth == 0 ? leaf(type->parts[i % count]) : part(type->parts[i % count]));
        return format("({} {{ {}}})", type->name, items);
    }
    if (type->kind == Kind::List) {
        for (std::size_t count = depth < 0 ? 0 : below(4); count > 0; count--)
            items += (depth == 0 ? leaf(type->parts[0]) : part(type->parts[0])) + ", ";
        return format("[{}]", items);
    }
    const std::size_t variant = depth < 0 ? 0 : oneIn(2) ? type->parts.size() - 1 : below(type->parts.size());
    const Type payload = type->parts[variant];
    if (payload) items = format("({})", depth == 0 ? leaf(payload) : part(payload));
    return join({type->kind == Kind::Enum ? type->name + "." : "", type->pattern(variant), items});
}

const Variable* Generator::findVariable(Type type, bool mustBeMutable) {
    for (int tries = 0; tries < 6 && !place_.variables.empty(); tries++) {
        const Variable& found = place_.variables[below(place_.variables.size())];
        if ((!type || found.type == type) && (found.isMutable || !mustBeMutable)) return &found;
    }
    return nullptr;
}

/// Nothing if there is no row, or it has no such field.
std::string Generator::field(Type type) {
    if (place_.row.empty()) return {};
    if (type->isScalar()) return join({place_.row, oneOf({".a_", ".b_"}), type->name});
    return std::ranges::contains(optionalFields_, type) ? format("{}.x{}", place_.row, type->index) : "";
}

std::string Generator::leaf(Type type) {
    if (type->isScalar() && !place_.entity.empty() && oneIn(12))
        return join({place_.row, ".other.V.fixed_", type->name});
    std::string text = field(type);
    if (const Variable* variable = text.empty() || oneIn(2) ? findVariable(type, false) : nullptr)
        text = variable->name;
    if (text.empty()) return format("make{}()", type->index);
    return reading_ == Reading::ThroughCalls ? format("same{}({})", type->index, text) : text;
}

std::string Generator::arguments(const Routine& routine, std::string first, int depth) {
    for (Type parameter : routine.parameters) {
        const auto derived = std::ranges::find(types_, parameter, &TypeInfo::base);
        first +=
            (derived != types_.end() && oneIn(2) ? expression(&*derived, depth) : operand(parameter, depth)) + ", ";
    }
    return format("{}({})", routine.name, first);
}

std::string Generator::call(Type type, int depth) {
    for (int tries = whole_ ? 3 : 1; tries > 0 && !functions_.empty(); tries--) {
        const Routine& callee = functions_[below(functions_.size())];
        if (callee.result != type || (callee.hasRow && place_.row != "v" && !place_.row.ends_with(".V"))) continue;
        if (callee.isRecursive && place_.independent) continue;
        place_.calls--;
        return arguments(callee, join({callee.hasRow ? place_.row + ", " : "", callee.isRecursive ? "2, " : ""}),
                         depth);
    }
    return {};
}

/// Takes it out of a value of another type.
std::string Generator::extract(Type type, int depth) {
    const Type from = used_[4 + below(used_.size() - 4)], inner = from->parts.empty() ? nullptr : from->parts.back();
    const auto fieldOf = [](Type record, Type wanted) -> std::string {
        const auto found = std::ranges::find(record->parts, wanted);
        return record->kind != Kind::Record || found == record->parts.end()
                   ? ""
                   : format(".f{}", found - record->parts.begin());
    };
    if (const std::string name = fieldOf(from, type); !name.empty()) return expression(from, depth) + name;
    if (from->kind == Kind::List && inner == type && mayTrap_ && oneIn(3)) return expression(from, depth) + "[0]";
    if (from->kind == Kind::List && type->name == "u32") return join({"len(", expression(from, depth), ")"});
    if (from->kind == Kind::Option && type->kind == Kind::Option && type->parts[1]->kind != Kind::Option)
        if (const std::string name = fieldOf(inner, type->parts[1]); !name.empty())
            return join({"(", expression(from, depth), "?", name, ")"});
    const Type result = place_.result;
    if (from->kind >= Kind::Option && inner == type && result && result->kind == from->kind && from->hasVariants() &&
        result->parts[0] == from->parts[0])
        return join({"(", expression(from, depth), "?)"});
    if (from->hasVariants()) return match(from, type, depth);
    return type->kind == Kind::Bool ? binary(from, oneOf({"==", "!="}), depth) : "";
}

std::string Generator::match(Type subject, Type type, int depth) {
    std::string text = join({"(match ", expression(subject, depth), " { "});
    const std::size_t count = subject->parts.size(), first = below(count);
    for (std::size_t i = 0; i < count; i++) {
        if (i > 0 && oneIn(5)) return join({text, "_ => ", expression(type, depth), " })"});
        const std::size_t variant = (first + i) % count;
        const Variable payload{newName(), subject->parts[variant]};
        if (payload.type) place_.variables.push_back(payload);
        text += join({subject->pattern(variant), payload.type ? format("({})", payload.name) : "", " => ",
                      payload.type == type && oneIn(2) ? payload.name : expression(type, depth), ", "});
        if (payload.type) place_.variables.pop_back();
    }
    return text + "})";
}

std::string Generator::binary(Type type, Text symbol, int depth) {
    return join({"(", expression(type, depth), " ", symbol, " ", operand(type, depth), ")"});
}

std::string Generator::condition(int depth) {
    switch (below(8)) {
    case 0:
        if (place_.entity.empty() || oneIn(2)) return join({"(!", expression(used_[0], depth), ")"});
        return format("(ecs.alive({0}, {1}.other) && {2} != {1}.other)", place_.world, place_.row, place_.entity);
    case 1:
    case 2: return binary(used_[0], oneOf({"&&", "||", "==", "!="}), depth);
    default: const Type type = numberType(); return binary(type, oneOf({"<", "<=", ">", ">=", "==", "!="}), depth);
    }
}

std::string Generator::floating(Type type, int depth) {
    switch (below(9)) {
    case 0: return join({type->name, ".nearest(", expression(numberType(), depth), ")"});
    case 1:
        return join({oneOf({"-", "math.abs", "math.floor", "math.ceil", "math.round", "math.sign", "math.sqrt",
                            "math.sin", "math.cos", "math.exp"}),
                     "(", expression(type, depth), ")"});
    case 2:
        return join({oneOf({"math.min(", "math.max(", "math.atan2("}), expression(type, depth), ", ",
                     operand(type, depth), ")"});
    case 3:
        return join({oneOf({"math.clamp(", "math.lerp("}), operand(type, 0), ", ", expression(type, depth), ", ",
                     operand(type, 0), ")"});
    case 4:
        return join({type->name, ".nearest(random.range(", operand(typeNamed("u32"), 0), ", ",
                     operand(typeNamed("f32"), 0), ", 9))"});
    default: return binary(type, oneOf({"+", "-", "*", "/", "+", "-", "*", "%"}), depth);
    }
}

std::string Generator::integer(Type type, int depth) {
    if (oneIn(5)) return join({type->name, oneOf({".clamp(", ".wrap("}), expression(numberType(), depth), ")"});
    if (mayTrap_ && oneIn(whole_ ? 4 : 2))
        return binary(type, oneOf({"+", "+", "-", "*", "/", "%", ">>", "<<"}), depth);
    if (oneIn(10))
        return join(
            {"(", expression(type, depth), oneOf({" / ", " % ", " >> ", " << "}), oneOf({"1", "2", "3", "7"}), ")"});
    if (oneIn(20)) return join({"~", expression(type, depth)});
    return binary(type, oneOf({"+%", "-%", "*%", "+|", "-|", "*|", "&", "|", "^"}), depth);
}

std::string Generator::compound(Type type, int depth) {
    if (type->kind == Kind::Result) return format("same{}({})", type->index, construct(type, depth));
    if (type->kind == Kind::List)
        return join({"[", expression(type->parts[0], depth), ", ", expression(type->parts[0], 0), "]"});
    if (type->kind != Kind::Option) return construct(type, depth);
    const Type inner = type->parts[1];
    if (inner->kind == Kind::Integer && oneIn(2))
        return join({inner->name, ".checked(", expression(numberType(), depth), ")"});
    return join({"some(", expression(inner, depth), ")"});
}

} // namespace rondo::drift::generator
