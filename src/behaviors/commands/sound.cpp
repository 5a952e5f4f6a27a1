// Commands that make sound. docs/sound.md describes them.
#include "command.hpp"

#include <rondo/world/sound_slots.hpp>

namespace rondo::behaviors::read {
namespace {

constexpr Range kVolume{0, 16}, kPitch{0.01, 10}, kTicks = wholeFrom(0, 36'000);

bool knows(Command& in, SoundName kind, std::string_view name) {
    return name.empty() || in.passes(checkSoundName(in.context.tick, kind, name));
}

float readFade(Command& in) {
    return static_cast<float>(in.optionalNumber("fadeTicks", kTicks).value_or(0) * in.context.world.dt());
}

} // namespace

void playSound(Command& in) {
    SoundEffect effect{.asset = in.keep(in.name("assetId")),
                       .bus = in.keep(in.optionalName("bus")),
                       .volume = in.optionalNumber("volume", kVolume).value_or(1),
                       .pitch = in.optionalNumber("pitch", kPitch).value_or(1),
                       .pan = in.optionalNumber("pan", {-1, 1}).value_or(0)};
    const bool spatial = in.optionalFlag("spatial").value_or(false);
    if (const auto near = in.optionalNumber("minDistance", positiveUpTo(100'000)))
        effect.falloff.refDistance = static_cast<float>(*near);
    if (!in.done() || !knows(in, SoundName::Asset, effect.asset) || !knows(in, SoundName::Bus, effect.bus)) return;
    if (spatial && in.context.world.alive(in.self)) effect.position = in.context.world.worldPosition(in.self);
    in.later([=](Stage& stage, Entity) { return rondo::playSound(stage.context.tick, effect); });
}

void playMusic(Command& in) {
    const std::string_view asset = in.keep(in.name("assetId"));
    MusicTrack track{.volume = static_cast<float>(in.optionalNumber("volume", kVolume).value_or(1)),
                     .loop = in.optionalFlag("loop").value_or(true)};
    track.fadeIn = track.crossFade = readFade(in);
    if (!in.done() || !knows(in, SoundName::Asset, asset)) return;
    in.later([=](Stage& stage, Entity) { setMusic(stage.context.world, asset, track); });
}

void stopMusic(Command& in) {
    const float fade = readFade(in);
    if (in.done()) in.later([=](Stage& stage, Entity) { setMusic(stage.context.world, {}, {.crossFade = fade}); });
}

void soundSlot(Command& in) {
    constexpr std::array<std::string_view, 4> kActions{"pause", "resume", "stop", "play"};
    constexpr std::size_t kPlay = 3;
    const std::string_view slot = in.keep(in.name("slot"));
    const std::size_t action = in.optionalChoice("action", kActions).value_or(kPlay);
    if (!in.done() || !in.passes(checkSlot(in.context.world, in.self, slot))) return;
    in.later([=](Stage& stage, Entity self) -> Status {
        if (action == kPlay) return playSlot(stage.context.tick, self, slot).transform([](std::uint32_t) {});
        steerVoices(stage.context.tick, self, static_cast<VoiceOrder>(action), {.slot = slot});
        return {};
    });
}

void setBusVolume(Command& in) {
    const std::string_view bus = in.keep(in.name("bus"));
    const double volume = in.number("volume", kVolume), fade = readFade(in);
    if (!in.done() || !knows(in, SoundName::Bus, bus)) return;
    in.later([=](Stage& stage, Entity) { return fadeBus(stage.context.tick, bus, volume, fade); });
}

} // namespace rondo::behaviors::read
