#include "physics_builder.hpp"

#include "appearance_reader.hpp"
#include "collider_reader.hpp"
#include "json_access.hpp"

#include <rondo/core/text.hpp>
#include <rondo/world/world.hpp>

#include <algorithm>
#include <map>

namespace rondo::sim {
namespace {

using physics::BodySettings;
using physics::BodyType;

constexpr std::array<std::string_view, 4> kEntityKeys{"body3d", "collider3d", "character3d", "interactionActor"};
constexpr std::array<std::string_view, 3> kTypeNames{"static", "kinematic", "dynamic"};
constexpr std::array<std::string_view, 5> kCombineNames{"", "average", "min", "multiply", "max"};
constexpr std::array<std::string_view, 5> kJointNames{"fixed", "hinge", "slider", "ball", "distance"};
constexpr std::size_t kMostLayers = 16;

/// What a `body3d` without a collider moves about, touching nothing.
constexpr physics::Sphere kGhost{0.5};

physics::Axes readAxes(const Json& list) {
    const auto listed = [&](std::string_view axis) { return std::ranges::contains(list.items, axis, &Json::text); };
    return {listed("x"), listed("y"), listed("z")};
}

void readSurface(const Json& json, BodySettings& settings) {
    readNumber(json, "friction", settings.friction);
    readNumber(json, "restitution", settings.restitution);
    readChoice(json, "frictionCombine", kCombineNames, settings.frictionCombine);
    readChoice(json, "restitutionCombine", kCombineNames, settings.restitutionCombine);
}

void readMotion(const Json& body, BodySettings& settings) {
    readChoice(body, "type", kTypeNames, settings.type);
    readNumber(body, "mass", settings.mass);
    readNumber(body, "gravityScale", settings.gravityScale);
    readNumber(body, "linearDamping", settings.linearDamping);
    readNumber(body, "angularDamping", settings.angularDamping);
    settings.continuous = booleanAt(body, "ccd", false);
    settings.canSleep = booleanAt(body, "canSleep", true);
    settings.lockPosition = readAxes(child(body, "lockPosition"));
    settings.lockRotation = readAxes(child(body, "lockRotation"));
    settings.touchesNonDynamic = settings.type == BodyType::Kinematic;
}

physics::Character readCharacter(const Json& json) {
    physics::Character character;
    auto& settings = character.settings;
    readNumber(json, "speed", settings.speed);
    readNumber(json, "acceleration", settings.acceleration);
    readNumber(json, "jumpSpeed", settings.jumpSpeed);
    readNumber(json, "slopeLimit", settings.slopeLimit);
    readNumber(json, "stepHeight", settings.stepHeight);
    readNumber(json, "groundSnap", settings.groundSnap);
    readNumber(json, "coyoteTicks", settings.coyoteTicks);
    readNumber(json, "jumpBufferTicks", settings.jumpBufferTicks);
    if (const Json* name = json.find("moveXAxis")) character.moveXAxis = name->text;
    if (const Json* name = json.find("moveZAxis")) character.moveZAxis = name->text;
    if (const Json* name = json.find("jumpAction")) character.jumpAction = name->text;
    return character;
}

/// Each step's errors begin with the path of a key below the entity or the scene, which gives them their place.
class PhysicsBuilder {
public:
    PhysicsBuilder(Game& game, assets::Shelf& shelf, World& world, physics::Bodies& bodies, Diagnostics& diagnostics)
        : game_(game), shelf_(shelf), world_(world), bodies_(bodies), diagnostics_(diagnostics) {}

