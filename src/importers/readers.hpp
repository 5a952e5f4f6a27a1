// Each fills in an import's draft from the bytes of its source.
#pragma once

#include "import.hpp"

namespace rondo::importers {

/// Both .gltf and .glb. It is the one format whose every feature must come through, so it has a reader of its own.
[[nodiscard]] Status readGltf(Import& import, std::string_view bytes);
[[nodiscard]] Status readWithAssimp(Import& import, std::string_view bytes);
[[nodiscard]] bool isSplats(const Source& source, std::string_view bytes);
[[nodiscard]] Status readSplats(Import& import, std::string_view bytes);

/// All of `bake`, in this process.
[[nodiscard]] Result<std::string> bakeHere(const Source& source, Supervisor& supervisor);

} // namespace rondo::importers
