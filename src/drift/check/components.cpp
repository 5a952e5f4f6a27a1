// Components, `entity` declarations and prefabs.
#include "check/body_checker.hpp"
#include "syntax/lexer.hpp"

#include <rondo/world/world.hpp>

namespace rondo::drift {
namespace {

bool isLiteral(const ast::Expr& expr) {
    using Kind = ast::Expr::Kind;
    if (expr.kind == Kind::Unary) return expr.word.text == "-" && expr.operands[0].kind == Kind::Number;
    return expr.kind == Kind::Number || expr.kind == Kind::String || expr.kind == Kind::Boolean;
}

bool sameType(const FieldDef& a, const FieldDef& b) {
    return a.type == b.type && a.isOptional == b.isOptional && a.choices == b.choices;
}

bool sameFields(const Component& a, const Component& b) {
    return std::ranges::equal(a.definition.fields, b.definition.fields, [](const FieldDef& x, const FieldDef& y) {
        return x.name == y.name && sameType(x, y) && x.initial.as<Slot>() == y.initial.as<Slot>();
    });
}

} // namespace

void Checker::declareComponents() {
    for (const std::string_view name : world_.componentNames()) {
        // What the last program declared is for this one to declare again, or to leave out.
        const ComponentId id = *world_.findComponent(name);
        const bool isReplaced = predecessor_ && predecessor_->program.declares(id);
        if (isReplaced && name != world_.definition(ComponentId::Transform).name) continue;
        components_.emplace(name, program_.components.size());
        adoptComponent(isReplaced ? ComponentId::Transform : id);
    }
    for (Module& module : modules_) {
        for (const ast::Component& component : module.syntax.components)
            if (!component.fromHost) declareComponent(module, component);
        for (const ast::EntityKind& kind : module.syntax.entityKinds)
            if (!kind.own.fields.empty()) declareComponent(module, kind.own);
    }
    for (Module& module : modules_) declareMachine(module);
    for (Module& module : modules_) {
        for (const ast::Component& component : module.syntax.components)
            if (component.fromHost) checkHostComponent(module, component);
        for (const ast::EntityKind& kind : module.syntax.entityKinds) declareEntityKind(module, kind);
        if (module.successor) module.fieldTypes = module.successor->fieldTypes;
    }
}

void Checker::adoptComponent(ComponentId id) {
    Component& component =
        program_.components.emplace_back(Component{.definition = world_.definition(id), .isNew = false, .id = id});
    for (const FieldDef& field : component.definition.fields) {
        FullType type = component.types.emplace_back(typeOf(field.type));
        if (!field.choices.empty()) {
            Shape shape{.kind = Type::Enum, .name = format("{}.{}", component.definition.name, field.name)};
            for (const std::string& choice : field.choices)
                shape.members.push_back({program_.madeNames.emplace_back(choice)});
            type = program_.shapes.add(std::move(shape));
        }
        component.declared.push_back(field.isOptional ? program_.shapes.optionOf(type) : type);
    }
}

std::vector<FieldDef> Checker::columnsOf(std::string_view name, FullType type) const {
    FieldDef value{.name = std::string(name), .type = FieldType::U8, .isOptional = type.type == Type::Option};
    if (value.isOptional) type = program_.shapes.elementOf(type);
    if (type.type == Type::Enum) {
        for (const Shape::Member& variant : program_.shapes[type.index].members) {
            if (variant.type.type != Type::Void) return {};
            value.choices.emplace_back(variant.name);
        }
    } else if (type.type >= Type::Bool && type.type <= Type::Entity) {
        value.type = fieldTypeOf(type.type);
    } else if (type.type != Type::Invalid) {
        return {};
    }
    if (!value.isOptional) return {value};
    return {value, {value.name + "?", FieldType::Bool}};
}

Component Checker::describeComponent(Module& module, const ast::Component& syntax) {
    Component component{.definition = {std::string(syntax.name.text)},
                        .where = module.reporter.locate(syntax.name.span)};
    Shape fields{.name = component.definition.name};
    for (const ast::Field& field : syntax.fields) {
        if (!addField(module, fields, field, 0)) continue;
        FullType type = fields.members.back().type;
        std::vector<FieldDef> columns = columnsOf(field.name.text, type);
        if (columns.empty()) {
            module.reporter.error(
                "DS0204", field.type.span, format("a component's field cannot hold a {}", spell(type)),
                "it is a number, a bool, a String, an Entity, an enum with no payloads, or an option of one");
            type = {};
            columns = columnsOf(field.name.text, type);
        }
        if (field.replicated && !isNumber(type.type) && type.type != Type::Entity && type.type != Type::Invalid)
            module.reporter.warning("DS0921", field.replicated.span, format("a {} cannot be replicated", spell(type)),
                                    "the annotation is for a number or an Entity that is not optional");
        if (field.initial) {
            columns.back().initial = FieldValue(true);
            columns.front().initial = FieldValue(literal(module, *field.initial, type, false));
        }
        if (field.id) columns.front().id = fields.members.back().identity;
        for (FieldDef& column : columns) {
            component.fieldsAt.push_back(module.reporter.locate(field.name.span));
            component.declared.push_back(&column == columns.data() ? type : Type::Bool);
            component.types.push_back(typeOf(column.type));
            component.definition.fields.push_back(std::move(column));
        }
    }
    return component;
}

FullType Checker::fieldType(const Module& module, ComponentIndex component, std::uint32_t field) const {
    const auto own = module.fieldTypes.find({component, field});
    return own == module.fieldTypes.end() ? program_.components[component].declared[field] : own->second;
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
    } else {
        for (std::uint32_t field = 0; field < component.declared.size(); field++)
            module.fieldTypes[{entry->second, field}] = component.declared[field];
    }
}