    void build(const Json& scene, std::span<const Entity> entities) {
        const std::size_t errorsBefore = diagnostics_.errorCount();
        const auto clean = [&] { return diagnostics_.errorCount() == errorsBefore; };
        if (!game_.is2d()) {
            report(readLayers(), game_.document());
            report(bodies_.beginScene(readVector(child(scene, "gravity"), physics::WorldOptions{}.gravity),
                                      readVector(child(scene, "origin"))),
                   scene);
        }
        if (!clean()) return;

        const std::vector<Json>& descriptions = child(scene, "entities").items;
        for (std::size_t i = 0; i < descriptions.size() && diagnostics_.errorCount() < kMostErrors; i++) {
            if (std::ranges::none_of(kEntityKeys, [&](auto key) { return descriptions[i].find(key); })) continue;
            const std::string_view id = child(descriptions[i], "id").text;
            members_[id] = {entities[i], &descriptions[i]};
            report(equip(entities[i], descriptions[i]), descriptions[i], id);
        }
        if (clean()) place();
        if (!clean()) return;

        const std::vector<Json>& joints = child(scene, "joints").items;
        for (std::size_t i = 0; i < joints.size() && diagnostics_.errorCount() < kMostErrors; i++)
            report(under(format("joints[{}].", i), join(joints[i])), scene, child(joints[i], "entityId").text);
    }

private:
    static constexpr std::size_t kMostErrors = 50;

    struct Member {
        Entity entity;
        const Json* description = nullptr;
    };

    static Status under(std::string_view path, Status status) {
        if (!status) status.error().message.insert(0, path);
        return status;
    }

    /// Gives the physics module's errors the names that the game file has for things.
    static Status asKey(Status status) {
        if (status) return status;
        std::string& message = status.error().message;
        const auto startsWithAny = [&](std::initializer_list<std::string_view> fields) {
            return std::ranges::any_of(fields, [&](std::string_view field) { return message.starts_with(field); });
        };
        if (message.starts_with("shape")) {
            if (status.error().code == "physics.dynamic-mesh") message.insert(5, ".kind");
            if (const std::size_t at = message.find(".points"); at < message.find(' '))
                message.replace(at, 7, ".vertices");
            message.replace(0, 5, "collider3d");
        } else if (startsWithAny({"friction", "restitution", "sensor"})) {
            message.insert(0, "collider3d.");
        } else {
            message.insert(0, startsWithAny({"position", "rotation"}) ? "transform3d." : "body3d.");
        }
        return status;
    }

    void report(Status status, const Json& owner, std::string_view id = {}) {
        if (status) return;
        Error& error = status.error();
        if (error.where.line == 0)
            error.where = game_.locate(follow(owner, error.message.substr(0, error.message.find(' '))));
        if (!id.empty()) error.message.insert(0, format("entity {}: ", quote(id)));
        error.entity = id;
        diagnostics_.add(std::move(error));
    }

    Result<std::size_t> findLayer(const Json& name, std::string_view key) const {
        const auto found = std::ranges::find(layers_, name.text);
        if (found != layers_.end()) return found - layers_.begin();
        return fail("game.unknown-layer",
                    format("{} names {}, which is not in 'collisionLayers'", key, quote(name.text)), game_.locate(name),
                    suggestWord(name.text, layers_));
    }

    Status readLayers() {
        for (const Json& name : child(game_.document(), "collisionLayers").items) {
            if (std::ranges::contains(layers_, name.text))
                return fail("game.duplicate-id", format("two layers are named {}", quote(name.text)),
                            game_.locate(name));
            layers_.emplace_back(name.text);
        }
        if (layers_.size() > kMostLayers)
            return fail("game.bad-value", format("collisionLayers can have at most {} names in 3D", kMostLayers));
        for (const Json& pair : child(game_.document(), "collisionMatrix").items) {
            const auto first = findLayer(pair.items[0], "collisionMatrix");
            const auto second = findLayer(pair.items[1], "collisionMatrix");
            RONDO_TRY(first);
            RONDO_TRY(second);
            ignored_[*first] |= 1U << *second;
            ignored_[*second] |= 1U << *first;
        }
        return {};
    }

