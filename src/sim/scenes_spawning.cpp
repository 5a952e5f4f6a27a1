// Instances of templates and prefabs.
#include "json_access.hpp"
#include "scenes.hpp"

#include <rondo/behaviors/behaviors.hpp>
#include <rondo/core/text.hpp>
#include <rondo/core/tracing.hpp>
#include <rondo/physics/collision2d.hpp>

#include <utility>

namespace rondo::sim {

const Blueprint* Scenes::findBlueprint(std::string_view prefabId) const {
    for (const Blueprints* known : {&catalog_->prefabs, &catalog_->plans[progress_.scene].templates})
        if (const auto found = known->find(prefabId); found != known->end()) return &found->second;
    return nullptr;
}

bool Scenes::spawnsBody(std::string_view prefabId) const {
    const Blueprint* blueprint = findBlueprint(prefabId);
    for (std::size_t i = 0; blueprint && i < blueprint->size(); i++)
        for (const std::string_view key : {"body3d", "collider3d", "character3d"})
            if (blueprint->description(i).find(key)) return true;
    return false;
}

std::vector<std::string_view> Scenes::prefabIds() const {
    std::vector<std::string_view> ids;
    for (const Blueprints* known : {&catalog_->prefabs, &catalog_->plans[progress_.scene].templates})
        for (const auto& [id, blueprint] : *known) ids.push_back(id);
    return ids;
}

Status Scenes::spawn(const behaviors::SpawnRequest& request) {
    const Blueprint* blueprint = findBlueprint(request.prefabId);
    if (!blueprint) {
        return fail("game.unknown-prefab", format("there is no prefab or template {}", quote(request.prefabId)), {},
                    suggestWord(request.prefabId, prefabIds()));
    }
    RONDO_TRY(spawn(*blueprint, request));
    return {};
}

Result<Entity> Scenes::instantiate(std::string_view prefabId) {
    const auto prefab = catalog_->prefabs.find(prefabId);
    if (ready_ && prefab != catalog_->prefabs.end()) return spawn(prefab->second, {.prefabId = std::string(prefabId)});
    if (ready_ || !child(modules_.game->document(), "prefabs").find(prefabId)) return Entity{};
    return fail("game.early-spawn", format("the prefab {} cannot be made while the game loads", quote(prefabId)), {},
                "make it in 'initialize' or later");
}

Result<Entity> Scenes::spawn(const Blueprint& blueprint, const behaviors::SpawnRequest& request) {
    if (world_.count({.all = {instance_, ComponentId::Id}, .none = {}}) + blueprint.size() > maxSpawned_) {
        return std::unexpected(Error{.code = "sim.spawn-limit",
                                     .message = format("spawning {} would pass the limit of {} spawned entities",
                                                       quote(request.prefabId), maxSpawned_),
                                     .hint = "despawn what is done with, or raise limits.spawned in game.json",
                                     .severity = Severity::Limit});
    }
    const std::uint64_t number = ++progress_.spawns;
    id_.assign(request.prefabId).append("#").append(std::to_string(number));

    // A class may spawn again as it starts, so the list is borrowed.
    std::vector<Entity> members = std::move(members_);
    RONDO_TRY(blueprint.stamp(
        world_, {.id = id_, .scene = authored_, .mark = instance_, .dormant = scripts_ != nullptr}, members));
    const Entity root = members[blueprint.root()];
    const TextId prefabId = blueprint.isPrefab() ? world_.texts().intern(request.prefabId) : TextId::Empty;
    for (const Entity member : members) {
        world_.set(member, instance_, kPrefabId, FieldValue(prefabId));
        world_.set(member, instance_, kNumber, FieldValue(number));
    }
    // Whatever becomes of the overrides, the instance is finished, in case the game keeps going.
    Status overridden = applyOverrides(root, request);
    for (std::size_t i = 0; behaviors_ && i < members.size(); i++)
        RONDO_TRY(behaviors_->attach(members[i], blueprint.description(i), behaviors::Birth::Spawned));
    traceChange([&] {
        const Game& game = *modules_.game;
        return Cause{format("a spawn of {}", quote(request.prefabId)), &game.entry(),
                     game.locate(child(blueprint.description(blueprint.root()), "id"))};
    });
    if (scripts_) RONDO_TRY(startClasses(blueprint, members));
    members_ = std::move(members);
    RONDO_TRY(overridden);
    return root;
}

Status Scenes::applyOverrides(Entity root, const behaviors::SpawnRequest& request) {
    if (physics::Collision2d* collision = modules_.collision2d) {
        if (request.x || request.y) {
            const Vec3 own = world_.localPosition(root);
            world_.setLocalPosition(root, {request.x.value_or(own.x), request.y.value_or(own.y), own.z});
        }
        trails_.begin(root);
        if (!request.velocityX && !request.velocityY) return {};
        const physics::Vec2 own = collision->velocity(root);
        return collision->setVelocity(root, {request.velocityX.value_or(own.x), request.velocityY.value_or(own.y)});
    }
    if (request.position) world_.setLocalPosition(root, *request.position);
    if (request.rotation) world_.setLocalRotation(root, normalized(*request.rotation));
    if (!request.velocity) return {};
    const std::optional<physics::BodySettings> body = modules_.bodies.body(root);
    const bool moves = body && body->type != physics::BodyType::Static;
    return moves ? modules_.bodies.setVelocity(root, *request.velocity) : Status();
}

Status Scenes::startClasses(const Blueprint& blueprint, std::span<const Entity> members) {
    const auto findMember = [&](std::string_view id) {
        if (const auto member = blueprint.findMember(id)) return members[*member];
        const auto& indexById = catalog_->plans[progress_.scene].indexById;
        const auto found = indexById.find(id);
        return found != indexById.end() ? authored_[found->second] : world_.findById(id);
    };
    const scripts::EntityFinder find = std::ref(findMember);
    for (const auto& [member, original] : blueprint.classes()) {
        scripts::Attachment attachment = original;
        attachment.entity = members[member];
        RONDO_TRY(modules_.settle(scripts_->attachToNewcomer(attachment, find)));
    }
    for (std::size_t i = 0; i < members.size(); i++)
        if (!blueprint.hasParent(i) && world_.alive(members[i]))
            RONDO_TRY(modules_.settle(scripts_->insert(members[i])));
    return {};
}

void Scenes::describeInstances(Visitor& visitor) const {
    std::vector<Entity> members;
    world_.collect({.all = {instance_, ComponentId::Id}, .none = {}}, members);
    const auto prefabOf = [this](Entity entity) {
        return world_.texts()[world_.get(entity, instance_, kPrefabId).as<TextId>()];
    };
    const auto numberOf = [this](Entity entity) { return world_.get(entity, instance_, kNumber).as<std::uint64_t>(); };
    std::erase_if(members, [&](Entity entity) { return prefabOf(entity).empty(); });

    visitor.beginList("prefabInstances");
    for (std::size_t i = 0; i < members.size();) {
        const std::string_view prefabId = prefabOf(members[i]);
        const std::uint64_t number = numberOf(members[i]);
        const Blueprint& blueprint = catalog_->prefabs.at(prefabId);
        visitor.beginObject({});
        visitor.text("id", format("{}#{}", prefabId, number));
        visitor.text("prefabId", prefabId);
        visitor.text("rootId",
                     format("{}#{}/{}", prefabId, number, child(blueprint.description(blueprint.root()), "id").text));
        visitor.beginList("entityIds");
        for (; i < members.size() && numberOf(members[i]) == number; i++) visitor.text({}, world_.id(members[i]));
        visitor.end();
        visitor.end();
    }
    visitor.end();
}

} // namespace rondo::sim
