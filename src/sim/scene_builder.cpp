#include "scene_builder.hpp"

#include "appearance_reader.hpp"
#include "asset_references.hpp"
#include "cameras2d.hpp"
#include "component_reader.hpp"
#include "flat_painting.hpp"
#include "follow_camera.hpp"
#include "json_access.hpp"
#include "painting.hpp"
#include "sound/game_sounds.hpp"

#include <rondo/core/text.hpp>
#include <rondo/world/camera2d.hpp>
#include <rondo/world/seat.hpp>

#include <cmath>
#include <map>

namespace rondo::sim {
namespace {

struct Placement2d {
    Vec3 position, scale{1, 1, 1};
    double rotation = 0;

    static Placement2d read(const Json& json) {
        return {readVector(json),
                {numberAt<double>(json, "scaleX").value_or(1), numberAt<double>(json, "scaleY").value_or(1), 1},
                child(json, "rotation").number};
    }
    [[nodiscard]] Transform transform() const { return {position, Quat::fromAxisAngle({0, 0, 1}, rotation), scale}; }
    [[nodiscard]] Placement2d place(const Placement2d& inner) const {
        return {transform().matrix().point(inner.position), scale * inner.scale, rotation + inner.rotation};
    }
};

class SceneBuilder {
public:
    SceneBuilder(const Game& game, assets::Shelf& shelf, World& world, FollowCameras& cameras, Diagnostics& diagnostics)
        : game_(game), shelf_(shelf), world_(world), cameras_(cameras), diagnostics_(diagnostics) {}

    Cast build(const Json& scene) {
        const std::size_t errorsBefore = diagnostics_.errorCount();
        // All entities come first, so that one may refer to another further down.
        const std::vector<Json>& descriptions = child(scene, "entities").items;
        std::vector<Entity>& entities = cast_.entities;
        for (const Json& description : descriptions) {
            if (!entities.emplace_back(create(description))) return {};
        }
        for (std::size_t i = 0; i < entities.size() && !overwhelmed(); i++) {
            place(entities[i], descriptions[i]);
            dress(entities[i], descriptions[i]);
            for (const JsonMember& component : child(descriptions[i], "components").members)
                addComponent(entities[i], component);
            for (const Json& script : child(descriptions[i], "scripts").items) attach(entities[i], script);
        }
        if (game_.is2d() && diagnostics_.errorCount() == errorsBefore) bakeParents(descriptions);
        for (std::size_t i = 0; i < entities.size() && !overwhelmed(); i++)
            if (const Json* json = descriptions[i].find("camera2d")) aim(entities[i], *json, descriptions);
        applySettings(scene);
        world_.setEnabled(World::root(), true); // works out who is active
        return std::move(cast_);
    }

private:
    /// More errors would not be shown, and each costs a search for what was meant.
    [[nodiscard]] bool overwhelmed() const { return diagnostics_.errorCount() >= 50; }

    void report(const char* code, const Json& value, std::string message, std::string hint = {}) {
        if (!overwhelmed()) diagnostics_.error(code, std::move(message), game_.locate(value), std::move(hint));
    }

    Entity create(const Json& description) {
        const Json& id = child(description, "id");
        Result<Entity> entity = world_.create({ComponentId::Node, ComponentId::Id, ComponentId::Name});
        if (!entity) {
            entity.error().where = game_.locate(id);
            diagnostics_.add(entity.error());
            return {};
        }
        if (!byId_.emplace(id.text, *entity).second)
            report("game.duplicate-id", id, format("two entities of this scene have the id {}", quote(id.text)));
        const std::string& name = child(description, "name").text;
        world_.setId(*entity, id.text);
        world_.setName(*entity, name.empty() ? id.text : name);
        for (const Json& tag : child(description, "tags").items) world_.addTag(*entity, tag.text);
        if (const Json* props = description.find("props")) world_.setProps(*entity, props->dump());
        if (const auto player = numberAt<std::uint8_t>(description, "player")) world_.write(*entity, Seat{*player});
        world_.setEnabledFlag(*entity, booleanAt(description, "enabled", true) &&
                                           !booleanAt(description, "templateOnly", false));
        return *entity;
    }

    Entity findEntity(const Json& id) {
        if (const auto found = byId_.find(id.text); found != byId_.end()) return found->second;
        std::vector<std::string_view> ids;
        ids.reserve(byId_.size());
        for (const auto& [known, entity] : byId_) ids.push_back(known);
        report("game.unknown-entity", id, format("this scene has no entity {}", quote(id.text)),
               suggestWord(id.text, ids));
        return {};
    }

