// Where a game's sounds are.
#pragma once

#include <rondo/sim/game.hpp>

namespace rondo::assets {
class Shelf;
}

namespace rondo::sim {

/// The path on the shelf of a name among the game's `assets`, or of a path.
[[nodiscard]] std::string soundPath(const Game& game, assets::Shelf& shelf, std::string_view asset);
/// Whether an entry of the game's `assets` is a sound.
[[nodiscard]] bool isSoundAsset(const Json& declared);
/// The game file's `audio.mixer`.
[[nodiscard]] const Json& mixerOf(const Game& game);

} // namespace rondo::sim
