// The room that entities take up in the picture, and which of them a click means.
#pragma once

#include "scene/lens.hpp"

#include <rondo/assets/outline.hpp>
#include <rondo/sim/simulation.hpp>

namespace rondo::tools {

/// A box, and the way from its space to the world.
struct Extent {
    assets::Bounds bounds;
    Affine place;
};

/// That of what the entity shows. Nothing if it shows nothing.
[[nodiscard]] std::optional<Extent> extentOf(const sim::Simulation& simulation, const Lens& lens, Entity entity);

/// The nearest entity under the pixel, or the one behind `current` if that is under it too. With none there, one that
/// is close by or shows nothing, such as a light.
[[nodiscard]] Entity pick(const sim::Simulation& simulation, const Lens& lens, Pixel pixel, Entity current);

} // namespace rondo::tools
