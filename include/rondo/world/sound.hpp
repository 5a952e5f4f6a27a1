// What lasts of a game's sound. It is simulation state, which the speakers follow. <rondo/world/sounds.hpp> changes it.
//
// An asset is a name among the game's `assets`, or a path.
#pragma once

#include <rondo/core/falloff.hpp>
#include <rondo/world/component.hpp>

namespace rondo {

/// PlayCanvas's `sound`: named slots, and what they are playing.
struct SoundComponent {
    static constexpr ComponentId kId = ComponentId::Sound;

    bool enabled = true, positional = true;
    DistanceModel distanceModel = DistanceModel::Linear;
    float volume = 1, pitch = 1;
    float refDistance = 1, maxDistance = 10'000, rollOffFactor = 1;
    TextId slots{}; ///< A JSON object, as in the game file.

    // The engine's own.

    TextId voices{}; ///< A JSON list of `SoundVoice`s, or empty.
    /// The seconds that voices go by: those of the game, and those of menus, which a pause does not stop.
    /// They run `pitch` times as fast as time does, while it is awake.
    double clock = 0, menuClock = 0;
    double quietAt = 0, menuQuietAt = 0; ///< By each clock, when its last voice ends.
    std::uint32_t lastVoice = 0;         ///< The id that was last given out.
    std::uint64_t owner = 0;             ///< One more than its entity's serial, by which a copy knows that it is one.
    bool awake = false;                  ///< Whether it was enabled, on an active entity, when that was last looked at.

    [[nodiscard]] Falloff falloff() const { return {distanceModel, refDistance, maxDistance, rollOffFactor}; }
};

/// Sounds are heard from here, and not from the camera.
struct AudioListener {
    static constexpr ComponentId kId = ComponentId::AudioListener;

    bool enabled = true;
};

/// On the root: the one piece of music that is playing.
struct MusicTrack {
    static constexpr ComponentId kId = ComponentId::Music;

    TextId asset{}; ///< Empty for silence.
    float volume = 1;
    bool loop = true;
    double loopStart = 0, loopEnd = 0; ///< In seconds. An end of 0 is that of the file.
    float fadeIn = 0, fadeOut = 0;     ///< In seconds.
    /// How long the piece before it takes to fade out. Below 0, that piece's own `fadeOut`.
    float crossFade = -1;
    std::uint64_t startTick = 0;
};

/// On the root: what rules have done to the buses.
struct MixSettings {
    static constexpr ComponentId kId = ComponentId::Mix;

    TextId levels{};           ///< A JSON object of `BusFade`s by bus, or empty.
    TextId snapshot{};         ///< Of the game file's mixer. Empty for the base mix.
    float snapshotSeconds = 0; ///< How long the change to it takes.
};

} // namespace rondo
