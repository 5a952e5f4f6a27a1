// `drift/audio`. Sounds leave as cues, and nothing comes back.
#include "host/modules/binding.hpp"
#include "host/modules/modules.hpp"

#include <rondo/core/libm.hpp>

namespace rondo::drift {
namespace {

struct Sound {
    static constexpr std::string_view kType = "Sound";
    static constexpr Type kPart = Type::String;
    TextId asset{};
};

void play(Ecs& ecs, Sound sound, double gain, double pan) {
    if (sound.asset == TextId::Empty) return;
    cue(ecs, "sound", {{"gain", atLeastZero(gain)}, {"pan", share(pan) - share(-pan)}}, {"assetId", sound.asset});
}

bool changeBus(Ecs& ecs, std::string_view kind, TextId bus, double level, double seconds) {
    return cue(ecs, kind, {{"level", atLeastZero(level)}, {"seconds", atLeastZero(seconds)}}, {"bus", bus});
}

} // namespace

void addAudioModule(std::vector<HostFunction>& table) {
    using enum Effect;
    ModuleBuilder module("drift/audio", table);
    module
        .add("sound", {"asset", Pure, "The game's asset of that name, if it has one."},
             [](Ecs& ecs, TextId asset) {
                 return libraryOf(ecs).hasSound(asset) ? std::optional(Sound{asset}) : std::nullopt;
             })
        .isThreadSafe = true;
    module.add("play", {"sound gain", AudioWrite, "Cues it once. A gain of 1 leaves it as it is."},
               [](Ecs& ecs, Sound sound, float gain) { play(ecs, sound, gain, 0); });
    module.add("playPanned", {"sound gain pan", AudioWrite, "The same, from -1 on the left to 1 on the right."},
               [](Ecs& ecs, Sound sound, float gain, float pan) { play(ecs, sound, gain, pan); });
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
    module.add(
        "duck", {"bus level seconds", AudioWrite, "Cues a bus to be lowered for that long. True."},
        [](Ecs& ecs, TextId bus, float level, float seconds) { return changeBus(ecs, "duck", bus, level, seconds); });
    module.add(
        "fade", {"bus level seconds", AudioWrite, "Cues a bus to reach a level in that time. True."},
        [](Ecs& ecs, TextId bus, float level, float seconds) { return changeBus(ecs, "fade", bus, level, seconds); });
    module.add("recall", {"snapshot seconds", AudioWrite, "Cues a change to a named mix. True."},
               [](Ecs& ecs, TextId snapshot, float seconds) {
                   return cue(ecs, "recall", {{"seconds", atLeastZero(seconds)}}, {"snapshot", snapshot});
               });
    module.add("pulse", {{}, Pure, "Always 0.", Callers::Any}, [](Ecs&) { return 0.0F; });
}

} // namespace rondo::drift
