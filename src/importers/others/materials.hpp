#pragma once

#include "pictures/texture_bank.hpp"

#include <assimp/scene.h>

namespace rondo::importers {

/// The nearest metallic-roughness material to one of assimp's.
[[nodiscard]] Material convertMaterial(const aiMaterial& source, const aiScene& scene, TextureBank& bank);

/// Most formats hold colours as they look on a screen.
[[nodiscard]] float toLinear(float srgb);

} // namespace rondo::importers
