#include "stage.hpp"

#include <rondo/world/each_active.hpp>

#include <algorithm>

namespace rondo::player {
namespace {

constexpr Vec3 kFramingDirection{-0.35, -0.45, -0.82};
constexpr double kFramingMargin = 1.15;

render::Light lightOf(const LightComponent& light, const Affine& place) {
    using Kind = render::Light::Kind;
    return {.kind = light.kind == LightKind::Point  ? Kind::Point
                    : light.kind == LightKind::Spot ? Kind::Spot
                                                    : Kind::Directional,
            .color = light.color,
            .intensity = light.intensity,
            .direction = light.shinesDown ? -place.y : -place.z,
            .position = place.origin,
            .range = light.range,
            .innerCone = light.innerAngle,
            .outerCone = light.outerAngle};
}

Vec3 absolute(Vec3 v) {
    return {std::abs(v.x), std::abs(v.y), std::abs(v.z)};
}

} // namespace

render::Camera cameraOf(const World& world, Motion& motion, Entity camera) {
    using enum render::Camera::Projection;
    const CameraComponent lens = *world.read<CameraComponent>(camera);
    const Affine place = motion.place(camera);
    return {.position = place.origin,
            .rotation = Quat::lookingAlong(-place.z, place.y),
            .projection = lens.projection == Projection::Orthographic ? Orthographic : Perspective,
            .fieldOfView = lens.fov,
            .height = lens.size,
            .nearClip = lens.nearClip,
            .farClip = lens.farClip};
}

void describeEnvironment(const World& world, Motion& motion, Entity camera, render::Environment& environment) {
    const SceneSettings scene = world.read<SceneSettings>(World::root()).value_or(SceneSettings{});
    const std::optional<CameraComponent> lens = world.read<CameraComponent>(camera);
    environment.background = lens && lens->clearColor.a > 0 ? lens->clearColor : scene.background;
    environment.ambient = scene.ambient;
    // The scene's number scales the colour as it is seen, so white at 0.5 is a middle grey.
    environment.ambientIntensity = std::pow(scene.ambientIntensity, 2.2F);

    environment.lights.clear();
    forEachActive(world, ComponentId::Light, [&](Entity entity) {
        const LightComponent light = *world.read<LightComponent>(entity);
        if (light.enabled) environment.lights.push_back(lightOf(light, motion.place(entity)));
    });
    // A game that switches its lights off wants the dark.
    const auto holdsLights = [](const Table& table) { return table.has(ComponentId::Light) && table.size() > 0; };
    if (std::ranges::none_of(world.tables(), holdsLights)) environment.lights.emplace_back();
}

void Framing::include(const Affine& box) {
    const Vec3 reach = (absolute(box.x) + absolute(box.y) + absolute(box.z)) / 2;
    const Vec3 low = box.origin - reach, high = box.origin + reach;
    if (!std::isfinite(dot(low, high))) return;
    low_ = {std::min(low_.x, low.x), std::min(low_.y, low.y), std::min(low_.z, low.z)};
    high_ = {std::max(high_.x, high.x), std::max(high_.y, high.y), std::max(high_.z, high.z)};
}

render::Camera Framing::camera(PixelSize size) const {
    render::Camera camera{.rotation = Quat::lookingAlong(kFramingDirection)};
    if (low_.x > high_.x || size.empty()) return camera;

    const double slopeY = std::tan(radians(camera.fieldOfView) / 2) / kFramingMargin;
    const double slopeX = slopeY * size.width / size.height;
    const Vec3 half = (high_ - low_) / 2;
    double distance = 1e-3;
    for (int corner = 0; corner < 8; corner++) {
        const auto side = [corner](int bit) { return (corner & bit) != 0 ? 1.0 : -1.0; };
        const Vec3 seen = inverse(camera.rotation) * (half * Vec3{side(1), side(2), side(4)});
        distance = std::max(distance, seen.z + std::max(std::abs(seen.x) / slopeX, std::abs(seen.y) / slopeY));
    }
    camera.position = low_ + half - camera.rotation * kForward * distance;
    camera.nearClip = distance / 1000;
    camera.farClip = distance * 1000;
    return camera;
}

} // namespace rondo::player
