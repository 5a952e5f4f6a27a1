// How bodies, colliders and tilemaps are laid out in the world's columns, and which values they may hold.
#pragma once

#include "box.hpp"

namespace rondo::physics::flat {

/// Each component's fields, in order.
struct Field {
    enum Body : std::uint8_t { Type, GravityScale };
    enum Collider : std::uint8_t { Width, Height, Sensor, OneWay, Category, Mask };
    enum Tilemap : std::uint8_t { Tiles, TileCategory, TileMask };
    enum Motion : std::uint8_t { VelocityX, VelocityY, Touches, BlockedX, BlockedY };
};

[[nodiscard]] Result<Components2d> defineComponents(World& world);

// The table must have the component.
[[nodiscard]] Vec2 velocityAt(const Table& table, std::size_t row, const Components2d& ids);
[[nodiscard]] Body2d bodyAt(const Table& table, std::size_t row, const Components2d& ids);
[[nodiscard]] Collider2d colliderAt(const Table& table, std::size_t row, const Components2d& ids);

[[nodiscard]] constexpr Touching touchingOf(Faces faces) {
    return {(faces & kBottom) != 0, (faces & kTop) != 0, (faces & kLeft) != 0, (faces & kRight) != 0};
}

/// Tests the values of one entity, and remembers the first that is bad.
class ValueCheck {
public:
    ValueCheck& number(const char* field, double value) { return expect(std::abs(value) <= kLargest2d, field, value); }
    ValueCheck& size(const char* field, double value) {
        return expect(value > 0 && value <= kLargest2d, field, value, true);
    }
    ValueCheck& velocity(Vec2 value) {
        return number("body2d.velocity.x", value.x).number("body2d.velocity.y", value.y);
    }
    ValueCheck& body(const Body2d& value) {
        return velocity(value.velocity).number("body2d.gravityScale", value.gravityScale);
    }
    ValueCheck& collider(const Collider2d& value) {
        return size("collider2d.width", value.width).size("collider2d.height", value.height);
    }

    [[nodiscard]] bool passed() const { return field_ == nullptr; }
    /// `prefix` goes before the field's name. `entity` is none for a value of the scene.
    [[nodiscard]] Status result(const World& world, Entity entity, std::string_view prefix = {}) const;

private:
    ValueCheck& expect(bool good, const char* field, double value, bool isSize = false) {
        if (!good && passed()) [[unlikely]] {
            field_ = field;
            value_ = value;
            isSize_ = isSize;
        }
        return *this;
    }

    const char* field_ = nullptr;
    double value_ = 0;
    bool isSize_ = false;
};

} // namespace rondo::physics::flat
