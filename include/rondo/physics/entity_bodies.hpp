// Gives the entities of a `World` 3D bodies, and keeps the two in step. See docs/physics.md.
//
//     physics::Bodies bodies(world);
//     RONDO_TRY(bodies.setBody(crate, {.mass = 20}));
//     RONDO_TRY(bodies.setCollider(crate, Box{}));
//     RONDO_TRY(bodies.addImpulse(crate, {0, 100, 0}));
//     RONDO_TRY(bodies.step(input, outbox)); // once a tick
//     for (const EntityContact& contact : bodies.contacts()) ...
//
// An entity's settings, collider and velocity are a component of the world, so a copy of the entity has them too, as
// does an entity that is `DrawnAs` it. The entity is simulated while it is active and has a collider. There is nothing
// to call when one is destroyed, switched, copied or moved, by any kind of rule:
//
// - A kinematic body travels to its entity's new place during the next step, and carries what stands on it.
// - Any other body is teleported there, and keeps its velocity.
//
// Everything here is in world space. An entity may have a parent. Its scale does not affect its collider.
// A stale entity is safe: it has no body. A call that is refused changes nothing; its error names the entity, and the
// message begins with the field, as `PhysicsWorld`'s do. Queries and velocities take in all earlier changes, which
// alters the state: call what is not `const` from a tick only.
#pragma once

#include <rondo/physics/character.hpp>
#include <rondo/world/entity.hpp>

namespace rondo {
class Outbox;
class SaveReader;
class SaveWriter;
class World;
struct InputFrame;
} // namespace rondo

namespace rondo::physics {

struct EntityContact {
    /// A character comes first, else the older entity. Either may since have been destroyed.
    Entity entity, other;
    Vec3 point;
    Vec3 normal; ///< Towards `entity`. Zero in an exit.
    float depth = 0, closingSpeed = 0;
    float time = 1; ///< How far through the tick a character met it; 1 for other pairs.
    ContactPhase phase = ContactPhase::Enter;
    bool sensor = false; ///< Whether either is one.
};

/// A `QueryFilter` that ignores an entity.
struct EntityFilter {
    QueryFilter bodies;
    Entity ignore;
};

/// A `RayHit` or `ShapeHit`, and the entity whose body it is on.
template <class Hit>
struct EntityHit : Hit {
    Entity entity;
};

/// Zero is none. Numbers are not reused.
enum class JointId : std::uint32_t { None };

/// A character's controller, and the names of the input that steers it.
struct Character {
    CharacterSettings settings;
    std::string moveXAxis = "moveX", moveZAxis = "moveZ", jumpAction = "jump";

    bool operator==(const Character&) const = default;
};

/// Which contacts set off a game's collectibles and triggers.
struct InteractionActor {
    bool collects = false, activatesTriggers = false;
};

class Bodies final : public State {
public:
    /// Defines two components in `world`, which must outlive this and be saved and restored together with it.
    /// The options must pass `validate`. Until an entity has a collider, a step costs nothing.
    explicit Bodies(World& world, const WorldOptions& options = {});
    Bodies(const Bodies&) = delete;
    Bodies& operator=(const Bodies&) = delete;
    ~Bodies() override;

    /// Forgets every joint and contact, and starts again from the world's entities.
    Status beginScene(Vec3 gravity, Vec3 origin);
    /// Moves kinematic bodies, then characters, then takes one rigid step, and writes what moved to the world.
    /// An entity whose transform is no place, such as NaN, gives an error; the others have then still been stepped.
    /// `yaws`, by player, turn the characters' input, in place of the headings of those players' cameras.
    Status step(const InputFrame& input, Outbox& outbox, std::span<const std::optional<double>> yaws = {});
    /// Needed before entities get the component from elsewhere than this object or a copy of an entity.
    void expectBodies();
    /// Takes in what has changed in the world. `step` and the queries do this themselves.
    Status sync();

    [[nodiscard]] Vec3 gravity() const;
    Status setGravity(Vec3 gravity);
    /// Whether a body or a query can be at this point. If not, the message begins with `field`.
    [[nodiscard]] Status checkPlace(std::string_view field, Vec3 point) const;

    // What an entity is made of. Each part is set, changed and removed by itself, at any time and in any order.

    /// Type, mass, surface, category and mask. An entity with a collider and none of this is a trigger: a static
    /// sensor that is teleported along with its entity.
    Status setBody(Entity entity, const BodySettings& settings);
    Status removeBody(Entity entity);
    [[nodiscard]] std::optional<BodySettings> body(Entity entity) const;

    Status setCollider(Entity entity, const Shape& shape);
    Status removeCollider(Entity entity);
    [[nodiscard]] std::optional<Shape> collider(Entity entity) const;
    /// The entity's position, moved by its collider's `offset`.
    [[nodiscard]] Vec3 colliderPosition(Entity entity) const;

