// The game file's part in sound: its names, its checks, and the keys that become components. See docs/sound.md.
#pragma once

#include "painting.hpp"

#include <rondo/sim/sound_files.hpp>
#include <rondo/world/sounds.hpp>

namespace rondo::behaviors {
class Behaviors;
}

namespace rondo::sim {

class GameSounds final : public SoundCatalog {
public:
    /// `game` is the simulation's own pointer, which a reload moves.
    GameSounds(Game* const& game, assets::Shelf& shelf) : game_(game), shelf_(shelf) {}

    Status check(SoundName kind, std::string_view name) override;
    Result<double> secondsOf(std::string_view asset) override;

    /// After the world's commit: moves slots on, and follows the mixer's `transitions`.
    void finishTick(TickContext& context, const behaviors::Behaviors* behaviors) const;

private:
    Game* const& game_;
    assets::Shelf& shelf_;
};

/// A name alone: for an asset, no file is looked at.
[[nodiscard]] Status checkName(const Game& game, SoundName kind, std::string_view name);

// reader.cpp

/// Gives an entity its `sound` and its `audiolistener`, where they differ from what it had `before`.
void editSound(World& world, Entity entity, const Json& before, const Json& now);
[[nodiscard]] bool soundsAlike(const Json& before, const Json& now);
/// Starts a scene's `music`, or stops the last one's.
void giveMusic(World& world, const Json& scene);
/// That, and the mix that the scene's transition names.
void enterSoundScene(World& world, const Described& scene);
void followTransition(World& world, const Json& transition);

// checks.cpp

/// Checks the mixer, and every sound that the game file names.
void checkSounds(const Game& game, assets::Shelf& shelf, Diagnostics& diagnostics);
/// Warns of sounds that loaded scripts name in so many words, and that the game lacks.
void checkSoundsInScripts(const Game& game, assets::Shelf& shelf, Diagnostics& diagnostics);

} // namespace rondo::sim
