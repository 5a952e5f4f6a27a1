// The end of a tick, the change of scene, and the state.
#include "scenes.hpp"

#include "cameras2d.hpp"
#include "flat_steps.hpp"
#include "json_access.hpp"
#include "screen_reader.hpp"

#include <rondo/behaviors/behaviors.hpp>
#include <rondo/core/text.hpp>
#include <rondo/core/tracing.hpp>
#include <rondo/drift/systems.hpp>
#include <rondo/physics/collision2d.hpp>
#include <rondo/world/archive.hpp>
#include <rondo/world/camera.hpp>

#include <utility>

namespace rondo::sim {
namespace {

std::size_t liveContactCount(const Scenes::Modules& modules) {
    if (modules.context.world.paused()) return 0;
    return modules.collision2d ? modules.collision2d->contacts().size() : modules.bodies.contacts().size();
}

void describeLiveContact(const Scenes::Modules& modules, std::size_t index, Visitor& visitor) {
    if (const physics::Collision2d* collision = modules.collision2d)
        collision->describeContact(collision->contacts()[index], visitor);
    else
        modules.bodies.describeContact(index, visitor);
}

void announceLabels(const InputFrame& input, World& world) {
    for (std::size_t player = 0; player < input.playerCount(); player++) {
        for (const auto& [name, label] : input.player(player).labels) {
            JsonWriter payload;
            payload.beginObject({});
            payload.unsignedInteger("player", player);
            payload.text("name", name);
            payload.text("label", label);
            payload.end();
            world.emit(RuleKind::Engine, "controlLabel", payload.json());
        }
    }
}

} // namespace

Status Scenes::finishTick() {
    announceLabels(modules_.context.input, world_);
    const bool restartsGame = modules_.context.restart == Restart::Game;
    takeRestart();
    // What classes ask for from here on, as they end or start, waits for the next tick.
    due_ = std::exchange(progress_.requested, kNoScene);
    const std::uint64_t layout = world_.layoutVersion();
    if (behaviors_) RONDO_TRY(modules_.settle(behaviors_->finish()));
    if (due_ != kNoScene) RONDO_TRY(modules_.settle(enter(std::exchange(due_, kNoScene))));
    if (restartsGame && behaviors_) behaviors_->resetStanding();
    // Newcomers must know what they stand on, and the others whether it is still there.
    if (behaviors_ && modules_.collision2d && world_.layoutVersion() != layout)
        RONDO_TRY(modules_.settle(modules_.collision2d->refreshNewcomers()));
    modules_.context.screen->endTick();
    traceChangeBy("the end of the tick");
    if (modules_.collision2d) faceMotion(world_, *modules_.collision2d);
    noteViewShape(world_, modules_.context.input);
    if (!world_.paused() || progress_.since > world_.tick()) steerCameras2d(world_);
    Status placed = cameras_.place(modules_.bodies);
    traceChangeBy("the follow camera");
    return modules_.settle(std::move(placed));
}

void Scenes::takeRestart() {
    const Restart what = modules_.context.restart;
    if (what != Restart::Nothing) request(what == Restart::Game ? modules_.game->entryScene() : progress_.scene);
}

Status Scenes::retire(Entity entity) {
    // NodeTool switches off one entity, and not a subtree.
    while (const Entity below = modules_.game->isFromNodeTool() ? world_.firstChild(entity) : Entity{}) {
        world_.setLocalTransform(below, worldTransform(world_, below));
        if (scripts_)
            RONDO_TRY(scripts_->insert(below));
        else
            world_.setParent(below, World::root());
    }
    if (scripts_) return scripts_->retire(entity);
    world_.setEnabled(entity, false);
    return {};
}

Status Scenes::changeScene(std::string_view sceneId) {
    // Classes run after behaviors, so a request of theirs is the later one.
    const std::size_t byClass = std::exchange(due_, kNoScene);
    return enter(byClass != kNoScene ? byClass : modules_.game->findScene(sceneId).value_or(progress_.scene));
}

Status Scenes::enter(std::size_t scene) {
    const Json& json = modules_.game->scenes()[scene];
    if (behaviors_)
        behaviors_->leaveScene(child(json, "id").text);
    else
        keepContacts();
    RONDO_TRY(destroyEverything());
    world_.setNextPause(Pause::Off);

    Diagnostics diagnostics;
    const Cast cast = build(json, diagnostics);
    if (const Error* error = diagnostics.firstError()) {
        // Half a scene is nothing to keep going in.
        Error fatal = *error;
        fatal.severity = Severity::Limit;
        return std::unexpected(std::move(fatal));
    }
    adopt(scene, cast, diagnostics);
    progress_.since = world_.tick() + 1;
    RONDO_TRY(attachBehaviors());
    traceChange([&] {
        const Json& id = child(json, "id");
        return Cause{format("a change to the scene {}", quote(id.text)), &modules_.game->entry(),
                     modules_.game->locate(id)};
    });
    return scripts_ ? modules_.settle(scripts_->beginScene(cast.attachments)) : Status();
}

void Scenes::keepContacts() {
    JsonWriter json;
    json.beginList({});
    for (std::size_t i = 0, count = liveContactCount(modules_); i < count; i++) {
        json.beginObject({});
        describeLiveContact(modules_, i, json);
        json.end();
    }
    json.end();
    lastContacts_ = parseJson(json.json()).value_or(Json{}).items;
}

std::size_t Scenes::contactCount() const {
    return justChanged() ? lastContacts_.size() : liveContactCount(modules_);
}

void Scenes::describeContact(std::size_t index, Visitor& visitor) const {
    if (!justChanged()) return describeLiveContact(modules_, index, visitor);
    for (const JsonMember& member : lastContacts_[index].members) member.value.describe(visitor, member.key);
}

Status Scenes::destroyEverything() {
    const Tracer::Pause pause; // so that what goes is blamed on the change of scene, and not on a hook that it runs
    // A hook that throws cuts a destruction short. If the game keeps going, the next try gets further.
    const auto destroy = [this](Entity entity) -> Status {
        while (world_.alive(entity)) RONDO_TRY(modules_.settle(modules_.context.destroy(entity)));
        return {};
    };
    // A hook may make new entities. The work limit ends a chain of those that would go on for ever.
    std::vector<Entity> rest;
    while (world_.entityCount() > 0) {
        while (const Entity top = world_.firstChild(World::root())) RONDO_TRY(destroy(top));
        rest.clear();
        world_.collect({.none = {}}, rest);
        for (const Entity entity : rest)
            if (!world_.parent(entity)) RONDO_TRY(destroy(entity));
    }
    return {};
}

void Scenes::adopt(std::size_t scene, const Cast& cast, Diagnostics& missingTemplates) {
    progress_.scene = scene;
    progress_.spawns = 0;
    progress_.firstMade = WorldArchive::nextSerial(world_);
    authored_ = cast.entities;
    modules_.context.screen->begin(authoredWidgets());
    modules_.systems.bindTemplates(missingTemplates);
}

std::vector<Widget> Scenes::authoredWidgets() {
    return readWidgets(*modules_.game, current(), modules_.context.screen->design(), world_.texts());
}

Status Scenes::attachBehaviors() {
    if (!behaviors_) return {};
    behaviors_->beginScene(current());
    const std::vector<Json>& descriptions = child(current(), "entities").items;
    for (std::size_t i = 0; i < descriptions.size(); i++) RONDO_TRY(behaviors_->attach(authored_[i], descriptions[i]));
    return {};
}

void Scenes::save(SnapshotWriter& out) const {
    out.value(progress_);
    out.list(authored_);
    out.value(catalog_);
}

void Scenes::restore(SnapshotReader& in) {
    in.value(progress_);
    in.list(authored_);
    in.value(catalog_);
    due_ = kNoScene;
    lastContacts_.clear();
}

void Scenes::hash(Hasher& hasher) const {
    // The world has the scene's id. A game that stays in one scene and spawns nothing adds nothing to that.
    if (progress_.requested == kNoScene && progress_.since == 0 && progress_.spawns == 0) return;
    hasher.integer(progress_.requested == kNoScene ? UINT64_MAX : progress_.requested);
    hasher.integer(progress_.since);
    hasher.integer(progress_.spawns);
}

void Scenes::describe(Visitor& visitor) const {
    visitor.unsignedInteger("sceneTick", progress_.since);
    if (progress_.requested != kNoScene)
        visitor.text("nextSceneId", child(modules_.game->scenes()[progress_.requested], "id").text);
    visitor.unsignedInteger("spawnSequence", progress_.spawns);
    child(current(), "music").describe(visitor, "music");
    if (modules_.collision2d) return;
    const behaviors::CameraAngles angles = camera(0);
    visitor.beginObject("camera");
    if (const Entity entity = findCamera(world_)) visitor.text("entityId", world_.label(entity));
    visitor.number("yaw", angles.yaw);
    visitor.number("pitch", angles.pitch);
    visitor.end();
    describeInstances(visitor);
}

} // namespace rondo::sim
