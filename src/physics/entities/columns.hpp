// The component that an entity with any physics has.
#pragma once

#include <rondo/world/world.hpp>

namespace rondo::physics {

// NOLINTBEGIN(readability-identifier-naming): these are used as numbers, so they are named as constants
enum Field : std::uint8_t {
    /// The world position and rotation at which body and entity last agreed, laid out as `Transform`'s first fields,
    /// so that comparing the two shows who has been moved.
    kPosition = 0,
    kRotation = 3,
    kVelocity = 7,
    kAngularVelocity = 10,
    kBody = 13, ///< This and the next two are encoded parts of a `Makeup`.
    kCollider,
    kCharacter,
    kSlot,     ///< Of its body. A copy inherits this, so it counts only if that slot's record agrees.
    kFleeting, ///< The velocity came of following the entity, and lasts no longer than that.
    kGrounded,
};
// NOLINTEND(readability-identifier-naming)

[[nodiscard]] ComponentDef physicsComponent();
[[nodiscard]] ComponentDef interactionComponent();

struct Pose {
    Vec3 position;
    Quat rotation;

    bool operator==(const Pose&) const = default;
};

/// The pose and velocity columns of one table, looked up once. The first two serve for `Transform` too.
class Columns {
public:
    Columns() = default;
    Columns(Table& table, ComponentId component) {
        for (std::size_t i = 0; i < doubles_.size(); i++) doubles_[i] = table.column<double>(component, i).data();
        for (std::size_t i = kRotation; i < (component == ComponentId::Transform ? kVelocity : kBody); i++)
            floats_[i] = table.column<float>(component, i).data();
    }

    [[nodiscard]] Pose pose(std::size_t row) const {
        const Vec3 axis = vector(kRotation, row);
        return {{doubles_[0][row], doubles_[1][row], doubles_[2][row]},
                {axis.x, axis.y, axis.z, floats_[kRotation + 3][row]}};
    }
    void setPose(std::size_t row, const Pose& pose) {
        doubles_[0][row] = pose.position.x;
        doubles_[1][row] = pose.position.y;
        doubles_[2][row] = pose.position.z;
        setVector(kRotation, row, {pose.rotation.x, pose.rotation.y, pose.rotation.z});
        floats_[kRotation + 3][row] = static_cast<float>(pose.rotation.w);
    }

    void setVector(Field first, std::size_t row, Vec3 value) {
        floats_[first][row] = static_cast<float>(value.x);
        floats_[first + 1][row] = static_cast<float>(value.y);
        floats_[first + 2][row] = static_cast<float>(value.z);
    }

private:
    [[nodiscard]] Vec3 vector(Field first, std::size_t row) const {
        return {floats_[first][row], floats_[first + 1][row], floats_[first + 2][row]};
    }

    std::array<double*, kRotation> doubles_{};
    std::array<float*, kBody> floats_{};
};

/// A velocity, or zero for an entity without the component.
[[nodiscard]] Vec3 vectorField(const World& world, Entity entity, ComponentId component, Field first);

} // namespace rondo::physics
