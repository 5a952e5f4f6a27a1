#include "columns.hpp"

namespace rondo::physics {
namespace {

void describeMotion(const World& world, Entity entity, ComponentId component, Visitor& visitor) {
    if (world.get(entity, component, kBody).as<TextId>() == TextId::Empty) return;
    for (const Field field : {kVelocity, kAngularVelocity}) {
        const Vec3 value = vectorField(world, entity, component, field);
        visitor.beginObject(field == kVelocity ? "velocity" : "angularVelocity");
        visitor.single("x", static_cast<float>(value.x));
        visitor.single("y", static_cast<float>(value.y));
        visitor.single("z", static_cast<float>(value.z));
        visitor.end();
    }
    visitor.boolean("grounded", world.get(entity, component, kGrounded).as<bool>());
}

} // namespace

ComponentDef physicsComponent() {
    ComponentDef definition{.name = "physics3d", .role = ComponentDef::Role::Hidden, .describe = describeMotion};
    const auto add = [&](FieldType type, std::initializer_list<const char*> names) {
        for (const char* name : names) definition.fields.push_back({name, type});
    };
    add(FieldType::F64, {"x", "y", "z"});
    add(FieldType::F32, {"qx", "qy", "qz", "qw", "vx", "vy", "vz", "wx", "wy", "wz"});
    add(FieldType::Text, {"body", "collider", "character"});
    add(FieldType::U32, {"slot"});
    add(FieldType::Bool, {"fleeting", "grounded"});
    return definition;
}

ComponentDef interactionComponent() {
    return {"interactionActor",
            {{"collects", FieldType::Bool}, {"activatesTriggers", FieldType::Bool}},
            ComponentDef::Role::Engine};
}

Vec3 vectorField(const World& world, Entity entity, ComponentId component, Field first) {
    const auto part = [&](std::size_t i) { return world.get(entity, component, first + i).as<float>(); };
    return {part(0), part(1), part(2)};
}

} // namespace rondo::physics
