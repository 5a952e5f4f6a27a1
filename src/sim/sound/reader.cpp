// From the keys `sound`, `audiolistener` and `music` to components.
#include "edits.hpp"
#include "game_sounds.hpp"
#include "json_access.hpp"

#include <rondo/world/sound_slots.hpp>

namespace rondo::sim {
namespace {

/// What is playing goes on, as its slot now has it.
void readSound(World& world, Entity entity, const Json& json) {
    const SoundComponent defaults;
    SoundComponent sound = world.read<SoundComponent>(entity).value_or(defaults);
    sound.enabled = booleanAt(json, "enabled", true);
    sound.positional = booleanAt(json, "positional", true);
    sound.distanceModel = defaults.distanceModel;
    readChoice(json, "distanceModel", kDistanceModelNames, sound.distanceModel);
    for (const auto& [key, field] : {std::pair{"volume", &SoundComponent::volume},
                                     {"pitch", &SoundComponent::pitch},
                                     {"refDistance", &SoundComponent::refDistance},
                                     {"maxDistance", &SoundComponent::maxDistance},
                                     {"rollOffFactor", &SoundComponent::rollOffFactor}})
        sound.*field = numberAt<float>(json, key).value_or(defaults.*field);
    const Json* slots = json.find("slots");
    sound.slots = slots ? world.texts().intern(slots->dump()) : TextId::Empty;
    sound.awake = false; // so that a new `autoPlay` starts
    world.add(entity, ComponentId::Transform);
    world.write(entity, sound);

    for (const SoundVoice& voice : voicesOf(world, sound)) {
        const Json& slot = child(child(json, "slots"), voice.slot);
        const bool stays = child(slot, "asset").text == voice.asset;
        changeVoices(world, entity, {.id = voice.id},
                     {.volume = numberAt<double>(slot, "volume").value_or(1),
                      .pitch = numberAt<double>(slot, "pitch").value_or(1),
                      .loop = stays && booleanAt(slot, "loop", false),
                      .seconds = stays ? std::nullopt : std::optional(voice.length)});
    }
}

void readListener(World& world, Entity entity, const Json& json) {
    world.add(entity, ComponentId::Transform);
    world.write(entity, AudioListener{booleanAt(json, "enabled", true)});
}

} // namespace

void editSound(World& world, Entity entity, const Json& before, const Json& now) {
    if (const Json* sound = now.find("sound"); !isSameValue(before.find("sound"), sound))
        sound ? readSound(world, entity, *sound) : world.remove(entity, SoundComponent::kId);
    if (const Json* listener = now.find("audiolistener"); !isSameValue(before.find("audiolistener"), listener))
        listener ? readListener(world, entity, *listener) : world.remove(entity, AudioListener::kId);
}

bool soundsAlike(const Json& before, const Json& now) {
    return isSameValue(before.find("sound"), now.find("sound")) &&
           isSameValue(before.find("audiolistener"), now.find("audiolistener"));
}

void giveMusic(World& world, const Json& scene) {
    const Json& music = child(scene, "music");
    const auto secondsAt = [&](std::string_view key) {
        return static_cast<float>(child(music, key).number * world.dt());
    };
    setMusic(world, music.kind == Json::Kind::String ? music.text : child(music, "assetId").text,
             {.volume = numberAt<float>(music, "volume").value_or(1),
              .loop = booleanAt(music, "loop", true),
              .loopStart = child(child(music, "streaming"), "loopStartSeconds").number,
              .loopEnd = child(child(music, "streaming"), "loopEndSeconds").number,
              .fadeIn = secondsAt("fadeInTicks"),
              .fadeOut = secondsAt("fadeOutTicks")});
}

void enterSoundScene(World& world, const Described& scene) {
    giveMusic(world, *scene.json);
    for (const Json& transition : child(mixerOf(*scene.game), "transitions").items)
        if (const Json* id = child(transition, "on").find("sceneId"); id && id->text == child(*scene.json, "id").text)
            followTransition(world, transition);
}

void followTransition(World& world, const Json& transition) {
    setMix(world, child(transition, "snapshot").text,
           numberAt<double>(transition, "fadeTicks").value_or(30) * world.dt());
}

} // namespace rondo::sim
