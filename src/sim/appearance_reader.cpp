#include "appearance_reader.hpp"

#include "json_access.hpp"

namespace rondo::sim {
namespace {

double part(const Json& json, std::size_t index, std::string_view key, double fallback) {
    return index < json.items.size() ? json.items[index].number : numberAt<double>(json, key).value_or(fallback);
}

} // namespace

Vec3 readVector(const Json& json, Vec3 fallback) {
    return {part(json, 0, "x", fallback.x), part(json, 1, "y", fallback.y), part(json, 2, "z", fallback.z)};
}

Quat readQuaternion(const Json& json) {
    const Vec3 axis = readVector(json);
    return {axis.x, axis.y, axis.z, part(json, 3, "w", 1)};
}

void readColor(const Json& object, std::string_view key, Color& target) {
    const Json& json = child(object, key);
    if (json.kind == Json::Kind::String) target = *Color::parse(json.text);
    if (json.kind != Json::Kind::Array) return;
    const auto channel = [&](std::size_t index) { return static_cast<float>(part(json, index, {}, 1)); };
    target = {channel(0), channel(1), channel(2), channel(3)};
}

Vec3 readDimensions(const Json& primitive) {
    return readVector(child(primitive, "dimensions"), {1, child(primitive, "kind").text == "capsule" ? 2.0 : 1.0, 1});
}

Primitive readPrimitive(const Json& json) {
    Primitive primitive;
    readChoice(json, "kind", kShapeNames, primitive.shape);
    const Vec3 size = readDimensions(json);
    primitive.width = static_cast<float>(size.x);
    primitive.height = static_cast<float>(size.y);
    primitive.depth = static_cast<float>(size.z);
    return primitive;
}

ModelComponent readModel(const Json& json) {
    ModelComponent model;
    readNumber(child(json, "fit"), "footprint", model.footprint);
    readNumber(child(json, "fit"), "height", model.height);
    readNumber(json, "scale", model.scale);
    return model;
}

CameraComponent readCamera(const Json& json) {
    CameraComponent camera;
    const Json& projection = child(json, "projection");
    readChoice(projection, "kind", kProjectionNames, camera.projection);
    readNumber(projection, "fov", camera.fov);
    readNumber(projection, "size", camera.size);
    readNumber(projection, "near", camera.nearClip);
    readNumber(projection, "far", camera.farClip);
    return camera;
}

CameraComponent readCamera2d(const Json& json) {
    // Everything lies in the camera's own plane, so it must see as far behind as in front.
    constexpr float kDepth = 1000;
    return {.projection = Projection::Orthographic,
            .size = numberAt<float>(json, "height").value_or(10) / numberAt<float>(json, "zoom").value_or(1),
            .nearClip = -kDepth,
            .farClip = kDepth};
}

LightComponent readLight(const Json& json) {
    LightComponent light;
    readChoice(json, "kind", kLightKindNames, light.kind);
    readColor(json, "color", light.color);
    readNumber(json, "intensity", light.intensity);
    readNumber(json, "range", light.range);
    if (const auto angle = numberAt<double>(json, "angle")) light.outerAngle = static_cast<float>(degrees(*angle));
    light.innerAngle = light.outerAngle * (1 - numberAt<float>(json, "penumbra").value_or(0));
    return light;
}

} // namespace rondo::sim
