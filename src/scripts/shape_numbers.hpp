// A collider as a list of numbers, which is how js/physics/shapes.mjs keeps and makes one.
//
// The list is the index of its kind in `physics::Geometry`, its offset and rotation, a count, and that many numbers:
// the geometry's fields in order. A mesh's begin with how many vertices it has. A compound has that many shapes
// instead.
#pragma once

#include <rondo/physics/shapes.hpp>

#include <span>

namespace rondo::scripts {

void appendNumbers(const physics::Shape& shape, std::vector<double>& numbers);
/// Any list is safe. One that is no shape gives a shape that `physics::validate` refuses.
[[nodiscard]] physics::Shape shapeFromNumbers(std::span<const double> numbers);

} // namespace rondo::scripts
