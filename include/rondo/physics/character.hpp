// Walks an upright capsule through a `PhysicsWorld`, by queries alone. docs/character.md has the rules.
//
//     CharacterController controller; // scratch space only: one serves any number of characters
//     CharacterState state;
//     // Each tick, after giving platforms their motion:
//     Result<Vec3> moved = controller.advance(world, {body, capsule, center}, settings, {.x = 1}, state, dt);
//     RONDO_TRY(moved);
//     center += *moved;
//     RONDO_TRY(world.moveTo(body, center, {}));
//     RONDO_TRY(world.step(dt));
#pragma once

#include <rondo/physics/physics_world.hpp>

namespace rondo::physics {

/// The gap that a character keeps from every surface, in metres.
inline constexpr double kCharacterSkin = 0.01;
/// What a character weighs to the dynamic bodies that it pushes, in kilograms.
inline constexpr double kCharacterMass = 70;

struct CharacterSettings {
    double speed = 5;         ///< In metres a second, at full intent.
    double acceleration = 30; ///< In metres a second squared, on x and on z.
    double jumpSpeed = 6;
    double slopeLimit = 45;            ///< The steepest ground that it stands on, in degrees.
    double stepHeight = 0.3;           ///< The highest ledge that it walks up.
    double groundSnap = 0.2;           ///< The furthest that it drops, in one tick, without leaving the ground.
    std::uint32_t coyoteTicks = 6;     ///< How long it can still jump after walking off an edge.
    std::uint32_t jumpBufferTicks = 6; ///< How long a jump that was pressed in the air waits for the ground.

    bool operator==(const CharacterSettings&) const = default;
};

/// A ride is worked out from a velocity, before the step. This lets the next tick make up for a wrong one.
struct CharacterRide {
    Body platform;
    Vec3 anchor;   ///< The character's foot, in the platform's own space.
    Vec3 from, to; ///< Where that point was in the world, and where the step was expected to take it.

    bool operator==(const CharacterRide&) const = default;
};

/// All that lasts from one tick to the next. After a teleport, keep nothing but `velocity`.
struct CharacterState {
    Vec3 velocity; ///< Its own: without its platform's, and not reduced by walls.
    std::uint32_t coyote = 0, jumpBuffer = 0;
    bool grounded = false;
    CharacterRide ride;

    bool operator==(const CharacterState&) const = default;
};

struct CharacterIntent {
    double x = 0, z = 0; ///< Where to go. A length above 1 counts as 1.
    double yaw = 0;      ///< The camera's, in radians, which turns that direction about Y.
    bool jump = false;   ///< Whether jump was pressed in this tick, as opposed to held.
};

struct CharacterBody {
    Body body; ///< Its own kinematic body, which gives its category, mask and gravity scale.
    Capsule capsule;
    Vec3 center; ///< Of the capsule, in the world.
};

/// A body that a character met in a tick: one that it ran into, stands on or leans on, or a sensor on its path.
struct CharacterTouch {
    Body body;
    std::uint64_t user = 0;
    Vec3 point;
    Vec3 normal;     ///< Towards the character.
    double time = 0; ///< How far through the tick, from 0 to 1.
    bool sensor = false;
};

/// The error's message begins with the field's name.
[[nodiscard]] Status validate(const CharacterSettings& settings);

class CharacterController {
public:
    /// Advances `state` by one tick, gives impulses to the dynamic bodies in the way, and returns how far the
    /// character moves. Moving its body is left to the caller. Call it once platforms have their velocity or target
    /// for the coming step, and before that step. The settings must pass `validate`.
    [[nodiscard]] Result<Vec3> advance(PhysicsWorld& world, const CharacterBody& character,
                                       const CharacterSettings& settings, const CharacterIntent& intent,
                                       CharacterState& state, double dt);

    /// Those of the last `advance`: one for each body, by time and then slot.
    [[nodiscard]] std::span<const CharacterTouch> touches() const { return touches_; }

private:
    std::vector<CharacterTouch> touches_;
    std::vector<ShapeHit> hits_;
};

} // namespace rondo::physics
