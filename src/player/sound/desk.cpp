#include "desk.hpp"

#include <rondo/core/json_access.hpp>
#include <rondo/world/sounds.hpp>

namespace rondo::player {
namespace {

/// Each key is the snapshot's, else the base mix's.
audio::BusSettings settingsOf(const Json& base, const Json& snapshot) {
    const auto from = [&](std::string_view key) -> const Json& { return snapshot.find(key) ? snapshot : base; };
    const auto number = [&](std::string_view key, float usual) {
        return numberAt<float>(from(key), key).value_or(usual);
    };
    return {.volume = booleanAt(from("muted"), "muted", false) ? 0 : number("volume", 1),
            .lowpassHz = number("lowpassHz", audio::BusSettings::kOpen),
            .reverb = number("reverbSend", 0)};
}

} // namespace

void Desk::wire(const Hearing& hearing, const Json& mixer) {
    audio::Buses& buses = hearing.mixer.buses();
    for (const JsonMember& bus : child(mixer, "buses").members) buses.add(bus.key);
    for (const JsonMember& bus : child(mixer, "buses").members) buses.add(bus.key, child(bus.value, "parent").text);

    std::vector<audio::Ducking> rules;
    if (!mixer.find("ducking")) rules.push_back({.bus = "music", .when = "voice"});
    const auto dt = static_cast<float>(hearing.world.dt());
    for (const Json& rule : child(mixer, "ducking").items) {
        rules.push_back({child(rule, "bus").text, child(rule, "when").text,
                         numberAt<float>(rule, "gain").value_or(0.35F),
                         numberAt<float>(rule, "attackTicks").value_or(6) * dt,
                         numberAt<float>(rule, "releaseTicks").value_or(30) * dt});
    }
    buses.setDucking(std::move(rules));
    hearing.mixer.setReverbSeconds(numberAt<float>(child(mixer, "reverb"), "decaySeconds").value_or(1.8F));
}

void Desk::follow(const Hearing& hearing, const Json& mixer) {
    const World& world = hearing.world;
    audio::Buses& buses = hearing.mixer.buses();
    const auto mix = world.read<MixSettings>(World::root()).value_or(MixSettings{});
    const bool isNew = hearing.jumped || mixer_ != &mixer;
    mixer_ = &mixer;
    if (isNew) wire(hearing, mixer);

    if (isNew || snapshot_ != world.texts()[mix.snapshot]) {
        snapshot_ = world.texts()[mix.snapshot];
        const Json& overrides = child(child(child(mixer, "snapshots"), snapshot_), "buses");
        for (const std::string_view bus : buses.names())
            buses.set(bus, settingsOf(child(child(mixer, "buses"), bus), child(overrides, bus)),
                      isNew ? 0 : mix.snapshotSeconds);
    }
    if (isNew || levels_ != world.texts()[mix.levels]) {
        levels_ = world.texts()[mix.levels];
        for (const std::string_view bus : buses.names()) {
            const BusFade fade = fadeOf(world, bus);
            buses.setLevel(bus, static_cast<float>(fade.level(world)));
            buses.setLevel(bus, static_cast<float>(fade.to), fade.secondsLeft(world));
        }
    }
}

} // namespace rondo::player
