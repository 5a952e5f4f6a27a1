// Building scenes, and finding out before the first tick whatever would be wrong with a later one.
#include "cameras2d.hpp"
#include "collision2d_reader.hpp"
#include "json_access.hpp"
#include "physics_builder.hpp"
#include "scenes.hpp"

#include <algorithm>
#include <utility>

namespace rondo::sim {

Result<std::unique_ptr<Scenes>> Scenes::create(Modules modules) {
    World& world = modules.context.world;
    const auto camera = world.define(FollowCameras::definition());
    const auto trail = world.define(Trails::definition());
    const auto instance = world.define(
        {"instance", {{"prefabId", FieldType::Text}, {"number", FieldType::U64}}, ComponentDef::Role::Hidden});
    // If there was no room for an earlier one, there is none for the last.
    if (!instance) return std::unexpected(instance.error());
    return std::unique_ptr<Scenes>(new Scenes(std::move(modules), {*camera, *trail, *instance}));
}

Scenes::Scenes(Modules modules, Components components)
    : modules_(std::move(modules)), world_(modules_.context.world), cameras_(world_, components.camera),
      trails_(world_, components.trail), instance_(components.instance) {
    catalog_->plans.resize(modules_.game->scenes().size());
    readNumber(child(modules_.game->document(), "limits"), "spawned", maxSpawned_);
}

Cast Scenes::build(const Json& owner, Diagnostics& diagnostics) {
    const std::size_t errorsBefore = diagnostics.errorCount();
    Cast cast = buildScene(*modules_.game, modules_.shelf, owner, world_, cameras_, diagnostics);
    if (diagnostics.errorCount() > errorsBefore) return cast;
    buildPhysics(*modules_.game, modules_.shelf, owner, cast.entities, world_, modules_.bodies, diagnostics);
    buildCollision2d(*modules_.game, owner, cast.entities, world_, modules_.collision2d, diagnostics);
    if (modules_.collision2d)
        for (const Entity entity : cast.entities) trails_.begin(entity);
    return cast;
}

void Scenes::planScene(std::size_t scene, const Cast& cast) {
    const std::vector<Json>& descriptions = child(modules_.game->scenes()[scene], "entities").items;
    Plan& plan = catalog_->plans[scene];
    bool hasClasses = false;
    for (std::size_t i = 0; i < descriptions.size(); i++) {
        if (!booleanAt(descriptions[i], "templateOnly", false)) continue;
        Blueprint blueprint = Blueprint::ofTemplate({world_, cast, descriptions}, i);
        hasClasses = hasClasses || !blueprint.classes().empty();
        plan.templates.emplace(child(descriptions[i], "id").text, std::move(blueprint));
    }
    for (std::size_t i = 0; hasClasses && i < descriptions.size(); i++)
        plan.indexById.emplace(child(descriptions[i], "id").text, i);
}

void Scenes::planPrefab(const JsonMember& prefab, const Cast& cast) {
    const Json* rootId = prefab.value.find("rootId");
    const auto root = rootId ? std::ranges::find(cast.entities, world_.findById(rootId->text)) : cast.entities.begin();
    catalog_->prefabs.emplace(prefab.key, Blueprint::ofPrefab({world_, cast, child(prefab.value, "entities").items},
                                                              root - cast.entities.begin()));
}

Status Scenes::attachClasses(const Cast& cast) {
    for (const scripts::Attachment& attachment : cast.attachments)
        if (world_.alive(attachment.entity)) RONDO_TRY(scripts_->attach(attachment));
    return {};
}

void Scenes::rehearse(std::size_t first, State& whole, Diagnostics& diagnostics) {
    const Json& prefabs = child(modules_.game->document(), "prefabs");
    if (catalog_->plans.size() == 1 && prefabs.members.empty()) return;
    Outbox& outbox = modules_.context.outbox;
    Outbox kept = std::exchange(outbox, {});
    const Snapshot empty(whole);
    bool hasBodies = false;

    const auto tryOut = [&](const Json& owner, auto plan) {
        const std::size_t errorsBefore = diagnostics.errorCount();
        const Cast cast = build(owner, diagnostics);
        if (diagnostics.errorCount() == errorsBefore) {
            plan(cast);
            if (const Status attached = attachClasses(cast); !attached) diagnostics.add(attached.error());
        }
        empty.restoreInto(whole);
    };
    for (const JsonMember& prefab : prefabs.members) {
        tryOut(prefab.value, [&](const Cast& cast) {
            planPrefab(prefab, cast);
            hasBodies = hasBodies || std::ranges::any_of(cast.entities, [this](Entity entity) {
                            return modules_.bodies.collider(entity).has_value();
                        });
        });
    }
    for (std::size_t scene = 0; scene < catalog_->plans.size(); scene++)
        if (scene != first) tryOut(modules_.game->scenes()[scene], [&](const Cast& cast) { planScene(scene, cast); });

    if (hasBodies) modules_.bodies.expectBodies();
    // What modules log belongs to the time when they really run. Warnings come only now.
    for (const Error& warning : outbox.reports()) kept.report(warning);
    outbox = std::move(kept);
}

void Scenes::prepare(std::size_t first, State& whole, Diagnostics& diagnostics) {
    RONDO_CHECK(first < catalog_->plans.size());
    rehearse(first, whole, diagnostics);
    const std::size_t errorsBefore = diagnostics.errorCount();
    first_ = build(modules_.game->scenes()[first], diagnostics);
    if (diagnostics.errorCount() > errorsBefore) return;
    planScene(first, first_);

    for (auto& [id, blueprint] : catalog_->prefabs) blueprint.pinTexts(world_.texts());
    for (Plan& plan : catalog_->plans)
        for (auto& [id, blueprint] : plan.templates) blueprint.pinTexts(world_.texts());
    ready_ = true;

    // A system's prefab may be meant for some scenes only, so its template is demanded of the entry scene alone.
    Diagnostics ignored;
    adopt(first, first_, first == modules_.game->entryScene() ? diagnostics : ignored);
}

Status Scenes::attachRules() {
    steerCameras2d(world_);
    RONDO_TRY(cameras_.place(modules_.bodies));
    RONDO_TRY(attachBehaviors());
    return attachClasses(std::exchange(first_, {}));
}

} // namespace rondo::sim
