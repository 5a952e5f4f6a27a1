// The game file's vectors, colours and looks, from values that have passed the schema.
#pragma once

#include <rondo/core/json.hpp>
#include <rondo/core/math.hpp>
#include <rondo/world/appearance.hpp>
#include <rondo/world/model.hpp>

namespace rondo::sim {

/// From `[x, y, z]` or `{x, y, z}`. What is absent comes from `fallback`.
[[nodiscard]] Vec3 readVector(const Json& json, Vec3 fallback = {});
/// As written: it may not be of unit length.
[[nodiscard]] Quat readQuaternion(const Json& json);
/// Leaves `target` as it is if the key is absent.
void readColor(const Json& object, std::string_view key, Color& target);

[[nodiscard]] Vec3 readDimensions(const Json& primitive);
/// These two give only shape and size. See painting.hpp for the rest.
[[nodiscard]] Primitive readPrimitive(const Json& json);
[[nodiscard]] ModelComponent readModel(const Json& json);
[[nodiscard]] CameraComponent readCamera(const Json& json);
[[nodiscard]] CameraComponent readCamera2d(const Json& json);
[[nodiscard]] LightComponent readLight(const Json& json);

} // namespace rondo::sim