    void place(Entity entity, const Json& description) {
        const Json* parentId = description.find("parentId");
        if (!world_.link(entity, parentId ? findEntity(*parentId) : World::root()))
            report("game.parent-cycle", *parentId, format("{} would be its own ancestor", quote(world_.id(entity))));

        const bool flat = game_.is2d();
        if (const Json* wrong = description.find(flat ? "transform3d" : "transform2d")) {
            report("game.wrong-dimension", *wrong,
                   flat ? "a 2D game places entities with 'transform2d'"
                        : "a 3D game places entities with 'transform3d'",
                   R"(a game is 2D if it has "dimension": "2d")");
        } else if (const Json* transform = description.find(flat ? "transform2d" : "transform3d")) {
            world_.setLocalTransform(entity,
                                     flat ? Placement2d::read(*transform).transform() : readTransform3d(*transform));
        }
    }

    Transform readTransform3d(const Json& json) {
        Transform transform{readVector(child(json, "position")), {}, readVector(child(json, "scale"), {1, 1, 1})};
        const Json *rotation = json.find("rotation"), *angles = json.find("eulerAngles"), *target = json.find("lookAt");
        if (!!rotation + !!angles + !!target > 1)
            report("game.bad-value", target ? *target : *angles,
                   "give only one of 'rotation', 'eulerAngles' and 'lookAt'");
        if (angles) transform.rotation = Quat::fromEulerDegrees(readVector(*angles));
        if (target) transform.rotation = Quat::lookingAlong(readVector(*target) - transform.position);
        if (rotation) {
            // People type 0.707, so near enough is accepted.
            const Quat q = readQuaternion(*rotation);
            if (std::abs(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w - 1) > 0.02) {
                report("game.bad-value", *rotation, "'rotation' must be a quaternion of length 1",
                       "for angles in degrees, use 'eulerAngles'");
            }
            transform.rotation = normalized(q);
        }
        return transform;
    }

    /// Whatever is seen, or sees, has a place, even if the file gives none.
    void dress(Entity entity, const Json& description) {
        const auto give = [&](const auto& component) {
            world_.add(entity, ComponentId::Transform);
            world_.write(entity, component);
        };
        if (const Json* json = description.find("primitive")) give(readPrimitive(*json));
        if (const Json* json = description.find("model")) give(modelOf(*json));
        paint(world_, entity, {&game_, &description});
        if (const Json* json = description.find("camera3d")) {
            const CameraComponent camera = readCamera(*json);
            if (camera.nearClip >= camera.farClip)
                report("game.bad-value", child(*json, "projection"), "'near' must be less than 'far'");
            give(camera);
            follow(entity, child(*json, "behavior"));
        }
    }

    ModelComponent modelOf(const Json& json) {
        ModelComponent model = readModel(json);
        model.asset = world_.texts().intern(assetPath(game_, child(json, "assetId"), AssetKind::Model));
        const Json* name = json.find("nodeId");
        if (!name) return model;
        const Result<const assets::Outline*> outline = takeOutline(game_, shelf_, child(json, "assetId"));
        if (!outline && game_.isFromNodeTool()) return model; // It has had its warning, and plays the same unseen.
        const auto node = outline.and_then([&](const assets::Outline* it) { return findNode(game_, *it, *name); });
        if (node)
            model.node = *node;
        else if (!overwhelmed())
            diagnostics_.add(node.error());
        return model;
    }

    void follow(Entity camera, const Json& behavior) {
        const std::string& kind = child(behavior, "kind").text;
        if (kind != "follow" && kind != "orbit") return;
        const Json* targetId = behavior.find("targetId");
        if (!targetId && kind == "follow")
            return report("game.missing-key", behavior, "a follow camera needs the key 'targetId'");
        const FollowCamera settings =
            readFollowCamera(behavior, targetId ? findEntity(*targetId) : Entity{}, world_.localPosition(camera));
        if (settings.target == camera) report("game.bad-value", *targetId, "a camera cannot follow itself");
        if (settings.minPitch > settings.maxPitch)
            report("game.bad-value", behavior, "'minPitch' must not be above 'maxPitch'");
        if (settings.minDistance > settings.maxDistance)
            report("game.bad-value", behavior, "'minDistance' must not be above 'maxDistance'");
        cameras_.write(camera, settings);
    }