void Checker::checkHostComponent(Module& module, const ast::Component& syntax) {
    const auto index = resolveComponent(module, syntax.name);
    if (!index) return;
    for (const ast::Field& field : syntax.fields) {
        const auto found = resolveField(module, *index, field.name);
        const FullType written = resolveType(module, field.type);
        if (!found || written.type == Type::Invalid) continue;
        const Component& component = program_.components[*index];
        const std::vector<FieldDef> columns = columnsOf(field.name.text, written);
        if (!columns.empty() && sameType(columns[0], component.definition.fields[*found]))
            module.fieldTypes[{*index, *found}] = written;
        else if (const FullType actual = component.declared[*found]; actual.type != Type::Invalid)
            module.reporter.error(
                "DS0208", field.type.span,
                format("{} is of type {}, not {}", program_.fieldName(*index, *found), spell(actual), spell(written)),
                component.definition.fields[*found].choices.empty()
                    ? format("write '{}: {}'", field.name.text, spell(actual))
                    : "an enum must have the same variants, in the same order");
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
            const FullType type = fieldType(module, *component, *field);
            prefab.values.push_back({*component, *field, literal(module, value, type, true)});
            if (type.type == Type::Option) prefab.values.push_back({*component, *field + 1, toSlot(true)});
        }
    }
    program_.prefabs.push_back(std::move(prefab));
}

Slot Checker::literal(Module& module, const ast::Expr& expr, FullType type, bool inPrefab) {
    if (!isLiteral(expr)) {
        module.reporter.error(inPrefab ? "DS0297" : "DS0275", expr.span,
                              format("{} must be a literal", inPrefab ? "a prefab's value" : "a field's default"),
                              type.type == Type::Enum
                                  ? "leave it out to start at the first variant, and assign others in a system"
                              : type.type == Type::Option ? "leave it out for none, or write the bare value"
                                                          : "write the number, string, true or false itself");
        return 0;
    }
    if (type.type == Type::Option) type = program_.shapes.elementOf(type);
    return program_.constants[BodyChecker(*this, module).checkConstant(expr, type, "DS0202").operand.index];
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
