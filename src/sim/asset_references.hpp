// The models, pictures and materials that a game file names.
#pragma once

#include <rondo/assets/shelf.hpp>
#include <rondo/sim/game.hpp>

namespace rondo::sim {

enum class AssetKind : std::uint8_t { Model, Picture, Panorama };

inline constexpr std::array<std::string_view, 4> kMapKeys{"baseColorTexture", "normalTexture", "ormTexture",
                                                          "emissiveTexture"};

/// `reference` is a name under `assets` or a path, alone or as an object's `assetId`. Empty if it is absent.
[[nodiscard]] std::string assetPath(const Game& game, const Json& reference, AssetKind kind);
/// Of a `primitive` or a `model`: its own, or the one that its `materialId` names.
[[nodiscard]] const Json& materialOf(const Game& game, const Json& owner);

/// Waits for a model whose outline the simulation needs. An error has the reference as its place.
[[nodiscard]] Result<const assets::Outline*> takeOutline(const Game& game, assets::Shelf& shelf, const Json& reference);
/// The node of that name, or an error that lists what there is.
[[nodiscard]] Result<std::uint32_t> findNode(const Game& game, const assets::Outline& outline, const Json& name);

/// Checks every material's name. If the game has a folder, it also loads each model and picture, side by side, passes
/// on the warnings of those that are new to the shelf, and checks the names of clips, nodes and morph targets.
void checkAssetReferences(const Game& game, assets::Shelf& shelf, Diagnostics& diagnostics);

} // namespace rondo::sim
