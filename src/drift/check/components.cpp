// Components, `entity` declarations and prefabs.
#include "check/body_checker.hpp"
#include "syntax/lexer.hpp"

#include <rondo/world/world.hpp>

namespace rondo::drift {
namespace {

constexpr std::size_t kMostFields = 256;

bool isLiteral(const ast::Expr& expr) {
    using Kind = ast::Expr::Kind;
    if (expr.kind == Kind::Unary) return expr.word.text == "-" && expr.operands[0].kind == Kind::Number;
    return expr.kind == Kind::Number || expr.kind == Kind::String || expr.kind == Kind::Boolean;
}

bool sameFields(const Component& a, const Component& b) {
    return std::ranges::equal(a.definition.fields, b.definition.fields, [](const FieldDef& x, const FieldDef& y) {
        return x.name == y.name && x.type == y.type && x.initial.as<Slot>() == y.initial.as<Slot>();
    });
}

} // namespace

void Checker::declareComponents() {
    for (const std::string_view name : world_.componentNames()) {
        const ComponentId id = *world_.findComponent(name);
        components_.emplace(name, program_.components.size());
        Component& component =
            program_.components.emplace_back(Component{.definition = world_.definition(id), .isNew = false, .id = id});
        for (const FieldDef& field : component.definition.fields) component.types.push_back(typeOf(field.type));
    }
    for (Module& module : modules_) {
        for (const ast::Component& component : module.syntax.components)
            if (!component.fromHost) declareComponent(module, component);
        for (const ast::EntityKind& kind : module.syntax.entityKinds)
            if (!kind.own.fields.empty()) declareComponent(module, kind.own);
    }
    for (Module& module : modules_) {
        for (const ast::Component& component : module.syntax.components)
            if (component.fromHost) checkHostComponent(module, component);
        for (const ast::EntityKind& kind : module.syntax.entityKinds) declareEntityKind(module, kind);
    }
}

Component Checker::describeComponent(Module& module, const ast::Component& syntax) {
    Component component{.definition = {std::string(syntax.name.text)},
                        .where = module.reporter.locate(syntax.name.span)};
    std::set<std::string> identities;
    for (const ast::Field& field : syntax.fields) {
        if (component.types.size() == kMostFields) {
            module.reporter.error("DS0901", field.name.span,
                                  format("a component can have at most {} fields", kMostFields));
            break;
        }
        if (component.definition.findField(field.name.text)) {
            module.reporter.error("DS0206", field.name.span,
                                  format("{} already has a field {}", syntax.name.text, quote(field.name.text)));
            continue;
        }
        if (!identities.insert(field.id ? stringValue(field.id.text) : std::string(field.name.text)).second)
            module.reporter.error("DS0284", (field.id ? field.id : field.name).span, "another field has this identity",
                                  "a field's identity is its @id, or else its name");
        Type type = resolveType(module, field.type).type;
        if (type == Type::World || type == Type::Row) {
            module.reporter.error("DS0204", field.type.span, format("a field cannot hold a {}", field.type.text),
                                  "a field is a number, a bool, a String or an Entity");
            type = Type::Invalid;
        }
        const Slot initial = field.initial ? literal(module, *field.initial, type, false) : 0;
        component.types.push_back(type);
        component.definition.fields.push_back({std::string(field.name.text), fieldTypeOf(type), FieldValue(initial)});
    }
    return component;
}

void Checker::declareComponent(Module& module, const ast::Component& syntax) {
    if (program_.components.size() >= ComponentSet::kCapacity) {
        if (module.firstMiss("room for a component"))
            module.reporter.error("DS0901", syntax.name.span, "the game has too many components");
        return;
    }
    Component component = describeComponent(module, syntax);
    const auto [entry, added] = components_.try_emplace(syntax.name.text, program_.components.size());
    if (added) return program_.components.push_back(std::move(component));

    Component& earlier = program_.components[entry->second];
    if (!earlier.isNew && earlier.id == ComponentId::Transform) {
        earlier = std::move(component);
    } else if (earlier.where.file == component.where.file) {
        module.reporter.error(
            "DS0287", syntax.name.span,
            format("the component {} is already declared on line {}", syntax.name.text, earlier.where.line));
    } else if (!sameFields(earlier, component)) {
        module.reporter.error(
            "DS0287", syntax.name.span,
            format("the component {} is declared differently {}", syntax.name.text,
                   earlier.isNew ? format("at {}:{}", earlier.where.file, earlier.where.line) : "by the host"),
            format("to share it, write 'component {} from host' and the fields that this file uses", syntax.name.text));
    }
}

void Checker::checkHostComponent(Module& module, const ast::Component& syntax) {
    const auto index = resolveComponent(module, syntax.name);
    if (!index) return;
    for (const ast::Field& field : syntax.fields) {
        const auto found = resolveField(module, *index, field.name);
        const Type written = resolveType(module, field.type).type;
        const Type actual = found ? program_.components[*index].types[*found] : Type::Invalid;
        if (written != actual && written != Type::Invalid && actual != Type::Invalid)
            module.reporter.error("DS0208", field.type.span,
                                  format("{} is of type {}, not {}", program_.fieldName(*index, *found), nameOf(actual),
                                         field.type.text));
    }
}

void Checker::declareEntityKind(Module& module, const ast::EntityKind& syntax) {
    const ast::Word name = syntax.own.name;
    const auto own = findComponent(name.text);
    std::vector<ComponentIndex> terms;
    for (const ast::Word& required : syntax.required)
        if (const auto component = resolveComponent(module, required)) terms.push_back(*component);
    if (own) terms.push_back(*own);
    // It has been reported, or is about to be; either way its uses need not be.
    if (terms.empty() || terms.size() - own.has_value() < syntax.required.size()) {
        if (module.firstMiss(std::string(name.text)) && syntax.required.empty())
            module.reporter.error("DS0286", name.span, format("the entity {} has no components", name.text),
                                  "give it a 'require' or a 'var'");
        terms.clear();
    }
    const auto [entry, added] = entityKinds_.try_emplace(name.text, terms);
    if ((!added && entry->second != terms) || (own && syntax.own.fields.empty()))
        module.reporter.error("DS0287", name.span, format("the name {} is taken", quote(name.text)));
}

void Checker::declarePrefab(Module& module, const ast::Prefab& syntax) {
    Prefab prefab{.name = syntax.name.text};
    if (syntax.drawnAs) {
        prefab.drawnAs = stringValue(syntax.drawnAs.text);
        prefab.drawnAsAt = module.reporter.locate(syntax.drawnAs.span);
    }
    for (const auto& [name, values] : syntax.parts) {
        const auto component = resolveComponent(module, name);
        if (!component) continue;
        if (std::ranges::contains(prefab.components, *component))
            module.reporter.error("DS0287", name.span, format("this prefab already has a {}", name.text));
        else
            prefab.components.push_back(*component);
        std::set<std::uint32_t> given;
        for (const auto& [fieldName, value] : values) {
            const auto field = resolveField(module, *component, fieldName);
            if (!field) continue;
            if (!given.insert(*field).second)
                module.reporter.error("DS0206", fieldName.span,
                                      format("{} already has a value", quote(fieldName.text)));
            const Type type = program_.components[*component].types[*field];
            prefab.values.push_back({*component, *field, literal(module, value, type, true)});
        }
    }
    program_.prefabs.push_back(std::move(prefab));
}

Slot Checker::literal(Module& module, const ast::Expr& expr, Type type, bool inPrefab) {
    if (!isLiteral(expr)) {
        module.reporter.error(inPrefab ? "DS0297" : "DS0275", expr.span,
                              format("{} must be a literal", inPrefab ? "a prefab's value" : "a field's default"),
                              "write the number, string, true or false itself");
        return 0;
    }
    return program_.constants[BodyChecker(*this, module).checkConstant(expr, FullType{type}, "DS0202").operand.index];
}

std::optional<ComponentIndex> Checker::findComponent(std::string_view name) const {
    const auto found = components_.find(name);
    return found == components_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<ComponentIndex> Checker::resolveComponent(Module& module, ast::Word name) {
    const auto component = findComponent(name.text);
    if (component || !module.firstMiss(std::string(name.text))) return component;
    const bool isKind = entityKinds_.contains(name.text);
    module.reporter.error("DS0286", name.span, format("there is no component {}", quote(name.text)),
                          isKind ? "an entity with no 'var' is only a name for its components in a query"
                                 : suggestWord(name.text, namesIn(components_)));
    return std::nullopt;
}

std::vector<ComponentIndex> Checker::resolveTerm(Module& module, ast::Word name) {
    if (const auto kind = entityKinds_.find(name.text); kind != entityKinds_.end()) return kind->second;
    if (const auto component = resolveComponent(module, name)) return {*component};
    return {};
}

std::optional<std::uint32_t> Checker::resolveField(Module& module, ComponentIndex component, ast::Word name) {
    const ComponentDef& definition = program_.components[component].definition;
    if (const auto field = definition.findField(name.text)) return *field;
    if (module.firstMiss(format("{}.{}", definition.name, name.text)))
        module.reporter.error("DS0203", name.span, format("{} has no field {}", definition.name, quote(name.text)),
                              suggestWord(name.text, definition.fieldNames()));
    return std::nullopt;
}

} // namespace rondo::drift
