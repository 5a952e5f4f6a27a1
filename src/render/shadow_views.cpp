#include "shadow_views.hpp"

namespace rondo::render {
namespace {

/// Matches `CASCADE_OVERLAP` in shaders/shadows.wgsl.
constexpr double kCascadeOverlap = 0.12;
/// A lookup reaches this many pixels from a point, with its filter and its clearance.
constexpr double kMargin = 4;
constexpr int kLampColumns = 6;
/// A wider spot light is given six views, as one would be too coarse.
constexpr double kWidestCone = 65;

/// Each cascade ends this much nearer than the next.
double ratioOf(int cascades) {
    return cascades == kMaxCascades ? 0.38 : 0.25;
}

/// The same projection, but to the texture coordinates of its place in an atlas.
Projector intoAtlas(const ShadowViews::Tile& tile, PixelSize atlas) {
    const auto& [x, y, z, w] = tile.projector;
    const double half = tile.area.size.width / 2.0;
    return {(x * half + w * (tile.area.x + half)) * (1.0 / atlas.width),
            (y * -half + w * (tile.area.y + half)) * (1.0 / atlas.height), z, w};
}

} // namespace

void ShadowViews::begin(const View& view, const Quality& quality, const Light* sun, double distance) {
    quality_ = quality;
    cascadeCount_ = lampCount_ = 0;
    end_ = kMaxCascades;
    const double nearest = view.nearClip(), farthest = within(distance, nearest, view.farClip());
    if (!sun || quality.shadowSize == 0 || farthest <= nearest) return;

    const Quat facing = Quat::lookingAlong(sun->direction);
    sunRight_ = facing * kRight;
    sunUp_ = facing * kUp;
    sunForward_ = facing * kForward;
    toSun_ = {lanesOf(alongSun(kRight)), lanesOf(alongSun(kUp)), lanesOf(alongSun(-kForward))};
    double start = nearest;
    for (int index = 1; index <= quality.cascades; index++) {
        const double share = view.perspective() ? std::pow(ratioOf(quality.cascades), quality.cascades - index)
                                                : static_cast<double>(index) / quality.cascades;
        const double end = std::lerp(nearest, farthest, share);
        addCascade(view, start, end, farthest - nearest);
        start = std::max(end - std::abs(end) * kCascadeOverlap, nearest);
    }
}

Vec3 ShadowViews::alongSun(Vec3 v) const {
    return {dot(v, sunRight_), dot(v, sunUp_), dot(v, sunForward_)};
}

void ShadowViews::addCascade(const View& view, double start, double end, double distance) {
    // Its size comes from a sphere around the slice, and it moves by whole pixels, so that shadows keep still while
    // the camera turns and moves.
    const auto cornerAt = [&](double depth) { return std::hypot(view.halfWidthAt(depth), view.halfHeightAt(depth)); };
    const double nearCorner = cornerAt(start), farCorner = cornerAt(end);
    const double middle =
        std::min((start + end + (farCorner * farCorner - nearCorner * nearCorner) / (end - start)) / 2, end);
    const int size = quality_.shadowSize;
    const double pixel = 2 * std::hypot(farCorner, end - middle) / (size - 2 * (kMargin + 1)), half = pixel * size / 2;
    const Vec3 camera = alongSun(view.origin()), centre = camera + alongSun(view.forward() * middle);
    const auto snapped = [pixel](double value) { return std::round(value / pixel) * pixel; };

    Vec3 low{HUGE_VAL, HUGE_VAL, HUGE_VAL}, high = -low;
    for (int corner = 0; corner < 8; corner++) {
        const double depth = (corner & 4) != 0 ? end : start;
        const Vec3 point =
            alongSun(view.forward() * depth + view.right() * (view.halfWidthAt(depth) * ((corner & 1) != 0 ? 1 : -1)) +
                     view.up() * (view.halfHeightAt(depth) * ((corner & 2) != 0 ? 1 : -1)));
        low = {std::min(low.x, point.x), std::min(low.y, point.y), std::min(low.z, point.z)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y), std::max(high.z, point.z)};
    }
    const Vec3 margin = Vec3{1, 1, 1} * (kMargin * pixel);

