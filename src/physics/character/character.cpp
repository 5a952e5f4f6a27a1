// The order of a character's tick: intent, jump, moves, and what it met.
#include "walker.hpp"

#include <rondo/core/libm.hpp>
#include <rondo/core/text.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace rondo::physics {
namespace {

using namespace walking;

Status checkRange(const char* field, double value, double most) {
    if (value >= 0 && value <= most) return {};
    return fail("physics.bad-value", format("{} must be from 0 to {}, but is {}", field, most, value));
}

Status validate(const CharacterIntent& intent) {
    if (std::isfinite(intent.x) && std::isfinite(intent.z) && std::isfinite(intent.yaw)) return {};
    return fail("physics.bad-value",
                format("movement must be finite, but is ({}, {}) at a yaw of {}", intent.x, intent.z, intent.yaw));
}

void steer(Vec3& velocity, const CharacterSettings& settings, const CharacterIntent& intent, double dt) {
    const double size = std::max(libm::hypot(intent.x, intent.z), 1.0), x = intent.x / size, z = intent.z / size;
    const auto [sin, cos] = libm::sinCos(intent.yaw);
    const double most = settings.acceleration * dt;
    const auto approach = [&](double& value, double target) { value = std::clamp(target, value - most, value + most); };
    approach(velocity.x, (x * cos + z * sin) * settings.speed);
    approach(velocity.z, (-x * sin + z * cos) * settings.speed);
}

void jumpIfDue(CharacterState& state, const CharacterSettings& settings, bool pressed) {
    if (state.grounded) state.coyote = settings.coyoteTicks;
    if (pressed) state.jumpBuffer = settings.jumpBufferTicks + 1;
    if (state.jumpBuffer == 0 || (!state.grounded && state.coyote == 0)) return;
    state.velocity.y = settings.jumpSpeed;
    state.jumpBuffer = state.coyote = 0;
}

/// How far below a walk the ground may be and still be followed: the snap, and what the slope itself accounts for.
double snapReach(const CharacterSettings& settings, const Probe& probe, const Ground& ground, Vec3 walked) {
    const Vec3 normal = ground.hit.normal;
    const double downhill = probe.walkable(normal) ? dot(flatten(walked), normal) / normal.y : 0;
    return settings.groundSnap + std::max({downhill, walked.y, 0.0});
}

/// Gives a body what it would get if a character's mass ran into it and stuck.
Status push(PhysicsWorld& world, const ShapeHit& hit, Vec3 direction, Vec3 velocity) {
    const auto speedOfBody = [&] { return dot(world.pointVelocity(hit.body, hit.point), direction); };
    const double before = speedOfBody(), closing = dot(velocity, direction) - before;
    if (closing <= 0) return {};
    // A small first impulse shows how readily the body gives way at this point, turning and locked axes included.
    const double trial = closing * std::min(world.settings(hit.body).mass, kCharacterMass) / 16;
    RONDO_TRY(world.addImpulse(hit.body, direction * trial, hit.point));
    const double give = std::max(speedOfBody() - before, 0.0) / trial;
    return world.addImpulse(hit.body, direction * (closing / (give + 1 / kCharacterMass) - trial), hit.point);
}

/// Pushes each dynamic body that was in the way, once. Ground is not pushed.
Status pushBodies(PhysicsWorld& world, const Probe& probe, std::span<const Path::Stop> stops, Vec3 velocity) {
    const auto pushable = [&](const Path::Stop& stop) {
        return stop.hit && stop.hit->type == BodyType::Dynamic && !probe.walkable(stop.hit->normal);
    };
    for (std::size_t i = 0; i < stops.size(); i++) {
        if (!pushable(stops[i])) continue;
        const ShapeHit& hit = *stops[i].hit;
        const auto same = [&](const Path::Stop& stop) { return pushable(stop) && stop.hit->body == hit.body; };
        if (std::ranges::any_of(stops.first(i), same)) continue;
        // Along the floor, not into it.
        RONDO_TRY(push(world, hit, hit.normal.y > 0 ? -normalized(flatten(hit.normal)) : -hit.normal, velocity));
    }
    return {};
}

CharacterTouch touchOf(const ShapeHit& hit, double time) {
    return {hit.body, hit.user, hit.point, hit.normal, time, hit.sensor};
}

/// Adds the solids that stopped each leg of a path, and the sensors that it crossed or ends in.
void addTouchesAlong(Probe& probe, Vec3 start, std::span<const Path::Stop> stops,
                     std::vector<CharacterTouch>& touches) {
    double total = 0;
    for (Vec3 from = start; const Path::Stop& stop : stops)
        total += length(stop.center - std::exchange(from, stop.center));
    const auto timeAt = [&](double distance) { return total > 0 ? std::min(distance / total, 1.0) : 0; };

    double covered = 0;
    Vec3 from = start;
    for (const Path::Stop& stop : stops) {
        const double leg = length(stop.center - from);
        if (leg > 0) {
            for (const ShapeHit& hit : probe.sensorsAlong(from, stop.center - from))
                if (hit.fraction > 0) touches.push_back(touchOf(hit, timeAt(covered + leg * hit.fraction)));
        }
        covered += leg;
        from = stop.center;
        if (stop.hit) touches.push_back(touchOf(*stop.hit, timeAt(covered)));
    }
    for (const ShapeHit& hit : probe.sensorsAt(from))
        if (!std::ranges::contains(touches, hit.body, &CharacterTouch::body)) touches.push_back(touchOf(hit, 0));
}

/// Keeps the earliest touch of each body, and sorts them by time and slot.
void tidy(std::vector<CharacterTouch>& touches) {
    std::size_t kept = 0;
    for (const CharacterTouch& touch : touches) {
        const std::span earlier = std::span(touches).first(kept);
        const auto same = std::ranges::find(earlier, touch.body, &CharacterTouch::body);
        if (same == earlier.end())
            touches[kept++] = touch;
        else if (touch.time < same->time)
            *same = touch;
    }
    touches.resize(kept);
    std::ranges::sort(touches, {}, [](const CharacterTouch& touch) { return std::pair(touch.time, touch.body.slot); });
}

} // namespace

