// Which of the players at one machine has which keys, and which gamepad.
#include "default_controls.hpp"

#include <algorithm>
#include <span>

namespace rondo::player {
namespace {

using enum Control::Device;

/// The second player has the arrows, and the first the rest of the keyboard, the mouse and the touch screen.
bool fallsTo(std::size_t player, const Control& control) {
    const bool isArrow = control.device == Key && control.key.starts_with("Arrow");
    return control.isOfPad() || player == (isArrow ? 1 : 0);
}

/// Whether some player's own list has this key or button of the mouse.
bool isSpokenFor(const Control& control, std::span<const Controls> players) {
    const auto has = [&](const Binding& binding) {
        return std::ranges::any_of(binding.controls, [&](const Control& other) {
            return other.device == control.device && other.key == control.key && other.index == control.index;
        });
    };
    return !control.isOfPad() && std::ranges::any_of(players, [&](const Controls& own) {
        return std::ranges::any_of(own.actions, has) || std::ranges::any_of(own.axes, has);
    });
}

/// Pads go first to those who have no keys.
std::uint8_t usualPad(std::size_t player, std::size_t count) {
    return static_cast<std::uint8_t>((player + count - 2) % count);
}

Controls shareOf(const Controls& all, std::size_t player, std::size_t count) {
    static const Controls kNone;
    const std::span<const Controls> listed = std::span(all.players).first(std::min(count, all.players.size()));
    const Controls& own = player < listed.size() ? listed[player] : kNone;
    Controls share = all;
    share.players.clear();
    share.gamepad = own.gamepad.value_or(usualPad(player, count));

    const auto keepShare = [&](std::vector<Control>& controls) {
        std::erase_if(controls, [&](const Control& control) { return !fallsTo(player, control); });
    };
    const auto settle = [&](Binding& binding, const std::vector<Binding>& owned) {
        keepShare(binding.controls);
        if (player == 1) binding.controls.append_range(secondPlayersKeys(binding.name));
        std::erase_if(binding.controls, [&](const Control& control) { return isSpokenFor(control, listed); });
        if (const auto given = std::ranges::find(owned, binding.name, &Binding::name); given != owned.end())
            binding = *given;
    };
    for (Binding& action : share.actions) settle(action, own.actions);
    for (Binding& axis : share.axes) settle(axis, own.axes);
    keepShare(share.lookX);
    keepShare(share.lookY);
    if (!own.lookX.empty()) {
        share.lookX = own.lookX;
        share.lookY = own.lookY;
    }
    return share;
}

} // namespace

std::vector<Controls> shareOut(const Controls& controls, std::size_t players) {
    if (players <= 1) return {controls};
    std::vector<Controls> shares;
    shares.reserve(players);
    for (std::size_t player = 0; player < players; player++) shares.push_back(shareOf(controls, player, players));
    return shares;
}

} // namespace rondo::player
