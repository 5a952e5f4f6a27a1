// The surfaces that one move has run into, and the motion that they still allow.
#pragma once

#include <rondo/core/math.hpp>

#include <array>
#include <cstddef>

namespace rondo::physics::walking {

class Planes {
public:
    static constexpr std::size_t kCapacity = 5;

    /// There must be room.
    void add(Vec3 unitNormal) { normals_[count_++] = unitNormal; }
    [[nodiscard]] std::size_t size() const { return count_; }
    [[nodiscard]] bool full() const { return count_ == kCapacity; }

    /// The motion nearest to `wanted` that goes into none of them: itself, one along a plane or a crease, or none.
    /// It never turns back, which is what keeps a character still in a corner.
    [[nodiscard]] Vec3 allow(Vec3 wanted) const {
        Vec3 best;
        const double tolerance = length(wanted) * 1e-5;
        const auto consider = [&](Vec3 motion) {
            for (std::size_t i = 0; i < count_; i++)
                if (dot(motion, normals_[i]) < -tolerance) return;
            if (!(length(motion) > tolerance)) return;
            if (best == Vec3{} || length(wanted - motion) < length(wanted - best)) best = motion;
        };
        consider(wanted);
        for (std::size_t i = 0; i < count_; i++) {
            consider(wanted - normals_[i] * dot(wanted, normals_[i]));
            for (std::size_t j = 0; j < i; j++) {
                const Vec3 crease = normalized(cross(normals_[i], normals_[j]));
                consider(crease * dot(wanted, crease));
            }
        }
        return best;
    }

private:
    std::array<Vec3, kCapacity> normals_;
    std::size_t count_ = 0;
};

} // namespace rondo::physics::walking
