// How rules of every kind make sound. One-offs leave as cues, and all else changes <rondo/world/sound.hpp>.
//
//     RONDO_TRY(playSound(context, {.asset = "coin", .position = world.worldPosition(coin)}));
//     RONDO_TRY(playMusic(context, "battle", {.fadeIn = 2, .crossFade = 2}));
//
// Nothing here reads a device, so a game is the same with sound or without.
#pragma once

#include <rondo/core/json.hpp>
#include <rondo/world/sound.hpp>
#include <rondo/world/tick.hpp>

namespace rondo {

enum class SoundName : std::uint8_t { Asset, Bus, Snapshot };

/// What a game has to play. An answer never changes while one version of the game is in force.
class SoundCatalog {
public:
    [[nodiscard]] virtual Status check(SoundName kind, std::string_view name) = 0;
    /// From the file's own account of its length.
    [[nodiscard]] virtual Result<double> secondsOf(std::string_view asset) = 0;

protected:
    ~SoundCatalog() = default;
};

[[nodiscard]] Status checkSoundName(const TickContext& context, SoundName kind, std::string_view name);

/// A sound that plays once, and that the simulation then forgets. Its numbers must be finite.
struct SoundEffect {
    static constexpr std::string_view kCue = "sound";

    std::string_view asset;
    std::string_view bus; ///< If not the one that the game's mixer gives it.
    double volume = 1, pitch = 1, pan = 0;
    std::optional<Vec3> position;
    Falloff falloff;
    std::optional<std::size_t> player; ///< Who hears it, if not everyone.
    double start = 0, end = 0;         ///< The part of the file, in seconds. An end of 0 is the file's.
    /// It is heard only if this entity's `sound` has gone, or been switched off, before it could play the same itself.
    Entity standsInFor;
};

[[nodiscard]] Status playSound(TickContext& context, const SoundEffect& effect);

/// Music that is playing already goes on, with the new settings. An empty `asset` is silence.
[[nodiscard]] Status playMusic(TickContext& context, std::string_view asset, const MusicTrack& settings = {});
/// The same, with no check of the name.
void setMusic(World& world, std::string_view asset, MusicTrack settings = {});

/// A bus's fader, on its way to a level.
struct BusFade {
    double from = 1, to = 1, seconds = 0;
    std::uint64_t tick = 0; ///< When it set off.

    /// From a member of `MixSettings::levels`.
    [[nodiscard]] static BusFade read(const Json& json);
    [[nodiscard]] double secondsLeft(const World& world) const;
    [[nodiscard]] double level(const World& world) const;
};

[[nodiscard]] BusFade fadeOf(const World& world, std::string_view bus);
[[nodiscard]] Status fadeBus(TickContext& context, std::string_view bus, double level, double seconds);
/// Lowers it for that long.
[[nodiscard]] Status duckBus(TickContext& context, std::string_view bus, double level, double seconds);
inline constexpr std::string_view kDuckCue = "duck";

inline constexpr std::string_view kBaseMix = "base";
[[nodiscard]] Status recallMix(TickContext& context, std::string_view snapshot, double seconds);
/// The same, with no check of the name.
void setMix(World& world, std::string_view snapshot, double seconds);

} // namespace rondo
