// The game file's vectors, colours and looks, from values that have passed the schema.
#pragma once

#include <rondo/core/json.hpp>
#include <rondo/core/math.hpp>
#include <rondo/world/appearance.hpp>

namespace rondo::sim {

/// From `[x, y, z]` or `{x, y, z}`. What is absent comes from `fallback`.
[[nodiscard]] Vec3 readVector(const Json& json, Vec3 fallback = {});
/// As written: it may not be of unit length.
[[nodiscard]] Quat readQuaternion(const Json& json);

[[nodiscard]] Vec3 readDimensions(const Json& primitive);
[[nodiscard]] Primitive readPrimitive(const Json& json, const Json& material);
[[nodiscard]] CameraComponent readCamera(const Json& json);
[[nodiscard]] CameraComponent readCamera2d(const Json& json);
[[nodiscard]] LightComponent readLight(const Json& json);
[[nodiscard]] SceneSettings readEnvironment(const Json& json);

} // namespace rondo::sim
