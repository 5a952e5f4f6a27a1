// The pictures that a game's sprites, tilemaps, backgrounds and particles show, and the frames that they take of them.
#pragma once

#include <rondo/core/canvas.hpp>
#include <rondo/sim/game.hpp>

namespace rondo::sim {

struct PictureUse {
    const Json* user;     ///< What has the `assetId`.
    const Json* animator; ///< Never null.
};

[[nodiscard]] std::vector<PictureUse> findPictureUses(const Game& game);
/// Fails at the first frame that a picture of this size does not have.
[[nodiscard]] Status checkFrames(const Game& game, const PictureUse& use, PixelSize picture);

} // namespace rondo::sim
