#include "walker.hpp"

#include <algorithm>
#include <cmath>

namespace rondo::physics::walking {
namespace {

/// What is overhead turns a jump aside if it leaves this share of its speed, and ends it otherwise.
constexpr double kLeastDeflected = 0.7;
/// A step must take the skin far enough over the edge to land on it, however slow the walk.
constexpr double kShortestStep = 4 * kSlop;

/// Slides until the motion is used up or `arrived(hit, planes)` says so.
void slide(Path& path, Vec3 wanted, auto&& cast, auto&& arrived) {
    Planes planes;
    for (Vec3 motion = wanted; motion != Vec3{} && !planes.full();) {
        const std::optional<ShapeHit> hit = cast(motion);
        const double left = path.advance(motion, hit);
        if (!hit) return;
        planes.add(hit->normal);
        if (arrived(*hit, planes)) return;
        wanted = wanted * left;
        motion = planes.allow(wanted);
    }
}

} // namespace

void Walker::walk(Path& path, Vec3 motion, const std::optional<Ground>& ground) {
    const double distance = length(motion);
    if (distance == 0) return;
    const Path start = path;
    if (!slideLevel(path, motion) || !ground || settings_.stepHeight == 0) return;

    // A long stride may land two stairs up, which is too high, so a short one is tried next.
    const Vec3 direction = motion / distance;
    const double shortStride = std::max(capsule_.radius / 4, kShortestStep);
    for (const double stride : {std::max(distance, kShortestStep), shortStride}) {
        Path stepped = start;
        if (stepUp(stepped, direction * stride, *ground) && dot(stepped.center - path.center, direction) > kNoise &&
            std::abs(stepped.center.y - path.center.y) + dot(stepped.center - path.center, direction) > kShortestStep) {
            path = stepped;
            return;
        }
        if (distance <= shortStride) return;
    }
}

bool Walker::slideLevel(Path& path, Vec3 motion) {
    // Whatever is too steep counts as an upright wall, so that pushing against it gains no height.
    Planes walls;
    Vec3 slope = kUp;
    for (std::size_t i = 0; i < Planes::kCapacity; i++) {
        Vec3 level = walls.allow(motion);
        if (level == Vec3{}) break;
        level.y = std::max(0.0, -dot(level, slope) / slope.y);
        const std::optional<ShapeHit> hit = probe_.cast(path.center, level);
        motion = motion * path.advance(level, hit);
        if (!hit) break;
        if (probe_.walkable(hit->normal))
            slope = hit->normal;
        else if (length(flatten(hit->normal)) > 0.01)
            walls.add(normalized(flatten(hit->normal)));
        else
            return true; // a slope has run into a flat ceiling
    }
    return walls.size() > 0;
}

bool Walker::stepUp(Path& path, Vec3 motion, const Ground& ground) {
    const double before = path.center.y;
    const Vec3 up = kUp * (settings_.stepHeight + kSlop);
    const std::optional<ShapeHit> ceiling = probe_.cast(path.center, up);
    path.center += up * (ceiling ? ceiling->fraction : 1);
    slideLevel(path, motion);

    const Vec3 down = kUp * (before - path.center.y - kSlop);
    const std::optional<ShapeHit> hit = probe_.cast(path.center, down);
    if (!hit) return false;
    path.advance(down, hit);
    // What is lighter than the character gets pushed along instead.
    if (hit->type == BodyType::Dynamic && hit->body != ground.hit.body &&
        world_.settings(hit->body).mass < kCharacterMass)
        return false;
    const std::optional<Ground> top = groundAt(path.center, *hit, true);
    return top && top->height - ground.height <= settings_.stepHeight + kSlop;
}

std::optional<Ground> Walker::groundAt(Vec3 center, const ShapeHit& hit, bool onFoot) {
    if (probe_.walkable(hit.normal)) return Ground{hit, hit.point.y};
    // Half-way up a step, the round foot meets the edge at any angle. What counts is the top behind it.
    const double feet = center.y - capsule_.halfHeight - capsule_.radius - kCharacterSkin;
    if (!onFoot || hit.normal.y <= 0 || hit.point.y - feet > settings_.stepHeight + kSlop) return std::nullopt;
    return probe_.ledgeAt(hit).transform([&](double height) { return Ground{hit, height}; });
}

bool Walker::rise(Path& path, double distance) {
    bool stopped = false;
    slide(
        path, kUp * distance, [&](Vec3 motion) { return probe_.cast(path.center, motion); },
        [&](const ShapeHit&, const Planes& planes) { return stopped = length(planes.allow(kUp)) < kLeastDeflected; });
    return stopped;
}

std::optional<Ground> Walker::fall(Path& path, double distance, bool onFoot) {
    std::optional<Ground> ground;
    const auto landed = [&](const ShapeHit& hit, const Planes& planes) {
        ground = groundAt(path.center, hit, onFoot);
        // A gully between steep faces is ground if its own slope is gentle. Otherwise it would be a trap.
        const double sine = std::min(length(planes.allow(-kUp)), 1.0);
        if (!ground && planes.size() > 1 && probe_.walkable(kUp * std::sqrt(1 - sine * sine)))
            ground = Ground{hit, hit.point.y};
        return ground.has_value();
    };
    slide(path, -kUp * distance, [&](Vec3 motion) { return probe_.cast(path.center, motion); }, landed);
    return ground;
}

std::optional<Ground> Walker::snap(Path& path, double distance, bool onFoot) {
    const Vec3 center = path.center;
    const std::size_t count = path.count;
    const std::optional<Ground> ground = fall(path, distance + probe_.slack(), onFoot);
    if (!ground) {
        path.center = center;
        path.count = count;
    }
    return ground;
}

Vec3 Walker::drift(const BodyState& platform, Vec3 point, double seconds) const {
    // Turning the point, and not sending it along the tangent, keeps a rider from spiralling outwards.
    const double spin = length(platform.angularVelocity);
    if (spin == 0) return platform.velocity * seconds;
    const Vec3 arm = point - world_.centerOfMass(platform.body);
    const Quat turn = Quat::fromAxisAngle(platform.angularVelocity / spin, spin * seconds);
    return platform.velocity * seconds + (turn * arm - arm);
}

void Walker::carry(Path& path, Vec3 motion, auto&& skip) {
    const auto cast = [&](Vec3 part) { return probe_.cast(path.center, part, skip); };
    slide(path, motion, cast, [](const ShapeHit&, const Planes&) { return false; });
}

CharacterRide Walker::ride(Path& path, Body platform, double dt) {
    const BodyState state = world_.state(platform);
    const Vec3 foot = path.center - kUp * capsule_.halfHeight, motion = drift(state, foot, dt);
    // What moves along with the platform will have made way by the end of the step.
    carry(path, motion, [&](const ShapeHit& hit) {
        if (hit.type == BodyType::Static) return false;
        return hit.body == platform ||
               dot(motion - world_.pointVelocity(hit.body, hit.point) * dt, hit.normal) > -kSlop;
    });
    return {platform, inverse(normalized(state.rotation)) * (foot - state.position), foot, foot + motion};
}

void Walker::finishRide(Path& path, const CharacterRide& ride, double dt) {
    if (!world_.contains(ride.platform)) return;
    const BodyState state = world_.state(ride.platform);
    const Vec3 reached = state.position + normalized(state.rotation) * ride.anchor;
    // A platform whose velocity does not lead back to where it was has been teleported, and takes nobody along.
    const bool travelled = length(reached + drift(state, reached, -dt) - ride.from) < kCharacterSkin;
    if (travelled && length(reached - ride.to) > kNoise)
        carry(path, reached - ride.to, [&](const ShapeHit& hit) { return hit.body == ride.platform; });
}

} // namespace rondo::physics::walking
