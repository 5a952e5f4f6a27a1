#include "motion.hpp"

#include "appearance_reader.hpp"

#include <rondo/core/json_making.hpp>

#include <algorithm>

namespace rondo::sim {
namespace {

using Kind = Property::Kind;
using physics::BodySettings;

constexpr double kFarthest = 1e12;
constexpr std::array<std::string_view, 3> kBodyTypeNames{"static", "kinematic", "dynamic"};

struct Setting {
    std::string_view name;
    double BodySettings::* member;
    double least, most;
};

constexpr std::array kSettings = std::to_array<Setting>({
    {"mass", &BodySettings::mass, 1e-6, 1e12},
    {"friction", &BodySettings::friction, 0, 1000},
    {"restitution", &BodySettings::restitution, 0, 1},
    {"gravityScale", &BodySettings::gravityScale, -1000, 1000},
    {"linearDamping", &BodySettings::linearDamping, 0, 1e6},
    {"angularDamping", &BodySettings::angularDamping, 0, 1e6},
});

/// `Number` is the precision that the value is kept in.
template <class Number>
Property vectorProperty(const std::string& name, Vec3 value, double most) {
    return {.name = name,
            .kind = Kind::Vector,
            .value = jsonNumbers({Number(value.x), Number(value.y), Number(value.z)}),
            .least = -most,
            .most = most};
}

/// A rotation is kept in single precision, which would show as 29.999998 degrees.
Vec3 roundedAngles(Quat rotation) {
    const auto rounded = [](double angle) { return std::round(angle * 1000) / 1000 + 0.0; };
    const Vec3 angles = rotation.toEulerDegrees();
    return {rounded(angles.x), rounded(angles.y), rounded(angles.z)};
}

} // namespace

Property transformProperty(const World& world, Entity entity) {
    const Transform local = world.localTransform(entity);
    return {.name = "transform",
            .children = {vectorProperty<double>("position", local.position, kFarthest),
                         vectorProperty<double>("eulerAngles", roundedAngles(local.rotation), kFarthest),
                         vectorProperty<float>("scale", local.scale, kFarthest)}};
}

Status editTransform(World& world, const physics::Bodies& bodies, Entity entity, std::string_view part,
                     const Json& value) {
    const Vec3 vector = readVector(value);
    if (part == "eulerAngles") {
        world.setLocalRotation(entity, Quat::fromEulerDegrees(vector));
    } else if (part == "scale") {
        world.setLocalScale(entity, vector);
    } else {
        if (bodies.collider(entity))
            RONDO_TRY(bodies.checkPlace("position", world.worldMatrix(world.parent(entity)).point(vector)));
        world.setLocalPosition(entity, vector);
    }
    return {};
}

std::optional<Property> bodyProperty(const physics::Bodies& bodies, Entity entity) {
    const std::optional<BodySettings> body = bodies.body(entity);
    if (!body) return std::nullopt;
    Property group{"body3d"};
    group.children.push_back({"type", Kind::Fixed, jsonText(kBodyTypeNames[static_cast<std::size_t>(body->type)])});
    if (body->type != physics::BodyType::Static) {
        group.children.push_back(vectorProperty<float>("velocity", bodies.velocity(entity), physics::kMaxSpeed));
        group.children.push_back(
            vectorProperty<float>("angularVelocity", bodies.angularVelocity(entity), physics::kMaxAngularSpeed));
    }
    for (const auto& [name, member, least, most] : kSettings)
        group.children.push_back({std::string(name), Kind::Number, jsonNumber((*body).*member), {}, {}, least, most});
    return group;
}

Status editBody(physics::Bodies& bodies, Entity entity, std::string_view setting, const Json& value) {
    if (setting == "velocity") return bodies.setVelocity(entity, readVector(value));
    if (setting == "angularVelocity") return bodies.setAngularVelocity(entity, readVector(value));
    BodySettings body = bodies.body(entity).value();
    body.*std::ranges::find(kSettings, setting, &Setting::name)->member = value.number;
    return bodies.setBody(entity, body);
}

} // namespace rondo::sim
