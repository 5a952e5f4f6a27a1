#include "scene/lens.hpp"

#include <algorithm>
#include <cmath>

namespace rondo::tools {

Lens::Lens(const render::Camera& camera, PixelSize size)
    : camera_(camera), isFlat_(camera.projection == render::Camera::Projection::Orthographic),
      middle_{size.width / 2.0, size.height / 2.0},
      unit_((isFlat_ ? camera.height / 2 : std::tan(radians(camera.fieldOfView) / 2)) / middle_.y) {
    if (!isFlat_) camera_.nearClip = std::max(camera_.nearClip, 1e-3);
}

Pixel Lens::flatten(Vec3 point) const {
    const double units = unitsAt(-point.z);
    return {middle_.x + point.x / units, middle_.y - point.y / units};
}

std::optional<Pixel> Lens::project(Vec3 point) const {
    const Vec3 local = seen(point);
    return -local.z >= camera_.nearClip ? std::optional(flatten(local)) : std::nullopt;
}

std::optional<std::array<Pixel, 2>> Lens::project(Vec3 from, Vec3 to) const {
    // How far a point is inside each side of what the camera sees.
    const auto margins = [this](Vec3 point) {
        const double across = middle_.x * unitsAt(-point.z), up = middle_.y * unitsAt(-point.z);
        return std::array{-point.z - camera_.nearClip, across + point.x, across - point.x, up + point.y, up - point.y};
    };
    const Vec3 start = seen(from), end = seen(to);
    const std::array first = margins(start), last = margins(end);
    double enters = 0, leaves = 1;
    for (std::size_t side = 0; side < first.size(); side++) {
        if (!std::isfinite(first[side] - last[side]) || (first[side] < 0 && last[side] < 0)) return std::nullopt;
        if (first[side] < 0) enters = std::max(enters, first[side] / (first[side] - last[side]));
        if (last[side] < 0) leaves = std::min(leaves, first[side] / (first[side] - last[side]));
    }
    if (enters > leaves) return std::nullopt;
    return std::array{flatten(lerp(start, end, enters)), flatten(lerp(start, end, leaves))};
}

Lens::Ray Lens::rayThrough(Pixel pixel) const {
    const auto pointAt = [&](double depth) {
        const double units = unitsAt(depth);
        return camera_.position +
               camera_.rotation * Vec3{(pixel.x - middle_.x) * units, (middle_.y - pixel.y) * units, -depth};
    };
    const Vec3 origin = pointAt(camera_.nearClip);
    return {origin, normalized(pointAt(camera_.nearClip + 1) - origin)};
}

} // namespace rondo::tools