    const int index = cascadeCount_++;
    cascades_[index] = {end, pixel};
    const Float4 from = lanesOf(low - margin), to = lanesOf(high + margin);
    reach_.lowX[index] = from[0];
    reach_.lowY[index] = from[1];
    reach_.highX[index] = to[0];
    reach_.highY[index] = to[1];
    reach_.highZ[index] = to[2];
    reach_.smallest[index] = static_cast<float>(pixel / 4);
    const double depthRange = 2 * half + 10 * distance; // for what stands between the slice and the sun
    tiles_[index] = {{.x = Coordinate{sunRight_, camera.x - snapped(centre.x)} * (1 / half),
                      .y = Coordinate{sunUp_, camera.y - snapped(centre.y)} * (1 / half),
                      .z = Coordinate{-sunForward_, centre.z - camera.z + half} * (1 / depthRange)},
                     {index % 2 * size, index / 2 * size, {size, size}}};
}

std::array<float, 3> ShadowViews::addLamp(const Light& lamp, Vec3 fromCamera) {
    if (quality_.shadowSize == 0 || lampCount_ >= quality_.shadowedLamps) return {};
    const bool allRound = lamp.kind == Light::Kind::Point || !(lamp.outerCone <= kWidestCone);
    const int firstView = end_;
    lamps_[lampCount_++] = {{fromCamera, lamp.range}, firstView, allRound};

    const double size = lampTileSize(), nearClip = std::min(lamp.range / 200, 0.1);
    const double slope =
        (allRound ? 1 : std::tan(radians(std::max(lamp.outerCone, 1.0)))) * size / (size - 2 * kMargin);
    if (allRound)
        for (const Vec3 face : {kRight, -kRight, kUp, -kUp, -kForward, kForward})
            addLampView(fromCamera, face, slope, nearClip);
    else
        addLampView(fromCamera, lamp.direction, slope, nearClip);
    return {static_cast<float>(firstView), allRound ? 1.F : 0.F, static_cast<float>(2 * slope / size)};
}

void ShadowViews::addLampView(Vec3 position, Vec3 direction, double slope, double nearClip) {
    const Quat facing = Quat::lookingAlong(direction);
    const auto along = [&](Vec3 axis) { return Coordinate{facing * axis, -dot(facing * axis, position)}; };
    const int place = end_ - kMaxCascades, size = lampTileSize();
    tiles_[end_++] = {{along(kRight) * (1 / slope), along(kUp) * (1 / slope), {.offset = nearClip}, along(kForward)},
                      {place % kLampColumns * size, place / kLampColumns * size, {size, size}}};
}

ViewMask ShadowViews::lampViewsOf(const Sphere& caster) const {
    ViewMask mask = 0;
    for (const Lamp& lamp : std::span(lamps_).first(lampCount_)) {
        const Vec3 away = caster.centre - lamp.reach.centre;
        const double reach = lamp.reach.radius + caster.radius;
        if (dot(away, away) > reach * reach) continue;
        for (int view = lamp.firstView; view < lamp.firstView + (lamp.allRound ? 6 : 1); view++) {
            const auto& [x, y, z, w] = tiles_[view].projector;
            const double edge = dot(away, w.axis) + caster.radius * std::sqrt(1 + dot(x.axis, x.axis));
            if (std::max(std::abs(dot(away, x.axis)), std::abs(dot(away, y.axis))) <= edge) mask |= ViewMask{1} << view;
        }
    }
    return mask;
}

PixelSize ShadowViews::sunAtlasSize() const {
    return {std::min(quality_.cascades, 2) * quality_.shadowSize, (quality_.cascades + 1) / 2 * quality_.shadowSize};
}

PixelSize ShadowViews::lampAtlasSize() const {
    return {kLampColumns * lampTileSize(), quality_.shadowedLamps * lampTileSize()};
}

void ShadowViews::describe(ShadowUniforms& uniforms) const {
    uniforms.cascades = cascadeCount_;
    uniforms.soft = quality_.softShadows;
    uniforms.cascadeEnds.fill(1e30F);
    for (int view = 0; view < cascadeCount_; view++) {
        uniforms.cascadeEnds[view] = static_cast<float>(cascades_[view].end);
        uniforms.cascadePixels[view] = static_cast<float>(cascades_[view].pixel);
        uniforms.toAtlas[view] = intoAtlas(tiles_[view], sunAtlasSize()).matrix();
    }
    for (int view = kMaxCascades; view < end_; view++)
        uniforms.toAtlas[view] = intoAtlas(tiles_[view], lampAtlasSize()).matrix();
}

} // namespace rondo::render
