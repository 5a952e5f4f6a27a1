// Platformer collision between upright boxes, on the entities of a world. docs/physics-2d.md has the rules.
//
//     auto collision = *Collision2d::create(world);
//     RONDO_TRY(collision->setGravity({0, -30}));
//     RONDO_TRY(collision->setBody(floor, {.type = BodyType2d::Static}));
//     RONDO_TRY(collision->setCollider(floor, {.width = 20, .height = 1}));
//     RONDO_TRY(collision->setBody(hero, {.velocity = {4, 0}}));
//     RONDO_TRY(collision->setCollider(hero, {.width = 1, .height = 2}));
//     RONDO_TRY(collision->step());
//     if (collision->touching(hero).down) ...
//
// Bodies, colliders and tilemaps are components, and positions are the x and y of Transform. So between steps an
// entity may be moved, copied, switched off or destroyed through the world, with no call here.
#pragma once

#include <rondo/world/world.hpp>

namespace rondo {
class SaveReader;
class SaveWriter;
} // namespace rondo

namespace rondo::physics {

/// No size, coordinate or velocity may be further from 0. Below it, no product of two overflows.
inline constexpr double kLargest2d = 1e15;

struct Vec2 {
    double x = 0, y = 0;

    bool operator==(const Vec2&) const = default;
};

enum class BodyType2d : std::uint8_t {
    Static,    ///< A solid. With a velocity it is a moving platform, which nothing stops.
    Kinematic, ///< Falls, and slides along solids.
};

struct Body2d {
    BodyType2d type = BodyType2d::Kinematic;
    Vec2 velocity;
    double gravityScale = 1;
};

/// Two things meet only if each one's mask has a bit of the other's category.
struct Filter2d {
    std::uint32_t category = 1, mask = 0xffff'ffff;

    [[nodiscard]] constexpr bool meets(Filter2d other) const {
        return (mask & other.category) != 0 && (other.mask & category) != 0;
    }
};

/// A box centred on its entity, and never rotated or scaled.
struct Collider2d {
    double width = 1, height = 1;
    bool sensor = false; ///< Reports contacts, but neither blocks nor is blocked.
    bool oneWay = false; ///< Blocks only what lands on its top.
    Filter2d filter;
};

/// A box, whose centre is relative to its tilemap's entity.
struct Tile2d {
    double x = 0, y = 0, width = 1, height = 1;
    bool oneWay = false;
    bool solid = true; ///< If not, it takes no part.
};

/// The sides of a collider that rest against a solid.
struct Touching {
    bool down = false, up = false, left = false, right = false;

    bool operator==(const Touching&) const = default;
};

struct Contact2d {
    enum class Phase : std::uint8_t { Enter, Stay, Exit };
    /// For `Collision2d::text`.
    struct Label {
        std::size_t offset = 0, size = 0;
    };

    Entity entity, other;    ///< `entity` is a kinematic body. In an exit, either may be stale.
    Label entityId, otherId; ///< As `World::label` gave them, which it cannot once an entity is destroyed.
    Phase phase = Phase::Enter;
    bool sensor = false;                  ///< Whether either collider is one.
    std::int8_t normalX = 0, normalY = 0; ///< Towards `entity`. Zero in an exit.
};

struct Components2d {
    ComponentId body{}, collider{}, tilemap{};
    /// Velocity, and what the entity touches. It comes with any of the others, and only its holders take part.
    ComponentId motion{};
};

struct Collision2dOptions {
    /// Pairs in contact at once. A step that would have more fails, as a limit.
    std::size_t maxContacts = 1'000'000;
};

class Collision2d final : public State {
public:
    /// Defines the components in `world`, which must outlive the result.
    [[nodiscard]] static Result<std::unique_ptr<Collision2d>> create(World& world, Collision2dOptions options = {});
    Collision2d(const Collision2d&) = delete;
    Collision2d& operator=(const Collision2d&) = delete;
    ~Collision2d() override;

    /// To query for them, and for `World::remove`.
    [[nodiscard]] const Components2d& components() const;

    // Each setter adds or replaces. On a bad value it changes nothing, and its error names the entity and field.

    Status setGravity(Vec2 gravity);
    Status setBody(Entity entity, const Body2d& body);
    Status setCollider(Entity entity, const Collider2d& collider);
    /// Equal lists of tiles are stored once, outside snapshots, for as long as this object lasts.
    Status setTilemap(Entity entity, std::span<const Tile2d> tiles, Filter2d filter = {});
    /// Any entity can have one, but it moves only those with a body.
    Status setVelocity(Entity entity, Vec2 velocity);

    /// Nothing until it is set.
    [[nodiscard]] std::optional<Vec2> gravity() const;
    [[nodiscard]] std::optional<Body2d> body(Entity entity) const;
    [[nodiscard]] std::optional<Collider2d> collider(Entity entity) const;
    [[nodiscard]] Vec2 velocity(Entity entity) const;
    /// Appends those of an entity's solid tiles that reach into a rectangle, which like them is relative to it.
    void collectTiles(Entity entity, Vec2 low, Vec2 high, std::vector<Tile2d>& out) const;

    /// Moves every active body by one tick of the world, and finds the contacts. A failure changes nothing.
    Status step();
    /// Brings `touching` and `solidAt` up to date with changes made since the last step. Nothing moves.
    Status refresh();
    /// After this tick's step, brings `touching` up to date with the entities that have come or gone since. Unless a
    /// solid is among them, it is far quicker than `refresh`.
    Status refreshNewcomers();

    /// As of the last `step` or `refresh`.
    [[nodiscard]] Touching touching(Entity entity) const;
    /// The normals of what stopped a body's own motion in the last step: x is -1 for a wall on its right.
    [[nodiscard]] Vec2 blocked(Entity entity) const;
    /// Whether a point is in or on a solid that could block the entity's collider. It sees the world as of this
    /// tick's last `step` or `refresh`, and reads it anew if there was none or entities have come or gone.
    [[nodiscard]] Result<bool> solidAt(Entity entity, Vec2 point);
    /// Whether a grounded entity has no solid just past and below its front edge. `direction` is 1 or -1, along x.
    [[nodiscard]] Result<bool> atLedge(Entity entity, int direction);

    /// Those of the last step: enters and stays in the order in which they were found, then exits.
    [[nodiscard]] std::span<const Contact2d> contacts() const;
    /// Valid until the next step.
    [[nodiscard]] std::string_view text(Contact2d::Label label) const;
    /// Visits the members of a contact's event.
    void describeContact(const Contact2d& contact, Visitor& visitor) const;
    /// Forgets them with no exits, as a change of scene does.
    void clearContacts();
    /// Forgets the contacts and the gravity.
    void beginScene();

    // The state is the gravity and the contacts. The world holds the rest.

    void save(SnapshotWriter& out) const override;
    void restore(SnapshotReader& in) override;
    void hash(Hasher& hasher) const override;
    void describe(Visitor& visitor) const override;

    /// The same, for saved games: see <rondo/world/archive.hpp>. Nothing changes a game's gravity, so it is the
    /// scene's.
    void store(SaveWriter& out) const;
    void resume(SaveReader& in, const Collision2d& authored);

private:
    struct Parts;

    explicit Collision2d(std::unique_ptr<Parts> parts);

    std::unique_ptr<Parts> parts_;
};

} // namespace rondo::physics
