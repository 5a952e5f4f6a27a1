#include "looks.hpp"

#include "rgb.hpp"

#include <rondo/core/libm.hpp>
#include <rondo/world/appearance.hpp>
#include <rondo/world/each_active.hpp>
#include <rondo/world/model.hpp>
#include <rondo/world/sprite.hpp>

#include <algorithm>
#include <cmath>

namespace rondo::behaviors {
namespace {

/// The fields that hold one `Look`.
struct LookCells {
    Cell<double> rotation, scaleX, scaleY, opacity;
    Cell<Rgb> tint;
    Cell<bool> flipX;

    constexpr explicit LookCells(std::size_t first)
        : rotation{first}, scaleX{first + 1}, scaleY{first + 2}, opacity{first + 3}, tint{first + 4}, flipX{first + 5} {
    }

    /// Reads these `LookPart`s into `look`.
    void read(const auto& cells, std::uint8_t parts, Look& look) const {
        if (parts & Rotation) look.rotation = cells[rotation];
        if (parts & ScaleX) look.scaleX = cells[scaleX];
        if (parts & ScaleY) look.scaleY = cells[scaleY];
        if (parts & Opacity) look.opacity = cells[opacity];
        if (parts & Tint) look.tint = cells[tint];
        if (parts & FlipX) look.flipX = cells[flipX];
    }

