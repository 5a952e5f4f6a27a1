#include "follow_camera.hpp"

#include "appearance_reader.hpp"
#include "json_access.hpp"

#include <rondo/core/libm.hpp>
#include <rondo/world/camera.hpp>
#include <rondo/world/seat.hpp>

#include <algorithm>
#include <cmath>

namespace rondo::sim {
namespace {

/// A camera that is nearer to what it looks at would have no direction.
constexpr double kLeastDistance = 0.05;
/// Keeps a camera with a high offset from swinging over the top, where the picture would flip.
constexpr double kSteepest = radians(89);
constexpr double kZoomPerNotch = 1.12;

/// Visits the fields after `target`, in the component's order.
void eachNumber(auto& camera, auto visit) {
    visit("offsetX", camera.offset.x);
    visit("offsetY", camera.offset.y);
    visit("offsetZ", camera.offset.z);
    visit("lookAtX", camera.lookAtOffset.x);
    visit("lookAtY", camera.lookAtOffset.y);
    visit("lookAtZ", camera.lookAtOffset.z);
    visit("yaw", camera.yaw);
    visit("pitch", camera.pitch);
    visit("minPitch", camera.minPitch);
    visit("maxPitch", camera.maxPitch);
    visit("sensitivity", camera.sensitivity);
    visit("collisionRadius", camera.collisionRadius);
    visit("distance", camera.distance);
    visit("minDistance", camera.minDistance);
    visit("maxDistance", camera.maxDistance);
}

/// Reads where it starts, and gives it defaults of its own for the rest.
FollowCamera startOrbit(const Json& json, Entity target, Vec3 position) {
    FollowCamera camera{.target = target,
                        .lookAtOffset = readVector(child(json, "lookAtOffset")),
                        .minPitch = radians(-80),
                        .maxPitch = radians(80),
                        .sensitivity = 0.005,
                        .collisionRadius = 0};
    const Vec3 given = readVector(child(json, "offset"),
                                  !target && position != Vec3{} ? position : camera.lookAtOffset + camera.offset);
    const Vec3 arm = given - camera.lookAtOffset;
    // As a heading and a rise, so that it swings up and down in the plane of its picture.
    camera.yaw = libm::atan2(arm.x, arm.z);
    camera.offset = {0, arm.y, length(Vec3{arm.x, 0, arm.z})};
    if (length(arm) < kLeastDistance) camera.offset = {0, 0, 1};
    camera.distance = length(camera.offset);
    camera.minDistance =
        numberAt<double>(json, "minDistance")
            .value_or(std::min(camera.distance / 4, numberAt<double>(json, "maxDistance").value_or(INFINITY)));
    camera.maxDistance =
        numberAt<double>(json, "maxDistance").value_or(std::max(camera.distance * 4, camera.minDistance));
    camera.distance = std::min(std::max(camera.distance, camera.minDistance), camera.maxDistance);
    return camera;
}

double wheelNotches(const InputFrame& input) {
    double notches = 0;
    for (const InputEvent& event : input.events) notches += event.kind == InputEvent::Kind::Wheel ? event.value : 0;
    return notches;
}

double withinPitch(const FollowCamera& camera, double pitch) {
    return std::min(std::max(pitch, camera.minPitch), camera.maxPitch);
}

} // namespace

FollowCamera readFollowCamera(const Json& json, Entity target, Vec3 position) {
    const bool orbits = child(json, "kind").text == "orbit";
    FollowCamera camera = orbits ? startOrbit(json, target, position) : FollowCamera{.target = target};
    if (!orbits) camera.offset = readVector(child(json, "offset"), camera.offset);
    camera.lookAtOffset = readVector(child(json, "lookAtOffset"), camera.lookAtOffset);
    const auto readAngle = [&](std::string_view key, double& angle) {
        angle = numberAt<double>(json, key).transform(radians).value_or(angle);
    };
    readAngle("yaw", camera.yaw);
    readAngle("pitch", camera.pitch);
    readAngle("minPitch", camera.minPitch);
    readAngle("maxPitch", camera.maxPitch);
    readNumber(json, "sensitivity", camera.sensitivity);
    readNumber(json, "collisionRadius", camera.collisionRadius);
    camera.pitch = withinPitch(camera, camera.pitch);
    return camera;
}

ComponentDef FollowCameras::definition() {
    ComponentDef definition{"followCamera", {{"target", FieldType::Entity}}, ComponentDef::Role::Engine};
    const FollowCamera any;
    eachNumber(any, [&](const char* name, double) { definition.fields.push_back({name, FieldType::F64}); });
    return definition;
}

void FollowCameras::write(Entity camera, const FollowCamera& settings) {
    used_ = true;
    world_.add(camera, component_);
    std::size_t field = 0;
    world_.set(camera, component_, field, FieldValue(settings.target));
    eachNumber(settings,
               [&](const char*, double value) { world_.set(camera, component_, ++field, FieldValue(value)); });
}

std::optional<FollowCamera> FollowCameras::read(Entity camera) const {
    if (!world_.has(camera, component_)) return std::nullopt;
    std::size_t field = 0;
    FollowCamera settings{.target = world_.get(camera, component_, field).as<Entity>()};
    eachNumber(settings,
               [&](const char*, double& value) { value = world_.get(camera, component_, ++field).as<double>(); });
    return settings;
}

std::span<const std::optional<double>> FollowCameras::turn(const InputFrame& input) {
    yaws_.clear();
    for (std::size_t player = 0; used_ && player < input.playerCount(); player++) {
        const Entity camera = findCamera(world_, player);
        // One that several players share is turned by its owner alone.
        if (playerOf(world_, camera) == player && !world_.paused()) turn(camera, input.player(player));
        yaws_.push_back(read(camera).transform([](const FollowCamera& settings) { return settings.yaw; }));
    }
    return yaws_;
}

void FollowCameras::turn(Entity camera, const InputFrame& input) {
    std::optional<FollowCamera> settings = read(camera);
    if (!settings) return;
    const double yaw = settings->yaw + input.lookX * settings->sensitivity;
    const double pitch = settings->pitch + input.lookY * settings->sensitivity;
    if (std::isfinite(yaw)) settings->yaw = yaw;
    if (!std::isnan(pitch)) settings->pitch = withinPitch(*settings, pitch);
    if (const double notches = wheelNotches(input); settings->orbits() && notches != 0 && !std::isnan(notches)) {
        const double before = settings->distance;
        settings->distance = std::min(std::max(before * libm::pow(kZoomPerNotch, notches), settings->minDistance),
                                      settings->maxDistance);
        // A flat view is no larger from further away.
        if (auto lens = world_.read<CameraComponent>(camera); lens && lens->projection == Projection::Orthographic) {
            lens->size = static_cast<float>(lens->size * settings->distance / before);
            world_.write(camera, *lens);
        }
    }
    write(camera, *settings);
}

Status FollowCameras::place(physics::Bodies& bodies) {
    if (!used_) return {};
    scratch_.clear();
    world_.collect({.all = {component_}}, scratch_);
    for (const Entity camera : scratch_)
        if (const auto settings = read(camera);
            settings && (world_.alive(settings->target) || (settings->orbits() && !settings->target)))
            RONDO_TRY(place(camera, *settings, bodies));
    return {};
}

Status FollowCameras::place(Entity camera, const FollowCamera& settings, physics::Bodies& bodies) {
    const Vec3 offset = settings.offset;
    const double elevation = libm::atan2(offset.y, std::abs(offset.z));
    const double pitch =
        std::clamp(settings.pitch, std::min(elevation - kSteepest, 0.0), std::max(elevation + kSteepest, 0.0));
    const Quat heading = Quat::fromAxisAngle(kUp, settings.yaw);
    const Quat orbit = heading * Quat::fromAxisAngle(kRight, pitch);

    const Vec3 target = world_.worldPosition(settings.target);
    const Vec3 focus = target + settings.lookAtOffset;
    const Vec3 arm =
        settings.orbits() ? orbit * normalized(offset) * settings.distance : target + orbit * offset - focus;
    const double reach = length(arm);
    if (!std::isfinite(reach)) return {};
    double share = 1;
    if (settings.collisionRadius > 0 && reach > kLeastDistance && bodies.count() > 0) {
        // What the solver cannot sweep, such as a path far from its origin, has nothing in its way.
        const auto hit = bodies.sweep(physics::Sphere{settings.collisionRadius}, {.position = focus, .motion = arm},
                                      {.bodies = {.dynamic = false}, .ignore = settings.target});
        if (!hit && hit.error().severity == Severity::Limit) return std::unexpected(hit.error());
        if (hit && *hit) share = std::max((*hit)->fraction, kLeastDistance / reach);
    }
    world_.setWorldPosition(camera, focus + arm * share);
    // With no arm it is the target's own eyes.
    world_.setWorldRotation(camera, reach > kLeastDistance ? Quat::lookingAlong(-arm)
                                                           : heading * Quat::fromAxisAngle(kRight, settings.pitch));
    return {};
}

behaviors::CameraAngles FollowCameras::angles(std::size_t player) const {
    const Entity camera = findCamera(world_, player);
    if (const auto settings = read(camera)) return {settings->yaw, settings->pitch};
    const Vec3 forward = normalized(world_.worldRotation(camera) * kForward);
    // Adding zero turns -0 into 0.
    return {libm::atan2(-forward.x + 0.0, -forward.z + 0.0), libm::asin(std::clamp(forward.y, -1.0, 1.0)) + 0.0};
}

} // namespace rondo::sim
