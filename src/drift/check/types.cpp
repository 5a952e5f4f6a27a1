// Declarations of records and enums, and types as programs write them.
#include "host/types.hpp"
#include "check/body_checker.hpp"
#include "syntax/lexer.hpp"

namespace rondo::drift {
namespace {

constexpr std::size_t kMostFields = 256, kMostVariants = 256, kMostBases = 100;
/// Each has its own copy of its bases' fields, so a short file could otherwise declare many millions.
constexpr std::size_t kMostRecords = 2000;

} // namespace

void Checker::declareTypes(Module& module) {
    const auto declare = [&](ast::Word name, FullType type) {
        if (typeNamed(name.text) || !module.types.try_emplace(name.text, type).second)
            module.reporter.error("DS0207", name.span, format("there is already a type {}", quote(name.text)),
                                  "give this one another name");
    };
    const auto share = [&](ast::Word name) {
        const bool isShared = module.successor && module.successor->types.contains(name.text);
        if (isShared) declare(name, module.successor->types[name.text]);
        return isShared;
    };
    for (const ast::Record& record : module.syntax.records)
        if (!share(record.name)) declare(record.name, declareRecord(module, record));
    for (const ast::Enum& syntax : module.syntax.enums)
        if (!share(syntax.name)) declare(syntax.name, declareEnum(module, syntax));
}

FullType Checker::declareRecord(Module& module, const ast::Record& syntax) {
    const FullType type = program_.shapes.add(
        {.name = std::string(syntax.name.text), .file = &module.reporter.file(), .span = syntax.name.span});
    if (records_.size() == kMostRecords)
        module.reporter.error("DS0901", syntax.name.span,
                              format("a program can have at most {} records and events", kMostRecords));
    records_.try_emplace(type.index, &module, &syntax);
    return type;
}

FullType Checker::declareEnum(Module& module, const ast::Enum& syntax) {
    Shape shape{.kind = Type::Enum,
                .name = std::string(syntax.name.text),
                .file = &module.reporter.file(),
                .span = syntax.name.span};
    for (const auto& [name, payload] : syntax.variants) {
        if (shape.members.size() == kMostVariants) {
            module.reporter.error("DS0901", name.span, format("an enum can have at most {} variants", kMostVariants));
            break;
        }
        if (shape.find(name.text)) {
            module.reporter.error("DS0206", name.span,
                                  format("{} already has a variant {}", shape.name, quote(name.text)),
                                  "give this one another name");
            continue;
        }
        if (payload) payloads_.push_back({&module, &payload, program_.shapes.size(), shape.members.size()});
        shape.members.push_back({name.text, payload ? Type::Invalid : Type::Void});
    }
    return program_.shapes.add(std::move(shape));
}

void Checker::defineTypes() {
    for (const auto& [module, syntax, shape, variant] : payloads_)
        program_.shapes[shape].members[variant].type = resolveStorable(*module, *syntax);
    for (const auto& entry : records_) defineRecord(entry.first, 0);
    program_.shapes.layOut();
}

void Checker::defineRecord(std::uint32_t index, std::size_t heirs) {
    RecordSource& source = records_.at(index);
    if (source.stage != RecordSource::Stage::Declared) return;
    source.stage = RecordSource::Stage::Underway;
    Module& module = *source.module;
    Shape& shape = program_.shapes[index];
    if (source.syntax->base && records_.size() <= kMostRecords) inherit(source, shape, heirs);

    const std::size_t inherited = shape.members.size();
    for (const ast::Field& field : source.syntax->fields) {
        if (const auto earlier = shape.find(field.name.text); earlier && *earlier < inherited) {
            module.reporter.error("DS0504", field.name.span,
                                  format("{} already has the field {} from its base {}", shape.name,
                                         quote(field.name.text), source.syntax->base.text),
                                  "remove it here, or give it another name");
        } else if (addField(module, shape, field, inherited) && field.initial) {
            shape.members.back().initial = addFunction(module, format("{}.{}", shape.name, field.name.text));
            source.defaults.emplace_back(&field, shape.members.size() - 1);
        }
    }
    shape.creator = addFunction(module, "create" + shape.name);
    source.stage = RecordSource::Stage::Defined;
}

void Checker::inherit(RecordSource& source, Shape& shape, std::size_t heirs) {
    const Reporter& reporter = source.module->reporter;
    const ast::Word name = source.syntax->base;
    const auto base = findType(*source.module, name.text);
    if (!base || base->type != Type::Record)
        return reporter.error("DS0505", name.span,
                              base ? format("{} is not a record, so it cannot be a base", name.text)
                                   : format("there is no record {}", quote(name.text)),
                              base || source.module->types.size() < 2
                                  ? "a base is declared with 'data'"
                                  : suggestWord(name.text, namesIn(source.module->types)));
    const RecordSource& parent = records_.at(base->index);
    if (parent.stage == RecordSource::Stage::Underway)
        return reporter.error("DS0503", name.span, format("{} would be among its own bases", shape.name),
                              "remove one of the bases that make the circle");
    if (heirs < kMostBases) defineRecord(base->index, heirs + 1);
    if (heirs + parent.bases >= kMostBases)
        return reporter.error("DS0901", name.span, format("records can extend each other at most {} deep", kMostBases));
    source.bases = parent.bases + 1;
    shape.base = base->index;
    shape.members = program_.shapes[base->index].members;
}

bool Checker::addField(Module& module, Shape& shape, const ast::Field& field, std::size_t inherited) {
    if (shape.members.size() == kMostFields) {
        if (module.firstMiss("room in " + shape.name))
            module.reporter.error("DS0901", field.name.span,
                                  format("{} can have at most {} fields", shape.name, kMostFields));
        return false;
    }
    if (shape.find(field.name.text)) {
        module.reporter.error("DS0206", field.name.span,
                              format("{} already has a field {}", shape.name, quote(field.name.text)),
                              "give this one another name");
        return false;
    }
    std::string identity = field.id ? stringValue(field.id.text) : std::string(field.name.text);
    if (std::ranges::contains(std::span(shape.members).subspan(inherited), identity, &Shape::Member::identity))
        module.reporter.error("DS0284", (field.id ? field.id : field.name).span, "another field has this identity",
                              "a field's identity is its @id, or else its name");
    shape.members.push_back({.name = field.name.text,
                             .type = resolveStorable(module, field.type),
                             .identity = std::move(identity),
                             .span = field.name.span});
    return true;
}

std::uint32_t Checker::addFunction(Module& module, std::string name) {
    program_.functions.push_back({program_.madeNames.emplace_back(std::move(name)), &module.reporter.file()});
    return static_cast<std::uint32_t>(program_.functions.size() - 1);
}

void Checker::checkDefaults() {
    for (const auto& [index, source] : records_) {
        const Shape& shape = program_.shapes[index];
        for (const auto& [syntax, field] : source.defaults)
            BodyChecker(*this, *source.module, *shape.members[field].initial)
                .checkDefault(*syntax, shape.members[field].type);
        BodyChecker(*this, *source.module, *shape.creator).emitCreator({Type::Record, index}, source.syntax->name.span);
    }
}

std::optional<FullType> Checker::hostType(std::string_view name) {
    const auto found = std::ranges::find(hostTypes(), name, &HostType::name);
    if (found == hostTypes().end()) return std::nullopt;
    const auto [entry, added] = hostTypes_.try_emplace(found->name);
    if (!added) return entry->second;
    Shape shape{.kind = found->variants.empty() ? Type::Opaque : Type::Enum, .name = std::string(name)};
    for (const std::string_view variant : found->variants) shape.members.push_back({variant});
    if (shape.kind == Type::Opaque) shape.parts = {found->holds};
    return entry->second = program_.shapes.add(std::move(shape));
}

std::optional<FullType> Checker::findType(Module& module, std::string_view name) {
    if (const auto type = typeNamed(name)) return *type;
    if (const auto found = module.find(&Module::types, name)) return *found.entry;
    if (const auto component = findComponent(name)) return FullType{Type::Row, *component};
    return hostType(name);
}

FullType Checker::resolveType(Module& module, const ast::Type& syntax) {
    Shapes& shapes = program_.shapes;
    const auto argument = [&](std::size_t index) { return resolveStorable(module, syntax.arguments[index]); };
    if (syntax.isOption()) return shapes.optionOf(argument(0));

    const auto named = findType(module, syntax.text);
    const bool isGeneric = (syntax.text == "List" || syntax.text == "Result") && !(named && syntax.arguments.empty());
    const std::size_t count = !isGeneric ? 0 : syntax.text == "List" ? 1 : 2;
    if (!named && !isGeneric) {
        reportUnknownType(module, syntax);
    } else if (syntax.arguments.size() != count) {
        static constexpr const char* kCounts[] = {"no type arguments", "one type argument", "two type arguments"};
        static constexpr const char* kExamples[] = {"", "<f32>", "<f32, String>"};
        module.reporter.error("DS0204", syntax.span, format("{} takes {}", syntax.text, kCounts[count]),
                              format("write it as in {}{}", syntax.text, kExamples[count]));
    } else if (count == 2) {
        const FullType value = argument(0);
        return shapes.resultOf(value, argument(1));
    } else {
        return count == 1 ? shapes.listOf(argument(0)) : *named;
    }
    return {};
}

FullType Checker::resolveStorable(Module& module, const ast::Type& syntax) {
    return storable(module, resolveType(module, syntax), syntax.span);
}

FullType Checker::storable(Module& module, FullType type, Span span) const {
    if (type.type != Type::Row) return type;
    module.reporter.error("DS0248", span, format("the component {} is not a value, and cannot be kept", spell(type)),
                          "keep its Entity instead, or declare a record with 'data'");
    return {};
}

void Checker::reportUnknownType(Module& module, const ast::Type& syntax) const {
    // It may belong to a module whose import was refused.
    const bool isEcho =
        std::ranges::any_of(module.namespaces, [](const auto& entry) { return entry.second.path.empty(); });
    if (isEcho || !module.firstMiss(std::string(syntax.text))) return;
    static const std::map<std::string_view, std::string_view> foreign{
        {"float", "f32"}, {"double", "f64"},   {"number", "f32"}, {"int", "i32"},
        {"uint", "u32"},  {"boolean", "bool"}, {"Array", "List"}, {"Vec", "List"}};
    std::vector<std::string_view> names = namesIn(module.types);
    names.append_range(namesIn(components_));
    names.insert(names.end(), {"bool", "i32", "u32", "f32", "f64", "String", "Entity", "World", "List", "Result"});
    for (const HostType& host : hostTypes()) names.push_back(host.name);
    const auto meant = foreign.find(syntax.text);
    module.reporter.error("DS0204", syntax.span, format("there is no type {}", quote(syntax.text)),
                          syntax.text == "Option"
                              ? "an option is written with a question mark, as in f32?"
                              : suggestWord(meant == foreign.end() ? syntax.text : meant->second, names));
}

std::string_view Checker::spell(FullType type) const {
    return type.type == Type::Row ? program_.components[type.index].definition.name : program_.shapes.spell(type);
}

} // namespace rondo::drift