    Status readFilter(const Json& collider, BodySettings& settings) const {
        readNumber(collider, "category", settings.category);
        readNumber(collider, "mask", settings.mask);
        const Json* name = collider.find("layer");
        if (!name) return {};
        if (settings.category != BodySettings{}.category || settings.mask != BodySettings{}.mask)
            return fail("game.bad-value", "layer decides 'category' and 'mask', so they cannot be given too");
        const auto layer = findLayer(*name, "layer");
        RONDO_TRY(layer);
        settings.category = static_cast<std::uint16_t>(1U << *layer);
        settings.mask = static_cast<std::uint16_t>(~ignored_[*layer]);
        return {};
    }

    Status readMaterial(const Json& collider, BodySettings& settings) const {
        settings.frictionCombine = settings.restitutionCombine = physics::Combine::Average;
        const BodySettings plain = settings;
        readSurface(collider, settings);
        const Json* name = collider.find("physicsMaterial");
        if (!name) return {};
        if (settings != plain)
            return fail("game.bad-value",
                        "physicsMaterial decides friction and restitution, so they cannot be given too");
        const Json& materials = child(game_.document(), "physicsMaterials");
        if (const Json* material = materials.find(name->text)) {
            readSurface(*material, settings);
            return {};
        }
        return fail("game.unknown-material",
                    format("physicsMaterial names {}, which is not in 'physicsMaterials'", quote(name->text)), {},
                    suggestWord(name->text, keysOf(materials)));
    }

    Status equip(Entity entity, const Json& description) {
        for (const std::string_view key : kEntityKeys)
            if (game_.is2d() && description.find(key))
                return fail("game.wrong-dimension", format("{} is for 3D games", key));
        if (const Json* actor = description.find("interactionActor")) {
            bodies_.setInteraction(
                entity, {booleanAt(*actor, "collects", false), booleanAt(*actor, "activatesTriggers", false)});
        }
        const Json* character = description.find("character3d");
        const bool hasBody = character || description.find("body3d");
        if (!hasBody && !description.find("collider3d")) return {};
        if (hasBody && description.find("parentId")) {
            return fail("game.bad-value", "parentId cannot be given to an entity with a body", {},
                        "hold it with a joint, or make it a part of a compound collider");
        }
        for (Entity above = entity; above; above = world_.parent(above)) {
            if (world_.localScale(above) == Vec3{1, 1, 1}) continue;
            return fail("game.bad-value",
                        above == entity ? "transform3d.scale must be 1 on an entity with a body or a collider"
                                        : "parentId puts a collider under a scaled entity",
                        {},
                        "give the size as the primitive's 'dimensions' or the model's 'fit' or 'scale', or draw a "
                        "scaled child");
        }
        RONDO_TRY(giveBody(entity, description));
        if (!character) return {};
        const physics::Character walker = readCharacter(*character);
        RONDO_TRY(under("character3d.", validate(walker.settings)));
        return asKey(bodies_.setCharacter(entity, walker));
    }

    Status giveBody(Entity entity, const Json& description) {
        const Json &body = child(description, "body3d"), &collider = child(description, "collider3d");
        const bool walks = description.find("character3d") != nullptr;
        BodySettings settings{.type = walks                        ? BodyType::Kinematic
                                      : description.find("body3d") ? BodyType::Dynamic
                                                                   : BodyType::Static,
                              .sensor = booleanAt(collider, "sensor", false)};
        readMotion(body, settings);
        RONDO_TRY(under("collider3d.", readFilter(collider, settings)));
        RONDO_TRY(under("collider3d.", readMaterial(collider, settings)));

        Result<physics::Shape> shape = kGhost;
        if (walks || description.find("collider3d")) {
            Primitive look = world_.read<Primitive>(entity).value_or(Primitive{.height = walks ? 2.0F : 1.0F});
            if (walks) look.shape = Shape::Capsule;
            shape = readShape(game_, shelf_, collider,
                              {.primitive = look,
                               .model = description.find("model"),
                               .hasPrimitive = description.find("primitive") != nullptr,
                               .isStatic = settings.type == BodyType::Static,
                               .walks = walks});
            if (!shape && shape.error().message.starts_with("cannot load")) return std::unexpected(shape.error());
            if (!shape) return under("collider3d.", std::unexpected(std::move(shape.error())));
        } else {
            settings.category = settings.mask = 0;
        }
        RONDO_TRY(asKey(bodies_.setBody(entity, settings)));
        RONDO_TRY(asKey(bodies_.setCollider(entity, *shape)));
        if (settings.type == BodyType::Static) return {};
        RONDO_TRY(asKey(bodies_.setVelocity(entity, readVector(child(body, "velocity")))));
        return asKey(bodies_.setAngularVelocity(entity, readVector(child(body, "angularVelocity"))));
    }

