#include "builtins.hpp"

#include "members.hpp"

#include <rondo/core/text.hpp>
#include <rondo/world/animation.hpp>
#include <rondo/world/appearance.hpp>
#include <rondo/world/environment.hpp>
#include <rondo/world/model.hpp>
#include <rondo/world/seat.hpp>
#include <rondo/world/sound.hpp>
#include <rondo/world/world.hpp>

namespace rondo {
namespace {

using Role = ComponentDef::Role;

ComponentDef transform() {
    ComponentDef definition{"Transform", {}, Role::Hidden};
    for (const char* name : {"x", "y", "z"}) definition.fields.push_back({name, FieldType::F64});
    for (const char* name : {"qx", "qy", "qz"}) definition.fields.push_back({name, FieldType::F32});
    for (const char* name : {"qw", "sx", "sy", "sz"})
        definition.fields.push_back({name, FieldType::F32, FieldValue(1.0F)});
    return definition;
}

ComponentDef node() {
    ComponentDef definition{"node", {}, Role::Hidden};
    for (const char* name : {"parent", "firstChild", "lastChild", "next", "previous"})
        definition.fields.push_back({name, FieldType::Entity});
    return definition;
}

ComponentDef oneText(const char* name) {
    return {name, {{"text", FieldType::Text}}, Role::Hidden};
}

void describeMorphs(const World& world, Entity entity, ComponentId /*component*/, Visitor& visitor) {
    const MorphWeights morphs = world.read<MorphWeights>(entity).value_or(MorphWeights{});
    visitor.beginObject("morphs");
    for (std::size_t i = 0; i < MorphWeights::kCapacity; i++)
        if (morphs.targets[i] != TextId::Empty) visitor.single(world.texts()[morphs.targets[i]], morphs.weights[i]);
    visitor.end();
}

/// As in NodeTool's snapshots, with more only where those could not say it.
void describeAnimation(const World& world, Entity entity, ComponentId /*component*/, Visitor& visitor) {
    const auto [current, previous, fadeStart, fadeTicks] = world.read<Animation>(entity).value_or(Animation{});
    visitor.beginObject("animation");
    visitor.text("clipId", world.texts()[current.clip]);
    visitor.unsignedInteger("startTick", current.startTick);
    if (current.startSeconds != 0) visitor.number("startSeconds", current.startSeconds);
    visitor.number("playbackRate", current.rate);
    visitor.boolean("loop", current.loop);
    visitor.unsignedInteger("transitionTicks", fadeTicks);
    if (fadeStart != current.startTick) visitor.unsignedInteger("transitionStartTick", fadeStart);
    if (previous.clip != TextId::Empty) {
        visitor.text("previousClipId", world.texts()[previous.clip]);
        visitor.unsignedInteger("previousStartTick", previous.startTick);
        if (previous.startSeconds != 0) visitor.number("previousStartSeconds", previous.startSeconds);
        if (previous.rate != current.rate) visitor.number("previousPlaybackRate", previous.rate);
        if (previous.loop != current.loop) visitor.boolean("previousLoop", previous.loop);
    }
    visitor.end();
}

} // namespace

std::vector<ComponentDef> builtInComponents() {
    std::vector<ComponentDef> all{
        transform(),
        node(),
        {"inactive", {}, Role::Hidden},
        oneText("id"),
        oneText("name"),
        oneText("tags"),
        oneText("props"),
        Members<Primitive>("primitive")
            .add("kind", &Primitive::shape, kShapeNames)
            .add("visible", &Primitive::visible)
            .add("width", &Primitive::width)
            .add("height", &Primitive::height)
            .add("depth", &Primitive::depth)
            .add("color", &Primitive::color)
            .add("emissive", &Primitive::emissive)
            .add("metalness", &Primitive::metalness)
            .add("roughness", &Primitive::roughness)
            .done(),
        Members<DrawnAs>("drawnAs").add("source", &DrawnAs::source).done(),
        Members<CameraComponent>("camera")
            .add("projection", &CameraComponent::projection, kProjectionNames)
            .add("enabled", &CameraComponent::enabled)
            .add("fov", &CameraComponent::fov)
            .add("size", &CameraComponent::size)
            .add("near", &CameraComponent::nearClip)
            .add("far", &CameraComponent::farClip)
            .add("clearColor", &CameraComponent::clearColor)
            .add("priority", &CameraComponent::priority)
            .done(),
        Members<LightComponent>("light")
            .add("kind", &LightComponent::kind, kLightKindNames)
            .add("enabled", &LightComponent::enabled)
            .add("shinesDown", &LightComponent::shinesDown)
            .add("castsShadows", &LightComponent::castsShadows)
            .add("color", &LightComponent::color)
            .add("intensity", &LightComponent::intensity)
            .add("range", &LightComponent::range)
            .add("innerAngle", &LightComponent::innerAngle)
            .add("outerAngle", &LightComponent::outerAngle)
            .done(),
        Members<SceneSettings>("scene")
            .add("id", &SceneSettings::id)
            .add("camera", &SceneSettings::camera)
            .add("background", &SceneSettings::background)
            .add("ambient", &SceneSettings::ambient)
            .add("ambientIntensity", &SceneSettings::ambientIntensity)
            .done(),
        Members<Surface>("surface")
            .add("albedoMap", &Surface::albedoMap)
            .add("normalMap", &Surface::normalMap)
            .add("ormMap", &Surface::ormMap)
            .add("emissiveMap", &Surface::emissiveMap)
            .add("uScale", &Surface::uScale)
            .add("vScale", &Surface::vScale)
            .add("uOffset", &Surface::uOffset)
            .add("vOffset", &Surface::vOffset)
            .add("normalScale", &Surface::normalScale)
            .add("emissiveIntensity", &Surface::emissiveIntensity)
            .add("alphaCutoff", &Surface::alphaCutoff)
            .add("alphaMode", &Surface::alphaMode, kTransparencyNames)
            .add("doubleSided", &Surface::doubleSided)
            .add("unlit", &Surface::unlit)
            .add("castsShadows", &Surface::castsShadows)
            .add("receivesShadows", &Surface::receivesShadows)
            .add("keepsFile", &Surface::keepsFile)
            .done(),
        Members<ModelComponent>("model")
            .add("asset", &ModelComponent::asset)
            .add("node", &ModelComponent::node)
            .add("footprint", &ModelComponent::footprint)
            .add("height", &ModelComponent::height)
            .add("scale", &ModelComponent::scale)
            .add("tint", &ModelComponent::tint)
            .add("visible", &ModelComponent::visible)
            .add("castsShadows", &ModelComponent::castsShadows)
            .add("receivesShadows", &ModelComponent::receivesShadows)
            .add("byNodes", &ModelComponent::byNodes)
            .done(),
        Members<ModelNode>("modelNode")
            .add("model", &ModelNode::model)
            .add("node", &ModelNode::node)
            .add("visible", &ModelNode::visible)
            .add("castsShadows", &ModelNode::castsShadows)
            .add("receivesShadows", &ModelNode::receivesShadows)
            .done(),
        Members<Repaint>("repaint")
            .add("color", &Repaint::color)
            .add("emissive", &Repaint::emissive)
            .add("metalness", &Repaint::metalness)
            .add("roughness", &Repaint::roughness)
            .add("setsColor", &Repaint::setsColor)
            .add("setsEmissive", &Repaint::setsEmissive)
            .add("setsMetalness", &Repaint::setsMetalness)
            .add("setsRoughness", &Repaint::setsRoughness)
            .done(),
        Members<MorphWeights>("morphs")
            .add("targets", &MorphWeights::targets)
            .add("weights", &MorphWeights::weights)
            .describedBy(describeMorphs),
        Members<Animation>("animation")
            .add("current", &Animation::current)
            .add("previous", &Animation::previous)
            .add("fadeStart", &Animation::fadeStart)
            .add("fadeTicks", &Animation::fadeTicks)
            .describedBy(describeAnimation),
        Members<SkyComponent>("sky")
            .add("panorama", &SkyComponent::panorama)
            .add("zenith", &SkyComponent::zenith)
            .add("horizon", &SkyComponent::horizon)
            .add("ground", &SkyComponent::ground)
            .add("rotation", &SkyComponent::rotation)
            .add("intensity", &SkyComponent::intensity)
            .add("visible", &SkyComponent::visible)
            .done(),
        Members<FogComponent>("fog")
            .add("color", &FogComponent::color)
            .add("start", &FogComponent::start)
            .add("end", &FogComponent::end)
            .add("density", &FogComponent::density)
            .done(),
        Members<Imaging>("imaging")
            .add("exposure", &Imaging::exposure)
            .add("toneMapping", &Imaging::toneMapping, kToneCurveNames)
            .add("bloom", &Imaging::bloom)
            .add("emissiveFactor", &Imaging::emissiveFactor)
            .add("shadows", &Imaging::shadows)
            .add("shadowDistance", &Imaging::shadowDistance)
            .done(),
        Members<Seat>("seat").add("player", &Seat::player).done(),
        Members<SoundComponent>("sound")
            .add("enabled", &SoundComponent::enabled)
            .add("positional", &SoundComponent::positional)
            .add("distanceModel", &SoundComponent::distanceModel, kDistanceModelNames)
            .add("volume", &SoundComponent::volume)
            .add("pitch", &SoundComponent::pitch)
            .add("refDistance", &SoundComponent::refDistance)
            .add("maxDistance", &SoundComponent::maxDistance)
            .add("rollOffFactor", &SoundComponent::rollOffFactor)
            .add("slots", &SoundComponent::slots)
            .add("voices", &SoundComponent::voices)
            .add("clock", &SoundComponent::clock)
            .add("menuClock", &SoundComponent::menuClock)
            .add("quietAt", &SoundComponent::quietAt)
            .add("menuQuietAt", &SoundComponent::menuQuietAt)
            .add("lastVoice", &SoundComponent::lastVoice)
            .add("owner", &SoundComponent::owner)
            .add("awake", &SoundComponent::awake)
            .done(),
        Members<AudioListener>("audiolistener").add("enabled", &AudioListener::enabled).done(),
        Members<MusicTrack>("musicTrack")
            .add("asset", &MusicTrack::asset)
            .add("volume", &MusicTrack::volume)
            .add("loop", &MusicTrack::loop)
            .add("loopStart", &MusicTrack::loopStart)
            .add("loopEnd", &MusicTrack::loopEnd)
            .add("fadeIn", &MusicTrack::fadeIn)
            .add("fadeOut", &MusicTrack::fadeOut)
            .add("crossFade", &MusicTrack::crossFade)
            .add("startTick", &MusicTrack::startTick)
            .done(),
        Members<MixSettings>("mix")
            .add("levels", &MixSettings::levels)
            .add("snapshot", &MixSettings::snapshot)
            .add("snapshotSeconds", &MixSettings::snapshotSeconds)
            .done(),
    };
    all.insert_range(all.begin() + static_cast<std::ptrdiff_t>(ComponentId::Sprite), flatComponents());
    return all;
}

} // namespace rondo
