#include "scenery.hpp"

#include "rows.hpp"

#include <rondo/core/json_access.hpp>
#include <rondo/world/sprite.hpp>

#include <cmath>

namespace rondo::player {
namespace {

/// Along each side of the view. Only a picture that is a few pixels across on the screen needs more.
constexpr double kMostRepeats = 256;

/// The copies along one axis that a view meets.
struct Repeats {
    double first = 0;
    int count = 1;

    Repeats(bool repeats, double fromBase, double reach, double size) {
        if (!repeats) return;
        const double half = std::min(reach / size, kMostRepeats / 2);
        first = std::floor(fromBase / size - half + 0.5);
        const double others = std::floor(fromBase / size + half + 0.5) - first;
        count = others >= 0 && others <= 2 * kMostRepeats ? 1 + static_cast<int>(others) : 0;
    }
};

} // namespace

Backgrounds::Backgrounds(const Json& json) {
    for (const Json& item : json.items) {
        const std::string_view mode = item.find("mode") ? std::string_view(child(item, "mode").text) : "repeat";
        const std::uint32_t order = orderOf(Stratum::Backgrounds, backgrounds_.size());
        backgrounds_.push_back(
            {.image = child(item, "assetId").text,
             .sheet = Sheet::read(item),
             .frame = FrameName::read(child(item, "frame")),
             .look = readLook(item, {.layer = -100, .order = order, .snaps = true}),
             .origin = vectorOf(child(item, "origin")),
             .parallax = vectorOf(child(item, "parallax"), {1, 1, 1}),
             .scrollRate = vectorOf(child(item, "scrollRate")),
             .width = child(item, "width").number,
             .height = child(item, "height").number,
             .pixelsPerUnit = numberAt<double>(item, "pixelsPerUnit").value_or(Sprite{}.pixelsPerUnit),
             .repeatsX = mode != "none",
             .repeatsY = mode == "repeat" || mode == "mirror",
             .mirrors = mode == "mirror"});
    }
}

void Backgrounds::draw(const Easel& easel) const {
    for (const Background& background : backgrounds_) draw(easel, background);
}

void Backgrounds::draw(const Easel& easel, const Background& background) {
    const Gallery::Picture* picture = easel.gallery.sheet(background.image);
    if (!picture) return;
    render::Sprite sprite = background.look;
    sprite.frame = background.frame.in({background.sheet, picture->size});
    const auto [width, height] = sizeOf(sprite.frame, background.width, background.height, background.pixelsPerUnit);

    const Vec3 eye = easel.camera.position, reach = easel.reach();
    const Vec3 base = background.origin + background.scrollRate * (easel.tick() * easel.world.dt()) +
                      eye * (Vec3{1, 1, 1} - background.parallax);
    const Repeats columns(background.repeatsX, eye.x - base.x, reach.x, width);
    const Repeats rows(background.repeatsY, eye.y - base.y, reach.y, height);
    const auto facing = [&](double index) { return background.mirrors && std::fmod(index, 2) != 0 ? -1 : 1; };
    for (int down = 0; down < rows.count; down++) {
        for (int across = 0; across < columns.count; across++) {
            const double column = columns.first + across, row = rows.first + down;
            sprite.centre = {base.x + column * width, base.y + row * height, 0};
            sprite.right = kRight * (width * facing(column));
            sprite.up = kUp * (height * facing(row));
            easel.renderer.draw(picture->texture, sprite);
        }
    }
}

Lighting::Lighting(const Json& json) {
    const Json& ambient = child(json, "ambient");
    const float share = numberAt<float>(ambient, "intensity").value_or(1);
    flat = {.lit = true, .ambient = colorOf(child(ambient, "color")) * Color{share, share, share}};
    for (const Json& point : child(json, "points").items) {
        flat.lights.push_back({.position = vectorOf(point),
                               .color = colorOf(child(point, "color")),
                               .intensity = numberAt<float>(point, "intensity").value_or(1),
                               .radius = numberAt<double>(point, "radius").value_or(Light2d{}.radius),
                               .falloff = numberAt<float>(point, "falloff").value_or(1)});
    }
}

const render::Flat& SceneryView::light(const World& world, Motion& motion) {
    static const render::Flat kUnlit;
    lightings_.sweep();
    const TextId lighting = world.read<Scenery>(World::root()).value_or(Scenery{}).lighting;
    if (lighting == TextId::Empty) return kUnlit;
    flat_ = lightings_.of(world.texts(), lighting)->flat;
    forEachShown<Light2d>(world, motion, [&](const Light2d& light, const Drawn&, const Affine& place) {
        flat_.lights.push_back({place.point({light.offsetX, light.offsetY, 0}), light.color, light.intensity,
                                light.radius, light.falloff});
    });
    return flat_;
}

void SceneryView::drawBackgrounds(const Easel& easel) {
    backgrounds_.sweep();
    if (const std::optional<Scenery> scenery = easel.world.read<Scenery>(World::root()); scenery && easel.isFlat)
        backgrounds_.of(easel.world.texts(), scenery->backgrounds)->draw(easel);
}

} // namespace rondo::player
