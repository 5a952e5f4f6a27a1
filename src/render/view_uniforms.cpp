#include "view_uniforms.hpp"

#include "linear.hpp"

namespace rondo::render {
namespace {

bool isSun(const Light& light) {
    const double size = length(light.direction);
    return light.kind == Light::Kind::Directional && light.intensity > 0 && size > 0 && std::isfinite(size);
}

float factor(double value) {
    return static_cast<float>(within(value, 0, 1e9));
}

} // namespace

const Light* findShadowedSun(const Environment& environment) {
    const auto found =
        std::ranges::find_if(environment.lights, [](const Light& light) { return light.castsShadows && isSun(light); });
    return found == environment.lights.end() ? nullptr : &*found;
}

ViewUniforms::ViewUniforms(const View& view, const Environment& environment)
    : toClip(view.projector().matrix()), forward(toFloats(view.forward())),
      emissiveFactor(factor(environment.emissiveFactor)), ambientIntensity(factor(environment.ambientIntensity)),
      size{static_cast<float>(view.size().width), static_cast<float>(view.size().height)} {
    eye = view.perspective() ? std::array<float, 4>{0, 0, 0, 1}
                             : std::array<float, 4>{-forward[0], -forward[1], -forward[2], 0};
    // An orthographic camera would see one point of the sky, so it is shown what an ordinary lens would see.
    const double spread = view.perspective() ? 1 : 0.5 / view.halfHeightAt(1);
    right = toFloats(view.right() * (view.halfWidthAt(1) * spread));
    up = toFloats(view.up() * (view.halfHeightAt(1) * spread));
    setSuns(environment);
    setSurroundings(environment);
}

void ViewUniforms::setSuns(const Environment& environment) {
    const auto add = [this](const Light& light) {
        suns[sunCount++] = {toFloats(-normalized(light.direction)), rgb(toLinear(light.color, light.intensity))};
    };
    const Light* shadowed = findShadowedSun(environment);
    if (shadowed) add(*shadowed);
    for (const Light& light : environment.lights)
        if (sunCount < suns.size() && &light != shadowed && isSun(light)) add(light);
}

void ViewUniforms::setSurroundings(const Environment& environment) {
    const std::optional<Sky>& sky = environment.sky;
    if (sky) {
        zenith = rgb(toLinear(sky->zenith, sky->intensity));
        horizon = rgb(toLinear(sky->horizon, sky->intensity));
        ground = rgb(toLinear(sky->ground, sky->intensity));
        panoramaIntensity = sky->panorama ? factor(sky->intensity) : 0;
        panoramaTurns = static_cast<float>(within(std::fmod(sky->rotation, 360), -360, 360) / 360);
    } else {
        zenith = horizon = rgb(toLinear(environment.ambient, 1.5F));
        ground = rgb(toLinear(environment.ambient, 0.5F));
    }

    if (const std::optional<Fog>& fog = environment.fog) {
        const bool matchesSky = !fog->color && sky && sky->visible;
        fogColor = matchesSky ? horizon : rgb(toLinear(fog->color.value_or(environment.background)));
        fogStart = factor(fog->start);
        fogSlope = static_cast<float>(1 / within(fog->end - fogStart, 1e-6, HUGE_VAL));
        fogDensity = factor(fog->density);
    }
}

} // namespace rondo::render
