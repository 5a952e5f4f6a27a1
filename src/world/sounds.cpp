#include <rondo/core/json_access.hpp>
#include <rondo/world/sounds.hpp>

#include <algorithm>

namespace rondo {
namespace {

template <class Settings>
Settings settingsOf(const World& world) {
    return world.read<Settings>(World::root()).value_or(Settings{});
}

Json levelsOf(const World& world) {
    return parseJson(world.texts()[settingsOf<MixSettings>(world).levels]).value_or(Json{});
}

/// With the keys that an `audioSource` has.
void describeEmitter(Vec3 position, const Falloff& falloff, JsonWriter& json) {
    json.beginObject("emitter");
    json.beginObject("position");
    json.number("x", position.x);
    json.number("y", position.y);
    json.number("z", position.z);
    json.end();
    json.single("minDistance", falloff.refDistance);
    json.single("maxDistance", falloff.maxDistance);
    json.single("rolloff", falloff.rollOff);
    json.text("distanceModel", kDistanceModelNames[static_cast<std::size_t>(falloff.model)]);
    json.end();
}

} // namespace

Status checkSoundName(const TickContext& context, SoundName kind, std::string_view name) {
    return context.sounds ? context.sounds->check(kind, name) : Status();
}

Status playSound(TickContext& context, const SoundEffect& effect) {
    RONDO_TRY(checkSoundName(context, SoundName::Asset, effect.asset));
    if (!effect.bus.empty()) RONDO_TRY(checkSoundName(context, SoundName::Bus, effect.bus));
    if (context.outbox.muted()) return {};
    JsonWriter json;
    json.beginObject({});
    json.text("assetId", effect.asset);
    json.single("gain", static_cast<float>(effect.volume));
    json.single("pan", static_cast<float>(effect.pan));
    if (effect.pitch != 1) json.single("pitch", static_cast<float>(effect.pitch));
    if (!effect.bus.empty()) json.text("bus", effect.bus);
    if (effect.player) json.unsignedInteger("player", *effect.player);
    if (effect.start > 0) json.number("start", effect.start);
    if (effect.end > 0) json.number("end", effect.end);
    if (effect.standsInFor) json.unsignedInteger("standsInFor", effect.standsInFor.number());
    if (effect.position) describeEmitter(*effect.position, effect.falloff, json);
    json.end();
    context.outbox.cue({std::string(SoundEffect::kCue), json.json()});
    return {};
}

void setMusic(World& world, std::string_view asset, MusicTrack settings) {
    const auto playing = settingsOf<MusicTrack>(world);
    if (asset.empty() && playing.asset == TextId::Empty) return;
    settings.asset = world.texts().intern(asset);
    settings.startTick = settings.asset == playing.asset && playing.loop ? playing.startTick : world.tick();
    world.write(World::root(), settings);
}

Status playMusic(TickContext& context, std::string_view asset, const MusicTrack& settings) {
    if (!asset.empty()) RONDO_TRY(checkSoundName(context, SoundName::Asset, asset));
    setMusic(context.world, asset, settings);
    return {};
}

BusFade BusFade::read(const Json& json) {
    return {numberAt<double>(json, "from").value_or(1), numberAt<double>(json, "to").value_or(1),
            child(json, "seconds").number,
            static_cast<std::uint64_t>(std::clamp(child(json, "tick").number, 0.0, 1e18))};
}

double BusFade::secondsLeft(const World& world) const {
    return std::max(0.0, seconds - static_cast<double>(world.tick() - tick) * world.dt());
}

double BusFade::level(const World& world) const {
    return seconds > 0 ? to + (from - to) * secondsLeft(world) / seconds : to;
}

BusFade fadeOf(const World& world, std::string_view bus) {
    return BusFade::read(child(levelsOf(world), bus));
}

Status fadeBus(TickContext& context, std::string_view bus, double level, double seconds) {
    RONDO_TRY(checkSoundName(context, SoundName::Bus, bus));
    World& world = context.world;
    const Json levels = levelsOf(world);
    const BusFade before = BusFade::read(child(levels, bus));
    // A rule that asks for the same fade in every tick must not keep starting it again.
    if (before.to == level && before.secondsLeft(world) <= seconds) return {};

    JsonWriter json;
    json.beginObject({});
    for (const JsonMember& other : levels.members)
        if (other.key != bus) other.value.describe(json, other.key);
    json.beginObject(bus);
    json.number("from", before.level(world));
    json.number("to", level);
    json.number("seconds", seconds);
    json.unsignedInteger("tick", world.tick());
    json.end();
    json.end();
    auto mix = settingsOf<MixSettings>(world);
    mix.levels = world.texts().intern(json.json());
    world.write(World::root(), mix);
    return {};
}

Status duckBus(TickContext& context, std::string_view bus, double level, double seconds) {
    RONDO_TRY(checkSoundName(context, SoundName::Bus, bus));
    if (context.outbox.muted()) return {};
    JsonWriter json;
    json.beginObject({});
    json.text("bus", bus);
    json.single("level", static_cast<float>(level));
    json.single("seconds", static_cast<float>(seconds));
    json.end();
    context.outbox.cue({std::string(kDuckCue), json.json()});
    return {};
}

void setMix(World& world, std::string_view snapshot, double seconds) {
    auto mix = settingsOf<MixSettings>(world);
    mix.snapshot = snapshot == kBaseMix ? TextId::Empty : world.texts().intern(snapshot);
    mix.snapshotSeconds = static_cast<float>(seconds);
    world.write(World::root(), mix);
}

Status recallMix(TickContext& context, std::string_view snapshot, double seconds) {
    RONDO_TRY(checkSoundName(context, SoundName::Snapshot, snapshot));
    setMix(context.world, snapshot, seconds);
    return {};
}

} // namespace rondo
