#include "cameras2d.hpp"

#include "appearance_reader.hpp"
#include "json_access.hpp"

#include <rondo/core/libm.hpp>
#include <rondo/world/camera2d.hpp>
#include <rondo/world/each_active.hpp>
#include <rondo/world/sprite.hpp>
#include <rondo/world/tilemap.hpp>

#include <cmath>

namespace rondo::sim {
namespace {

constexpr double kLeastZoom = 1e-6, kMostZoom = 1e6;

struct Extent {
    double left = HUGE_VAL, bottom = HUGE_VAL, right = -HUGE_VAL, top = -HUGE_VAL;

    void include(double x, double y) {
        if (std::isfinite(x + y))
            *this = {std::min(left, x), std::min(bottom, y), std::max(right, x), std::max(top, y)};
    }
    [[nodiscard]] bool empty() const { return left > right; }

    void bound(Camera2d& rig) const {
        if (empty()) return;
        rig.left = left;
        rig.bottom = bottom;
        rig.right = right;
        rig.top = top;
        rig.bounded = true;
    }
};

Extent extentOfTargets(const World& world, const Camera2d& rig) {
    Extent extent;
    const auto include = [&](Entity target) {
        const Vec3 place = world.worldPosition(target);
        extent.include(place.x, place.y);
    };
    if (world.active(rig.target)) include(rig.target);
    if (rig.targetTag == TextId::Empty) return extent;
    forEachActive(world, ComponentId::Tags, [&](Entity entity) {
        if (world.hasTag(entity, world.texts()[rig.targetTag])) include(entity);
    });
    return extent;
}

/// The nearest point on which a view of this size can centre, and stay within the bounds.
Vec3 confine(const Camera2d& rig, Vec3 centre, double width, double height) {
    const auto between = [](double value, double low, double high) {
        return low < high ? std::clamp(value, low, high) : (low + high) / 2;
    };
    if (!rig.bounded) return centre;
    return {between(centre.x, rig.left + width / 2, rig.right - width / 2),
            between(centre.y, rig.bottom + height / 2, rig.top - height / 2), centre.z};
}

/// `height` is the view's at a zoom of 1.
double zoomToFrame(const Camera2d& rig, const Extent& targets, double height, double aspect) {
    const double zoom = rig.zoom > kLeastZoom ? std::min(rig.zoom, kMostZoom) : kLeastZoom;
    if (targets.empty() || (targets.left == targets.right && targets.bottom == targets.top)) return zoom;
    const double needed = std::max(targets.top - targets.bottom + rig.deadHeight + 2 * rig.margin,
                                   (targets.right - targets.left + rig.deadWidth + 2 * rig.margin) / aspect);
    return std::min(zoom, std::max({kLeastZoom, rig.minZoom, height / needed}));
}

/// The nearest to `from` that has `target` within the dead zone.
double slack(double from, double target, double deadZone) {
    return std::min(std::max(from, target - deadZone / 2), target + deadZone / 2);
}

void steer(World& world, Entity camera) {
    Camera2d rig = *world.read<Camera2d>(camera);
    std::optional<CameraComponent> lens = world.read<CameraComponent>(camera);
    if (!lens) return;
    const double share = rig.placed && rig.smoothing > 0 ? 1 - libm::exp(-world.dt() / rig.smoothing) : 1;
    const double known = world.read<Scenery>(World::root()).value_or(Scenery{}).viewAspect;
    const double aspect = known > 0 ? known : rig.aspect;
    const Extent targets = extentOfTargets(world, rig);

    // The size is scaled, and not set, so that a script may set it too.
    const double height = lens->size * rig.shownZoom, wanted = zoomToFrame(rig, targets, height, aspect);
    if (wanted != rig.shownZoom) {
        const bool arrives = std::abs(wanted - rig.shownZoom) < 1e-4 * wanted;
        rig.shownZoom = arrives ? wanted : rig.shownZoom + (wanted - rig.shownZoom) * share;
        lens->size = static_cast<float>(height / rig.shownZoom);
        world.write(camera, *lens);
    }

    const auto confined = [&](Vec3 centre) { return confine(rig, centre, lens->size * aspect, lens->size); };
    const Vec3 from = world.worldPosition(camera);
    Vec3 to = from;
    if (!targets.empty()) {
        to.x = slack(from.x, (targets.left + targets.right) / 2 + rig.offsetX, rig.placed ? rig.deadWidth : 0);
        to.y = slack(from.y, (targets.bottom + targets.top) / 2 + rig.offsetY, rig.placed ? rig.deadHeight : 0);
    }
    to = confined(share < 1 ? lerp(from, confined(to), share) : to);
    if (to != from && std::isfinite(to.x + to.y)) world.setWorldPosition(camera, to);
    rig.placed = true;
    world.write(camera, rig);
}

} // namespace

void tuneCamera2d(World& world, Entity camera, const Json& json) {
    const std::optional<Camera2d> before = world.read<Camera2d>(camera);
    const Vec3 offset = readVector(child(json, "offset")), dead = readVector(child(json, "deadZone"));
    Camera2d rig{.targetTag = world.texts().intern(child(json, "targetTag").text),
                 .offsetX = offset.x,
                 .offsetY = offset.y,
                 .deadWidth = std::abs(dead.x),
                 .deadHeight = std::abs(dead.y)};
    readNumber(json, "smoothing", rig.smoothing);
    readNumber(json, "margin", rig.margin);
    readNumber(json, "zoom", rig.zoom);
    readNumber(json, "minZoom", rig.minZoom);
    rig.shownZoom = rig.zoom;
    if (json.find("width")) rig.aspect = child(json, "width").number / numberAt<double>(json, "height").value_or(10);

    const Json& bounds = child(json, "bounds");
    if (bounds.kind == Json::Kind::Object) {
        const auto edge = [&](std::string_view key, double none) {
            return numberAt<double>(bounds, key).value_or(none);
        };
        Extent{edge("left", -1e15), edge("bottom", -1e15), edge("right", 1e15), edge("top", 1e15)}.bound(rig);
    } else if (before && before->bounded) {
        Extent{before->left, before->bottom, before->right, before->top}.bound(rig);
    }
    if (before) {
        rig.target = before->target;
        rig.placed = before->placed;
    }
    world.write(camera, readCamera2d(json));
    world.write(camera, rig);
}

void boundCamera2d(World& world, Entity camera, Entity map, const Json& tilemap) {
    const Vec3 origin = world.worldPosition(map);
    Extent extent;
    const auto include = [&](double x, double y) { extent.include(origin.x + x, origin.y + y); };
    for (const MapTile& tile : readTiles(tilemap))
        for (const double half : {-0.5, 0.5}) include(tile.x + half * tile.width, tile.y + half * tile.height);
    const std::vector<Json>& rows = child(tilemap, "rows").items;
    const double size = numberAt<double>(tilemap, "tileSize").value_or(1);
    for (const Json& row : rows) {
        include(0, 0);
        include(size * static_cast<double>(row.text.size()), size * static_cast<double>(rows.size()));
    }
    Camera2d rig = world.read<Camera2d>(camera).value_or(Camera2d{});
    extent.bound(rig);
    world.write(camera, rig);
}

void noteViewShape(World& world, const InputFrame& input) {
    std::optional<Scenery> scenery = input.events.empty() ? std::nullopt : world.read<Scenery>(World::root());
    if (!scenery || input.playerCount() > 1) return;
    for (const InputEvent& event : input.events) {
        if (event.kind == InputEvent::Kind::Resize && event.x >= 1 && event.y >= 1 && std::isfinite(event.x + event.y))
            scenery->viewAspect = event.x / event.y;
    }
    world.write(World::root(), *scenery);
}

void steerCameras2d(World& world) {
    forEachActive(world, Camera2d::kId, [&](Entity camera) {
        // Giving it a transform would move rows under this loop.
        if (world.has(camera, ComponentId::Transform)) steer(world, camera);
    });
}

} // namespace rondo::sim
