// Vectors, rotations and transforms in double precision, with the same bits on every machine.
// Y is up, forward is -Z, and lengths are in metres.
#pragma once

#include <numbers>

namespace rondo {

[[nodiscard]] constexpr double radians(double angle) {
    return angle * (std::numbers::pi / 180);
}
[[nodiscard]] constexpr double degrees(double angle) {
    return angle * (180 / std::numbers::pi);
}

struct Vec3 {
    double x = 0, y = 0, z = 0;

    bool operator==(const Vec3&) const = default;

    friend constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend constexpr Vec3 operator-(Vec3 a) { return {-a.x, -a.y, -a.z}; }
    friend constexpr Vec3 operator*(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
    friend constexpr Vec3 operator*(Vec3 a, double k) { return {a.x * k, a.y * k, a.z * k}; }
    friend constexpr Vec3 operator/(Vec3 a, double k) { return {a.x / k, a.y / k, a.z / k}; }
    constexpr Vec3& operator+=(Vec3 b) { return *this = *this + b; }
    constexpr Vec3& operator-=(Vec3 b) { return *this = *this - b; }
};

inline constexpr Vec3 kRight{1, 0, 0}, kUp{0, 1, 0}, kForward{0, 0, -1};

[[nodiscard]] constexpr double dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
[[nodiscard]] constexpr Vec3 cross(Vec3 a, Vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
[[nodiscard]] constexpr Vec3 lerp(Vec3 from, Vec3 to, double t) {
    return from + (to - from) * t;
}
[[nodiscard]] double length(Vec3 v);
/// The zero vector stays zero.
[[nodiscard]] Vec3 normalized(Vec3 v);

/// A rotation, as a unit quaternion.
struct Quat {
    double x = 0, y = 0, z = 0, w = 1;

    [[nodiscard]] static Quat fromAxisAngle(Vec3 unitAxis, double angleRadians);
    /// Turns about X, then Y, then Z, all fixed axes.
    [[nodiscard]] static Quat fromEulerDegrees(Vec3 angles);
    /// The rotation that takes the world's axes to these three, which must be orthonormal.
    [[nodiscard]] static Quat fromAxes(Vec3 right, Vec3 up, Vec3 back);
    /// Points forward along `direction`, with its top as near to `up` as it can be.
    [[nodiscard]] static Quat lookingAlong(Vec3 direction, Vec3 up = kUp);

    [[nodiscard]] Vec3 toEulerDegrees() const;

    bool operator==(const Quat&) const = default;

    /// `b`, then `a`.
    friend constexpr Quat operator*(Quat a, Quat b) {
        return {a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z,
                a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
    }
    friend constexpr Vec3 operator*(Quat q, Vec3 v) {
        const Vec3 axis{q.x, q.y, q.z};
        const Vec3 twice = cross(axis, v) * 2;
        return v + twice * q.w + cross(axis, twice);
    }
};

[[nodiscard]] constexpr Quat inverse(Quat q) {
    return {-q.x, -q.y, -q.z, q.w};
}
/// The zero quaternion becomes the identity.
[[nodiscard]] Quat normalized(Quat q);
/// Blends along the shorter arc. The speed is not even, which does not show over one tick.
[[nodiscard]] Quat nlerp(Quat from, Quat to, double t);

/// A linear map followed by a translation: the four columns of a 3 x 4 matrix.
struct Affine {
    Vec3 x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1}, origin;

    [[nodiscard]] constexpr Vec3 vector(Vec3 v) const { return x * v.x + y * v.y + z * v.z; }
    [[nodiscard]] constexpr Vec3 point(Vec3 p) const { return vector(p) + origin; }

    bool operator==(const Affine&) const = default;

    /// `b`, then `a`.
    friend constexpr Affine operator*(const Affine& a, const Affine& b) {
        return {a.vector(b.x), a.vector(b.y), a.vector(b.z), a.point(b.origin)};
    }
};

/// A map that flattens space has no inverse, and gives the identity.
[[nodiscard]] Affine inverse(const Affine& map);

/// Scales, then rotates, then moves.
struct Transform {
    Vec3 position;
    Quat rotation;
    Vec3 scale{1, 1, 1};

    [[nodiscard]] constexpr Affine matrix() const {
        const auto [x, y, z, w] = rotation;
        return {Vec3{1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y)} * scale.x,
                Vec3{2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x)} * scale.y,
                Vec3{2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)} * scale.z, position};
    }

    bool operator==(const Transform&) const = default;
};

[[nodiscard]] Transform interpolate(const Transform& from, const Transform& to, double alpha);

} // namespace rondo
