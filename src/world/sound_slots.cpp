#include <rondo/core/json_access.hpp>
#include <rondo/core/text.hpp>
#include <rondo/world/sound_slots.hpp>

#include <algorithm>
#include <cmath>

namespace rondo {
namespace {

constexpr double kNever = 1e300;
/// How long a voice is kept after its end.
constexpr double kLinger = 0.25;
constexpr double kLeastPitch = 0.01;

using Voices = std::vector<SoundVoice>;

double clockOf(const SoundVoice& voice, const SoundComponent& sound) {
    return voice.inMenu ? sound.menuClock : sound.clock;
}

/// Makes the voice count from now, so that its pitch or its pause can change.
void rebase(SoundVoice& voice, const SoundComponent& sound) {
    voice.offset = voice.secondsIn(sound);
    if (voice.loop && voice.length > 0) voice.offset = std::fmod(voice.offset, voice.length);
    voice.since = clockOf(voice, sound);
}

void describe(const SoundVoice& voice, JsonWriter& json) {
    json.beginObject({});
    json.unsignedInteger("id", voice.id);
    json.text("slot", voice.slot);
    json.text("asset", voice.asset);
    if (!voice.bus.empty()) json.text("bus", voice.bus);
    json.number("volume", voice.volume);
    json.number("pitch", voice.pitch);
    for (const auto& [key, flag] : {std::pair{"loop", voice.loop},
                                    {"overlap", voice.overlap},
                                    {"paused", voice.paused},
                                    {"inMenu", voice.inMenu}})
        if (flag) json.boolean(key, true);
    json.number("start", voice.start);
    json.number("length", voice.length);
    json.number("offset", voice.offset);
    json.number("since", voice.since);
    if (voice.seeks > 0) json.unsignedInteger("seeks", voice.seeks);
    json.end();
}

/// What a slot and its voices have in common. The text may be a saved game's, so nothing in it is relied on.
SoundVoice readSettings(const Json& json) {
    return {.asset = child(json, "asset").text,
            .bus = child(json, "bus").text,
            .volume = numberAt<double>(json, "volume").value_or(1),
            .pitch = std::max(kLeastPitch, numberAt<double>(json, "pitch").value_or(1)),
            .loop = child(json, "loop").boolean,
            .overlap = child(json, "overlap").boolean};
}

SoundVoice readVoice(const Json& json) {
    const auto count = [&](std::string_view key) {
        return static_cast<std::uint32_t>(std::clamp<double>(child(json, key).number, 0, UINT32_MAX));
    };
    SoundVoice voice = readSettings(json);
    voice.id = count("id");
    voice.slot = child(json, "slot").text;
    voice.paused = child(json, "paused").boolean;
    voice.inMenu = child(json, "inMenu").boolean;
    voice.start = child(json, "start").number;
    voice.length = child(json, "length").number;
    voice.offset = child(json, "offset").number;
    voice.since = child(json, "since").number;
    voice.seeks = count("seeks");
    return voice;
}

Json slotsOf(const World& world, const SoundComponent& sound) {
    return parseJson(world.texts()[sound.slots]).value_or(Json{});
}

void setVoices(World& world, SoundComponent& sound, const Voices& voices) {
    sound.quietAt = sound.menuQuietAt = 0;
    JsonWriter json;
    json.beginList({});
    for (const SoundVoice& voice : voices) {
        const double end =
            voice.loop || voice.paused ? kNever : voice.since + (voice.length - voice.offset) / voice.pitch;
        if (end + kLinger < clockOf(voice, sound)) continue;
        double& quietAt = voice.inMenu ? sound.menuQuietAt : sound.quietAt;
        quietAt = std::max(quietAt, std::min(end, kNever) + kLinger);
        describe(voice, json);
    }
    json.end();
    sound.voices = json.json() == "[]" ? TextId::Empty : world.texts().intern(json.json());
}

bool isChosen(const SoundVoice& voice, const VoiceChoice& which) {
    return (!which.slot || voice.slot == *which.slot) && (which.id == 0 || voice.id == which.id);
}

/// Gives the voice's id, or 0.
Result<std::uint32_t> addVoice(TickContext& context, SoundComponent& sound, Voices& voices, const JsonMember& slot) {
    SoundVoice voice = readSettings(slot.value);
    if (voice.asset.empty() || !context.sounds) return 0;
    const Result<double> seconds = context.sounds->secondsOf(voice.asset);
    RONDO_TRY(seconds);
    voice.slot = slot.key;
    voice.inMenu = voice.bus == "ui" || voice.bus == "music" || (context.world.paused() && !voice.loop);
    voice.start = std::clamp(child(slot.value, "startTime").number, 0.0, *seconds);
    voice.length = *seconds - voice.start;
    if (const double duration = child(slot.value, "duration").number; duration > 0)
        voice.length = std::min(voice.length, duration);
    if (voice.length <= 0) return 0;
    voice.since = clockOf(voice, sound);
    voice.id = ++sound.lastVoice;

    if (!voice.overlap) std::erase_if(voices, [&](const SoundVoice& other) { return other.slot == voice.slot; });
    if (voices.size() >= SoundVoice::kMostPerEntity) {
        const auto oldest = std::ranges::find(voices, true, &SoundVoice::overlap);
        voices.erase(oldest != voices.end() ? oldest : voices.begin());
    }
    return voices.emplace_back(std::move(voice)).id;
}

/// A coin plays its chime and is destroyed, all in one tick: the speakers never see that voice.
SoundEffect standIn(const World& world, Entity entity, const SoundComponent& sound, const SoundVoice& voice) {
    return {.asset = voice.asset,
            .bus = voice.bus,
            .volume = voice.volume * sound.volume,
            .pitch = voice.pitch * sound.pitch,
            .position = sound.positional ? std::optional(world.worldPosition(entity)) : std::nullopt,
            .falloff = sound.falloff(),
            .start = voice.start,
            .end = voice.start + voice.length,
            .standsInFor = entity};
}

/// For a component that is new, or that has just been switched on or off.
void settle(TickContext& context, SoundComponent& sound, bool isAwake) {
    Voices voices = voicesOf(context.world, sound);
    sound.awake = isAwake;
    // What overlaps rings out by itself, and the rest waits.
    std::erase_if(voices, [&](const SoundVoice& it) { return it.hasEnded(sound) || (it.overlap && !isAwake); });
    const Json slots = isAwake ? slotsOf(context.world, sound) : Json{};
    for (const JsonMember& slot : slots.members) {
        const bool isSilent = !std::ranges::contains(voices, slot.key, &SoundVoice::slot);
        // A file that cannot be played was reported when the slot was given it.
        if (child(slot.value, "autoPlay").boolean && isSilent) std::ignore = addVoice(context, sound, voices, slot);
    }
    setVoices(context.world, sound, voices);
}

/// The place of each field that a tick reads by column.
struct Columns {
    explicit Columns(const ComponentDef& definition)
        : enabled(*definition.findField("enabled")), pitch(*definition.findField("pitch")),
          voices(*definition.findField("voices")), clock(*definition.findField("clock")),
          menuClock(*definition.findField("menuClock")), quietAt(*definition.findField("quietAt")),
          menuQuietAt(*definition.findField("menuQuietAt")), owner(*definition.findField("owner")),
          awake(*definition.findField("awake")) {}

