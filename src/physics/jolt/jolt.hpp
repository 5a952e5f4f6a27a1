// Jolt's basics, which must come before its other headers, and conversions to and from its types.
#pragma once

#include "3d/engine.hpp"

#include <Jolt/Jolt.h>

namespace rondo::physics::rigid {

inline float toJolt(double number) {
    return static_cast<float>(number);
}
inline JPH::Vec3 toJolt(Vec3 v) {
    return {toJolt(v.x), toJolt(v.y), toJolt(v.z)};
}
inline JPH::Quat toJolt(Quat q) {
    return {toJolt(q.x), toJolt(q.y), toJolt(q.z), toJolt(q.w)};
}
inline Vec3 fromJolt(JPH::Vec3 v) {
    return {v.GetX(), v.GetY(), v.GetZ()};
}
inline Quat fromJolt(JPH::Quat q) {
    return {q.GetX(), q.GetY(), q.GetZ(), q.GetW()};
}

} // namespace rondo::physics::rigid
