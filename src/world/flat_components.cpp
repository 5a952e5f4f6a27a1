// The built-in components of sprites, 2D cameras and particles.
#include "builtins.hpp"
#include "members.hpp"

#include <rondo/world/camera2d.hpp>
#include <rondo/world/effects.hpp>
#include <rondo/world/sprite.hpp>

namespace rondo {
namespace {

/// A digest stands for a text that is long, and is in the game file for anyone to read.
void describeDigest(const World& world, std::string_view name, TextId text, Visitor& visitor) {
    if (text != TextId::Empty) visitor.text(name, format("{:016x}", world.texts().hashOf(text)));
}

void describeTiles(const World& world, Entity entity, ComponentId /*component*/, Visitor& visitor) {
    const Tiles tiles = world.read<Tiles>(entity).value_or(Tiles{});
    visitor.beginObject("tiles");
    describeDigest(world, "digest", tiles.tilemap, visitor);
    visitor.boolean("visible", tiles.visible);
    visitor.end();
}

void describeScenery(const World& world, Entity entity, ComponentId /*component*/, Visitor& visitor) {
    const Scenery scenery = world.read<Scenery>(entity).value_or(Scenery{});
    describeDigest(world, "backgroundsDigest", scenery.backgrounds, visitor);
    describeDigest(world, "lightingDigest", scenery.lighting, visitor);
    if (scenery.viewAspect > 0) visitor.number("viewAspect", scenery.viewAspect);
}

void describeEffects(const World& world, Entity entity, ComponentId /*component*/, Visitor& visitor) {
    describeDigest(world, "effectsDigest", world.read<Effects>(entity).value_or(Effects{}).effects, visitor);
}

void describeEmitters(const World& world, Entity entity, ComponentId /*component*/, Visitor& visitor) {
    const Emitters emitters = world.read<Emitters>(entity).value_or(Emitters{});
    visitor.beginObject("emitters");
    describeDigest(world, "digest", emitters.particles, visitor);
    visitor.boolean("visible", emitters.visible);
    visitor.boolean("paused", emitters.paused);
    visitor.beginObject("ages");
    for (std::size_t i = 0; i < Emitters::kCapacity; i++)
        if (emitters.playing >> i & 1) visitor.unsignedInteger(std::to_string(i), emitters.ages[i]);
    visitor.end();
    visitor.end();
}

ComponentDef sprite() {
    return Members<Sprite>("sprite")
        .add("image", &Sprite::image)
        .add("visible", &Sprite::visible)
        .add("sheet", &Sprite::sheet)
        .add("frame", &Sprite::frame)
        .add("width", &Sprite::width)
        .add("height", &Sprite::height)
        .add("pixelsPerUnit", &Sprite::pixelsPerUnit)
        .add("pivotX", &Sprite::pivotX)
        .add("pivotY", &Sprite::pivotY)
        .add("tint", &Sprite::tint)
        .add("flash", &Sprite::flash)
        .add("glow", &Sprite::glow)
        .add("layer", &Sprite::layer)
        .add("flipX", &Sprite::flipX)
        .add("flipY", &Sprite::flipY)
        .add("sortByY", &Sprite::sortByY)
        .add("unlit", &Sprite::unlit)
        .add("blend", &Sprite::blend, kSpriteBlendNames)
        .add("sampling", &Sprite::sampling, kSamplingNames)
        .add("billboard", &Sprite::billboard, kBillboardNames)
        .add("faceMotion", &Sprite::faceMotion, kFaceMotionNames)
        .add("animator", &Sprite::animator)
        .add("clip", &Sprite::clip)
        .add("clipTicks", &Sprite::clipTicks)
        .add("speed", &Sprite::speed)
        .add("paused", &Sprite::paused)
        .done();
}

ComponentDef camera2d() {
    return Members<Camera2d>("camera2d")
        .add("target", &Camera2d::target)
        .add("targetTag", &Camera2d::targetTag)
        .add("offsetX", &Camera2d::offsetX)
        .add("offsetY", &Camera2d::offsetY)
        .add("deadWidth", &Camera2d::deadWidth)
        .add("deadHeight", &Camera2d::deadHeight)
        .add("smoothing", &Camera2d::smoothing)
        .add("margin", &Camera2d::margin)
        .add("zoom", &Camera2d::zoom)
        .add("minZoom", &Camera2d::minZoom)
        .add("aspect", &Camera2d::aspect)
        .add("left", &Camera2d::left)
        .add("bottom", &Camera2d::bottom)
        .add("right", &Camera2d::right)
        .add("top", &Camera2d::top)
        .add("bounded", &Camera2d::bounded)
        .add("shownZoom", &Camera2d::shownZoom)
        .add("placed", &Camera2d::placed)
        .done();
}

} // namespace

ComponentDef SpriteLook::definition() {
    using enum FieldType;
    const FieldValue one(1.0F);
    return {std::string(kName),
            {{"frame", U32},
             {"phase", U32},
             {"r", F32, one},
             {"g", F32, one},
             {"b", F32, one},
             {"a", F32, one},
             {"flash", F32},
             {"flipX", Bool},
             {"flipY", Bool}}};
}

std::vector<ComponentDef> flatComponents() {
    return {
        sprite(),
        Members<Tiles>("tiles")
            .add("tilemap", &Tiles::tilemap)
            .add("visible", &Tiles::visible)
            .describedBy(describeTiles),
        Members<Scenery>("scenery")
            .add("backgrounds", &Scenery::backgrounds)
            .add("lighting", &Scenery::lighting)
            .add("viewAspect", &Scenery::viewAspect)
            .describedBy(describeScenery),
        Members<Light2d>("light2d")
            .add("color", &Light2d::color)
            .add("intensity", &Light2d::intensity)
            .add("radius", &Light2d::radius)
            .add("falloff", &Light2d::falloff)
            .add("offsetX", &Light2d::offsetX)
            .add("offsetY", &Light2d::offsetY)
            .add("visible", &Light2d::visible)
            .done(),
        camera2d(),
        Members<Emitters>("emitters")
            .add("particles", &Emitters::particles)
            .add("visible", &Emitters::visible)
            .add("paused", &Emitters::paused)
            .add("playing", &Emitters::playing)
            .add("ages", &Emitters::ages)
            .describedBy(describeEmitters),
        Members<Effects>("effects")
            .add("names", &Effects::names)
            .add("effects", &Effects::effects)
            .describedBy(describeEffects),
    };
}

} // namespace rondo
