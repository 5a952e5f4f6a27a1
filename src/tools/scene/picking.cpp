#include "scene/picking.hpp"

#include <rondo/assets/shelf.hpp>
#include <rondo/world/appearance.hpp>
#include <rondo/world/model.hpp>
#include <rondo/world/sprite.hpp>

#include <algorithm>
#include <cmath>

namespace rondo::tools {
namespace {

constexpr double kNearEnough = 14; // pixels

std::optional<assets::Model> loadedModel(const sim::Simulation& simulation, TextId path) {
    if (path == TextId::Empty) return std::nullopt;
    return simulation.shelf().request(simulation.world().texts()[path]).progress().model;
}

Extent extentOf(const Primitive& primitive) {
    const Vec3 half =
        Vec3{primitive.width, primitive.shape == Shape::Plane ? 0 : primitive.height, primitive.depth} / 2;
    return {{-half, half}};
}

Extent extentOf(const sim::Simulation& simulation, const Sprite& sprite) {
    double across = sprite.sheet.cellWidth != 0 ? sprite.sheet.cellWidth : sprite.sheet.areaWidth;
    double down = sprite.sheet.cellHeight != 0 ? sprite.sheet.cellHeight : sprite.sheet.areaHeight;
    if (across == 0 || down == 0) {
        const std::optional<assets::Model> picture = loadedModel(simulation, sprite.image);
        const bool isThere = picture && !picture->contents().textures.empty();
        if (across == 0) across = isThere ? picture->contents().textures[0].size.width : double{sprite.pixelsPerUnit};
        if (down == 0) down = isThere ? picture->contents().textures[0].size.height : double{sprite.pixelsPerUnit};
    }
    const double unit = sprite.width > 0    ? sprite.width / across
                        : sprite.height > 0 ? sprite.height / down
                                            : 1.0 / sprite.pixelsPerUnit;
    const Vec3 size{across * unit, sprite.height > 0 ? sprite.height : down * unit};
    const Vec3 low{-sprite.pivotX * size.x, (sprite.pivotY - 1) * size.y};
    return {{low, low + size}};
}

std::optional<Extent> extentOf(const sim::Simulation& simulation, const ModelComponent& shown) {
    const std::optional<assets::Model> model = loadedModel(simulation, shown.asset);
    if (!model) return std::nullopt;
    const assets::Bounds& bounds = model->outline().bounds;
    const bool isFitted = shown.footprint != 0 || shown.height != 0;
    const Transform fitted = isFitted ? assets::fit(bounds, {shown.footprint, shown.height}) : Transform{};
    return Extent{bounds, Transform{.scale = {shown.scale, shown.scale, shown.scale}}.matrix() * fitted.matrix()};
}

/// In the space of the entity that shows `source`'s looks.
std::optional<Extent> localExtentOf(const sim::Simulation& simulation, Entity source) {
    const World& world = simulation.world();
    if (const auto sprite = world.read<Sprite>(source); sprite && sprite->visible) return extentOf(simulation, *sprite);
    if (const auto model = world.read<ModelComponent>(source); model && model->visible)
        return extentOf(simulation, *model);
    if (const auto primitive = world.read<Primitive>(source); primitive && primitive->visible)
        return extentOf(*primitive);
    return std::nullopt;
}

Entity sourceOf(const World& world, Entity entity) {
    const std::optional<DrawnAs> drawnAs = world.read<DrawnAs>(entity);
    return drawnAs ? drawnAs->source : entity;
}

Extent placed(const World& world, const Lens& lens, Entity entity, Extent extent) {
    Affine matrix = world.worldMatrix(entity);
    if (const auto sprite = world.read<Sprite>(sourceOf(world, entity));
        sprite && sprite->billboard != Billboard::None) {
        Vec3 ahead = lens.rayThrough({lens.corner().x / 2, lens.corner().y / 2}).direction;
        if (sprite->billboard == Billboard::Upright) ahead.y = 0;
        matrix = Transform{matrix.origin, Quat::lookingAlong(ahead), {length(matrix.x), length(matrix.y), 1}}.matrix();
    }
    return {extent.bounds, matrix * extent.place};
}

/// How far along the ray it enters the box. One that starts inside misses it.
std::optional<double> distanceTo(const Extent& extent, const Lens::Ray& ray) {
    const Affine toLocal = inverse(extent.place);
    if (toLocal == Affine{} && extent.place != Affine{}) return std::nullopt; // It has been flattened to nothing.
    const Vec3 origin = toLocal.point(ray.origin), direction = toLocal.vector(ray.direction);
    double enters = -HUGE_VAL, leaves = HUGE_VAL;
    for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
        const double first = (extent.bounds.low.*axis - origin.*axis) / direction.*axis;
        const double second = (extent.bounds.high.*axis - origin.*axis) / direction.*axis;
        enters = std::max(enters, std::min(first, second));
        leaves = std::min(leaves, std::max(first, second));
    }
    return enters >= 0 && enters <= leaves ? std::optional(enters) : std::nullopt;
}

struct Hit {
    std::pair<double, double> depth; ///< The lower, the further in front.
    Entity entity;
};

std::pair<double, double> depthOf(const sim::Simulation& simulation, Entity entity, double distance) {
    const World& world = simulation.world();
    if (!simulation.collision2d()) return {distance, 0};
    const std::optional<Sprite> sprite = world.read<Sprite>(sourceOf(world, entity));
    return {sprite ? -sprite->layer : 0.5, -static_cast<double>(world.serial(entity))};
}

} // namespace

std::optional<Extent> extentOf(const sim::Simulation& simulation, const Lens& lens, Entity entity) {
    const World& world = simulation.world();
    return localExtentOf(simulation, sourceOf(world, entity)).transform([&](const Extent& local) {
        return placed(world, lens, entity, local);
    });
}

Entity pick(const sim::Simulation& simulation, const Lens& lens, Pixel pixel, Entity current) {
    const World& world = simulation.world();
    const Lens::Ray ray = lens.rayThrough(pixel);
    std::vector<Hit> hits;
    Hit closest{{kNearEnough, 0}};
    Entity source;
    std::optional<Extent> local; // A crowd has one source.
    for (const Table& table : world.tables()) {
        if (!table.matches({.all = {ComponentId::Transform}})) continue;
        for (const std::uint32_t slot : table.slots()) {
            const Entity entity = world.entityAt(slot);
            if (const Entity next = sourceOf(world, entity); next != source)
                local = localExtentOf(simulation, source = next);
            if (const auto distance = local ? distanceTo(placed(world, lens, entity, *local), ray) : std::nullopt) {
                hits.push_back({depthOf(simulation, entity, *distance), entity});
            } else if (const std::optional<Pixel> origin = lens.project(world.worldPosition(entity))) {
                const double apart = std::hypot(origin->x - pixel.x, origin->y - pixel.y);
                if (apart < closest.depth.first && !table.has(ComponentId::Camera)) closest = {{apart, 0}, entity};
            }
        }
    }
    std::ranges::sort(hits, {}, &Hit::depth);
    if (closest.entity) hits.push_back(closest);
    if (hits.empty()) return {};
    const auto at = std::ranges::find(hits, current, &Hit::entity);
    return at == hits.end() || at + 1 == hits.end() ? hits.front().entity : at[1].entity;
}

} // namespace rondo::tools
