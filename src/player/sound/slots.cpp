#include "slots.hpp"

#include <algorithm>
#include <utility>

namespace rondo::player {
namespace {

constexpr std::size_t kMostSources = 64;
/// A voice that does not loop is picked up in its middle only if it has this long to go, as speech might.
constexpr double kWorthJoining = 1;

bool isSameVoice(const SoundVoice& a, const SoundVoice& b) {
    return a.id == b.id && a.asset == b.asset && a.seeks == b.seeks;
}

} // namespace

void Slots::findLoudest(const Hearing& hearing) {
    const World& world = hearing.world;
    static const std::size_t kVoices = *world.definition(SoundComponent::kId).findField("voices");
    loudest_.clear();
    for (const Table& table : world.tables()) {
        if (!table.has(SoundComponent::kId) || table.has(ComponentId::Inactive)) continue;
        const auto voices = table.column<TextId>(SoundComponent::kId, kVoices);
        for (std::size_t row = 0; row < voices.size(); row++) {
            if (voices[row] == TextId::Empty) continue;
            const Entity entity = world.entityAt(table.slots()[row]);
            const SoundComponent sound = *world.read<SoundComponent>(entity);
            if (!sound.awake) continue;
            const double distance = sound.positional ? hearing.listener.distanceTo(world.worldPosition(entity)) : 0;
            const float loudness = sound.volume * sound.falloff().gainAt(distance);
            loudest_.push_back({entity, loudness > 0 ? loudness : 0});
        }
    }
    const auto last = loudest_.begin() + std::min(loudest_.size(), kMostSources);
    std::ranges::partial_sort(loudest_, last, std::greater{}, &Candidate::loudness);
    loudest_.erase(last, loudest_.end());
}

void Slots::drop(const Hearing& hearing, Part& part, bool mayRingOut) {
    if (mayRingOut && !part.state.loop && !part.manner.held && !hearing.jumped) return;
    hearing.mixer.stop(std::exchange(part.voice, audio::VoiceId::None), kCutSeconds);
}

void Slots::readVoices(const Hearing& hearing, Source& source, const SoundComponent& sound) {
    const std::uint64_t hash = hearing.world.texts().hashOf(sound.voices);
    if (std::exchange(source.voicesHash, hash) == hash) return;
    std::vector<Part> before = std::exchange(source.parts, {});
    for (SoundVoice& state : voicesOf(hearing.world, sound)) {
        const auto known = std::ranges::find_if(before, [&](const Part& it) { return isSameVoice(it.state, state); });
        Part& part = source.parts.emplace_back(known == before.end() ? Part{} : std::exchange(*known, {}));
        part.state = std::move(state);
    }
    for (Part& gone : before) drop(hearing, gone, gone.state.hasEnded(sound));
}

void Slots::voice(const Hearing& hearing, Entity entity, const SoundComponent& sound, Part& part) {
    const SoundVoice& state = part.state;
    part.manner = {.volume = static_cast<float>(state.volume * sound.volume),
                   .pitch = static_cast<float>(state.pitch * sound.pitch),
                   .loop = state.loop,
                   .held = state.paused || (hearing.world.paused() && !state.inMenu)};
    if (sound.positional) part.manner.emitter = {hearing.world.worldPosition(entity), sound.falloff()};
    const std::optional<audio::Clip> clip = hearing.clips.find(state.asset);
    if (std::exchange(part.clip, clip) != clip || hearing.jumped) drop(hearing, part, false), part.begun = false;
    if (hearing.mixer.isPlaying(part.voice)) return hearing.mixer.change(part.voice, part.manner);
    if (part.manner.held || (std::exchange(part.begun, true) && !state.loop)) return;

    const double seconds = state.secondsIn(sound);
    const bool isFresh = !hearing.jumped && state.seeks == 0 && seconds <= kJustBegun * part.manner.pitch;
    const bool isWorthIt = isFresh || state.loop || state.length - seconds >= (state.seeks > 0 ? 0 : kWorthJoining);
    if (!clip || !isWorthIt) return;
    part.voice = hearing.mixer.play(
        *clip, {.manner = part.manner,
                .passage = {state.start + (isFresh ? 0 : seconds), state.start, state.start + state.length},
                .bus = state.bus.empty() ? hearing.clips.busOf(state.asset, "sfx") : state.bus,
                .fadeIn = isFresh ? 0 : kCutSeconds});
}

void Slots::follow(const Hearing& hearing) {
    const World& world = hearing.world;
    findLoudest(hearing);
    std::erase_if(sources_, [&](Source& source) {
        if (std::ranges::contains(loudest_, source.entity, &Candidate::entity)) return false;
        // A coin's chime outlasts the coin. What a rule has stopped does not go on.
        const auto sound = world.read<SoundComponent>(source.entity);
        const bool isGone = !sound || !sound->awake, isOutshouted = sound && sound->voices != TextId::Empty;
        for (Part& part : source.parts)
            drop(hearing, part, isGone ? part.state.overlap : isOutshouted || part.state.hasEnded(*sound));
        return true;
    });
    for (const Candidate& candidate : loudest_) {
        const auto known = std::ranges::find(sources_, candidate.entity, &Source::entity);
        Source& source = known != sources_.end() ? *known : sources_.emplace_back(candidate.entity);
        const SoundComponent sound = *world.read<SoundComponent>(candidate.entity);
        readVoices(hearing, source, sound);
        for (Part& part : source.parts) voice(hearing, source.entity, sound, part);
    }
}

} // namespace rondo::player
