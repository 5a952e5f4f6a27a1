#include "generator.hpp"

#include <rondo/core/hash.hpp>

#include <algorithm>

namespace rondo::drift {
namespace generator {
namespace {

constexpr Text kImports =
    "import { abs, floor, ceil, round, sign, sqrt, sin, cos, exp, min, max, atan2, clamp, lerp } from \"std/math\"\n"
    "import { unit, range, index } from \"drift/random\"\n"
    "import { alive, instantiate, destroy, attach, detach, count } from \"drift/ecs\"\n";

std::string scalarFields() {
    std::string text = "other: Entity";
    for (const Text type : kScalars) text += format(", a_{0}: {0}, b_{0}: {0}, fixed_{0}: {0}", type);
    return text;
}

} // namespace

std::string join(std::initializer_list<Text> parts) {
    std::string text;
    for (const Text part : parts) text += part;
    return text;
}

std::string TypeInfo::pattern(std::size_t variant) const {
    if (kind == Kind::Option) return variant == 0 ? "none" : "some";
    if (kind == Kind::Result) return variant == 0 ? "Err" : "Ok";
    return format("A{}", variant);
}

Generator::Generator(std::uint32_t seed, Reading reading)
    : random_(hashStep(1, seed)), mayTrap_(seed % 2 == 0), reading_(reading) {
    for (const Text name : kScalars)
        addType(name == "bool" ? Kind::Bool : name[0] == 'f' ? Kind::Float : Kind::Integer, std::string(name));
    used_ = {typeNamed("bool"), &types_[below(2)], &types_[below(4)], &types_[below(types_.size() - 1)]};
}

Type Generator::typeNamed(Text name) const {
    const auto found = std::ranges::find(types_, name, &TypeInfo::name);
    return found == types_.end() ? nullptr : &*found;
}

TypeInfo& Generator::addType(Kind kind, std::string name, std::vector<Type> parts) {
    return types_.emplace_back(kind, std::move(name), types_.size(), std::move(parts));
}

Type Generator::wrap(Kind kind, Type inner) {
    const Type error = kind == Kind::Result ? used_[2 + below(used_.size() - 2)] : nullptr;
    std::string name = kind == Kind::Option ? inner->name + "?"
                       : kind == Kind::List ? format("List<{}>", inner->name)
                                            : format("Result<{}, {}>", inner->name, error->name);
    if (const Type known = typeNamed(name)) return known;
    return &addType(kind, std::move(name), kind == Kind::List ? std::vector{inner} : std::vector{error, inner});
}

void Generator::inventTypes() {
    const Type text = &addType(Kind::String, "String"),
               mode = &addType(Kind::Enum, "Mode", {nullptr, nullptr, nullptr});
    optionalFields_ = {text, mode, wrap(Kind::Option, used_[3]), wrap(Kind::Option, oneIn(2) ? mode : used_[0])};
    used_.push_back(optionalFields_[below(optionalFields_.size())]);
    for (std::size_t count = 3 + below(4); count > 0; count--) {
        constexpr Kind kKinds[] = {Kind::Record, Kind::Record, Kind::Enum, Kind::Option, Kind::Result, Kind::List};
        const Kind kind = kKinds[below(std::size(kKinds))];
        if (kind >= Kind::Option) {
            used_.push_back(wrap(kind, anyType()));
            continue;
        }
        TypeInfo& type = addType(kind, format("T{}", types_.size()));
        if (const Type base = used_.back(); kind == Kind::Record && base->kind == kind && oneIn(2)) {
            type.base = base;
            type.parts = base->parts;
        }
        for (std::size_t parts = 1 + below(3); parts > 0; parts--)
            type.parts.push_back(kind == Kind::Enum && oneIn(3) ? nullptr : anyType());
        if (oneIn(4))
            type.parts.push_back(kind == Kind::Enum ? &type : wrap(oneIn(2) ? Kind::Option : Kind::List, &type));
        if (const Type last = type.parts.back(); last && last->index > type.index) used_.push_back(last);
        used_.push_back(&type);
    }
}

/// With two functions, which give a first value of the type and hand one back.
std::string Generator::declareType(Type type) {
    std::string members;
    for (std::size_t i = type->base ? type->base->parts.size() : 0; i < type->parts.size(); i++) {
        const Type part = type->parts[i];
        members += type->kind == Kind::Record ? format(" f{}: {}", i, part->name)
                   : part                     ? format(" A{}({})", i, part->name)
                                              : format(" A{}", i);
    }
    std::string text;
    if (type->kind == Kind::Enum) text = format("enum {} {{{} }}\n", type->name, members);
    if (type->kind == Kind::Record)
        text = format("data {}{} {{{} }}\n", type->name, type->base ? " : " + type->base->name : "", members);
    return format("{0}fn make{1}() -> {2} {{ return {3} }} fn same{1}(x: {2}) -> {2} {{ return x }}\n", text,
                  type->index, type->name, construct(type, -1));
}

std::string Generator::parameters(Routine& routine) {
    std::string text;
    for (std::size_t count = whole_ ? 1 + below(3) : 1; count > 0; count--) {
        const Variable parameter{newName(), count == 1 && routine.result ? routine.result : anyType(), oneIn(2)};
        text += format("{}: {}{}, ", parameter.name, parameter.isMutable ? "mut " : "", parameter.type->name);
        routine.parameters.push_back(parameter.type);
        place_.variables.push_back(parameter);
    }
    return text;
}

std::string Generator::function(bool hasRow) {
    Routine routine{.name = newName(), .result = anyType(), .hasRow = hasRow, .isRecursive = whole_ && oneIn(5)};
    place_ = {.row = hasRow ? "v" : "", .result = routine.result, .statements = 6, .calls = 1};
    std::string text =
        join({"fn ", routine.name, hasRow ? "(v: mut V, " : "(", routine.isRecursive ? "fuel: u32, " : "",
              parameters(routine), ") -> ", routine.result->name, " {\n"});
    if (routine.isRecursive) {
        const Variable kept{newName(), routine.result, true};
        text += join({"var ", kept.name, " = ", leaf(kept.type), "\nif fuel > 0 { ", kept.name, " = ",
                      arguments(routine, hasRow ? "v, fuel - 1, " : "fuel - 1, ", 1), " }\n"});
        place_.variables.push_back(kept);
    }
    text += join({statements(2, 4), "return ", expression(routine.result, 1), "\n}\n"});
    functions_.push_back(routine);
    return text;
}

/// A task without the world shows what it computes through its locals, which are state, and through its events.
std::string Generator::task() {
    Routine routine{.name = newName(), .hasRow = !oneIn(3)};
    place_ = {.inTask = true, .sends = true, .statements = 10, .calls = 2};
    if (routine.hasRow) std::tie(place_.row, place_.entity, place_.world) = std::tuple("e.V", "e", "w");
    const std::string text =
        join({"task ", routine.name, routine.hasRow ? "(w: World, e: Entity, " : "(", parameters(routine), ") {\n",
              declaration(anyType()), "\nawait fixedTime(10ms)\n", statements(2, 6), "}\n"});
    tasks_.push_back(routine);
    return text;
}

std::string Generator::handler() {
    const Routine event{.name = format("E{}", names_++), .parameters = {numberType(), used_[below(4)]}};
    place_ = {.sends = true, .statements = 4, .calls = 1};
    place_.variables = {{"it.f0", event.parameters[0]}, {"it.f1", event.parameters[1]}};
    const std::string text = join({"event ", event.name, " { f0: ", event.parameters[0]->name,
                                   ", f1: ", event.parameters[1]->name, " = ", literal(event.parameters[1]), " }\non ",
                                   event.name, " as it {\n", statements(1, 3), taskStatement(0), "\n}\n"});
    events_.push_back(event);
    return text;
}

std::string Generator::system() {
    const bool independent = oneIn(2);
    place_ = {.world = "world",
              .independent = independent,
              .sends = !independent && oneIn(2),
              .reshapes = !independent && oneIn(2),
              .statements = 22,
              .calls = 4,
              .variables = {{"tick", typeNamed("u32")}}};
    std::string text = join({"system S", newName(), place_.reshapes ? " { writes V, writes U, writes Tag" : " {",
                             oneIn(5) ? " update at 30Hz {\n" : " update {\n"});
    for (std::size_t count = below(4); count > 0; count--) text += declaration(anyType()) + "\n";
    if (independent)
        for (Variable& variable : place_.variables) variable.isMutable = false;
    text += query(3) + "\n";
    return text + (oneIn(3) ? query(2) : "") + "} }\n";
}

std::string Generator::setup() {
    std::string text = format("system Setup {{ writes V, writes U, writes Tag update {{\nif tick > 0 {{ return }}\n"
                              "var last = ecs.instantiate(world, \"Both\")\nfor i in 0..{} {{\n"
                              "let e = ecs.instantiate(world, \"Both\")\n"
                              "if i % 5 == 3 {{ ecs.attach(world, e, \"Tag\") }}\n"
                              "e.V.other = last  e.U.other = last  if i % 3 == 0 {{ last = e }}\n",
                              oneIn(8) ? 150 : below(24));
    for (const Type type : std::span(used_).first(4)) {
        for (const Text field : {"V.a_", "V.b_", "V.fixed_", "U.a_", "U.b_"}) {
            const std::string drawn =
                format("random.range(i * 7919 + {}, {}, 20)", below(1000), type->kind == Kind::Integer ? 1 : -20);
            text += format("e.{}{} = {}\n", field, type->name,
                           type->kind == Kind::Bool ? drawn + " < 0"
                                                    : format("{}.{}({})", type->name,
                                                             type->kind == Kind::Float ? "nearest" : "clamp", drawn));
        }
    }
    return text + "} } }\n";
}

std::string Generator::loopProgram() {
    std::string text = join({kImports, "component V { ", scalarFields(), " }\n"});
    for (int i = 0; i < 3; i++) text += function(true);
    place_ = {.row = "e.V",
              .entity = "e",
              .world = "world",
              .inQuery = true,
              .independent = true,
              .statements = 30,
              .calls = 5,
              .variables = {{"outer", typeNamed("f32")}, {"tick", typeNamed("u32")}}};
    return join({text, "system S { update {\nlet outer = f32.nearest(tick) + 0.5\nfor e in query<V>() {\n",
                 statements(3, 7), "} } }\n"});
}

GeneratedGame Generator::game() {
    whole_ = true;
    inventTypes();
    std::string fields = scalarFields(), library(kImports), names = "V, U, Tag";
    for (const Type type : optionalFields_) fields += format(", x{}: {}", type->index, type->name);
    library += format(
        "component V {{ {0} }}\ncomponent U {{ {0} }}\ncomponent Tag {{}}\nprefab Both {{ V {{}} U {{}} }}\n", fields);
    for (const TypeInfo& type : types_) {
        library += declareType(&type);
        names += format(", make{0}, same{0}", type.index);
        if (type.kind == Kind::Record || type.kind == Kind::Enum) names += ", " + type.name;
    }
    for (int i = 0; i < 5; i++) {
        library += function(oneIn(3));
        names += ", " + functions_.back().name;
    }
    std::string main = join({kImports, "import { ", names, " } from \"./library\"\n"});
    for (std::size_t count = oneIn(2) ? 0 : 1 + below(4); count > 0; count--) main += oneIn(3) ? handler() : task();
    main += setup();
    for (std::size_t count = 1 + below(3); count > 0; count--) main += system();
    return {main, library};
}

} // namespace generator

std::string generateProgram(std::uint32_t seed) {
    return generator::Generator(seed, Reading::Direct).loopProgram();
}

GeneratedGame generateGame(std::uint32_t seed, Reading reading) {
    return generator::Generator(seed, reading).game();
}

} // namespace rondo::drift
