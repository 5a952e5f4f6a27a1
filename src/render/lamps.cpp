#include "lamps.hpp"

#include "linear.hpp"

namespace rondo::render {
namespace {

double cosineOf(double angle) {
    return std::cos(radians(within(angle, 0, 180)));
}

Sphere boundsOf(const Light& light, Vec3 fromCamera) {
    const double cosine = light.kind == Light::Kind::Spot ? cosineOf(light.outerCone) : 0;
    if (cosine <= 0.5) return {fromCamera, light.range};
    const double radius = light.range / (2 * cosine); // through the cone's tip and its rim
    return {fromCamera + normalized(light.direction) * radius, radius};
}

PackedLamp pack(const Light& light, Vec3 fromCamera) {
    PackedLamp packed{.position = toFloats(fromCamera),
                      .inverseRange = static_cast<float>(1 / light.range),
                      .color = rgb(toLinear(light.color, light.intensity))};
    if (light.kind == Light::Kind::Spot) {
        const double outer = cosineOf(light.outerCone), scale = 1 / std::max(cosineOf(light.innerCone) - outer, 1e-4);
        packed.direction = toFloats(normalized(light.direction));
        packed.coneScale = static_cast<float>(scale);
        packed.coneOffset = static_cast<float>(-outer * scale);
    }
    return packed;
}

} // namespace

void Lamps::gather(const View& view, std::span<const Light> lights, ShadowViews& shadows) {
    seen_.clear();
    for (const Light& light : lights) {
        if (light.kind == Light::Kind::Directional || !(light.intensity > 0 && light.range > 1e-9)) continue;
        if (light.kind == Light::Kind::Spot && !std::isfinite(length(light.direction))) continue;
        const Sphere bounds = boundsOf(light, light.position - view.origin());
        if (view.sees(bounds)) seen_.push_back({&light, bounds, length(bounds.centre) - bounds.radius});
    }
    std::ranges::sort(seen_, {}, [](const Seen& seen) { return std::pair(seen.gap, seen.light); });
    if (seen_.size() > Environment::kMaxLamps) seen_.resize(Environment::kMaxLamps);

    packed_.clear();
    for (const Seen& seen : seen_) {
        const Vec3 fromCamera = seen.light->position - view.origin();
        packed_.push_back(pack(*seen.light, fromCamera));
        if (seen.light->castsShadows) packed_.back().shadow = shadows.addLamp(*seen.light, fromCamera);
    }
    slice(view);
}

void Lamps::slice(const View& view) {
    grid_.groups = (seen_.size() + 127) / 128;
    if (seen_.empty()) return;
    const auto depthsOf = [&](const Sphere& bounds) {
        const double depth = view.depthOf(bounds.centre);
        return std::pair(std::max(depth - bounds.radius, view.nearClip()), depth + bounds.radius);
    };
    double nearest = HUGE_VAL, farthest = -HUGE_VAL;
    for (const Seen& seen : seen_) {
        nearest = std::min(nearest, depthsOf(seen.bounds).first);
        farthest = std::max(farthest, depthsOf(seen.bounds).second);
    }
    const double inverseDepth = 1 / std::max(farthest - nearest, 1e-6);
    grid_.nearest = static_cast<float>(nearest);
    grid_.inverseDepth = static_cast<float>(inverseDepth);
    grid_.slices = {};

    for (std::size_t lamp = 0; lamp < seen_.size(); lamp++) {
        // From one share of the way along an axis to another.
        const auto mark = [&](std::size_t axis, double from, double to) {
            const auto sliceAt = [](double share) {
                return static_cast<int>(within(share * LampGrid::kSlices, 0, LampGrid::kSlices - 1));
            };
            for (int index = sliceAt(from), last = sliceAt(to); index <= last; index++)
                grid_.slices[axis][index][lamp / 32] |= 1U << lamp % 32;
        };
        const auto [centre, radius] = seen_[lamp].bounds;
        const auto [front, back] = depthsOf(seen_[lamp].bounds);
        const auto markSideways = [&](std::size_t axis, double middle, double halfInFront, double halfBehind) {
            const double low = middle - radius, high = middle + radius;
            mark(axis, 0.5 + 0.5 * low / (low < 0 ? halfInFront : halfBehind),
                 0.5 + 0.5 * high / (high > 0 ? halfInFront : halfBehind));
        };
        markSideways(0, dot(centre, view.right()), view.halfWidthAt(front), view.halfWidthAt(back));
        markSideways(1, -dot(centre, view.up()), view.halfHeightAt(front), view.halfHeightAt(back));
        mark(2, std::sqrt((front - nearest) * inverseDepth), std::sqrt((back - nearest) * inverseDepth));
    }
}

} // namespace rondo::render
