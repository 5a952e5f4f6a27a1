// `drift/audio`. Nothing comes back from the speakers.
#include "host/modules/binding.hpp"
#include "host/modules/modules.hpp"

#include <rondo/core/libm.hpp>
#include <rondo/world/sound_slots.hpp>

#include <cmath>

namespace rondo::drift {
namespace {

struct Sound {
    static constexpr std::string_view kType = "Sound";
    static constexpr Type kPart = Type::String;
    TextId asset{};
};

/// High enough that the work limit bounds what a tick's sounds can hold, and what reading them takes.
constexpr std::int64_t kSoundWork = 2000, kByteWork = 16;

/// Returns whether the name was a good one. Between ticks it does nothing.
bool withName(Ecs& ecs, TextId name, const auto& act) {
    const std::string text(ecs.world().texts()[name]);
    ecs.work() -= kSoundWork + kByteWork * std::ssize(text);
    TickContext* tick = ecs.runtime().tick;
    return !tick || act(*tick, text).has_value();
}

void play(Ecs& ecs, Sound sound, SoundEffect effect) {
    effect.volume = atLeastZero(effect.volume);
    effect.pitch = atLeastZero(effect.pitch);
    effect.pan = share(effect.pan) - share(-effect.pan);
    if (sound.asset == TextId::Empty || !std::isfinite(length(effect.position.value_or(Vec3{})))) return;
    withName(ecs, sound.asset, [&](TickContext& tick, std::string_view asset) {
        effect.asset = asset;
        return playSound(tick, effect);
    });
}

void changeMusic(Ecs& ecs, Sound sound, double gain, double seconds) {
    const auto fade = static_cast<float>(atLeastZero(seconds));
    withName(ecs, sound.asset, [&](TickContext& tick, std::string_view asset) {
        return playMusic(tick, asset,
                         {.volume = static_cast<float>(atLeastZero(gain)), .fadeIn = fade, .crossFade = fade});
    });
}

template <auto Change>
constexpr auto kChangeBus = [](Ecs& ecs, TextId bus, float level, float seconds) {
    return withName(ecs, bus, [&](TickContext& tick, std::string_view name) {
        return Change(tick, name, atLeastZero(level), atLeastZero(seconds));
    });
};

bool withSlot(Ecs& ecs, Entity entity, TextId slot, const auto& act) {
    const auto sound = ecs.world().read<SoundComponent>(entity).value_or(SoundComponent{});
    ecs.work() -=
        kByteWork * (std::ssize(ecs.world().texts()[sound.slots]) + std::ssize(ecs.world().texts()[sound.voices]));
    return withName(ecs, slot, act);
}

void addLastingSounds(ModuleBuilder& module) {
    using enum Effect;
    module.add("playMusic",
               {"sound gain seconds", AudioWrite, "Loops it as the music, with a cross-fade of that length."},
               [](Ecs& ecs, Sound sound, float gain, float seconds) { changeMusic(ecs, sound, gain, seconds); });
    module.add("stopMusic", {"seconds", AudioWrite, "Fades the music out."},
               [](Ecs& ecs, float seconds) { changeMusic(ecs, {}, 1, seconds); });
    module.add("playSlot", {"entity slot", AudioWrite, "Plays a slot of the entity's `sound`. False if it cannot."},
               [](Ecs& ecs, Entity entity, TextId slot) {
                   return withSlot(ecs, entity, slot, [&](TickContext& tick, std::string_view name) {
                       return playSlot(tick, entity, name);
                   });
               });
    module.add("stopSlot", {"entity slot", AudioWrite, "Stops it."}, [](Ecs& ecs, Entity entity, TextId slot) {
        withSlot(ecs, entity, slot, [&](TickContext& tick, std::string_view name) {
            steerVoices(tick, entity, VoiceOrder::Stop, {.slot = name});
            return Status();
        });
    });
}

} // namespace

void addAudioModule(std::vector<HostFunction>& table) {
    using enum Effect;
    ModuleBuilder module("drift/audio", table);
    module
        .add("sound", {"asset", Pure, "The game's sound of that name, if it has one."},
             [](Ecs& ecs, TextId asset) {
                 return libraryOf(ecs).hasSound(asset) ? std::optional(Sound{asset}) : std::nullopt;
             })
        .isThreadSafe = true;
    module.add("play", {"sound gain", AudioWrite, "Cues it once. A gain of 1 leaves it as it is."},
               [](Ecs& ecs, Sound sound, float gain) { play(ecs, sound, {.volume = gain}); });
    module.add("playPanned", {"sound gain pan", AudioWrite, "The same, from -1 on the left to 1 on the right."},
               [](Ecs& ecs, Sound sound, float gain, float pan) { play(ecs, sound, {.volume = gain, .pan = pan}); });
    module.add(
        "playPitched", {"sound gain pitch", AudioWrite, "Like `play`. A pitch of 2 is an octave up."},
        [](Ecs& ecs, Sound sound, float gain, float pitch) { play(ecs, sound, {.volume = gain, .pitch = pitch}); });
    module.add("playAt", {"sound x y z gain pitch", AudioWrite, "The same, from a place in the world."},
               [](Ecs& ecs, Sound sound, Vec3 at, float gain, float pitch) {
                   play(ecs, sound, {.volume = gain, .pitch = pitch, .position = at});
               });
    module.add("distanceGain",
               {"distance radius", Pure, "1 nearby and 0 from `radius` on: the square of the share that is left.",
                Callers::Any},
               [](Ecs&, float distance, float radius) {
                   const double left = radius > 0 ? share(1 - double{distance} / radius) : 0;
                   return static_cast<float>(left * left);
               });
    module.add("stereoPan",
               {"dx dz yaw", Pure, "The pan of a sound at that offset, for a listener turned `yaw` to the left of -Z.",
                Callers::Any},
               [](Ecs&, float dx, float dz, float yaw) {
                   const auto [sin, cos] = libm::sinCos(yaw);
                   return static_cast<float>(dot(normalized(Vec3{dx, 0, dz}), {cos, 0, -sin}));
               });
    addLastingSounds(module);
    module.add("duck", {"bus level seconds", AudioWrite, "Lowers a bus for that long. False if there is no such bus."},
               kChangeBus<duckBus>);
    module.add("fade", {"bus level seconds", AudioWrite, "Moves a bus's fader to a level in that time. Likewise."},
               kChangeBus<fadeBus>);
    module.add("recall",
               {"snapshot seconds", AudioWrite, "Changes to a snapshot of the game's mixer, if it has that one."},
               [](Ecs& ecs, TextId snapshot, float seconds) {
                   return withName(ecs, snapshot, [&](TickContext& tick, std::string_view name) {
                       return recallMix(tick, name, atLeastZero(seconds));
                   });
               });
    module.add("pulse", {{}, Pure, "Always 0.", Callers::Any}, [](Ecs&) { return 0.0F; });
}

} // namespace rondo::drift