    /// A character needs a kinematic body that is not a sensor, and an upright capsule. However its entity is turned,
    /// the capsule is not. Each step it follows the input frame, turned by the camera's yaw.
    Status setCharacter(Entity entity, const Character& character);
    Status removeCharacter(Entity entity);
    [[nodiscard]] std::optional<Character> character(Entity entity) const;
    /// Takes the place of the input frame for this character's next step.
    Status setIntent(Entity entity, double x, double z, bool jump = false);
    /// False for what is not a character.
    [[nodiscard]] bool grounded(Entity entity) const;
    /// Nothing for what is not a simulated character.
    [[nodiscard]] std::optional<CharacterState> characterState(Entity entity) const;

    void setInteraction(Entity entity, InteractionActor actor);
    [[nodiscard]] InteractionActor interaction(Entity entity) const;

    // Motion. An entity that is out of the simulation keeps its velocity, and starts with it on coming back.

    /// Zero for an entity with no body.
    [[nodiscard]] Vec3 velocity(Entity entity) const;
    [[nodiscard]] Vec3 angularVelocity(Entity entity) const;
    /// These two need a kinematic or dynamic body, else they fail with "physics.wrong-body".
    Status setVelocity(Entity entity, Vec3 velocity);
    Status setAngularVelocity(Entity entity, Vec3 angularVelocity);
    /// Moves the entity, and its body at once, whatever its type. It keeps its velocity.
    Status teleport(Entity entity, Vec3 position, std::optional<Quat> rotation = {});

    // These need a dynamic body, else they fail with "physics.wrong-body". They do nothing to one that is out of the
    // simulation. Forces and torques add up, and last for the next step. Without a point, they act at the centre of
    // mass.

    Status addForce(Entity entity, Vec3 force, std::optional<Vec3> point = {});
    Status addTorque(Entity entity, Vec3 torque);
    Status addImpulse(Entity entity, Vec3 impulse, std::optional<Vec3> point = {});
    Status addAngularImpulse(Entity entity, Vec3 impulse);

    Status wake(Entity entity);
    [[nodiscard]] bool awake(Entity entity) const;

    // Joints. One holds while both entities are simulated, and ends when either is destroyed. A copy has none.

    /// `b` is none for the world itself. `desc.a` and `desc.b` are ignored.
    Result<JointId> addJoint(Entity a, Entity b, const JointDesc& desc);
    bool removeJoint(JointId joint);
    /// Fails with "physics.no-joint" if it has ended.
    Status setMotor(JointId joint, Motor motor);

    // Queries, as `PhysicsWorld`'s, except that an overlap's hits come in entity order. A list lasts until the next
    // query.

    Result<std::optional<EntityHit<RayHit>>> raycast(const Ray& ray, const EntityFilter& filter = {});
    Result<std::span<const EntityHit<RayHit>>> raycastAll(const Ray& ray, const EntityFilter& filter = {});
    Result<std::optional<EntityHit<ShapeHit>>> sweep(const Shape& shape, const Sweep& path,
                                                     const EntityFilter& filter = {});
    Result<std::span<const EntityHit<ShapeHit>>> overlap(const Shape& shape, const Overlap& place,
                                                         const EntityFilter& filter = {});

    // Contacts are not state: read them between a step and the end of its tick. After a restore there are none.

    /// One for each pair that touches, asleep or not, by `time` and then entity order; then those that parted, by
    /// entity order. The list is made when first asked for, and lasts until the next step whatever is changed
    /// meanwhile.
    [[nodiscard]] std::span<const EntityContact> contacts() const;
    /// The members of the event `{kind: "contact", ...}` for `contacts()[index]`. It can name a destroyed entity.
    void describeContact(std::size_t index, Visitor& visitor) const;
    /// How many entities are simulated, as of the last sync.
    [[nodiscard]] std::size_t count() const;
    /// Replaces `entities` with them, in entity order.
    void list(std::vector<Entity>& entities) const;
    /// How many of them are static and not sensors.
    [[nodiscard]] std::size_t obstacleCount() const;

    void save(SnapshotWriter& out) const override;
    void restore(SnapshotReader& in) override;
    void hash(Hasher& hasher) const override;
    void describe(Visitor& visitor) const override;

    // Saved games: see <rondo/world/archive.hpp>. `authored` are the bodies of the archive's authored scene.

    void store(SaveWriter& out, const Bodies& authored) const;
    /// Straight after the world has been resumed.
    void resume(SaveReader& in, const Bodies& authored);

private:
    struct Parts;
    class Archive;

    /// The state that neither the world nor the solver holds.
    void describeOwn(Visitor& visitor) const;

    std::unique_ptr<Parts> parts_;
};

} // namespace rondo::physics
