// Checks of numbers from outside. Each error's message begins with the field's name.
#pragma once

#include <rondo/physics/shapes.hpp>

#include <string_view>

namespace rondo::physics::rigid {

/// Velocities, forces and the like: beyond any game, and well within single precision.
inline constexpr double kMaxMagnitude = 1e15;

Status checkNumber(std::string_view field, double value, double min, double max);
/// Each component must lie within `limit` of the same one of `center`.
Status checkVector(std::string_view field, Vec3 value, double limit, Vec3 center = {});
Status checkDirection(std::string_view field, Vec3 value);
Status checkRotation(std::string_view field, Quat value);

/// All of `validate(shape)` that does not need the solver.
Status checkShape(const Shape& shape);
[[nodiscard]] bool holdsMesh(const Shape& shape);
[[nodiscard]] std::unexpected<Error> dynamicMeshError();

/// The unit vector along one that passed `checkDirection`, however short or long.
[[nodiscard]] Vec3 unitDirection(Vec3 direction);

} // namespace rondo::physics::rigid
