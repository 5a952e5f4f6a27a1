#include "scene/colliders.hpp"

#include <rondo/physics/collision2d.hpp>
#include <rondo/physics/entity_bodies.hpp>

#include <algorithm>

namespace rondo::tools {
namespace {

constexpr std::uint32_t kMoving = 0x5cff8aff, kAsleep = 0x3f9f66ff, kStatic = 0x4fd2ffd0, kSensor = 0xffd84dff,
                        kOneWay = 0xe58cffff;

void outlineBodies(const World& world, const physics::Bodies& bodies, std::vector<DebugLine>& lines) {
    std::vector<Entity> entities;
    bodies.list(entities);
    // What moves comes first, so that a large mesh cannot use up the lines before it.
    const auto moves = [&](Entity entity) {
        const std::optional<physics::BodySettings> body = bodies.body(entity);
        return body && body->type != physics::BodyType::Static;
    };
    std::ranges::stable_partition(entities, moves);
    for (const Entity entity : entities) {
        const std::optional<physics::Shape> shape =
            lines.size() < Pen::kMostLines ? bodies.collider(entity) : std::nullopt;
        if (!shape || !world.active(entity)) continue;
        const std::optional<physics::BodySettings> body = bodies.body(entity);
        const bool isCharacter = bodies.characterState(entity).has_value();
        const std::uint32_t color = !body || body->sensor                 ? kSensor
                                    : !moves(entity)                      ? kStatic
                                    : isCharacter || bodies.awake(entity) ? kMoving
                                                                          : kAsleep;
        const Transform place{world.worldPosition(entity), isCharacter ? Quat{} : world.worldRotation(entity)};
        Pen(lines, place.matrix(), color).shape(*shape);
    }
}

void outlineRectangle(std::vector<DebugLine>& lines, Vec3 centre, double width, double height, std::uint32_t color) {
    const Vec3 half{width / 2, height / 2};
    Pen(lines, {.origin = {centre.x, centre.y}}, color).box({-half, half});
}

void outlineFlat(const World& world, const physics::Collision2d& collision, const Lens& lens,
                 std::vector<DebugLine>& lines) {
    std::vector<Entity> entities;
    world.collect({.all = {collision.components().collider}}, entities);
    for (const Entity entity : entities) {
        const physics::Collider2d collider = collision.collider(entity).value();
        const std::optional<physics::Body2d> body = collision.body(entity);
        const bool moves = body && body->type != physics::BodyType2d::Static;
        outlineRectangle(lines, world.worldPosition(entity), collider.width, collider.height,
                         collider.sensor   ? kSensor
                         : collider.oneWay ? kOneWay
                         : moves           ? kMoving
                                           : kStatic);
    }

    // A circle about the picture, so that a camera may turn.
    const Vec3 first = lens.rayThrough({}).origin, last = lens.rayThrough(lens.corner()).origin;
    const double reach = length(last - first) / 2;
    std::vector<physics::Tile2d> tiles;
    entities.clear();
    world.collect({.all = {collision.components().tilemap}}, entities);
    for (const Entity entity : entities) {
        const Vec3 origin = world.worldPosition(entity), middle = lerp(first, last, 0.5) - origin;
        tiles.clear();
        collision.collectTiles(entity, {middle.x - reach, middle.y - reach}, {middle.x + reach, middle.y + reach},
                               tiles);
        for (const physics::Tile2d& tile : tiles)
            outlineRectangle(lines, origin + Vec3{tile.x, tile.y}, tile.width, tile.height,
                             tile.oneWay ? kOneWay : kStatic);
    }
}

} // namespace

void outlineColliders(const sim::Simulation& simulation, const Lens& lens, std::vector<DebugLine>& lines) {
    if (const physics::Collision2d* collision = simulation.collision2d())
        outlineFlat(simulation.world(), *collision, lens, lines);
    else
        outlineBodies(simulation.world(), simulation.bodies(), lines);
}

} // namespace rondo::tools
