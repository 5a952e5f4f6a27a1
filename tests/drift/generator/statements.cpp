#include "generator.hpp"

namespace rondo::drift::generator {

std::string Generator::statements(int depth, std::size_t most) {
    const std::size_t outer = place_.variables.size();
    std::string text;
    for (std::size_t count = 1 + below(most); count > 0 && place_.statements-- > 0; count--)
        text += statement(depth) + "\n";
    place_.variables.resize(outer);
    return text;
}

std::string Generator::block(int depth, Variable bound) {
    const std::size_t outer = place_.variables.size();
    if (bound.type) place_.variables.push_back(std::move(bound));
    const std::string text = join({" {\n", statements(depth - 1, 3), "}"});
    place_.variables.resize(outer);
    return text;
}

std::string Generator::loopBody(int depth, Variable counter, Text first) {
    place_.loops++;
    std::string text = block(depth, std::move(counter));
    place_.loops--;
    return text.insert(2, first);
}

std::string Generator::statement(int depth) {
    if (whole_ && oneIn(2)) {
        std::string text = place_.sends && oneIn(2) ? taskStatement(depth)
                           : oneIn(4)               ? worldStatement(depth)
                                                    : dataStatement(depth);
        if (!text.empty()) return text;
    }
    const Type type = anyType(), truth = used_[0];
    switch (below(depth > 0 ? 12 : 8)) {
    case 0:
    case 1:
    case 2: return declaration(type);
    case 3:
    case 4:
        if (const Type held = type->isScalar() || !field(type).empty() ? type : numberType(); !place_.row.empty())
            return join({field(held), " = ", oneIn(3) ? leaf(held) : operand(held, 2)});
        [[fallthrough]];
    case 5:
    case 6: {
        const Variable* variable = findVariable(type, true);
        const std::string target = variable ? variable->name : field(type);
        return target.empty() ? declaration(type) : assignment(target, type);
    }
    case 7: return join({"if ", expression(truth, 2), " { ", jump(), " }"});
    case 8: return join({"if ", expression(truth, 2), block(depth)});
    case 9: return join({"if ", expression(truth, 2), block(depth), " else", block(depth)});
    case 10: return join({"if ", expression(truth, 1), block(depth), " else if ", expression(truth, 1), block(depth)});
    default: return countedLoop(depth);
    }
}

std::string Generator::declaration(Type type) {
    const Variable declared{newName(), type, oneIn(2)};
    const int depth = static_cast<int>(below(3));
    const std::string rest =
        oneIn(3) ? " = " + expression(type, depth) : join({": ", type->name, " = ", operand(type, depth)});
    place_.variables.push_back(declared);
    return join({declared.isMutable ? "var " : "let ", declared.name, rest});
}

std::string Generator::assignment(Text target, Type type) {
    return join({target, type->kind == Kind::Float ? oneOf({" = ", " += ", " -= ", " *= "}) : " = ", operand(type, 2)});
}

std::string Generator::countedLoop(int depth) {
    const Variable counter{newName(), typeNamed("u32")};
    if (oneIn(2))
        return join({"for ", counter.name, " in 0..", expression(counter.type, 0), " % 4", loopBody(depth, counter)});
    return join({"var ", counter.name, ": u32 = 0\nwhile ", expression(used_[0], 1), " && ", counter.name, " < 3",
                 loopBody(depth, counter, format(" {} += 1", counter.name))});
}

std::string Generator::query(int depth) {
    const Place outer = place_;
    const Text component = oneOf({"V", "V", "U"});
    place_.entity = newName();
    place_.row = format("{}.{}", place_.entity, component);
    place_.inQuery = true;
    place_.queries++;
    place_.loops = 0;
    const std::string text =
        join({"for ", place_.entity, " in query<", component, ">()",
              oneOf({"", "", "", ".with<Tag>()", ".without<Tag>()"}), " {\n", statements(depth, 7), "}"});
    const std::pair left{place_.statements, place_.calls};
    place_ = outer;
    std::tie(place_.statements, place_.calls) = left;
    return text;
}

std::string Generator::jump() {
    const bool canBreak = place_.loops > 0 || (place_.inQuery && !place_.independent && oneIn(4));
    if (place_.result && (!canBreak || oneIn(2))) return "return " + operand(place_.result, 1);
    if (canBreak && oneIn(2)) return "break";
    return canBreak || place_.inQuery ? "continue" : "return";
}

std::string Generator::dataStatement(int depth) {
    if (oneIn(2) && !place_.independent) return mutation();
    const Type type = anyType();
    if (depth <= 0) return {};
    if (type->kind == Kind::List) {
        const Variable item{newName(), type->parts[0]};
        return join({"for ", item.name, " in ", expression(type, 1), loopBody(depth, item)});
    }
    if (type->kind != Kind::Option) return {};
    const Variable value{newName(), type->parts[1]};
    return join({"if let ", value.name, " = ", expression(type, 2), block(depth, value),
                 oneIn(2) ? " else" + block(depth) : ""});
}

/// Changes a record or a list in place, which every other name for it sees.
std::string Generator::mutation() {
    const Variable* root = findVariable(nullptr, true);
    if (!root) return {};
    std::string path = root->name;
    Type type = root->type;
    while (type->kind == Kind::Record) {
        const std::size_t field = below(type->parts.size());
        path += format(".f{}", field);
        type = type->parts[field];
        if (oneIn(4)) break;
    }
    if (type->kind != Kind::List || oneIn(8)) return assignment(path, type);
    const Type item = type->parts[0];
    switch (below(5)) {
    case 0: return join({"if len(", path, ") > 1 { ", assignment(path + "[1]", item), " }"});
    // Only a list that no loop is walking may shrink, or the loop could go on for ever.
    case 1: return place_.loops > 0 || place_.result ? "" : format("if len({0}) > 0 {{ remove({0}, 0) }}", path);
    default: return join({"if len(", path, ") < 5 { push(", path, ", ", operand(item, 1), ") }"});
    }
}

std::string Generator::worldStatement(int depth) {
    if (place_.world.empty() || place_.independent) return {};
    if (depth > 0 && place_.queries < 2 && place_.loops == 0 && oneIn(2)) return query(0);
    if (place_.entity.empty()) return {};
    if (!place_.reshapes || oneIn(4)) {
        const Type type = numberType();
        return assignment(join({place_.row, ".other.U.a_", type->name}), type);
    }
    const std::string action =
        oneIn(4) ? format("ecs.destroy(world, {})", place_.entity)
        : oneIn(3)
            ? format("if ecs.count(world, \"V\") < 40 {{ {}.other = ecs.instantiate(world, \"Both\") }}", place_.row)
            : format("ecs.{}(world, {}, \"Tag\")", oneOf({"attach", "detach"}), place_.entity);
    return join({"if ", expression(used_[0], 1), " { ", action, " }"});
}

std::string Generator::taskStatement(int depth) {
    const bool canWait = place_.inTask && !place_.inQuery;
    if (canWait && oneIn(2))
        return join(
            {"await ", oneOf({"fixedTime", "fixedTime", "frameTime", "wallTime"}), oneOf({"(0)", "(10ms)", "(30ms)"})});
    if (canWait && depth > 0 && oneIn(4)) return join({"scope ", newName(), block(depth)});
    // So that tasks and events do not multiply.
    if (place_.loops > 0 || place_.queries > (place_.inTask ? 0 : 1) || place_.calls <= 0) return {};
    place_.calls--;
    if (!events_.empty() && oneIn(2)) {
        const Routine& event = events_[below(events_.size())];
        return join({"emit ", event.name, " { f0: ", operand(event.parameters[0], 1),
                     oneIn(2) ? " f1: " + operand(event.parameters[1], 1) : "", " }"});
    }
    if (tasks_.empty()) return {};
    const Routine& started = tasks_[below(tasks_.size())];
    if (started.hasRow && place_.entity.empty()) return {};
    return join({canWait && oneIn(2) ? "await " : "spawn ",
                 arguments(started, started.hasRow ? format("{}, {}, ", place_.world, place_.entity) : "", 1)});
}

} // namespace rondo::drift::generator
