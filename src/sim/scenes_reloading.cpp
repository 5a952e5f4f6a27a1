// What an edited game means for templates, prefabs and the entities that are alive.
#include "component_reader.hpp"
#include "edits.hpp"
#include "flat_painting.hpp"
#include "json_access.hpp"
#include "scenes.hpp"
#include "sound/game_sounds.hpp"

#include <rondo/core/text.hpp>
#include <rondo/world/screen.hpp>

#include <set>

namespace rondo::sim {
namespace {

std::span<const Json> entitiesOf(const Json& owner) {
    return child(owner, "entities").items;
}

std::span<const Json> entitiesOfPrefab(const Game& game, std::string_view id) {
    return entitiesOf(child(child(game.document(), "prefabs"), id));
}

void forEachOwner(const Game& game, const auto& visit) {
    for (const Json& scene : game.scenes()) visit(scene);
    for (const JsonMember& prefab : child(game.document(), "prefabs").members) visit(prefab.value);
}

/// The place of each entity of a scene or a prefab, worked out only if it is asked for.
class Index {
public:
    explicit Index(std::span<const Json> entities) : entities_(entities) {}

    std::optional<std::size_t> find(std::string_view id) {
        for (std::size_t i = places_.size(); i < entities_.size(); i++)
            places_.emplace(child(entities_[i], "id").text, i);
        const auto found = places_.find(id);
        return found == places_.end() ? std::nullopt : std::optional(found->second);
    }

private:
    std::span<const Json> entities_;
    std::map<std::string_view, std::size_t> places_;
};

void checkComponents(const Game& game, const World& world, const Json& owner, Diagnostics& diagnostics) {
    Index index(entitiesOf(owner));
    for (const Json& description : entitiesOf(owner)) {
        if (diagnostics.errorCount() >= 50) return;
        for (const JsonMember& given : child(description, "components").members) {
            const GivenComponent component = readComponent(game, world, given, diagnostics).value_or(GivenComponent{});
            for (const GivenComponent::Field& field : component.fields) {
                if (!field.name || field.type != FieldType::Entity || index.find(field.name->text)) continue;
                diagnostics.error("game.unknown-entity", format("this scene has no entity {}", quote(field.name->text)),
                                  game.locate(*field.name));
            }
        }
    }
}

/// Only the fields whose values were edited. One that is no longer given goes back to its default.
GivenComponent editedFields(const Game& game, const World& world, const Json& before, const JsonMember& now) {
    const ComponentDef& definition = world.definition(world.findComponent(now.key).value());
    const auto nameOf = [&](std::size_t index) -> auto& {
        return definition.fields[definition.isPresenceFlag(index) ? index - 1 : index].name;
    };
    const auto isUnedited = [&](const GivenComponent::Field& field) {
        const Json* value = now.value.find(nameOf(field.index));
        if (const Json* old = before.find(nameOf(field.index))) return isSameValue(old, value);
        // A field that was renamed keeps its live value, though its key here has to change with it.
        return std::ranges::any_of(before.members, [&](const JsonMember& old) {
            return !definition.findField(old.key) && isSameValue(&old.value, value);
        });
    };
    Diagnostics none;
    GivenComponent component = readComponent(game, world, now, none).value();
    std::erase_if(component.fields, isUnedited);
    for (std::size_t index = 0; index < definition.fields.size(); index++) {
        if (before.find(nameOf(index)) && !now.value.find(nameOf(index)))
            component.fields.push_back({index, definition.fields[index].type, definition.fields[index].initial});
    }
    return component;
}

} // namespace

void Scenes::reload(std::uint32_t version, const Game& before, Diagnostics& diagnostics) {
    const Game& game = *modules_.game;
    if (!catalogs_.contains(version)) {
        const std::size_t errorsBefore = diagnostics.errorCount();
        forEachOwner(game, [&](const Json& owner) { checkComponents(game, world_, owner, diagnostics); });
        if (diagnostics.errorCount() > errorsBefore) return;

        Catalog& catalog = catalogs_[version] = *catalog_;
        for (auto& [id, prefab] : catalog.prefabs)
            prefab.revise({before, game, world_, entitiesOfPrefab(before, id), entitiesOfPrefab(game, id)});
        for (std::size_t scene = 0; scene < catalog.plans.size(); scene++)
            for (auto& [id, blueprint] : catalog.plans[scene].templates)
                blueprint.revise(
                    {before, game, world_, entitiesOf(before.scenes()[scene]), entitiesOf(game.scenes()[scene])});
    }
    catalog_ = &catalogs_[version];
}

Status Scenes::applyEdits(const Game& before) {
    const std::span<const Json> was = entitiesOf(before.scenes()[progress_.scene]), now = entitiesOf(current());
    if (!isSameValue(before.scenes()[progress_.scene].find("environment"), current().find("environment")))
        paintEnvironment(world_, {modules_.game, &current()});
    modules_.context.screen->revise(authoredWidgets());
    if (!isSameValue(before.scenes()[progress_.scene].find("music"), current().find("music")))
        giveMusic(world_, current());
    paintScenery(world_, {modules_.game, &current()});
    Index index(now);
    const scripts::EntityFinder findAuthored = [&](std::string_view id) {
        const auto place = index.find(id);
        return place ? authored_[*place] : world_.findById(id);
    };
    for (std::size_t i = 0; i < now.size(); i++)
        RONDO_TRY(applyEdit(authored_[i], {&before, &was[i]}, now[i], findAuthored));

    std::vector<Entity> spawned;
    world_.collect({.all = {instance_, ComponentId::Id}, .none = {}}, spawned);
    for (const Entity entity : spawned) RONDO_TRY(applyEditToSpawned(entity, before, findAuthored));
    return {};
}

Status Scenes::applyEditToSpawned(Entity entity, const Game& before, const scripts::EntityFinder& findAuthored) {
    // Its id is "coin#7" for the root of a template, and otherwise "coin#7/member".
    const std::string id(world_.id(entity));
    const std::string mark = format("#{}", world_.get(entity, instance_, kNumber).as<std::uint64_t>());
    const std::size_t end = id.ends_with(mark) ? id.size() - mark.size() : id.find(mark + "/");
    if (end == std::string::npos) return {};
    const std::string source = id.substr(0, end), instance = source + mark;
    const Blueprint* blueprint = findBlueprint(source);
    if (!blueprint) return {};
    const auto member = id == instance ? blueprint->root() : blueprint->findMember(id.substr(instance.size() + 1));
    if (!member) return {};

    const auto entitiesIn = [&](const Game& game) {
        return blueprint->isPrefab() ? entitiesOfPrefab(game, source) : entitiesOf(game.scenes()[progress_.scene]);
    };
    const auto find = [&](std::string_view other) {
        const auto place = blueprint->findMember(other);
        if (!place) return findAuthored(other);
        const bool isBare = !blueprint->isPrefab() && *place == blueprint->root();
        return world_.findById(isBare ? instance : format("{}/{}", instance, other));
    };
    const Json& now = blueprint->description(*member);
    return applyEdit(entity, {&before, &entitiesIn(before)[&now - entitiesIn(*modules_.game).data()]}, now, find);
}

Status Scenes::applyEdit(Entity entity, const Described& was, const Json& now, const scripts::EntityFinder& find) {
    repaint(world_, entity, was, {modules_.game, &now});

    const Json& before = *was.json;
    const Json &had = child(before, "components"), &has = child(now, "components");
    for (const JsonMember& old : had.members) {
        if (const auto component = world_.findComponent(old.key); component && !has.find(old.key))
            world_.remove(entity, *component);
    }
    for (const JsonMember& given : has.members) {
        if (isSameValue(had.find(given.key), &given.value)) continue;
        const GivenComponent edited = editedFields(*modules_.game, world_, child(had, given.key), given);
        // What a rule has taken away stays away.
        if (!had.find(given.key) || world_.has(entity, edited.id))
            edited.giveTo(world_, entity, [&](const Json& id) { return find(id.text); });
    }

    const std::vector<Json>& scripts = child(now, "scripts").items;
    for (std::size_t i = 0; i < scripts.size() && world_.alive(entity); i++) {
        const Json* old = child(before, "scripts").items[i].find("attributes");
        if (!isSameValue(old, scripts[i].find("attributes")))
            RONDO_TRY(scripts_->changeAttributes(readAttachment(*modules_.game, scripts[i], entity), old, find));
    }
    return {};
}

void Scenes::checkClasses(Diagnostics& diagnostics) {
    std::set<std::string> checked;
    Status status;
    forEachOwner(*modules_.game, [&](const Json& owner) {
        for (const Json& description : entitiesOf(owner))
            for (const Json& script : child(description, "scripts").items)
                if (status && checked.insert(script.dump()).second)
                    status = scripts_->check(readAttachment(*modules_.game, script));
    });
    if (!status) diagnostics.add(status.error());
}

} // namespace rondo::sim
