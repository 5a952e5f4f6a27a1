#include "ir/program.hpp"

#include "host/table.hpp"

namespace rondo::drift {
namespace {

/// In the order of `FieldType`.
constexpr Type kFieldTypes[] = {Type::Bool, Type::I8,  Type::I16, Type::I32, Type::I64,    Type::U8,    Type::U16,
                                Type::U32,  Type::U64, Type::F32, Type::F64, Type::Entity, Type::String};

class Lister {
public:
    Lister(const Program& program, const Function& function, const TextPool& texts)
        : program_(program), function_(function), texts_(texts) {}

    [[nodiscard]] std::string list() const {
        std::string text = format("{} {}", function_.isSystem ? "system" : "fn", function_.name);
        for (std::uint32_t i = 0; i < function_.parameterCount; i++)
            text += format(" {}:{}", show({Operand::Kind::Register, i}, {}), nameOf(function_.registers[i].type));
        text += '\n';
        for (std::size_t i = 0; i < function_.code.size(); i++) {
            const Instruction& instruction = function_.code[i];
            const std::string out = instruction.out.isRegister() ? show(instruction.out, {}) + " = " : "";
            text += format("{:3}  {}{}\n", i, out, show(instruction));
        }
        return text;
    }

private:
    [[nodiscard]] std::string show(Operand operand, Type type) const {
        if (operand.isRegister()) return format("r{}", operand.index);
        return showConstant(type, program_.constants[operand.index], texts_);
    }

    [[nodiscard]] std::string showCall(const Instruction& call) const {
        const bool host = call.op == Op::CallHost;
        std::string text(host ? hostFunctions()[call.target].name : program_.functions[call.target].name);
        const std::size_t count =
            host ? hostFunctions()[call.target].parameters.size() : program_.functions[call.target].parameterCount;
        for (std::size_t i = 0; i < count; i++) {
            const Type type = host ? hostFunctions()[call.target].parameters[i].type.value_or(Type::F64)
                                   : program_.functions[call.target].registers[i].type;
            text += (i == 0 ? " " : ", ") + show(function_.arguments[call.detail + i], type);
        }
        return text;
    }

    [[nodiscard]] std::string showSlot(const Instruction& access) const {
        const std::string index = access.in[1] == Operand{} ? "" : show(access.in[1], Type::U32) + " + ";
        return format("{}[{}{}]", show(access.in[0], Type::Ref), index, access.detail);
    }

    [[nodiscard]] std::string showQuery(const QueryLoop& loop) const {
        std::string text;
        for (const ComponentIndex with : loop.with) text += " " + program_.components[with].definition.name;
        for (const ComponentIndex without : loop.without) text += " !" + program_.components[without].definition.name;
        return text;
    }

    [[nodiscard]] std::string show(const Instruction& instruction) const {
        const auto& [op, type, result, work, out, in, target, detail, evaluate, span] = instruction;
        std::string text(infoOf(op).name);
        switch (op) {
        case Op::Load: return format("load {}.{}", show(in[0], type), program_.fieldName(target, detail));
        case Op::Store:
            return format("store {}.{}, {}", show(in[0], type), program_.fieldName(target, detail),
                          show(in[1], result));
        case Op::Allocate: return "new " + program_.shapes[target].name;
        case Op::HeapLoad: return "get " + showSlot(instruction);
        case Op::HeapStore: return format("set {}, {}", showSlot(instruction), show(in[2], result));
        case Op::SetResult: return format("give {}, {}", detail, show(in[0], type));
        case Op::GetResult: return format("take {}", detail);
        case Op::JumpUnless: return format("unless {} jump {}", show(in[0], type), target);
        case Op::QueryNext: return format("next else jump {}", target);
        case Op::Jump:
        case Op::Repeat: return format("{} {}", text, target);
        case Op::Call:
        case Op::CallHost: return text + " " + showCall(instruction);
        case Op::Return: return type == Type::Void ? text : "return " + show(in[0], type);
        case Op::QueryBegin: return text + showQuery(program_.loops[target]);
        default: break;
        }
        if (evaluate) text += format(".{}", nameOf(type));
        if (op >= Op::ToNearest && op <= Op::ToWrapped) text += format(".{}", nameOf(result));
        for (std::size_t i = 0; i < infoOf(op).operands; i++)
            text += (i == 0 ? " " : ", ") + show(in[i], operandType(op, type, i));
        return text;
    }

    const Program& program_;
    const Function& function_;
    const TextPool& texts_;
};

} // namespace

Type typeOf(FieldType type) {
    return kFieldTypes[static_cast<std::size_t>(type)];
}

FieldType fieldTypeOf(Type type) {
    return static_cast<FieldType>(std::ranges::find(kFieldTypes, type) - std::begin(kFieldTypes));
}

std::string Program::fieldName(ComponentIndex component, std::uint32_t field) const {
    const ComponentDef& definition = components[component].definition;
    return definition.name + "." + definition.fields[field].name;
}

std::vector<std::string_view> Program::prefabNames() const {
    std::vector<std::string_view> names(prefabs.size());
    std::ranges::transform(prefabs, names.begin(), &Prefab::name);
    return names;
}

std::vector<std::uint32_t> Program::reachableFrom(std::uint32_t function, bool throughTasks) const {
    std::vector<std::uint32_t> reached{function};
    std::vector<bool> seen(functions.size());
    seen[function] = true;
    for (std::size_t i = 0; i < reached.size(); i++) {
        for (const Instruction& instruction : functions[reached[i]].code) {
            if (instruction.op != Op::Call || seen[instruction.target]) continue;
            if (!throughTasks && functions[instruction.target].isTaskOrHandler) continue;
            seen[instruction.target] = true;
            reached.push_back(instruction.target);
        }
    }
    return reached;
}

std::string showConstant(Type type, Slot value, const TextPool& texts) {
    if (type == Type::World) return "world";
    return type == Type::String ? quote(texts[fromSlot<TextId>(value)]) : showValue(type, value);
}

std::string listProgram(const Program& program, const TextPool& texts) {
    std::string text;
    for (const Function& function : program.functions) text += Lister(program, function, texts).list();
    return text;
}

} // namespace rondo::drift
