// Pieces of scenes for the tests of `PhysicsWorld`.
#pragma once

#include <rondo/physics/physics_world.hpp>
#include <support/testing.hpp>

namespace rondo::physics::scenes {

inline constexpr double kGravity = 9.81, kTick = 1.0 / 60;
inline constexpr BodySettings kStatic{.type = BodyType::Static}, kKinematic{.type = BodyType::Kinematic};

/// Ends the test program with the error, if there is one.
template <class T>
T must(Result<T> result) {
    EXPECT_OK(result);
    return std::move(result).value();
}

inline Body add(PhysicsWorld& world, const BodyDesc& desc) {
    return must(world.add(desc));
}

/// Its top is at a height of zero.
inline Body addFloor(PhysicsWorld& world, const BodySettings& settings = kStatic) {
    return add(world, {.shape = Box{{100, 1, 100}}, .position = {0, -1, 0}, .settings = settings});
}

inline void run(PhysicsWorld& world, int steps) {
    for (int i = 0; i < steps; ++i) must(world.step());
}

/// A flat square of `cells` by `cells` unit squares, centred on the origin and facing up.
inline TriangleMesh grid(std::uint32_t cells) {
    TriangleMesh mesh;
    for (std::uint32_t z = 0; z <= cells; ++z) {
        for (std::uint32_t x = 0; x <= cells; ++x) {
            mesh.vertices.push_back({x - cells / 2.0, 0, z - cells / 2.0});
            const std::uint32_t here = z * (cells + 1) + x, next = here + cells + 1;
            if (x < cells && z < cells)
                mesh.indices.insert(mesh.indices.end(), {here, next, here + 1, here + 1, next, next + 1});
        }
    }
    return mesh;
}

inline ConvexHull pyramid(double size) {
    return {{{-size, 0, -size}, {size, 0, -size}, {size, 0, size}, {-size, 0, size}, {0, size, 0}}};
}

inline testing::AssertionResult near(Vec3 actual, Vec3 expected, double tolerance = 1e-3) {
    if (length(actual - expected) <= tolerance) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "it is " << actual.x << ", " << actual.y << ", " << actual.z;
}

} // namespace rondo::physics::scenes
