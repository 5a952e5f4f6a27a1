#include "stage.hpp"

#include "rows.hpp"

#include <rondo/world/each_active.hpp>
#include <rondo/world/environment.hpp>

#include <algorithm>

namespace rondo::player {
namespace {

constexpr Vec3 kFramingDirection{-0.35, -0.45, -0.82};
/// Across that, so that shadows do not hide behind what casts them.
constexpr Vec3 kSunDirection{0.55, -0.75, -0.55};
constexpr double kFramingMargin = 1.15;
constexpr double kLeastShadowDistance = 100, kMostShadowDistance = 800;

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
            .outerCone = light.outerAngle,
            .castsShadows = light.castsShadows};
}

std::optional<render::Sky> skyOf(const World& world, Gallery& gallery) {
    return world.read<SkyComponent>(World::root()).transform([&](const SkyComponent& sky) {
        return render::Sky{.zenith = sky.zenith,
                           .horizon = sky.horizon,
                           .ground = sky.ground,
                           .panorama = gallery.picture(sky.panorama),
                           .rotation = sky.rotation,
                           .intensity = sky.intensity,
                           .visible = sky.visible};
    });
}

render::Fog fogOf(const FogComponent& fog) {
    return {.color = fog.color.a > 0 ? std::optional(fog.color) : std::nullopt,
            .start = fog.start,
            .end = fog.end > 0 ? fog.end : HUGE_VAL,
            .density = fog.density};
}

void develop(const Imaging& imaging, render::Environment& environment) {
    using enum render::ToneMapping;
    environment.exposure = imaging.exposure;
    environment.toneMapping = imaging.toneMapping == ToneCurve::None     ? None
                              : imaging.toneMapping == ToneCurve::Filmic ? Filmic
                                                                         : Neutral;
    environment.bloom = imaging.bloom;
    environment.emissiveFactor = imaging.emissiveFactor;
    environment.shadowDistance = imaging.shadowDistance;
    for (render::Light& light : environment.lights) light.castsShadows &= imaging.shadows;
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

void describeEnvironment(const World& world, Motion& motion, Gallery& gallery, Entity camera,
                         render::Environment& environment) {
    const SceneSettings scene = world.read<SceneSettings>(World::root()).value_or(SceneSettings{});
    const std::optional<CameraComponent> lens = world.read<CameraComponent>(camera);
    environment.background = lens && lens->clearColor.a > 0 ? lens->clearColor : scene.background;
    environment.ambient = scene.ambient;
    environment.sky = skyOf(world, gallery);
    // The scene's number scales a colour as it is seen, so white at 0.5 is a middle grey. Of a sky it is a share.
    environment.ambientIntensity = environment.sky ? scene.ambientIntensity : std::pow(scene.ambientIntensity, 2.2F);
    environment.fog = world.read<FogComponent>(World::root()).transform(fogOf);

    environment.lights.clear();
    forEachActive(world, ComponentId::Light, [&](Entity entity) {
        const LightComponent light = *world.read<LightComponent>(entity);
        if (light.enabled) environment.lights.push_back(lightOf(light, motion.place(entity)));
    });
    // A game that switches its lights off wants the dark.
    if (!anyHas(world, ComponentId::Light)) environment.lights.push_back({.direction = kSunDirection});
    develop(world.read<Imaging>(World::root()).value_or(Imaging{}), environment);
}

double shadowDistanceFor(const render::Camera& camera) {
    // It goes up in steps, because shadows shimmer while it changes.
    double distance = kLeastShadowDistance;
    while (distance < kMostShadowDistance && distance < 2.5 * camera.position.y) distance *= 2;
    return distance;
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
    // The shadows' cascades start at the near plane, and are wasted on empty space.
    camera.nearClip = std::max((2 * distance - depthFrom(camera)) / 2, distance / 1000);
    camera.farClip = distance * 1000;
    return camera;
}

render::Camera Framing::flatCamera(PixelSize size) const {
    render::Camera camera{.projection = render::Camera::Projection::Orthographic, .nearClip = -1000, .farClip = 1000};
    if (low_.x > high_.x || size.empty()) return camera;
    const Vec3 extent = (high_ - low_) * kFramingMargin;
    camera.position = {(low_.x + high_.x) / 2, (low_.y + high_.y) / 2, 0};
    camera.height = std::max({camera.height, extent.y, extent.x * size.height / size.width});
    return camera;
}

double Framing::depthFrom(const render::Camera& camera) const {
    if (low_.x > high_.x) return 0;
    const Vec3 forward = camera.rotation * kForward, half = (high_ - low_) / 2;
    return dot(low_ + half - camera.position, forward) + dot(half, absolute(forward));
}

} // namespace rondo::player
