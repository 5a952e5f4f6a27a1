#include <rondo/core/hash.hpp>
#include <rondo/player/random_player.hpp>

#include <algorithm>

namespace rondo::player {
namespace {

/// For script classes, which read the keyboard itself.
constexpr const char* kKeys[] = {"KeyW",      "KeyA",       "KeyS",  "KeyD",    "KeyE",
                                 "KeyF",      "KeyQ",       "KeyR",  "ArrowUp", "ArrowDown",
                                 "ArrowLeft", "ArrowRight", "Space", "Enter",   "ShiftLeft"};
constexpr double kLookSpeed = 8; // pixels a tick

} // namespace

// The game's own stream starts from the same seed, and the two must not move together.
RandomPlayer::RandomPlayer(const Controls& controls, std::uint64_t seed, std::size_t players)
    : controls_(controls), random_(hashStep(0, seed)), actions_(controls.actions.size()), axes_(controls.axes.size()),
      keys_(std::size(kKeys)) {
    for (std::size_t player = 1; player < players; player++) others_.emplace_back(controls, hashStep(player, seed));
}

bool RandomPlayer::ends(Spell& spell) {
    if (spell.ticksLeft-- > 0) return false;
    // Taps, and holds that are long enough to get somewhere.
    spell.ticksLeft = random_.below(random_.below(2) == 0 ? 12 : 90);
    return true;
}

bool RandomPlayer::toggle(Spell& button) {
    if (!ends(button) || random_.below(4) == 0) return false;
    button.value = 1 - button.value;
    return true;
}

double RandomPlayer::push(Spell& axis) {
    // Often all the way, as a key does, and sometimes not at all.
    if (ends(axis)) axis.value = random_.below(5) == 0 ? 0 : std::clamp(4 * random_.next() - 2, -1.0, 1.0);
    return axis.value;
}

InputFrame RandomPlayer::next() {
    InputFrame frame;
    for (std::size_t i = 0; i < actions_.size(); i++) {
        const bool changed = toggle(actions_[i]);
        if (actions_[i].value == 0) continue;
        frame.pressed.push_back(controls_.actions[i].name);
        if (changed) frame.justPressed.push_back(controls_.actions[i].name);
    }
    for (std::size_t i = 0; i < axes_.size(); i++)
        if (const double value = push(axes_[i]); value != 0) frame.axes.push_back({controls_.axes[i].name, value});
    if (!controls_.lookX.empty()) {
        frame.lookX = push(lookX_) * kLookSpeed;
        frame.lookY = push(lookY_) * kLookSpeed / 4;
    }
    useDevices(frame);
    frame.pointer = {(pointerX_ - 640) / 360, (360 - pointerY_) / 360};
    for (RandomPlayer& other : others_) frame.others.emplace_back(other.next()).events.clear();
    return frame;
}

void RandomPlayer::useDevices(InputFrame& frame) {
    using enum InputEvent::Kind;
    for (std::size_t i = 0; i < keys_.size(); i++)
        if (toggle(keys_[i])) frame.events.push_back({keys_[i].value != 0 ? KeyDown : KeyUp, kKeys[i]});
    if (ends(pointer_)) {
        pointerX_ = random_.below(1280);
        pointerY_ = random_.below(720);
        frame.events.push_back({PointerMove, {}, pointerX_, pointerY_});
    }
    if (toggle(mouseButton_))
        frame.events.push_back({mouseButton_.value != 0 ? PointerDown : PointerUp, {}, pointerX_, pointerY_});
}

} // namespace rondo::player
