// Plays a game with no idea of how to, to shake out its errors.
#pragma once

#include <rondo/player/controls.hpp>
#include <rondo/world/input.hpp>
#include <rondo/world/random.hpp>

namespace rondo::player {

/// Holds and lets go of every action, axis and usual key, for spells of about a player's length. The same controls
/// and seed give the same frames.
class RandomPlayer {
public:
    /// `controls` must outlive the player. Each further player has a mind of their own.
    RandomPlayer(const Controls& controls, std::uint64_t seed, std::size_t players = 1);

    [[nodiscard]] InputFrame next();

private:
    /// A value that is kept for a while.
    struct Spell {
        double value = 0;
        std::uint32_t ticksLeft = 0;
    };

    [[nodiscard]] bool ends(Spell& spell);
    /// Whether it was pressed or released just now.
    bool toggle(Spell& button);
    double push(Spell& axis);
    void useDevices(InputFrame& frame);

    const Controls& controls_;
    Random random_;
    std::vector<Spell> actions_, axes_, keys_;
    Spell lookX_, lookY_, mouseButton_, pointer_;
    double pointerX_ = 0, pointerY_ = 0;
    std::vector<RandomPlayer> others_;
};

} // namespace rondo::player
