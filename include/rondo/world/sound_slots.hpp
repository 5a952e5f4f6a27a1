// Playing the slots of an entity's `SoundComponent`. How far a voice has got follows from the component's clock, and
// when it ends from its file's length.
//
//     RONDO_TRY(playSlot(context, car, "engine"));
//     steerVoices(context, car, VoiceOrder::Stop, {.slot = "engine"});
#pragma once

#include <rondo/world/sounds.hpp>

namespace rondo {

/// One playing of a slot.
struct SoundVoice {
    /// With one more, the oldest that overlaps goes.
    static constexpr std::size_t kMostPerEntity = 32;

    std::uint32_t id = 0;
    std::string slot, asset, bus;
    double volume = 1, pitch = 1;
    bool loop = false, overlap = false, paused = false;
    bool inMenu = false;          ///< It goes by `SoundComponent::menuClock`.
    double start = 0, length = 0; ///< The part of the file that it plays, in seconds.
    double offset = 0, since = 0; ///< It was `offset` into that part when the clock was at `since`.
    std::uint32_t seeks = 0;      ///< How often a rule has moved it.

    /// In its part, before any looping.
    [[nodiscard]] double secondsIn(const SoundComponent& sound) const;
    [[nodiscard]] bool hasEnded(const SoundComponent& sound) const;
};

/// Those that have ended stay for a moment, so that the shortest is not missed between two frames.
[[nodiscard]] std::vector<SoundVoice> voicesOf(const World& world, const SoundComponent& sound);

/// Gives the voice's id, or 0 if there is none: the slot has no asset, or the component is switched off.
[[nodiscard]] Result<std::uint32_t> playSlot(TickContext& context, Entity entity, std::string_view slot);
/// Fails unless the entity has a slot of that name.
[[nodiscard]] Status checkSlot(const World& world, Entity entity, std::string_view slot);

/// By default every voice of an entity.
struct VoiceChoice {
    std::optional<std::string_view> slot;
    std::uint32_t id = 0;
};
enum class VoiceOrder : std::uint8_t { Pause, Resume, Stop };
void steerVoices(TickContext& context, Entity entity, VoiceOrder order, const VoiceChoice& which = {});

struct VoiceChange {
    std::optional<double> volume, pitch;
    std::optional<bool> loop;
    std::optional<double> seconds; ///< Where in its part it is to be.
};
void changeVoices(World& world, Entity entity, const VoiceChoice& which, const VoiceChange& change);

/// Starts the `autoPlay` slots of a component that has just been made or switched on, without waiting for the end of
/// the tick. Gives the component, if the entity has one.
std::optional<SoundComponent> wakeSound(TickContext& context, Entity entity);
/// At the end of a tick: wakes every component, and moves its clocks on by `seconds`.
void advanceSounds(TickContext& context, double seconds);

} // namespace rondo
