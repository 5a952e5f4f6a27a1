// Components as C++ adds and reads them by name.
#include "cpp/convert.hpp"
#include "cpp/names.hpp"
#include "parts.hpp"

namespace rondo::drift {
namespace {

Result<Slot> toField(World& world, ColumnId column, const ScriptValue& value) {
    const FieldDef& field = world.definition(column.component).fields[column.field];
    if (field.isOptional && value.isNone()) return 0;
    if (field.choices.empty()) return toScalar(typeOf(field.type), value, world.texts(), nameOf(world, column));
    const std::vector<std::string_view> names(field.choices.begin(), field.choices.end());
    return findVariant(names, value, nameOf(world, column));
}

ScriptValue fromField(const World& world, Entity entity, ComponentId component, std::size_t index) {
    const FieldDef& field = world.definition(component).fields[index];
    if (field.isOptional && !world.get(entity, component, index + 1).as<bool>()) return {};
    const auto value = world.get(entity, component, index).as<Slot>();
    if (value < field.choices.size()) return ScriptValue::variant(field.choices[value]);
    return fromScalar(typeOf(field.type), value, world.texts());
}

} // namespace

Status Systems::add(Entity entity, std::string_view component, const ScriptValue::Fields& fields) {
    World& world = parts_->runtime.world;
    const Result<ComponentId> id = componentNamed(world, component);
    RONDO_TRY(id);
    if (!world.alive(entity))
        return fail("drift.stale-entity", format("{} cannot be added to an entity that is gone", component));

    const ComponentDef& definition = world.definition(*id);
    std::vector<std::pair<std::uint32_t, Slot>> values;
    for (const auto& [name, value] : fields) {
        const Result<std::uint32_t> field = fieldNamed(definition, name);
        RONDO_TRY(field);
        const Result<Slot> slot = toField(world, {*id, *field}, value);
        RONDO_TRY(slot);
        values.emplace_back(*field, *slot);
        if (definition.fields[*field].isOptional) values.emplace_back(*field + 1, !value.isNone());
    }
    world.add(entity, *id);
    for (const auto& [field, slot] : values) world.set(entity, *id, field, FieldValue(slot));
    return {};
}

Result<ScriptValue> Systems::read(Entity entity, std::string_view component) const {
    const World& world = parts_->runtime.world;
    return componentNamed(world, component).transform([&](ComponentId id) -> ScriptValue {
        if (!world.has(entity, id)) return {};
        const ComponentDef& definition = world.definition(id);
        ScriptValue::Record record{definition.name};
        for (std::size_t field = 0; field < definition.fields.size(); field++)
            if (!definition.isPresenceFlag(field))
                record.fields.emplace_back(definition.fields[field].name, fromField(world, entity, id, field));
        return record;
    });
}

} // namespace rondo::drift
