// The camera and the lights that a world is seen by, with stand-ins for a world that has none.
#pragma once

#include "gallery.hpp"
#include "motion.hpp"

#include <rondo/core/canvas.hpp>
#include <rondo/render/scene.hpp>
#include <rondo/world/appearance.hpp>
#include <rondo/world/camera.hpp>

#include <cmath>

namespace rondo::player {

[[nodiscard]] render::Camera cameraOf(const World& world, Motion& motion, Entity camera);

/// Overwrites `environment`, reusing its memory. `camera` may be none.
void describeEnvironment(const World& world, Motion& motion, Gallery& gallery, Entity camera,
                         render::Environment& environment);

/// For a scene that does not say. The higher the camera, the farther off is what it looks at.
[[nodiscard]] double shadowDistanceFor(const render::Camera& camera);

/// A camera that keeps in view everything it has been shown. It only ever backs away, so it does not hunt.
class Framing {
public:
    /// `box` places the unit cube about the origin.
    void include(const Affine& box);
    [[nodiscard]] render::Camera camera(PixelSize size) const;
    /// For a 2D scene: from the front, with no perspective.
    [[nodiscard]] render::Camera flatCamera(PixelSize size) const;
    /// How deep in that camera's view the farthest corner is.
    [[nodiscard]] double depthFrom(const render::Camera& camera) const;

private:
    Vec3 low_{HUGE_VAL, HUGE_VAL, HUGE_VAL}, high_ = -low_;
};

} // namespace rondo::player
