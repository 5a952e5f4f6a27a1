// Jolt's inline constructors name the virtual tables of their classes, which the package holds but does not export.
// So each is defined here under the compiler's name for it, and copied from an object that the package made.
#include "web/solver/module.hpp"

#include <algorithm>
#include <array>

namespace rondo::physics::rigid {

/// Longer than any of them.
using VirtualTable = std::array<const void*, 16>;

struct Polymorphic {
    const void* const* functions; ///< Two words into its table.
};

#define RONDO_TABLE(length, Class) VirtualTable tableOf##Class asm("_ZTVN3JPH" #length #Class "E")
#define RONDO_SETTINGS(length, Class, arity, ...)                                                                      \
    RONDO_TABLE(length, Class);                                                                                        \
    RONDO_FROM_JOLT(const Polymorphic*, Class##_##Class##_##arity, __VA_ARGS__)

RONDO_SETTINGS(16, BoxShapeSettings, 1, const float* halfExtents);
RONDO_SETTINGS(19, SphereShapeSettings, 1, float radius);
RONDO_SETTINGS(20, CapsuleShapeSettings, 2, float halfHeight, float radius);
RONDO_SETTINGS(21, CylinderShapeSettings, 2, float halfHeight, float radius);
RONDO_SETTINGS(28, TaperedCylinderShapeSettings, 3, float halfHeight, float top, float bottom);
RONDO_SETTINGS(23, ConvexHullShapeSettings, 0);
RONDO_SETTINGS(17, MeshShapeSettings, 0);
RONDO_SETTINGS(27, StaticCompoundShapeSettings, 0);
RONDO_SETTINGS(30, RotatedTranslatedShapeSettings, 3, const float* offset, const float* rotation, const void* inner);
RONDO_SETTINGS(23, FixedConstraintSettings, 0);
RONDO_SETTINGS(23, HingeConstraintSettings, 0);
RONDO_SETTINGS(24, SliderConstraintSettings, 0);
RONDO_SETTINGS(23, PointConstraintSettings, 0);
RONDO_SETTINGS(22, ConeConstraintSettings, 0);
RONDO_SETTINGS(26, DistanceConstraintSettings, 0);

// An object has one of these only while it is made or destroyed, when nothing calls through it.
RONDO_TABLE(13, ShapeSettings);
RONDO_TABLE(19, ConvexShapeSettings);
RONDO_TABLE(21, CompoundShapeSettings);
RONDO_TABLE(22, DecoratedShapeSettings);

void adoptVirtualTables() {
#define RONDO_ADOPT(Class, arity, ...)                                                                                 \
    std::copy_n(Class##_##Class##_##arity(__VA_ARGS__)->functions - 2, tableOf##Class.size(), tableOf##Class.begin())

    alignas(16) constexpr std::array<float, 4> kZeros{};
    RONDO_ADOPT(BoxShapeSettings, 1, kZeros.data());
    RONDO_ADOPT(SphereShapeSettings, 1, 1);
    RONDO_ADOPT(CapsuleShapeSettings, 2, 1, 1);
    RONDO_ADOPT(CylinderShapeSettings, 2, 1, 1);
    RONDO_ADOPT(TaperedCylinderShapeSettings, 3, 1, 1, 1);
    RONDO_ADOPT(ConvexHullShapeSettings, 0);
    RONDO_ADOPT(MeshShapeSettings, 0);
    RONDO_ADOPT(StaticCompoundShapeSettings, 0);
    RONDO_ADOPT(RotatedTranslatedShapeSettings, 3, kZeros.data(), kZeros.data(), nullptr);
    RONDO_ADOPT(FixedConstraintSettings, 0);
    RONDO_ADOPT(HingeConstraintSettings, 0);
    RONDO_ADOPT(SliderConstraintSettings, 0);
    RONDO_ADOPT(PointConstraintSettings, 0);
    RONDO_ADOPT(ConeConstraintSettings, 0);
    RONDO_ADOPT(DistanceConstraintSettings, 0);
}

} // namespace rondo::physics::rigid