    /// Returns the `LookPart`s that were given.
    std::uint8_t write(const Cells<World>& cells, const VisualOverride& changes) const {
        const auto put = [&](auto cell, const auto& value, LookPart part) {
            if (value) cells[cell] = *value;
            return value ? part : 0;
        };
        return put(rotation, changes.rotation, Rotation) | put(scaleX, changes.scaleX, ScaleX) |
               put(scaleY, changes.scaleY, ScaleY) | put(opacity, changes.opacity, Opacity) |
               put(tint, changes.tint, Tint) | put(flipX, changes.flipX, FlipX);
    }
};

constexpr std::uint8_t kAllParts = 0xff;
constexpr LookCells kPlain(0), kOverride(6);
constexpr Cell<std::uint8_t> kOverridden{12};
/// The primitive's, which a lifetime scales in 3D, where the transform's scale is the scripts' own.
constexpr Cell<float> kWidth{13}, kHeight{14}, kDepth{15};

void describeOverrides(const World& world, Entity entity, ComponentId component, Visitor& visitor) {
    const Cells cells(world, entity, component);
    const std::uint8_t parts = cells[kOverridden];
    if (parts & Rotation) visitor.number("rotation", cells[kOverride.rotation]);
    if (parts & ScaleX) visitor.number("scaleX", cells[kOverride.scaleX]);
    if (parts & ScaleY) visitor.number("scaleY", cells[kOverride.scaleY]);
    if (parts & Tint) visitor.text("tint", formatRgb(cells[kOverride.tint]));
    if (parts & Opacity) visitor.number("opacity", cells[kOverride.opacity]);
    if (parts & FlipX) visitor.boolean("flipX", cells[kOverride.flipX]);
}

ComponentDef visualComponent() {
    using enum FieldType;
    ComponentDef definition{"visual", {}, ComponentDef::Role::Hidden, describeOverrides};
    for (const std::string prefix : {"plain.", "override."}) {
        for (const char* name : {"rotation", "scaleX", "scaleY", "opacity"})
            definition.fields.push_back({prefix + name, F64});
        definition.fields.push_back({prefix + "tint", U32});
        definition.fields.push_back({prefix + "flipX", Bool});
    }
    definition.fields.push_back({"overridden", U8});
    for (const char* name : {"width", "height", "depth"}) definition.fields.push_back({name, F32});
    return definition;
}

Rgb toRgb(Color color) {
    const auto channel = [](float value) { return static_cast<Rgb>(std::lround(std::clamp(value, 0.0F, 1.0F) * 255)); };
    return channel(color.r) << 16 | channel(color.g) << 8 | channel(color.b);
}

std::optional<Primitive> drawnPrimitive(const World& world, Entity entity) {
    return world.read<Primitive>(entity).or_else(
        [&] { return world.read<Primitive>(world.read<DrawnAs>(entity).value_or(DrawnAs{}).source); });
}

void showOn(Color& target, const Look& look, std::uint8_t parts) {
    if (const Color tint = Color::hex(look.tint); parts & Tint) target = {tint.r, tint.g, tint.b, target.a};
    if (parts & Opacity) target.a = static_cast<float>(look.opacity);
}

} // namespace

Looks::Looks(World& world, const Casting& casting, bool is2d, Checker& checker)
    : world_(world), casting_(casting), is2d_(is2d), visual_(checker.define(world, visualComponent())),
      tweened_(checker.define(world, {"tweened", {}, ComponentDef::Role::Hidden})),
      sizeField_(*world.definition(Primitive::kId).findField("width")),
      colorField_(*world.definition(Primitive::kId).findField("colorR")) {}

double Looks::plainRotation(Entity entity) const {
    const Quat q = world_.worldRotation(entity);
    const double written = casting_.roleOf(entity).rotation;
    const double actual = q.z == 0 ? 0 : 2 * libm::atan2(q.z, q.w);
    // A transform rounds an angle and wraps it. Unless a rule has turned the entity, the game file knows better.
    return std::abs(std::remainder(actual - written, 2 * std::numbers::pi)) < 1e-6 ? written : actual;
}

Look Looks::plainLook(Entity entity) const {
    Look look;
    if (const std::optional<Primitive> primitive = drawnPrimitive(world_, entity)) {
        look.tint = toRgb(primitive->color);
        look.opacity = primitive->color.a;
    } else if (const std::optional<ModelComponent> model = world_.read<ModelComponent>(entity)) {
        look.tint = toRgb(model->tint);
        look.opacity = model->tint.a;
    }
    if (const std::optional<Sprite> sprite = world_.read<Sprite>(entity)) {
        look.tint = toRgb(sprite->tint);
        look.opacity = sprite->tint.a;
        look.flipX = sprite->flipX;
    }
    if (!is2d_) return look;
    const Vec3 scale = world_.localScale(entity);
    look.rotation = plainRotation(entity);
    look.scaleX = scale.x;
    look.scaleY = scale.y;
    return look;
}

Look Looks::look(Entity entity, std::uint64_t tick) const {
    const Cells cells(world_, entity, visual_);
    if (!cells) return plainLook(entity);
    const Tweens& tweens = casting_.roleOf(entity).tweens;
    const auto age = static_cast<double>(casting_.age(entity, tick));
    Look look;
    kPlain.read(cells, kAllParts, look);
    tweens.applyTracks(look, age);
    kOverride.read(cells, cells[kOverridden], look);
    tweens.applyLifetime(look, age);
    return look;
}

double Looks::rotation(Entity entity) const {
    const Cells cells(world_, entity, visual_);
    if (cells && (cells[kOverridden] & Rotation)) return cells[kOverride.rotation];
    return cells && (casting_.roleOf(entity).tweens.parts() & Rotation) ? look(entity, world_.gameTick()).rotation
                                                                        : plainRotation(entity);
}

void Looks::adopt(Entity entity) {
    if (world_.has(entity, visual_)) return;
    const Look plain = plainLook(entity);
    const std::optional<Primitive> primitive = drawnPrimitive(world_, entity);
    if (primitive) world_.write(entity, *primitive); // It can no longer share one.
    world_.add(entity, ComponentId::Transform);
    world_.add(entity, visual_);

    const Cells cells(world_, entity, visual_);
    kPlain.write(cells, {plain.tint, plain.opacity, plain.rotation, plain.scaleX, plain.scaleY, plain.flipX});
    const Primitive size = primitive.value_or(Primitive{});
    cells[kWidth] = size.width;
    cells[kHeight] = size.height;
    cells[kDepth] = size.depth;
    // A model has one measure, for which the width stands.
    if (const auto model = world_.read<ModelComponent>(entity); model && !primitive) cells[kWidth] = model->scale;
}

void Looks::show(Entity entity, const Look& look, std::uint8_t parts) {
    const bool scales = (parts & (ScaleX | ScaleY)) != 0;
    if (is2d_ && (parts & Rotation)) world_.setWorldRotation(entity, Quat::fromAxisAngle({0, 0, 1}, look.rotation));
    if (is2d_ && scales) world_.setLocalScale(entity, {look.scaleX, look.scaleY, world_.localScale(entity).z});

    if (std::optional<Sprite> sprite = parts & (Tint | Opacity | FlipX) ? world_.read<Sprite>(entity) : std::nullopt) {
        showOn(sprite->tint, look, parts);
        if (parts & FlipX) sprite->flipX = look.flipX;
        world_.write(entity, *sprite);
    }

    const Cells primitive(world_, entity, Primitive::kId);
    if (!primitive) {
        std::optional<ModelComponent> model = world_.read<ModelComponent>(entity);
        if (!model) return;
        showOn(model->tint, look, parts);
        if (scales && !is2d_) model->scale = static_cast<float>(Cells(world_, entity, visual_)[kWidth] * look.scaleX);
        return world_.write(entity, *model);
    }
    const auto put = [&](std::size_t first, std::initializer_list<double> values) {
        for (const double value : values) primitive[Cell<float>{first++}] = static_cast<float>(value);
    };
    if (const Color tint = Color::hex(look.tint); parts & Tint) put(colorField_, {tint.r, tint.g, tint.b});
    if (parts & Opacity) put(colorField_ + 3, {look.opacity});
    if (scales && !is2d_) {
        const Cells plain(world_, entity, visual_);
        put(sizeField_, {plain[kWidth] * look.scaleX, plain[kHeight] * look.scaleX, plain[kDepth] * look.scaleX});
    }
}

void Looks::startTweens(Entity entity) {
    adopt(entity);
    world_.add(entity, tweened_);
    show(entity, look(entity, world_.gameTick()), casting_.roleOf(entity).tweens.parts());
}

void Looks::merge(Entity entity, const VisualOverride& changes) {
    if (!world_.alive(entity)) return;
    adopt(entity);
    const Cells cells(world_, entity, visual_);
    const std::uint8_t parts = kOverride.write(cells, changes);
    cells[kOverridden] |= parts;
    show(entity, look(entity, world_.gameTick()), parts);
}

void Looks::advance(std::uint64_t tick) {
    forEachActive(world_, tweened_,
                  [&](Entity entity) { show(entity, look(entity, tick), casting_.roleOf(entity).tweens.parts()); });
}

} // namespace rondo::behaviors