Status validate(const CharacterSettings& settings) {
    constexpr double kMostTicks = 1e6;
    RONDO_TRY(checkRange("speed", settings.speed, kMaxSpeed));
    RONDO_TRY(checkRange("acceleration", settings.acceleration, 1e9));
    RONDO_TRY(checkRange("jumpSpeed", settings.jumpSpeed, kMaxSpeed));
    RONDO_TRY(checkRange("slopeLimit", settings.slopeLimit, 90));
    RONDO_TRY(checkRange("stepHeight", settings.stepHeight, 1000));
    RONDO_TRY(checkRange("groundSnap", settings.groundSnap, 1000));
    RONDO_TRY(checkRange("coyoteTicks", settings.coyoteTicks, kMostTicks));
    return checkRange("jumpBufferTicks", settings.jumpBufferTicks, kMostTicks);
}

Result<Vec3> CharacterController::advance(PhysicsWorld& world, const CharacterBody& character,
                                          const CharacterSettings& settings, const CharacterIntent& intent,
                                          CharacterState& state, double dt) {
    touches_.clear();
    RONDO_TRY(validate(intent));
    CharacterState next = state;
    Vec3& velocity = next.velocity;
    steer(velocity, settings, intent, dt);
    jumpIfDue(next, settings, intent.jump);
    velocity.y += world.gravity().y * world.settings(character.body).gravityScale * dt;
    velocity.y = std::clamp(velocity.y, -kMaxSpeed, kMaxSpeed);

    Probe probe(world, character, settings.slopeLimit, hits_);
    Walker walker(world, probe, character.capsule, settings);
    Path path{character.center};
    walker.finishRide(path, std::exchange(next.ride, {}), dt);
    path.moveTo(probe.settle(path.center));
    const Vec3 start = path.center;
    Path below{start};
    const std::optional<Ground> before = state.grounded ? walker.snap(below, settings.groundSnap, true) : std::nullopt;
    const bool onFoot = before && velocity.y <= 0;

    walker.walk(path, flatten(velocity) * dt, onFoot ? before : std::nullopt);
    std::optional<Ground> ground;
    bool underCeiling = false;
    if (velocity.y > 0) {
        underCeiling = walker.rise(path, velocity.y * dt);
    } else {
        if (onFoot) ground = walker.snap(path, snapReach(settings, probe, *before, path.center - start), true);
        if (!ground)
            ground = velocity.y < 0 ? walker.fall(path, -velocity.y * dt, onFoot) : walker.snap(path, 0, false);
    }
    path.moveTo(probe.settle(path.center));
    for (const ShapeHit& surface : probe.surfaces()) touches_.push_back(touchOf(surface, 1));

    const std::size_t ownStops = path.count;
    if (const std::optional<Ground>& platform = ground ? ground : before;
        platform && platform->hit.type != BodyType::Static)
        next.ride = walker.ride(path, platform->hit.body, dt);
    const std::span stops = std::span(path.stops).first(path.count);
    addTouchesAlong(probe, character.center, stops, touches_);
    tidy(touches_);
    RONDO_TRY(Status(probe.status()));
    RONDO_TRY(pushBodies(world, probe, stops.first(ownStops), velocity));

    next.grounded = ground.has_value();
    if (ground || underCeiling) velocity.y = 0;
    if (next.jumpBuffer > 0) next.jumpBuffer--;
    if (next.coyote > 0 && !ground) next.coyote--;
    state = next;
    return path.center - character.center;
}

} // namespace rondo::physics
