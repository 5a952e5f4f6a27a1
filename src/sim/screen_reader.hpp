// The HUD's part of a game file: its design size, and the `ui` trees of the game and its scenes.
#pragma once

#include <rondo/sim/game.hpp>
#include <rondo/world/screen.hpp>

namespace rondo::sim {

[[nodiscard]] ScreenDesign readScreenDesign(const Game& game);

/// Reports what the schema cannot see in the trees.
void checkWidgetTrees(const Game& game, Diagnostics& diagnostics);

/// The styles and trees of the game and the scene, which have been checked, as `Screen::begin` takes them.
[[nodiscard]] std::vector<Widget> readWidgets(const Game& game, const Json& scene, const ScreenDesign& design,
                                              TextPool& texts);

} // namespace rondo::sim
