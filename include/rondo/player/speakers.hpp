// Makes a game heard. It only reads the simulation, so what is heard never affects a game.
//
//     speakers.hear(simulation.outbox().cues());      // after `start`, and after each tick that is new to the player
//     speakers.follow(simulation, player, seconds);   // each frame
//     speakers.jumped();                              // after a seek or a reset
//
// One-off sounds are cues. Music, the mix and `sound` components are state, so they put themselves right after a
// rollback, a reload or a resumed save.
#pragma once

#include <rondo/world/outbox.hpp>

#include <functional>
#include <memory>

namespace rondo::sim {
class Simulation;
}

namespace rondo::player {

struct SpeakerOptions {
    /// Opens no device: the sound is taken with `render`.
    bool offline = false;
    /// Hears once of each file that cannot be played.
    std::function<void(const Error&)> onWarning;
};

/// The device is opened only for a game that has sounds. With no device, it is silent.
class Speakers {
public:
    static constexpr int kOfflineRate = 48'000;

    explicit Speakers(SpeakerOptions options = {});
    Speakers(const Speakers&) = delete;
    Speakers& operator=(const Speakers&) = delete;
    ~Speakers();

    /// Keeps those that are about sound for the next `follow`, and passes over the others.
    void hear(std::span<const Cue> cues);
    /// Plays what has been cued, and brings all else in line with the game as `player` hears it. `seconds` of real time
    /// have passed since the last call. It may be another simulation than last time, after `jumped`.
    void follow(const sim::Simulation& simulation, std::size_t player, double seconds);
    /// Holds every sound, while no ticks run. A game's own pause needs no call.
    void pause(bool paused);
    /// Time has jumped, in a way that the player sees: one-off sounds stop, and the rest move to where they are now.
    /// A rollback needs no call.
    void jumped();

    /// Offline: mixes the next left and right samples, in turn, at `kOfflineRate`.
    void render(std::span<float> samples);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace rondo::player
