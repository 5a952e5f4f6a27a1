// Changing the definitions of components that entities already have.
#include "copy_field.hpp"

#include <rondo/core/text.hpp>
#include <rondo/world/migration.hpp>
#include <rondo/world/world.hpp>

#include <algorithm>

namespace rondo {
namespace {

/// Oldest first, those that are switched off included.
std::vector<Entity> holdersOf(const World& world, ComponentId component) {
    std::vector<Entity> holders;
    world.collect({.all = {component}, .none = {}}, holders);
    return holders;
}

Status checkVariants(const World& world, ComponentId component, std::size_t source, const FieldDef& to) {
    const ComponentDef& definition = world.definition(component);
    const FieldDef& from = definition.fields[source];
    if (from.choices == to.choices) return {};
    for (const Entity entity : holdersOf(world, component)) {
        const FieldValue value = world.get(entity, component, source);
        const bool isAbsent = from.isOptional && !world.get(entity, component, source + 1).as<bool>();
        if (isAbsent || migrateValue(from, to, value)) continue;
        return fail("world.variant-in-use",
                    format("the variant {} has gone, but {}.{} of {} holds it", from.choices[value.as<std::uint8_t>()],
                           definition.name, from.name, quote(world.label(entity))),
                    {}, "keep the variant until nothing holds it, or start the game again");
    }
    return {};
}

Status checkEdit(const World& world, ComponentId component, const ComponentDef& to) {
    using Role = ComponentDef::Role;
    const ComponentDef& from = world.definition(component);
    RONDO_CHECK(from.role == Role::Game || from.role == Role::Retired);
    if (to.role == Role::Retired) return checkRetirement(world, component);
    for (std::size_t field = 0; field < to.fields.size(); field++)
        RONDO_TRY(checkMigration(world, component, to, field));
    return {};
}

} // namespace

std::optional<std::size_t> findPredecessor(const ComponentDef& from, const ComponentDef& to, std::size_t field) {
    if (to.isPresenceFlag(field)) {
        const std::optional<std::size_t> value = findPredecessor(from, to, field - 1);
        return value && from.fields[*value].isOptional ? std::optional(*value + 1) : std::nullopt;
    }
    for (std::size_t index = 0; index < from.fields.size(); index++)
        if (!from.isPresenceFlag(index) && from.fields[index].identity() == to.fields[field].identity()) return index;
    return std::nullopt;
}

bool keepsType(const FieldDef& from, const FieldDef& to) {
    return from.type == to.type && from.isOptional == to.isOptional && from.choices.empty() == to.choices.empty();
}

std::optional<FieldValue> migrateValue(const FieldDef& from, const FieldDef& to, FieldValue value) {
    if (value.as<std::uint8_t>() >= from.choices.size()) return value;
    const auto found = std::ranges::find(to.choices, from.choices[value.as<std::uint8_t>()]);
    if (found == to.choices.end()) return std::nullopt;
    return FieldValue(static_cast<std::uint8_t>(found - to.choices.begin()));
}

std::string spellType(const FieldDef& field) {
    if (!field.choices.empty()) return field.isOptional ? "an optional enum" : "an enum";
    return format("{}{}", nameOf(field.type), field.isOptional ? "?" : "");
}

Status checkMigration(const World& world, ComponentId component, const ComponentDef& to, std::size_t field) {
    const ComponentDef& from = world.definition(component);
    const std::optional<std::size_t> source = findPredecessor(from, to, field);
    if (!source) return {};
    const FieldDef &before = from.fields[*source], &after = to.fields[field];
    if (keepsType(before, after)) return checkVariants(world, component, *source, after);
    return fail("world.type-changed",
                format("{}.{} cannot change from {} to {} while the game runs", to.name, after.name, spellType(before),
                       spellType(after)),
                {}, "give it another name or @id, so that it starts at its default, or start the game again");
}

Status checkRetirement(const World& world, ComponentId component) {
    const std::vector<Entity> holders = holdersOf(world, component);
    if (holders.empty()) return {};
    const std::string& name = world.definition(component).name;
    return fail("world.component-in-use",
                format("the component {} has gone, but {} still has it", name, quote(world.label(holders[0]))), {},
                format("to drop its fields, keep 'component {} {{}}' until the game starts again", name));
}

Status World::redefine(std::vector<ComponentDef> edited) {
    RONDO_CHECK(edited.size() >= definitions_.size());
    if (edited == definitions_) return {};
    ComponentSet changed;
    for (std::size_t index = 0; index < edited.size(); index++) {
        RONDO_TRY(checkRoomFor(edited[index], index));
        if (index >= definitions_.size() || definitions_[index] == edited[index]) continue;
        RONDO_TRY(checkEdit(*this, static_cast<ComponentId>(index), edited[index]));
        changed.insert(static_cast<ComponentId>(index));
    }
    // A reload that is repeated after going back finds its edition there already.
    const std::size_t old = edition_, next = std::ranges::find(editions_, edited) - editions_.begin();
    if (next == editions_.size()) editions_.push_back(std::move(edited));
    useEdition(next);
    for (Table& table : tables_)
        if (!table.matches({.none = changed})) migrate(table, editions_[old]);
    layoutVersion_++;
    return {};
}

void World::useEdition(std::size_t edition) {
    definitions_.swap(editions_[edition_]);
    edition_ = edition;
    definitions_.swap(editions_[edition_]);
}

void World::migrate(Table& table, std::span<const ComponentDef> old) {
    Table next(table.components(), definitions_);
    next.reserve(table.size());
    next.size_ = table.size();
    std::ranges::copy(table.slots(), next.slotColumn());
    for (const Table::Column& column : next.fieldColumns()) {
        const ComponentDef &from = old[static_cast<std::size_t>(column.component)], &to = definition(column.component);
        const auto source = from == to ? column.field : findPredecessor(from, to, column.field);
        if (!source) {
            for (std::size_t row = 0; row < next.size(); row++)
                copyField(column.at(row), column.initial.data(), column.width);
            continue;
        }
        std::copy_n(table.data(column.component, *source), next.size() * column.width, column.at(0));
        const FieldDef &before = from.fields[*source], &after = to.fields[column.field];
        if (before.choices == after.choices) continue;
        for (std::size_t row = 0; row < next.size(); row++) {
            if (before.isOptional && !table.column<bool>(column.component, *source + 1)[row]) continue;
            *column.at(row) = migrateValue(before, after, FieldValue(*column.at(row))).value().as<std::byte>();
        }
    }
    table = std::move(next);
}

} // namespace rondo
