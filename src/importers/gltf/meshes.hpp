#pragma once

#include "materials.hpp"

namespace rondo::importers::gltf {

/// Adds a mesh to the draft, and gives its index there.
std::uint32_t readMesh(Document& document, Materials& materials, const Json& mesh);

} // namespace rondo::importers::gltf
