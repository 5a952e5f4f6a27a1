#include "sound/desk.hpp"
#include "sound/effects.hpp"
#include "sound/music.hpp"
#include "sound/slots.hpp"

#include <rondo/core/json_access.hpp>
#include <rondo/player/speakers.hpp>
#include <rondo/sim/sound_files.hpp>
#include <rondo/world/appearance.hpp>
#include <rondo/world/camera.hpp>
#include <rondo/world/each_active.hpp>
#include <rondo/world/seat.hpp>

#include <algorithm>
#include <utility>

namespace rondo::player {
namespace {

/// The player's own `audiolistener`, else one that is nobody's, and of several the earliest. Failing that, the camera.
audio::Listener findListener(const sim::Simulation& simulation, std::size_t player) {
    const World& world = simulation.world();
    const Entity camera = findCamera(world, player);
    Entity ears = camera;
    std::pair<int, std::uint64_t> best{2, 0};
    forEachActive(world, AudioListener::kId, [&](Entity entity) {
        const std::optional<std::size_t> seat = findSeat(world, entity);
        const std::pair rank{seat ? 0 : 1, world.serial(entity)};
        if (world.read<AudioListener>(entity)->enabled && seat.value_or(player) == player && rank < best)
            ears = entity, best = rank;
    });
    if (!simulation.game().is2d()) return {world.worldPosition(ears), world.worldRotation(ears)};
    // What is at the edge of a wide view is most of the way to that side.
    const float viewHeight = world.read<CameraComponent>(camera).value_or(CameraComponent{}).size;
    return {world.worldPosition(ears), world.worldRotation(camera), std::max(0.001, 1.5 * viewHeight)};
}

bool makesSound(const World& world) {
    return world.has(World::root(), MusicTrack::kId) || world.count({.all = {SoundComponent::kId}}) > 0;
}

bool declaresSounds(const sim::Game& game) {
    return std::ranges::any_of(child(game.document(), "assets").members, sim::isSoundAsset, &JsonMember::value);
}

} // namespace

struct Speakers::Parts {
    explicit Parts(SpeakerOptions options) : offline(options.offline), clips(std::move(options.onWarning)) {}

    bool offline;
    Clips clips;
    std::optional<audio::Mixer> mixer;
    OneOffs effects;
    Music music;
    Slots slots;
    Desk desk;
    bool paused = false, jumped = false, hasLooked = false;
    std::uint64_t shift = 0; ///< The world's tick less the simulation's, which changes when a save is resumed.
};

Speakers::Speakers(SpeakerOptions options) : parts_(std::make_unique<Parts>(std::move(options))) {}

Speakers::~Speakers() = default;

void Speakers::hear(std::span<const Cue> cues) {
    for (const Cue& cue : cues) parts_->effects.hear(cue);
}

void Speakers::follow(const sim::Simulation& simulation, std::size_t player, double seconds) {
    Parts& parts = *parts_;
    const World& world = simulation.world();
    const Json& settings = sim::mixerOf(simulation.game());
    const bool isFirst = !std::exchange(parts.hasLooked, true);
    const bool isResumed =
        std::exchange(parts.shift, world.tick() - simulation.tick()) != world.tick() - simulation.tick();
    if (isResumed && !isFirst) jumped();
    if (!parts.mixer) {
        if (!parts.effects.hasCues() && !makesSound(world) && !(isFirst && declaresSounds(simulation.game()))) return;
        parts.mixer.emplace(audio::MixerOptions{.offline = parts.offline,
                                                .offlineRate = kOfflineRate,
                                                .limiter = booleanAt(child(settings, "limiter"), "enabled", true)});
        parts.jumped = false;
    }
    // While someone scrubs through time, only the place at which they stop matters.
    parts.mixer->pause(parts.paused);
    if (parts.paused) return parts.effects.dropCues(); // or those of single steps would all sound at once later

    parts.clips.follow(simulation);
    const Hearing hearing{
        world, player, *parts.mixer, parts.clips, findListener(simulation, player), std::exchange(parts.jumped, false)};
    // What starts now is not yet `seconds` old.
    if (!parts.offline) parts.mixer->update(seconds);
    parts.mixer->setListener(hearing.listener);
    parts.desk.follow(hearing, settings);
    parts.effects.follow(hearing);
    if (!parts.mixer->hasOutput()) return;
    parts.music.follow(hearing);
    parts.slots.follow(hearing);
    parts.mixer->update(0);
}

void Speakers::pause(bool paused) {
    parts_->paused = paused;
    if (parts_->mixer && paused) parts_->mixer->pause(true);
}

void Speakers::jumped() {
    parts_->jumped = true;
    parts_->clips.doubt();
    parts_->effects.silence(parts_->mixer ? &*parts_->mixer : nullptr);
}

void Speakers::render(std::span<float> samples) {
    if (parts_->mixer) return parts_->mixer->render(samples);
    std::ranges::fill(samples, 0.0F);
}

} // namespace rondo::player
