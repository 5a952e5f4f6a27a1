#include "components.hpp"

#include <rondo/core/text.hpp>

namespace rondo::physics::flat {
namespace {

void describeMotion(const World& world, Entity entity, ComponentId motion, Visitor& visitor) {
    const Vec3 position = world.worldPosition(entity);
    visitor.number("x", position.x);
    visitor.number("y", position.y);
    visitor.number("velocityX", *world.field<double>(entity, motion, Field::VelocityX));
    visitor.number("velocityY", *world.field<double>(entity, motion, Field::VelocityY));

    const Touching touching = touchingOf(*world.field<Faces>(entity, motion, Field::Touches));
    visitor.beginObject("touching");
    visitor.boolean("down", touching.down);
    visitor.boolean("up", touching.up);
    visitor.boolean("left", touching.left);
    visitor.boolean("right", touching.right);
    visitor.end();

    visitor.beginObject("blocked");
    visitor.integer("x", *world.field<std::int8_t>(entity, motion, Field::BlockedX));
    visitor.integer("y", *world.field<std::int8_t>(entity, motion, Field::BlockedY));
    visitor.end();
}

} // namespace

Result<Components2d> defineComponents(World& world) {
    using enum FieldType;
    using Role = ComponentDef::Role;
    const FieldValue one(1.0);
    const FieldDef category{"category", U32, FieldValue(Filter2d{}.category)};
    const FieldDef mask{"mask", U32, FieldValue(Filter2d{}.mask)};

    Components2d ids;
    const auto define = [&](ComponentId& id, ComponentDef definition) {
        return world.define(std::move(definition)).transform([&](ComponentId given) { id = given; });
    };
    RONDO_TRY(define(ids.motion,
                     {"motion2d",
                      {{"velocityX", F64}, {"velocityY", F64}, {"touching", U8}, {"blockedX", I8}, {"blockedY", I8}},
                      Role::Hidden,
                      describeMotion}));
    RONDO_TRY(define(
        ids.body, {"body2d", {{"type", U8, {}, {"static", "kinematic"}}, {"gravityScale", F64, one}}, Role::Engine}));
    RONDO_TRY(define(ids.collider,
                     {"collider2d",
                      {{"width", F64, one}, {"height", F64, one}, {"sensor", Bool}, {"oneWay", Bool}, category, mask},
                      Role::Engine}));
    RONDO_TRY(define(ids.tilemap, {"tilemap", {{"digest", U64}, category, mask}, Role::Engine}));
    return ids;
}

Vec2 velocityAt(const Table& table, std::size_t row, const Components2d& ids) {
    return {table.column<double>(ids.motion, Field::VelocityX)[row],
            table.column<double>(ids.motion, Field::VelocityY)[row]};
}

Body2d bodyAt(const Table& table, std::size_t row, const Components2d& ids) {
    return {table.column<BodyType2d>(ids.body, Field::Type)[row],
            table.has(ids.motion) ? velocityAt(table, row, ids) : Vec2{},
            table.column<double>(ids.body, Field::GravityScale)[row]};
}

Collider2d colliderAt(const Table& table, std::size_t row, const Components2d& ids) {
    return {table.column<double>(ids.collider, Field::Width)[row],
            table.column<double>(ids.collider, Field::Height)[row],
            table.column<bool>(ids.collider, Field::Sensor)[row],
            table.column<bool>(ids.collider, Field::OneWay)[row],
            {table.column<std::uint32_t>(ids.collider, Field::Category)[row],
             table.column<std::uint32_t>(ids.collider, Field::Mask)[row]}};
}

Status ValueCheck::result(const World& world, Entity entity, std::string_view prefix) const {
    if (passed()) return {};
    const std::string label = entity ? world.label(entity) : "";
    const std::string wanted =
        isSize_ ? format("above 0 and at most {:g}", kLargest2d) : format("within ±{:g}", kLargest2d);
    return std::unexpected(Error{.code = "physics.bad-value",
                                 .message = format("{}{} of {} must be {}, but is {:g}", prefix, field_,
                                                   entity ? quote(label) : "the scene", wanted, value_),
                                 .entity = label});
}

} // namespace rondo::physics::flat
