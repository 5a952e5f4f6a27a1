// What each kind of thing on the HUD looks like.
#pragma once

#include "buttons.hpp"
#include "layout.hpp"

namespace rondo::player {

void paintWidget(const Sheet& sheet, const PlacedWidget& placed, ButtonLook look);
/// Those that follow something in the world.
void paintWorldLabels(const Sheet& sheet);
/// The others, and the score and the win unless the game has a label or a widget of its own for them.
void paintScreenLabels(const Sheet& sheet);

// These are not the game's, so they do not follow its design size.

void paintTouchControls(const Sheet& sheet, const TouchLayout& layout);
void paintNotice(const Sheet& sheet, std::string_view text, Hud::Tone tone);

} // namespace rondo::player
