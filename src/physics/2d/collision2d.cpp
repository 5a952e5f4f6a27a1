#include "components.hpp"
#include "contact_list.hpp"

#include <rondo/core/text.hpp>
#include <rondo/physics/collision2d.hpp>

namespace rondo::physics {

using flat::Field;
using flat::ValueCheck;

struct Collision2d::Parts {
    World& world;
    Components2d ids;
    Collision2dOptions options;

    std::optional<Vec2> gravity;
    flat::ContactList contacts;

    flat::TileSets tileSets;
    flat::Scene scene;
    flat::Solver solver{world, scene};
    std::vector<flat::Member> newcomers;
    /// The world's tick and layout when `scene` last matched it.
    std::optional<std::pair<std::uint64_t, std::uint64_t>> seen;

    [[nodiscard]] auto now() const { return std::pair(world.tick(), world.layoutVersion()); }

    Status readScene(double dt) {
        seen.reset();
        return scene.read(world, ids, tileSets, dt);
    }

    /// Gives an entity a component with these values in its first fields, and a part in each step.
    void give(Entity entity, ComponentId component, auto... values) {
        for (const ComponentId needed : {ComponentId::Transform, ids.motion, component}) world.add(entity, needed);
        std::size_t field = 0;
        (world.set(entity, component, field++, FieldValue(values)), ...);
        seen.reset();
    }
};

Result<std::unique_ptr<Collision2d>> Collision2d::create(World& world, Collision2dOptions options) {
    return flat::defineComponents(world).transform([&](const Components2d& ids) {
        return std::unique_ptr<Collision2d>(new Collision2d(std::make_unique<Parts>(world, ids, options)));
    });
}

Collision2d::Collision2d(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

Collision2d::~Collision2d() = default;

const Components2d& Collision2d::components() const {
    return parts_->ids;
}

Status Collision2d::setGravity(Vec2 gravity) {
    RONDO_TRY(ValueCheck().number("gravity.x", gravity.x).number("gravity.y", gravity.y).result(parts_->world, {}));
    parts_->gravity = gravity;
    return {};
}

Status Collision2d::setBody(Entity entity, const Body2d& body) {
    RONDO_TRY(ValueCheck().body(body).result(parts_->world, entity));
    parts_->give(entity, parts_->ids.body, body.type, body.gravityScale);
    return setVelocity(entity, body.velocity);
}

Status Collision2d::setCollider(Entity entity, const Collider2d& collider) {
    RONDO_TRY(ValueCheck().collider(collider).result(parts_->world, entity));
    parts_->give(entity, parts_->ids.collider, collider.width, collider.height, collider.sensor, collider.oneWay,
                 collider.filter.category, collider.filter.mask);
    return {};
}

Status Collision2d::setTilemap(Entity entity, std::span<const Tile2d> tiles, Filter2d filter) {
    for (std::size_t i = 0; i < tiles.size(); i++) {
        ValueCheck check;
        check.number("x", tiles[i].x).number("y", tiles[i].y);
        check.size("width", tiles[i].width).size("height", tiles[i].height);
        if (!check.passed()) return check.result(parts_->world, entity, format("tilemap.tiles[{}].", i));
    }
    parts_->give(entity, parts_->ids.tilemap, parts_->tileSets.add(tiles), filter.category, filter.mask);
    return {};
}

Status Collision2d::setVelocity(Entity entity, Vec2 velocity) {
    World& world = parts_->world;
    RONDO_TRY(ValueCheck().velocity(velocity).result(world, entity));
    world.add(entity, parts_->ids.motion);
    world.set(entity, parts_->ids.motion, Field::VelocityX, FieldValue(velocity.x));
    world.set(entity, parts_->ids.motion, Field::VelocityY, FieldValue(velocity.y));
    return {};
}

std::optional<Vec2> Collision2d::gravity() const {
    return parts_->gravity;
}

std::optional<Body2d> Collision2d::body(Entity entity) const {
    const World& world = parts_->world;
    if (!world.has(entity, parts_->ids.body)) return std::nullopt;
    return flat::bodyAt(world.tableOf(entity), world.rowOf(entity), parts_->ids);
}

std::optional<Collider2d> Collision2d::collider(Entity entity) const {
    const World& world = parts_->world;
    if (!world.has(entity, parts_->ids.collider)) return std::nullopt;
    return flat::colliderAt(world.tableOf(entity), world.rowOf(entity), parts_->ids);
}

Vec2 Collision2d::velocity(Entity entity) const {
    const World& world = parts_->world;
    if (!world.has(entity, parts_->ids.motion)) return {};
    return flat::velocityAt(world.tableOf(entity), world.rowOf(entity), parts_->ids);
}

void Collision2d::collectTiles(Entity entity, Vec2 low, Vec2 high, std::vector<Tile2d>& out) const {
    const auto* digest = parts_->world.field<std::uint64_t>(entity, parts_->ids.tilemap, flat::Field::Tiles);
    const flat::TileSet* set = digest ? parts_->tileSets.find(*digest) : nullptr;
    if (!set) return;
    set->tree.forEachMeeting({low.x, low.y, high.x, high.y}, [&](std::uint32_t index) {
        const flat::Tile& tile = set->tiles[index];
        const auto& [x, y, halfWidth, halfHeight] = tile.box;
        out.push_back({x, y, 2 * halfWidth, 2 * halfHeight, tile.oneWay});
    });
}

Status Collision2d::step() {
    Parts& parts = *parts_;
    RONDO_TRY(parts.readScene(parts.world.dt()));
    if (!parts.solver.step(parts.gravity, parts.world.dt(), parts.options.maxContacts)) {
        return std::unexpected(
            Error{.code = "physics.too-many-contacts",
                  .message = format("more than {} pairs of 2D colliders are in contact", parts.options.maxContacts),
                  .hint = "use 'category' and 'mask' to keep apart the bodies that need not meet",
                  .severity = Severity::Limit});
    }
    parts.scene.writeTouching(parts.world, parts.ids);
    parts.scene.writeMotion(parts.world, parts.ids);
    parts.contacts.update(parts.world, parts.solver.records());
    parts.seen = parts.now();
    return {};
}

Status Collision2d::refreshNewcomers() {
    Parts& parts = *parts_;
    if (parts.seen == parts.now()) return {};
    if (!parts.seen || parts.seen->first != parts.world.tick() ||
        !parts.scene.findNewcomers(parts.world, parts.ids, parts.newcomers))
        return refresh();
    for (flat::Member& member : parts.newcomers) {
        parts.solver.feel(member);
        parts.world.set(member.entity, parts.ids.motion, Field::Touches, FieldValue(member.touching));
    }
    return {};
}

Status Collision2d::refresh() {
    Parts& parts = *parts_;
    RONDO_TRY(parts.readScene(0));
    for (flat::Member& mover : parts.scene.movers) parts.solver.feel(mover);
    for (flat::Member& obstacle : parts.scene.obstacles) parts.solver.feel(obstacle);
    parts.scene.writeTouching(parts.world, parts.ids);
    parts.seen = parts.now();
    return {};
}

Touching Collision2d::touching(Entity entity) const {
    return flat::touchingOf(parts_->world.get(entity, parts_->ids.motion, Field::Touches).as<flat::Faces>());
}

Vec2 Collision2d::blocked(Entity entity) const {
    const auto read = [&](std::size_t field) {
        return parts_->world.get(entity, parts_->ids.motion, field).toNumber(FieldType::I8);
    };
    return {read(Field::BlockedX), read(Field::BlockedY)};
}

Result<bool> Collision2d::solidAt(Entity entity, Vec2 point) {
    Parts& parts = *parts_;
    const std::optional<Collider2d> own = collider(entity);
    if (!own || own->sensor) return false;
    if (parts.seen != parts.now()) {
        RONDO_TRY(parts.readScene(0));
        parts.seen = parts.now();
    }
    return parts.solver.solidAt(entity, own->filter, point);
}

Result<bool> Collision2d::atLedge(Entity entity, int direction) {
    constexpr double kAhead = 0.05, kBelow = 0.1;
    const std::optional<Collider2d> own = collider(entity);
    if (!own || !touching(entity).down) return false;
    const Vec3 at = parts_->world.worldPosition(entity);
    const Vec2 probe{at.x + direction * (own->width / 2 + kAhead), at.y - own->height / 2 - kBelow};
    return solidAt(entity, probe).transform([](bool solid) { return !solid; });
}

std::span<const Contact2d> Collision2d::contacts() const {
    return parts_->contacts.contacts();
}

std::string_view Collision2d::text(Contact2d::Label label) const {
    return parts_->contacts.text(label);
}

void Collision2d::describeContact(const Contact2d& contact, Visitor& visitor) const {
    visitor.text("kind", "contact");
    visitor.text("entityId", text(contact.entityId));
    visitor.text("otherId", text(contact.otherId));
    visitor.text("phase", flat::kPhaseNames[static_cast<std::size_t>(contact.phase)]);
    visitor.integer("normalX", contact.normalX);
    visitor.integer("normalY", contact.normalY);
}

void Collision2d::beginScene() {
    clearContacts();
    parts_->gravity.reset();
}

void Collision2d::clearContacts() {
    parts_->contacts.clear();
}

void Collision2d::save(SnapshotWriter& out) const {
    out.value(parts_->gravity);
    parts_->contacts.save(out);
}

void Collision2d::restore(SnapshotReader& in) {
    in.value(parts_->gravity);
    parts_->contacts.restore(in);
    parts_->seen.reset();
}

void Collision2d::store(SaveWriter& out) const {
    parts_->contacts.store(out);
}

void Collision2d::resume(SaveReader& in, const Collision2d& authored) {
    parts_->gravity = authored.gravity();
    parts_->contacts.resume(in);
    parts_->seen.reset();
}

void Collision2d::hash(Hasher& hasher) const {
    HashingVisitor visitor(hasher);
    describe(visitor);
    for (const Contact2d& contact : contacts()) describeContact(contact, visitor);
}

void Collision2d::describe(Visitor& visitor) const {
    if (parts_->gravity) {
        visitor.beginObject("gravity");
        visitor.number("x", parts_->gravity->x);
        visitor.number("y", parts_->gravity->y);
        visitor.end();
    }
    visitor.beginList("activeContacts");
    for (const Contact2d& contact : contacts()) {
        if (contact.phase == Contact2d::Phase::Exit) break;
        visitor.beginObject({});
        visitor.text("entityId", text(contact.entityId));
        visitor.text("otherId", text(contact.otherId));
        visitor.boolean("sensor", contact.sensor);
        visitor.end();
    }
    visitor.end();
}

} // namespace rondo::physics
