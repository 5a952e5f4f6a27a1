// The HUD's part of a game file: its design size, and the `ui` trees of the game and its scenes.
#pragma once

#include <rondo/sim/game.hpp>
#include <rondo/world/screen.hpp>

namespace rondo::sim {

[[nodiscard]] ScreenDesign readScreenDesign(const Game& game);

/// Reports what the schema cannot see in the trees.
void checkWidgetTrees(const Game& game, Diagnostics& diagnostics);

/// The game's tree and then the scene's, which have been checked.
[[nodiscard]] std::vector<Widget> readWidgets(const Game& game, const Json& scene, const ScreenDesign& design,
                                              TextPool& texts);

} // namespace rondo::sim
