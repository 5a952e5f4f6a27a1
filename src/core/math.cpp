#include <rondo/core/libm.hpp>
#include <rondo/core/math.hpp>

#include <cmath>

namespace rondo {
namespace {

double dot(Quat a, Quat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

/// Most turns are about one axis, which leaves two of the three angles at zero.
libm::SinCos halfAngle(double angleDegrees) {
    return angleDegrees == 0 ? libm::SinCos{0, 1} : libm::sinCos(radians(angleDegrees) / 2);
}

} // namespace

double length(Vec3 v) {
    return std::sqrt(dot(v, v));
}

Vec3 normalized(Vec3 v) {
    const double size = length(v);
    return size > 0 ? v / size : v;
}

Quat Quat::fromAxisAngle(Vec3 unitAxis, double angleRadians) {
    const auto [sin, cos] = libm::sinCos(angleRadians / 2);
    return {unitAxis.x * sin, unitAxis.y * sin, unitAxis.z * sin, cos};
}

Quat Quat::fromEulerDegrees(Vec3 angles) {
    const libm::SinCos x = halfAngle(angles.x), y = halfAngle(angles.y), z = halfAngle(angles.z);
    return Quat{0, 0, z.sin, z.cos} * Quat{0, y.sin, 0, y.cos} * Quat{x.sin, 0, 0, x.cos};
}

Quat Quat::fromAxes(Vec3 right, Vec3 up, Vec3 back) {
    // Each branch is the quaternion times four times one of its parts; the largest part is the best conditioned.
    const double trace = right.x + up.y + back.z;
    if (trace >= 0) return normalized(Quat{up.z - back.y, back.x - right.z, right.y - up.x, 1 + trace});
    if (right.x > up.y && right.x > back.z)
        return normalized(Quat{1 + right.x - up.y - back.z, up.x + right.y, back.x + right.z, up.z - back.y});
    if (up.y > back.z)
        return normalized(Quat{up.x + right.y, 1 - right.x + up.y - back.z, back.y + up.z, back.x - right.z});
    return normalized(Quat{back.x + right.z, back.y + up.z, 1 - right.x - up.y + back.z, right.y - up.x});
}

Quat Quat::lookingAlong(Vec3 direction, Vec3 up) {
    const Vec3 back = normalized(-direction);
    if (back == Vec3{}) return {};
    Vec3 right = normalized(cross(up, back));
    if (right == Vec3{}) right = normalized(cross(std::abs(back.y) > 0.5 ? kForward * back.y : kUp, back));
    return fromAxes(right, cross(back, right), back);
}

Vec3 Quat::toEulerDegrees() const {
    const double sinY = 2 * (w * y - x * z);
    // At a quarter turn about Y the other two axes coincide, and X takes all of their turn.
    if (std::abs(sinY) >= 0.99999) return {degrees(2 * libm::atan2(x, w)), std::copysign(90.0, sinY), 0};
    return {degrees(libm::atan2(2 * (w * x + y * z), 1 - 2 * (x * x + y * y))), degrees(libm::asin(sinY)),
            degrees(libm::atan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z)))};
}

Quat normalized(Quat q) {
    const double size = std::sqrt(dot(q, q));
    if (size == 0) return {};
    const double scale = 1 / size;
    return {q.x * scale, q.y * scale, q.z * scale, q.w * scale};
}

Quat nlerp(Quat from, Quat to, double t) {
    const double a = 1 - t, b = dot(from, to) < 0 ? -t : t;
    return normalized(Quat{from.x * a + to.x * b, from.y * a + to.y * b, from.z * a + to.z * b, from.w * a + to.w * b});
}

Affine inverse(const Affine& map) {
    const double determinant = dot(map.x, cross(map.y, map.z));
    if (determinant == 0) return {};
    const Vec3 a = cross(map.y, map.z) / determinant;
    const Vec3 b = cross(map.z, map.x) / determinant;
    const Vec3 c = cross(map.x, map.y) / determinant;
    Affine result{{a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}};
    result.origin = -result.vector(map.origin);
    return result;
}

Transform interpolate(const Transform& from, const Transform& to, double alpha) {
    return {lerp(from.position, to.position, alpha),
            from.rotation == to.rotation ? to.rotation : nlerp(from.rotation, to.rotation, alpha),
            lerp(from.scale, to.scale, alpha)};
}

} // namespace rondo