    void aim(Entity camera, const Json& json, std::span<const Json> descriptions) {
        Camera2d rig = world_.read<Camera2d>(camera).value_or(Camera2d{});
        if (const Json* id = json.find("targetId")) rig.target = findEntity(*id);
        world_.write(camera, rig);
        const Json& bounds = child(json, "bounds");
        const Entity map = bounds.kind == Json::Kind::String ? findEntity(bounds) : Entity{};
        if (!map) return;
        if (const Json* tilemap = descriptions[cast_.indexOf(world_, map)].find("tilemap"))
            boundCamera2d(world_, camera, map, *tilemap);
        else
            report("game.bad-value", bounds, format("the entity {} has no 'tilemap'", quote(bounds.text)));
    }

    /// In 2D, parents place their children once. Only what a parent keeps switched off stays with it.
    void bakeParents(std::span<const Json> descriptions) {
        world_.setEnabled(World::root(), true);
        // From the file's own numbers, since the world rounds rotations and scales. Parents come before children.
        std::vector<Placement2d> placements(descriptions.size());
        std::vector<Entity> baked;
        for (Entity entity = World::root(); (entity = world_.nextInSubtree(entity, World::root()));) {
            const std::size_t index = cast_.indexOf(world_, entity);
            placements[index] = Placement2d::read(child(descriptions[index], "transform2d"));
            const Entity parent = world_.parent(entity);
            if (parent == World::root()) continue;
            placements[index] = placements[cast_.indexOf(world_, parent)].place(placements[index]);
            if (game_.isFromNodeTool() || world_.active(parent)) baked.push_back(entity);
        }
        for (const Entity entity : baked) {
            if (const auto player = findSeat(world_, entity))
                world_.write(entity, Seat{static_cast<std::uint8_t>(*player)});
            world_.link(entity, World::root());
            world_.setLocalTransform(entity, placements[cast_.indexOf(world_, entity)].transform());
        }
    }

    void addComponent(Entity entity, const JsonMember& member) {
        if (const auto component = readComponent(game_, world_, member, diagnostics_))
            component->giveTo(world_, entity, [this](const Json& id) { return findEntity(id); });
    }

    void attach(Entity entity, const Json& script) {
        if (!script.find("file") && !script.find("name"))
            return report("game.missing-key", script, "a script needs a 'file', or the 'name' of a C++ class");
        world_.add(entity, ComponentId::Transform);
        cast_.attachments.push_back(readAttachment(game_, script, entity));
    }

    void applySettings(const Json& scene) {
        SceneSettings settings{.id = world_.texts().intern(child(scene, "id").text)};
        if (const Json* id = scene.find("activeCameraId")) {
            settings.camera = findEntity(*id);
            if (settings.camera && !world_.has(settings.camera, ComponentId::Camera))
                report("game.bad-value", *id, format("the entity {} has no 'camera3d'", quote(id->text)));
        }
        world_.write(World::root(), settings);
        paintEnvironment(world_, {&game_, &scene});
        enterSoundScene(world_, {&game_, &scene});
        paintScenery(world_, {&game_, &scene});
    }

    const Game& game_;
    assets::Shelf& shelf_;
    World& world_;
    FollowCameras& cameras_;
    Diagnostics& diagnostics_;
    std::map<std::string_view, Entity> byId_;
    Cast cast_;
};

} // namespace

Cast buildScene(const Game& game, assets::Shelf& shelf, const Json& scene, World& world, FollowCameras& cameras,
                Diagnostics& diagnostics) {
    return SceneBuilder(game, shelf, world, cameras, diagnostics).build(scene);
}

scripts::Attachment readAttachment(const Game& game, const Json& script, Entity entity) {
    const Json *file = script.find("file"), *name = script.find("name");
    return {.entity = entity,
            .file = child(script, "file").text,
            .name = child(script, "name").text,
            .enabled = booleanAt(script, "enabled", true),
            .attributes = script.find("attributes"),
            .gameFile = &game.entry(),
            .fileWhere = game.locate(file ? *file : *name),
            .nameWhere = game.locate(name ? *name : *file)};
}

Transform worldTransform(const World& world, Entity entity) {
    const Affine matrix = world.worldMatrix(entity);
    const Quat rotation = world.worldRotation(entity);
    return {matrix.origin,
            rotation,
            {dot(matrix.x, rotation * kRight), dot(matrix.y, rotation * kUp), -dot(matrix.z, rotation * kForward)}};
}

} // namespace rondo::sim