    std::size_t enabled, pitch, voices, clock, menuClock, quietAt, menuQuietAt, owner, awake;
};

void advanceTable(TickContext& context, Table& table, double seconds) {
    constexpr ComponentId kId = SoundComponent::kId;
    World& world = context.world;
    static const Columns kAt(world.definition(kId));
    const auto enabled = table.column<bool>(kId, kAt.enabled), awake = table.column<bool>(kId, kAt.awake);
    const auto clock = table.column<double>(kId, kAt.clock), menuClock = table.column<double>(kId, kAt.menuClock);
    const auto quietAt = table.column<double>(kId, kAt.quietAt),
               menuQuietAt = table.column<double>(kId, kAt.menuQuietAt);
    const auto pitch = table.column<float>(kId, kAt.pitch);
    const auto voices = table.column<TextId>(kId, kAt.voices);
    const auto owner = table.column<std::uint64_t>(kId, kAt.owner);
    const bool isActive = !table.has(ComponentId::Inactive), paused = world.paused();
    for (std::size_t row = 0; row < table.size(); row++) {
        const Entity entity = world.entityAt(table.slots()[row]);
        if (awake[row] != (isActive && enabled[row]) || owner[row] != world.serial(entity) + 1)
            wakeSound(context, entity);
        if (!awake[row] || voices[row] == TextId::Empty) continue;
        const double step = seconds * (pitch[row] > kLeastPitch ? pitch[row] : kLeastPitch);
        menuClock[row] += step;
        if (!paused) clock[row] += step;
        if (clock[row] >= quietAt[row] && menuClock[row] >= menuQuietAt[row]) voices[row] = TextId::Empty;
    }
}

} // namespace

double SoundVoice::secondsIn(const SoundComponent& sound) const {
    return paused ? offset : offset + (clockOf(*this, sound) - since) * pitch;
}

bool SoundVoice::hasEnded(const SoundComponent& sound) const {
    // The clock is a sum of ticks, and twelve sixtieths fall just short of a fifth.
    constexpr double kSlack = 1e-6;
    return !loop && secondsIn(sound) + kSlack >= length;
}

Voices voicesOf(const World& world, const SoundComponent& sound) {
    if (sound.voices == TextId::Empty) return {};
    const Json list = parseJson(world.texts()[sound.voices]).value_or(Json{});
    Voices voices(list.items.size());
    std::ranges::transform(list.items, voices.begin(), readVoice);
    return voices;
}

std::optional<SoundComponent> wakeSound(TickContext& context, Entity entity) {
    World& world = context.world;
    std::optional<SoundComponent> sound = world.read<SoundComponent>(entity);
    if (!sound) return sound;
    const bool isAwake = sound->enabled && world.active(entity), isNew = sound->owner != world.serial(entity) + 1;
    if (!isNew && isAwake == sound->awake) return sound;
    if (isNew) sound->owner = world.serial(entity) + 1, sound->voices = TextId::Empty;
    settle(context, *sound, isAwake);
    world.write(entity, *sound);
    return sound;
}

Status checkSlot(const World& world, Entity entity, std::string_view slot) {
    const Json slots = slotsOf(world, world.read<SoundComponent>(entity).value_or(SoundComponent{}));
    if (slots.find(slot)) return {};
    return std::unexpected(
        Error{"sound.unknown-slot",
              format("the entity has no sound slot {}", quote(slot)),
              {},
              slots.members.empty() ? "give it a 'sound' with 'slots'" : suggestWord(slot, keysOf(slots))});
}

Result<std::uint32_t> playSlot(TickContext& context, Entity entity, std::string_view slot) {
    SoundComponent sound = wakeSound(context, entity).value_or(SoundComponent{});
    const Json slots = slotsOf(context.world, sound);
    const auto found = std::ranges::find(slots.members, slot, &JsonMember::key);
    if (found == slots.members.end()) RONDO_TRY(checkSlot(context.world, entity, slot));
    if (!sound.awake) return 0;
    Voices voices = voicesOf(context.world, sound);
    Result<std::uint32_t> id = addVoice(context, sound, voices, *found);
    setVoices(context.world, sound, voices);
    context.world.write(entity, sound);
    if (id.value_or(0) != 0 && voices.back().overlap && !voices.back().loop)
        RONDO_TRY(playSound(context, standIn(context.world, entity, sound, voices.back())));
    return id;
}

void steerVoices(TickContext& context, Entity entity, VoiceOrder order, const VoiceChoice& which) {
    std::optional<SoundComponent> sound = wakeSound(context, entity);
    if (!sound) return;
    Voices voices = voicesOf(context.world, *sound);
    const auto isMeant = [&](const SoundVoice& voice) { return isChosen(voice, which) && !voice.hasEnded(*sound); };
    if (order == VoiceOrder::Stop) std::erase_if(voices, isMeant);
    for (SoundVoice& voice : voices) {
        if (!isMeant(voice)) continue;
        rebase(voice, *sound);
        voice.paused = order == VoiceOrder::Pause;
    }
    setVoices(context.world, *sound, voices);
    context.world.write(entity, *sound);
}

void changeVoices(World& world, Entity entity, const VoiceChoice& which, const VoiceChange& change) {
    std::optional<SoundComponent> sound = world.read<SoundComponent>(entity);
    if (!sound || sound->voices == TextId::Empty) return;
    Voices voices = voicesOf(world, *sound);
    for (SoundVoice& voice : voices) {
        // As in PlayCanvas, what overlaps keeps the settings that its slot had when it began.
        if (!isChosen(voice, which) || voice.hasEnded(*sound) || (voice.overlap && which.id == 0)) continue;
        rebase(voice, *sound);
        voice.volume = change.volume.value_or(voice.volume);
        voice.pitch = std::max(kLeastPitch, change.pitch.value_or(voice.pitch));
        voice.loop = change.loop.value_or(voice.loop);
        if (change.seconds) voice.offset = std::max(0.0, *change.seconds), voice.seeks++;
    }
    setVoices(world, *sound, voices);
    world.write(entity, *sound);
}

void advanceSounds(TickContext& context, double seconds) {
    for (Table& table : context.world.tables())
        if (table.has(SoundComponent::kId)) advanceTable(context, table, seconds);
}

} // namespace rondo
