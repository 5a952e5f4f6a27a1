#include "scene/markings.hpp"

#include "scene/colliders.hpp"
#include "scene/picking.hpp"

#include <rondo/player/world_view.hpp>

#include <algorithm>

namespace rondo::tools {
namespace {

constexpr std::uint32_t kSelected = 0xffa726ff;
constexpr double kAxisPixels = 28;

/// A box about what it shows, or else its three axes.
void outline(const sim::Simulation& simulation, const Lens& lens, Entity entity, std::vector<DebugLine>& lines) {
    const World& world = simulation.world();
    if (!world.has(entity, ComponentId::Transform)) return;
    if (const std::optional<Extent> extent = extentOf(simulation, lens, entity))
        return Pen(lines, extent->place, kSelected).box(extent->bounds);

    const Vec3 origin = world.worldPosition(entity);
    const std::optional<Pixel> pixel = lens.project(origin);
    if (!pixel) return;
    const Lens::Ray beside = lens.rayThrough({pixel->x + kAxisPixels, pixel->y});
    const double size = length(cross(origin - beside.origin, beside.direction));
    const Affine place = Transform{origin, world.worldRotation(entity), {size, size, size}}.matrix();
    for (const auto& [axis, color] : {std::pair(kRight, 0xff5560ffU), {kUp, 0x5cff8affU}, {-kForward, 0x5cb3ffffU}})
        Pen(lines, place, color).line({}, axis);
}

} // namespace

Lens lensOf(player::Playing& playing) {
    return {playing.view().camera(), playing.renderer().size()};
}

void Markings::takeLines(const sim::Simulation& simulation) {
    drawnAt_.erase(std::ranges::lower_bound(drawnAt_, simulation.tick()), drawnAt_.end());
    drawn_.resize(drawnAt_.size());
    if (drawn_.size() > 2 * Outbox::kMostDebugLines) {
        drawn_.erase(drawn_.begin(), drawn_.end() - Outbox::kMostDebugLines);
        drawnAt_.erase(drawnAt_.begin(), drawnAt_.end() - Outbox::kMostDebugLines);
    }
    drawn_.append_range(simulation.outbox().debugLines());
    drawnAt_.resize(drawn_.size(), simulation.tick());
}

void Markings::draw(const Desk& desk, bool showsSelection) {
    const sim::Simulation& simulation = desk.simulation();
    const auto [first, last] = std::ranges::equal_range(drawnAt_, simulation.tick());
    const bool hasLines = desk.showsLines && first != last;
    if (!hasLines && !desk.showsColliders && !showsSelection) return;

    const Lens lens = lensOf(*desk.playing);
    const auto paint = [&](std::span<const DebugLine> lines) {
        paintLines(lines, lens, desk.playing->renderer(), triangles_);
    };
    if (desk.showsColliders) {
        throttle_.run(desk.revision, [&] {
            colliders_.clear();
            outlineColliders(simulation, lens, colliders_);
        });
        paint(colliders_);
    }
    if (hasLines) paint(std::span(drawn_).subspan(first - drawnAt_.begin(), last - first));
    if (!showsSelection) return;
    selection_.clear();
    outline(simulation, lens, desk.selected, selection_);
    paint(selection_);
}

} // namespace rondo::tools
