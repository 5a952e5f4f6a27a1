// A world with 2D collision, and short ways to fill it.
#pragma once

#include <rondo/core/text.hpp>
#include <rondo/physics/collision2d.hpp>

#include "support/testing.hpp"

namespace rondo::physics {

inline void PrintTo(Vec2 value, std::ostream* out) {
    *out << rondo::format("({}, {})", value.x, value.y);
}

struct Level {
    /// At 64 ticks a second, round velocities give exact positions.
    explicit Level(std::uint32_t ticksPerSecond = 64, Collision2dOptions options = {})
        : world({.ticksPerSecond = ticksPerSecond}), collision(*Collision2d::create(world, options)) {}

    Entity place(std::string_view id, Vec2 at) {
        const Entity entity = *world.create();
        if (!id.empty()) world.setId(entity, id);
        world.setLocalPosition(entity, {at.x, at.y, 0});
        return entity;
    }
    /// A collider with no body.
    Entity zone(std::string_view id, Vec2 at, Collider2d collider = {}) {
        const Entity entity = place(id, at);
        EXPECT_OK(collision->setCollider(entity, collider));
        return entity;
    }
    /// `motion` is per tick.
    Entity body(std::string_view id, Vec2 at, Vec2 motion = {}, Collider2d collider = {},
                BodyType2d type = BodyType2d::Kinematic) {
        const Entity entity = zone(id, at, collider);
        const double rate = world.ticksPerSecond();
        EXPECT_OK(collision->setBody(entity, {type, {motion.x * rate, motion.y * rate}}));
        return entity;
    }
    Entity solid(std::string_view id, Vec2 at, Collider2d collider = {}, Vec2 motion = {}) {
        return body(id, at, motion, collider, BodyType2d::Static);
    }
    Entity tiles(std::string_view id, Vec2 at, const std::vector<Tile2d>& list, Filter2d filter = {}) {
        const Entity entity = place(id, at);
        EXPECT_OK(collision->setTilemap(entity, list, filter));
        return entity;
    }

    [[nodiscard]] Vec2 at(Entity entity) const {
        return {world.worldPosition(entity).x, world.worldPosition(entity).y};
    }

    /// Returns the contacts of the last tick, as "enter a b 0,1; exit a c 0,0".
    std::string step(int ticks = 1) {
        for (int i = 0; i < ticks; i++) {
            EXPECT_OK(collision->step());
            world.commit();
        }
        std::string text;
        for (const Contact2d& contact : collision->contacts()) {
            text += rondo::format("{}{} {} {} {},{}", text.empty() ? "" : "; ",
                                  std::array{"enter", "stay", "exit"}[static_cast<std::size_t>(contact.phase)],
                                  collision->text(contact.entityId), collision->text(contact.otherId), +contact.normalX,
                                  +contact.normalY);
        }
        return text;
    }

    World world;
    std::unique_ptr<Collision2d> collision;
};

} // namespace rondo::physics