    void place() {
        const Status placed = bodies_.sync();
        if (placed) return;
        const auto found = members_.find(placed.error().entity);
        if (found == members_.end()) return diagnostics_.add(placed.error());
        const auto& [id, member] = *found;
        if (placed.error().severity != Severity::Limit) return report(asKey(placed), *member.description, id);
        const bool hasBody = member.description->find("body3d") != nullptr;
        report(under(hasBody ? "body3d is one too many: " : "collider3d is one too many: ", placed),
               *member.description, id);
    }

    Result<Entity> findBody(const Json& joint, std::string_view key) const {
        const Json* id = joint.find(key);
        if (!id) return Entity{};
        const auto found = members_.find(id->text);
        if (found != members_.end() && bodies_.body(found->second.entity)) return found->second.entity;
        std::vector<std::string_view> ids;
        ids.reserve(members_.size());
        for (const auto& [known, member] : members_) ids.push_back(known);
        return fail("game.unknown-entity",
                    format("{} names {}, and no entity with a body has that id", key, quote(id->text)), {},
                    suggestWord(id->text, ids));
    }

    Status join(const Json& json) {
        const Result<Entity> a = findBody(json, "entityId"), b = findBody(json, "otherId");
        RONDO_TRY(a);
        RONDO_TRY(b);
        physics::JointDesc joint{.anchor = readVector(child(json, "anchor"), world_.worldPosition(*a)),
                                 .otherAnchor = readVector(child(json, "otherAnchor"), world_.worldPosition(*b)),
                                 .collide = booleanAt(json, "collide", false)};
        readChoice(json, "kind", kJointNames, joint.type);
        if (const Json* axis = json.find("axis")) joint.axis = readVector(*axis);
        const bool turns = joint.type == physics::JointType::Hinge || joint.type == physics::JointType::Ball;
        const auto amount = [&](const Json& number) { return turns ? radians(number.number) : number.number; };
        if (const Json* limits = json.find("limits"))
            joint.limits = {amount(limits->items[0]), amount(limits->items[1])};
        if (const Json* motor = json.find("motor"))
            joint.motor = {amount(child(*motor, "speed")), numberAt<double>(*motor, "maxForce").value_or(1000)};
        if (*a == *b) return fail("physics.bad-joint", "otherId must be another entity than 'entityId'");
        Result<physics::JointId> added = bodies_.addJoint(*a, *b, joint);
        // The solver's own words would be in radians.
        if (!added && turns && added.error().message.starts_with("limits")) {
            added.error().message = joint.type == physics::JointType::Hinge
                                        ? "limits must be from -180 to 0 degrees, then from 0 to 180"
                                        : "limits must be 0, then from 0 to 180 degrees";
        }
        RONDO_TRY(added);
        return {};
    }

    Game& game_;
    assets::Shelf& shelf_;
    World& world_;
    physics::Bodies& bodies_;
    Diagnostics& diagnostics_;
    std::vector<std::string_view> layers_;
    std::array<std::uint32_t, kMostLayers> ignored_{}; ///< For each layer, the bits of those that it passes through.
    std::map<std::string_view, Member> members_;
};

} // namespace

void buildPhysics(Game& game, assets::Shelf& shelf, const Json& scene, std::span<const Entity> entities, World& world,
                  physics::Bodies& bodies, Diagnostics& diagnostics) {
    PhysicsBuilder(game, shelf, world, bodies, diagnostics).build(scene, entities);
}

} // namespace rondo::sim
