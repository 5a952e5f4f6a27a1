#include "effects.hpp"

#include <rondo/core/json_access.hpp>
#include <rondo/world/sounds.hpp>

#include <algorithm>
#include <utility>

namespace rondo::player {
namespace {

/// More in one frame could change nothing that is heard, and would take time to read.
constexpr std::size_t kMostCues = 2048;

float singleAt(const Json& object, std::string_view key, float fallback) {
    return numberAt<float>(object, key).value_or(fallback);
}

audio::Emitter readEmitter(const Json& json) {
    const Json &position = child(json, "position"), &cone = child(json, "cone");
    const auto* model = std::ranges::find(kDistanceModelNames, child(json, "distanceModel").text);
    return {.position = {child(position, "x").number, child(position, "y").number, child(position, "z").number},
            .falloff = {static_cast<DistanceModel>(model - kDistanceModelNames.begin()),
                        singleAt(json, "minDistance", 1), singleAt(json, "maxDistance", 50),
                        singleAt(json, "rolloff", 1)},
            .innerAngle = singleAt(cone, "innerAngle", 360),
            .outerAngle = singleAt(cone, "outerAngle", 360),
            .outerGain = singleAt(cone, "outerGain", 1),
            .doppler = singleAt(json, "doppler", 0)};
}

bool isWanted(const Hearing& hearing, const Json& details) {
    const Entity principal = Entity::fromNumber(numberAt<std::uint64_t>(details, "standsInFor").value_or(0));
    return numberAt<std::size_t>(details, "player").value_or(hearing.player) == hearing.player &&
           !hearing.world.read<SoundComponent>(principal).value_or(SoundComponent{}).awake;
}

void moveWith(const World& world, Entity entity, audio::Manner& manner) {
    if (!manner.emitter || !world.alive(entity)) return;
    manner.emitter->position = world.worldPosition(entity);
    manner.emitter->forward = world.worldRotation(entity) * kForward;
}

} // namespace

void OneOffs::hear(const Cue& cue) {
    if ((cue.kind == SoundEffect::kCue || cue.kind == kDuckCue) && cues_.size() < kMostCues) cues_.push_back(cue);
}

void OneOffs::play(const Hearing& hearing, const Json& details) {
    if (!isWanted(hearing, details)) return;
    const std::string& asset = child(details, "assetId").text;
    const std::optional<audio::Clip> clip = hearing.clips.find(asset);
    if (!clip) return;
    const Json &emitter = child(details, "emitter"), *given = details.find("bus");
    const std::string_view bus = given ? given->text : hearing.clips.busOf(asset, "sfx");
    Playing added{.manner = {singleAt(details, "gain", 1), singleAt(details, "pitch", 1), singleAt(details, "pan", 0)},
                  .inMenu = bus == "ui" || bus == "music" || hearing.world.paused()};
    if (emitter.kind == Json::Kind::Object) added.manner.emitter = readEmitter(emitter);
    if (const Json* id = emitter.find("entityId")) added.entity = hearing.world.findById(id->text);
    moveWith(hearing.world, added.entity, added.manner);
    const audio::Passage passage{.start = child(details, "start").number, .end = child(details, "end").number};
    added.voice = hearing.mixer.play(*clip, {added.manner, passage, bus});
    if (added.voice != audio::VoiceId::None) playing_.push_back(added);
}

void OneOffs::follow(const Hearing& hearing) {
    std::erase_if(playing_, [&](const Playing& sound) { return !hearing.mixer.isPlaying(sound.voice); });
    for (Playing& sound : playing_) {
        const bool held = hearing.world.paused() && !sound.inMenu;
        if (std::exchange(sound.manner.held, held) == held && !sound.entity) continue;
        moveWith(hearing.world, sound.entity, sound.manner);
        hearing.mixer.change(sound.voice, sound.manner);
    }
    for (const Cue& cue : cues_) {
        const Json details = hearing.mixer.hasOutput() ? parseJson(cue.details).value_or(Json{}) : Json{};
        if (cue.kind == kDuckCue)
            hearing.mixer.buses().duck(child(details, "bus").text, singleAt(details, "level", 1),
                                       child(details, "seconds").number);
        else if (details.find("assetId"))
            play(hearing, details);
    }
    cues_.clear();
}

void OneOffs::silence(audio::Mixer* mixer) {
    cues_.clear();
    if (!mixer) return;
    for (const Playing& sound : playing_) mixer->stop(sound.voice, kCutSeconds);
    playing_.clear();
    mixer->buses().endDucks();
}

} // namespace rondo::player
