#include "scene.hpp"

#include "components.hpp"

namespace rondo::physics::flat {
namespace {

constexpr ComponentId kTransform = ComponentId::Transform;

/// Whether an entity's own Transform is its place in the world.
bool standsAlone(const World& world, Entity entity) {
    const Entity parent = world.parent(entity);
    return world.tableOf(entity).has(kTransform) &&
           (!parent || (parent == World::root() && !world.has(parent, kTransform)));
}

Vec2 positionOf(const World& world, Entity entity) {
    if (!standsAlone(world, entity)) {
        const Vec3 position = world.worldPosition(entity);
        return {position.x, position.y};
    }
    const Table& table = world.tableOf(entity);
    const std::size_t row = world.rowOf(entity);
    return {table.column<double>(kTransform, 0)[row], table.column<double>(kTransform, 1)[row]};
}

void forEachMember(const Scene& scene, auto&& visit) {
    for (const Member& member : scene.obstacles) visit(member);
    for (const Member& member : scene.movers) visit(member);
}

} // namespace

Status Scene::read(const World& world, const Components2d& ids, const TileSets& tileSets, double dt) {
    if (layoutVersion_ != world.layoutVersion()) {
        entities_.clear();
        world.collect({.all = {ids.motion}}, entities_);
        layoutVersion_ = world.layoutVersion();
        newestSerial_ = entities_.empty() ? 0 : world.serial(entities_.back());
    }
    movers.clear();
    obstacles.clear();
    for (const Entity entity : entities_) {
        const Table& table = world.tableOf(entity);
        const std::size_t row = world.rowOf(entity);
        const bool hasBody = table.has(ids.body), hasCollider = table.has(ids.collider);
        const Body2d body = hasBody ? bodyAt(table, row, ids) : Body2d{BodyType2d::Static, velocityAt(table, row, ids)};
        const Collider2d collider = hasCollider ? colliderAt(table, row, ids) : Collider2d{};
        const Vec2 at = positionOf(world, entity);

        ValueCheck check;
        check.number("transform2d.x", at.x).number("transform2d.y", at.y).body(body).collider(collider);
        if (!check.passed()) return check.result(world, entity);

        const Member member{
            .entity = entity,
            .box = {at.x, at.y, hasCollider ? collider.width / 2 : 0, hasCollider ? collider.height / 2 : 0},
            .start = at,
            .velocity = body.velocity,
            .filter = collider.filter,
            .hasCollider = hasCollider,
            .sensor = collider.sensor};
        if (body.type == BodyType2d::Kinematic) {
            movers.push_back({member, body.gravityScale});
            continue;
        }
        Obstacle& obstacle = obstacles.emplace_back(member);
        obstacle.solid = hasBody && !collider.sensor;
        obstacle.oneWay = collider.oneWay;
        if (hasBody) obstacle.motion = {body.velocity.x * dt, body.velocity.y * dt};
        obstacle.box = obstacle.box.shifted(obstacle.motion);
        if (table.has(ids.tilemap)) {
            obstacle.tiles = tileSets.find(table.column<std::uint64_t>(ids.tilemap, Field::Tiles)[row]);
            obstacle.tileFilter = {table.column<std::uint32_t>(ids.tilemap, Field::TileCategory)[row],
                                   table.column<std::uint32_t>(ids.tilemap, Field::TileMask)[row]};
        }
    }
    indexObstacles();
    return {};
}

bool Scene::findNewcomers(const World& world, const Components2d& ids, std::vector<Member>& out) const {
    out.clear();
    for (const Obstacle& obstacle : obstacles)
        if ((obstacle.solid || obstacle.tiles) && !world.active(obstacle.entity)) return false;
    for (const Table& table : world.tables()) {
        if (!table.matches({.all = {ids.motion}})) continue;
        for (std::size_t row = 0; row < table.size(); row++) {
            const Entity entity = world.entityAt(table.slots()[row]);
            if (world.serial(entity) <= newestSerial_) continue;
            if (table.has(ids.tilemap)) return false;
            if (!table.has(ids.collider)) continue;
            const Collider2d collider = colliderAt(table, row, ids);
            if (collider.sensor) continue;
            const Vec2 at = positionOf(world, entity);
            if (table.has(ids.body) && bodyAt(table, row, ids).type == BodyType2d::Static) return false;
            if (!ValueCheck().number("x", at.x).number("y", at.y).collider(collider).passed()) return false;
            out.push_back({.entity = entity,
                           .box = {at.x, at.y, collider.width / 2, collider.height / 2},
                           .filter = collider.filter,
                           .hasCollider = true});
        }
    }
    return true;
}

void Scene::indexObstacles() {
    bounds_.clear();
    for (const Obstacle& obstacle : obstacles) {
        Bounds bounds = obstacle.startBox().bounds();
        if (obstacle.tiles) bounds = bounds.with(obstacle.tiles->tree.bounds().shifted(obstacle.start));
        bounds_.push_back(bounds.swept(obstacle.motion).grown());
    }
    tree_.update(bounds_);
}

void Scene::findPieces(const Bounds& region, Filter2d filter, std::vector<Piece>& out) const {
    out.clear();
    tree_.forEachMeeting(region, [&](std::uint32_t owner) {
        const Obstacle& obstacle = obstacles[owner];
        if (obstacle.hasCollider && filter.meets(obstacle.filter)) {
            out.push_back({.local = {0, 0, obstacle.box.halfWidth, obstacle.box.halfHeight},
                           .owner = owner,
                           .solid = obstacle.solid,
                           .sensor = obstacle.sensor,
                           .oneWay = obstacle.oneWay});
        }
        if (!obstacle.tiles || !filter.meets(obstacle.tileFilter)) return;
        const Bounds local = region.shifted({-obstacle.start.x, -obstacle.start.y})
                                 .with(region.shifted({-obstacle.box.x, -obstacle.box.y}));
        obstacle.tiles->tree.forEachMeeting(local.grown(), [&](std::uint32_t index) {
            const Tile& tile = obstacle.tiles->tiles[index];
            out.push_back({.local = tile.box,
                           .owner = owner,
                           .order = index + 1,
                           .covered = tile.covered,
                           .solid = true,
                           .oneWay = tile.oneWay});
        });
    });
    std::ranges::sort(out, {}, [](const Piece& piece) { return std::uint64_t{piece.owner} << 32 | piece.order; });
}

void Scene::writeTouching(World& world, const Components2d& ids) const {
    forEachMember(*this, [&](const Member& member) {
        world.tableOf(member.entity).column<Faces>(ids.motion, Field::Touches)[world.rowOf(member.entity)] =
            member.touching;
    });
}

void Scene::writeMotion(World& world, const Components2d& ids) const {
    bool anyNested = false;
    forEachMember(*this, [&](const Member& member) {
        Table& table = world.tableOf(member.entity);
        const std::size_t row = world.rowOf(member.entity);
        table.column<double>(ids.motion, Field::VelocityX)[row] = member.velocity.x;
        table.column<double>(ids.motion, Field::VelocityY)[row] = member.velocity.y;
        table.column<std::int8_t>(ids.motion, Field::BlockedX)[row] = member.blocked.x;
        table.column<std::int8_t>(ids.motion, Field::BlockedY)[row] = member.blocked.y;
        if (standsAlone(world, member.entity)) {
            table.column<double>(kTransform, 0)[row] = member.box.x;
            table.column<double>(kTransform, 1)[row] = member.box.y;
        } else {
            anyNested = true;
        }
    });
    world.transformsChanged();
    if (!anyNested) return;
    // These go last, since where they are depends on where their parents have gone.
    forEachMember(*this, [&](const Member& member) {
        if (!world.has(member.entity, ids.body) || standsAlone(world, member.entity)) return;
        const Vec3 now = world.worldPosition(member.entity), wanted{member.box.x, member.box.y, now.z};
        if (now != wanted) world.setWorldPosition(member.entity, wanted);
    });
}

} // namespace rondo::physics::flat
