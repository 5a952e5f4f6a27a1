// The insides of `Bodies`. Each group of functions has the file that its heading names.
#pragma once

#include "columns.hpp"
#include "makeup.hpp"

#include <utility>

namespace rondo::physics {

/// An entity as contacts know it, which they must still do once it is gone.
struct Party {
    Entity entity;
    std::uint64_t serial = 0;
    TextId label{}; ///< In `Parts::names`.
};

/// A simulated entity.
struct Record {
    Party party;
    Body body;
    std::uint64_t since = 0; ///< The number of steps before it came, or in `Parts::departed` before it left.
    Pose from;               ///< Where a glide starts.
    BodyType type = BodyType::Static;
    bool walks = false;
    bool gliding = false;   ///< It is kinematic, and its entity has been moved since the last step.
    bool displaced = false; ///< It was put at the end of its glide, for a query to see.
};

/// An entity with a parent, whose body or ancestor a step has moved.
struct Nested {
    std::uint32_t depth = 0;
    std::uint32_t slot = 0; ///< Of its body.
    bool carried = false;   ///< Whether it was the ancestor.

    auto operator<=>(const Nested&) const = default;
};

struct Walker {
    Party party;
    CharacterBody shape; ///< Its centre is relative to the entity.
    CharacterSettings settings;
    TextId moveXAxis{}, moveZAxis{}, jumpAction{}; ///< In `Parts::names`.
    CharacterState state;
    std::optional<CharacterIntent> intent; ///< A rule's, for the next step.
};

struct Link {
    JointId id{};
    Entity a, b;
    JointDesc local;          ///< With `otherAnchor` relative to `b`, and the rest to `a`.
    Joint joint;              ///< Stale while either is out of the simulation.
    std::array<Pose, 2> rest; ///< Where the two stood when `joint` was made.
};

struct Meeting {
    Party first, second;
    EntityContact contact;

    /// The same in either orientation.
    [[nodiscard]] std::pair<std::uint64_t, std::uint64_t> pair() const {
        return {std::min(first.serial, second.serial), std::max(first.serial, second.serial)};
    }
};

/// Keeps the first error of some work that carries on after one, or a limit if there is any.
struct Outcome {
    Status status;

    void add(Status next) {
        if (!next && (status || (!isLimit() && next.error().severity == Severity::Limit))) status = std::move(next);
    }
    [[nodiscard]] bool isLimit() const { return !status && status.error().severity == Severity::Limit; }
};

struct Bodies::Parts {
    /// A body's `user` is this if it is a character's, else zero.
    static constexpr std::uint64_t kWalks = 1;

    Parts(World& owner, const WorldOptions& options);

    // entity_bodies.cpp

    /// The entity, or the template that it has yet to take its physics from.
    [[nodiscard]] Entity holderOf(Entity entity) const;
    /// Gives the entity the component, with its template's values if it has one.
    void adopt(Entity entity);
    [[nodiscard]] std::string_view bytesOf(Entity entity, Field field) const {
        return world.texts()[world.get(holderOf(entity), component, field).as<TextId>()];
    }
    template <class Part>
    [[nodiscard]] std::optional<Part> part(Entity entity, Field field) const {
        return decode<Part>(bytesOf(entity, field));
    }
    [[nodiscard]] Makeup makeupOf(Entity entity) const;
    /// Replaces one part of the entity's makeup.
    template <class Part>
    Status change(Entity entity, Field field, std::optional<Part> Makeup::* member, std::optional<Part> value);
    Status setVelocity(Entity entity, Field field, Vec3 value);
    /// Calls `act` with the entity's dynamic body, if it is simulated.
    Status push(Entity entity, auto&& act);
    /// Names the entity in the error, if any.
    [[nodiscard]] Status blame(Entity entity, Status status) const;

    // following.cpp: from the world to the bodies

    [[nodiscard]] Record* recordOf(Entity entity);
    /// Whether the local transform of a child of `parent` may differ from its world one.
    [[nodiscard]] bool places(Entity parent) const {
        return parent && (parent != World::root() || world.has(parent, ComponentId::Transform));
    }
    [[nodiscard]] Pose poseOf(Entity entity) const;
    [[nodiscard]] Pose agreedPose(Entity entity);
    void agree(Entity entity);
    Status sync();
    /// Also brings kinematic bodies to where their entities are.
    Status syncForQuery();
    /// `sync` for one entity. Null if it is not simulated.
    Result<Record*> refresh(Entity entity);
    Status enter(Entity entity);
    void leave(Record& record);
    Status follow(Record& record);
    void findNewcomers();
    void findInstances();
    void findMoved();
    /// A short cut to the same, where a rule has moved a few entities between two queries. False if there is none.
    bool findRecentlyMoved();
    Status refreshPending();

    // stepping.cpp: from the bodies to the world

    Status step(const InputFrame& input, Outbox& outbox, std::span<const std::optional<double>> yaws);
    Status startGlide(Record& record);
    void writeBack();
    void placeNested();
    void storeVelocity(Entity entity, Vec3 velocity, Vec3 angularVelocity);
    void warnOfDistance(Outbox& outbox);
    void sweepNames();

    // walkers.cpp

    [[nodiscard]] Walker* walkerOf(Entity entity);
    /// Adds or updates the walker of a record that `walks`.
    void configureWalker(const Record& record, const Makeup& makeup);
    Status moveWalkers(const InputFrame& everyone, std::span<const std::optional<double>> yaws);
    Status moveWalker(Walker& walker, const CharacterIntent& intent);

    // meetings.cpp

    [[nodiscard]] const Party& partyOf(Body body) const;
    [[nodiscard]] Meeting meetingOf(const Contact& contact) const;
    /// Adds the solver's contacts to those that the controller found, and compares them with the last step's.
    void settleTouches();
    void listContacts();

    // links.cpp

    Status attach(Link& link) { return attach(link, {poseOf(link.a), poseOf(link.b)}); }
    /// `poses` are those of its two bodies.
    Status attach(Link& link, std::array<Pose, 2> poses);
    Status syncLinks();

    World& world;
    const ComponentId component, interaction;

    // State
    struct Counters {
        std::uint64_t steps = 0;
        std::uint64_t resumedAt = 0; ///< `steps` when a saved game put its contacts in `touches`, if one has.
        std::uint32_t joints = 0;
        std::uint32_t glidesShown = 0; ///< How many of `glides` a query has seen.
        Entity far;                    ///< The first to be found far from the origin.
        bool used = false, warnedOfFar = false;
    } counters;
    PhysicsWorld physics;
    std::vector<Record> records;       ///< By body slot.
    std::vector<Record> departed;      ///< Until their contacts have exited.
    std::vector<std::uint32_t> glides; ///< The slots of records that may be gliding.
    std::vector<Walker> walkers;       ///< In entity order.
    std::vector<Meeting> touches;      ///< Characters' contacts in the last step, exits included, by pair.
    std::vector<Link> links;           ///< By id.
    TextPool names;

    // Derived
    std::uint64_t syncedLayout = 0, syncedTransforms = 0; ///< Zero forces a look.
    bool contactsListed = true;
    std::vector<Meeting> meetings;
    std::vector<EntityContact> contacts;

    // Scratch
    CharacterController controller;
    std::vector<Entity> pending, recent;
    std::vector<std::uint8_t> differs;
    std::vector<Nested> nested;
    std::vector<Meeting> found;
    std::vector<RayHit> rayHits;
    std::vector<ShapeHit> shapeHits;
    std::vector<EntityHit<RayHit>> entityRayHits;
    std::vector<EntityHit<ShapeHit>> entityShapeHits;
};

} // namespace rondo::physics
