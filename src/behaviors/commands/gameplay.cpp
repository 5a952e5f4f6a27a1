// Commands that send events, make and end entities, change scene, and change health.
#include "command.hpp"

#include <rondo/core/text.hpp>

namespace rondo::behaviors::read {
namespace {

constexpr std::size_t kLongestEventName = 128;
constexpr DataLimits kPayloadLimits{.bytes = 1024};

void readTarget(Command& in, const Json& json, Trigger& trigger) {
    constexpr std::string_view kExpected = "either {entityId} or {tag}";
    if (!in.isObject("target", json, kExpected)) return;
    Fields target(json, in.fault(), "target");
    const std::string_view id = target.optionalName("entityId"), tag = target.optionalName("tag", 128);
    if (!target.done()) return;
    if (id.empty() == tag.empty()) return in.refuse({"behavior.bad-command", format("'target' must be {}", kExpected)});
    trigger.reach = id.empty() ? GameEvent::Reach::Tag : GameEvent::Reach::Entity;
    trigger.target = in.keep(id.empty() ? tag : id);
}

void refuseEntityId(Command& in, std::string_view what, std::string_view id) {
    const World& world = in.context.world;
    std::vector<Entity> entities;
    world.collect({.all = {ComponentId::Id}}, entities);
    std::vector<std::string_view> ids;
    ids.reserve(entities.size());
    for (const Entity entity : entities) ids.push_back(world.id(entity));
    in.refuseMissing("entityId", what, id, ids);
}

/// An instance may be gone by the time a script hears that it was touched.
bool couldNameInstance(const Host& host, std::string_view id) {
    for (std::size_t at = id.find('#'); at != std::string_view::npos; at = id.find('#', at + 1))
        if (host.canSpawn(id.substr(0, at))) return true;
    return false;
}

/// `place(request)` fills in all but the prefab.
void spawnLater(Command& in, std::string_view prefabId, const auto& place) {
    const Host& host = in.context.host;
    if (!in.done()) return;
    if (!host.canSpawn(prefabId)) {
        return in.refuseMissing("prefabId",
                                in.context.is2d() ? "a 'templateOnly' entity of this scene"
                                                  : "a prefab, or a 'templateOnly' entity of this scene",
                                prefabId, host.prefabIds());
    }
    in.later([place, id = in.keep(prefabId)](Stage& stage, Entity) {
        SpawnRequest& request = stage.context.requests.spawns.emplace_back();
        request.prefabId = id;
        place(request);
    });
}

void changeHealth(Command& in, double sign) {
    const double amount = in.number("amount", {.least = 0});
    const std::string_view id = in.optionalName("entityId");
    if (!in.done()) return;
    const Roster& roster = in.context.roster;
    const Entity subject = id.empty() ? in.self : roster.find(id);
    if (!subject) {
        if (!couldNameInstance(in.context.host, id)) refuseEntityId(in, "an entity of this scene", id);
    } else if (roster.health(subject)) {
        in.later([=](Stage& stage, Entity) { return stage.context.changeHealth(subject, sign * amount); });
    } else if (id.empty()) {
        in.refuseEntity("have a 'health' behavior");
    } else {
        in.refuseMissing("entityId", "an entity with a 'health' behavior", id);
    }
}

} // namespace

void emit(Command& in) {
    Trigger trigger{.name = in.keep(in.name("event", kLongestEventName)), .sender = in.self};
    if (const Json* payload = in.optionalValue("payload")) {
        in.writeData("payload", *payload, kPayloadLimits, in.stage.text);
        trigger.payload = in.keep(in.stage.text);
    }
    if (const Json* target = in.optionalValue("target")) readTarget(in, *target, trigger);
    if (!in.done()) return;
    trigger.senderId = in.keep(in.selfId());
    in.later([trigger](Stage& stage, Entity) { return stage.context.emit(trigger); });
}

void despawn(Command& in) {
    const std::string_view id = in.name("entityId");
    if (!in.done()) return;
    const Context& context = in.context;
    const Entity subject = id == in.selfId() ? in.self : context.roster.find(id);
    if (context.world.active(subject) ||
        (context.world.alive(subject) && context.roster.birth(subject) != Birth::Authored))
        in.later([subject](Stage& stage, Entity) { stage.context.despawn(subject); });
    else if (context.is2d() && !couldNameInstance(context.host, id))
        refuseEntityId(in, "an active entity", id);
}

void spawn2d(Command& in) {
    const std::string_view prefabId = in.name("prefabId");
    const std::array values{in.optionalNumber("x"), in.optionalNumber("y"), in.optionalNumber("velocityX"),
                            in.optionalNumber("velocityY")};
    spawnLater(in, prefabId, [values](SpawnRequest& request) {
        request.x = values[0];
        request.y = values[1];
        request.velocityX = values[2];
        request.velocityY = values[3];
    });
}

void spawn3d(Command& in) {
    const std::string_view prefabId = in.name("prefabId");
    const std::optional<Vec3> position = in.optionalVector("position");
    if (position && in.context.host.spawnsBody(prefabId)) in.checkPlace("position", *position);
    const std::optional<Quat> rotation = in.optionalRotation("rotation");
    const std::optional<Vec3> velocity = in.optionalVector("velocity");
    spawnLater(in, prefabId, [=](SpawnRequest& request) {
        request.position = position;
        request.rotation = rotation;
        request.velocity = velocity;
    });
}

void sceneTransition(Command& in) {
    const std::string_view id = in.name("sceneId");
    if (!in.done()) return;
    for (const Json& scene : in.context.document.find("scenes")->items) {
        if (const std::string_view known = scene.find("id")->text; known == id)
            return in.later([known](Stage& stage, Entity) { stage.context.requests.scene = known; });
    }
    in.refuseMissing("sceneId", "a scene of this game", id, in.context.sceneIds());
}

void damage(Command& in) {
    changeHealth(in, -1);
}

void heal(Command& in) {
    changeHealth(in, 1);
}

} // namespace rondo::behaviors::read
