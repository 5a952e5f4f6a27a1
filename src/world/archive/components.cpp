#include "components.hpp"

#include <rondo/core/text.hpp>
#include <rondo/world/migration.hpp>

#include <algorithm>

namespace rondo {
namespace {

constexpr ComponentSet kHiddenButSaved{ComponentId::Transform, ComponentId::Morphs,  ComponentId::Animation,
                                       ComponentId::Tiles,     ComponentId::Scenery, ComponentId::Emitters,
                                       ComponentId::Effects};

using Role = ComponentDef::Role;

constexpr std::string_view kMigrationHint = "give the field another name or @id, so that it starts at its default";

std::optional<FieldValue> readVariant(SaveReader& in, const ComponentDef& component, const FieldDef& field) {
    const auto name = in.get<std::string>(field.identity());
    if (const auto found = std::ranges::find(field.choices, name); found != field.choices.end())
        return FieldValue(static_cast<std::uint8_t>(found - field.choices.begin()));
    in.refuse({"save.variant-gone",
               format("the saved game has {} in {}.{}, which has no such variant now", quote(name), component.name,
                      field.name),
               {},
               format("put the variant back, or {}", kMigrationHint)});
    return std::nullopt;
}

} // namespace

void storeFields(SaveWriter& out, Entity entity, ComponentId component) {
    const ComponentDef& definition = out.world.definition(component);
    for (std::size_t field = 0; field < definition.fields.size(); field++)
        if (!definition.isPresenceFlag(field)) archive::storeField(out, entity, component, field);
}

void resumeFields(SaveReader& in, Entity entity, ComponentId component) {
    World& world = in.world;
    world.add(entity, component);
    const ComponentDef& definition = world.definition(component);
    for (std::size_t index = 0; index < definition.fields.size(); index++) {
        const FieldDef& field = definition.fields[index];
        const Json* saved = definition.isPresenceFlag(index) ? nullptr : in.find(field.identity());
        if (!saved) continue;
        const bool isAbsent = field.isOptional && saved->kind == Json::Kind::Null;
        const std::optional<FieldValue> value = isAbsent                ? FieldValue()
                                                : field.choices.empty() ? in.read(field.identity(), field.type)
                                                                        : readVariant(in, definition, field);
        if (!value) return;
        world.set(entity, component, index, *value);
        if (field.isOptional) world.set(entity, component, index + 1, FieldValue(!isAbsent));
    }
}

namespace archive {

std::vector<Kept> keptComponents(const World& world, const AuthoredScene& scene, const ComponentSet& more) {
    const std::span<const ComponentDef> originals = scene.world().definitions();
    std::vector<Kept> all;
    for (std::size_t index = 0; index < world.definitions().size(); index++) {
        const auto id = static_cast<ComponentId>(index);
        const ComponentDef& definition = world.definition(id);
        const bool isGames = definition.role == Role::Game;
        if (!isGames && definition.role != Role::Engine && !kHiddenButSaved.contains(id) && !more.contains(id))
            continue;
        const auto original = std::ranges::find_if(originals, [&](const ComponentDef& other) {
            return other.role == definition.role && other.name == definition.name;
        });
        all.push_back({id, isGames});
        if (original != originals.end()) all.back().authored = static_cast<ComponentId>(original - originals.begin());
    }
    return all;
}

bool isAsAuthored(const SaveWriter& out, Entity entity, Entity original, const Kept& kept, std::size_t field) {
    const World &world = out.world, &scene = out.authored.world();
    if (!kept.authored || !scene.has(original, *kept.authored)) return false;
    const FieldValue now = world.get(entity, kept.id, field), then = scene.get(original, *kept.authored, field);
    switch (world.definition(kept.id).fields[field].type) {
    case FieldType::Text: return world.texts()[now.as<TextId>()] == scene.texts()[then.as<TextId>()];
    case FieldType::Entity:
        return then.as<Entity>() ? out.authored.originalOf(world, now.as<Entity>()) == then.as<Entity>() : now == then;
    default: return now == then;
    }
}

void storeField(SaveWriter& out, Entity entity, ComponentId component, std::size_t field) {
    const FieldDef& definition = out.world.definition(component).fields[field];
    const FieldValue value = out.world.get(entity, component, field);
    if (definition.isOptional && !out.world.get(entity, component, field + 1).as<bool>())
        out.json.null(definition.identity());
    else if (definition.choices.empty())
        out.field(definition.identity(), definition.type, value);
    else // C++ can write any number there.
        out.field(definition.identity(), definition.choices[value.as<std::uint8_t>() % definition.choices.size()]);
}

void storeLayouts(SaveWriter& out, std::span<const Kept> kept) {
    out.object("layouts", [&] {
        for (const Kept& each : kept) {
            const ComponentDef& definition = out.world.definition(each.id);
            if (!each.isGames || out.world.count({.all = {each.id}, .none = {}}) == 0) continue;
            out.object(definition.name, [&] {
                for (std::size_t field = 0; field < definition.fields.size(); field++)
                    if (!definition.isPresenceFlag(field))
                        out.field(definition.fields[field].identity(), spellType(definition.fields[field]));
            });
        }
    });
}

void checkLayouts(SaveReader& in) {
    const Json* layouts = in.find("layouts", Json::Kind::Object);
    if (!layouts) return;
    for (const JsonMember& layout : layouts->members) {
        const std::optional<ComponentId> component = in.world.findComponent(layout.key);
        if (!component || *component == ComponentId::Transform) {
            in.warn({"save.component-gone",
                     format("the saved game has the component {}, which the game no longer has", quote(layout.key))});
            continue;
        }
        const ComponentDef& definition = in.world.definition(*component);
        for (std::size_t index = 0; index < definition.fields.size(); index++) {
            const FieldDef& field = definition.fields[index];
            const Json* type = definition.isPresenceFlag(index) ? nullptr : layout.value.find(field.identity());
            if (!type || type->text == spellType(field)) continue;
            in.refuse({"save.type-changed",
                       format("{}.{} is {} in the saved game, and {} now", definition.name, field.name,
                              quote(type->text), quote(spellType(field))),
                       {},
                       std::string(kMigrationHint)});
        }
    }
}

} // namespace archive
} // namespace rondo
