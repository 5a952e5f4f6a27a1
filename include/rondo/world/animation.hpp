// Which clip of its model an entity plays, and since when. That is simulation state, and the pose is not.
//
//     Animation animation = world.read<Animation>(hero).value_or(Animation{});
//     animation.play({.clip = world.texts().intern("Run"), .startTick = world.tick()}, 6);
//     world.write(hero, animation);
//
// Nothing here changes from tick to tick: a clip's time follows from the tick.
#pragma once

#include <rondo/world/component.hpp>

namespace rondo {

struct Playback {
    TextId clip{}; ///< Its name in the model, or "clip:" and its index. Empty for none.
    bool loop = true;
    std::uint64_t startTick = 0;
    double startSeconds = 0; ///< How far into the clip it was at the start of that tick.
    double rate = 1;         ///< 0 pauses it, and below that it runs backward.

    /// How far it has got, before any looping or stopping at an end. `tick` may have a fraction, and `dt` is the
    /// world's.
    [[nodiscard]] double secondsAt(double tick, double dt) const;
    /// Goes on from where it is at the start of `tick`.
    void changeRate(double newRate, std::uint64_t tick, double dt);
};

struct Animation {
    static constexpr ComponentId kId = ComponentId::Animation;

    Playback current, previous;
    /// `previous` gives way to `current` over `fadeTicks`, from the start of `fadeStart`.
    std::uint64_t fadeStart = 0;
    std::uint32_t fadeTicks = 0;

    /// Fades from the current clip, if there is one.
    void play(const Playback& next, std::uint32_t ticksToFade);
    /// The share of the pose that is `current`'s, from 0 to 1.
    [[nodiscard]] double fadeAt(double tick) const;
};

} // namespace rondo
