// OBJ, MTL and STL files are written by every kind of program, and edited by hand. Assimp skips what it does not
// understand in them, so these put them in one plain form first, and give a line number for what makes no sense.
#pragma once

#include "import.hpp"

namespace rondo::importers {

struct TidyObj {
    /// The one library that `text` names.
    static constexpr std::string_view kMaterialsName = "<materials>";

    std::string text;
    std::string materials; ///< All its libraries. Each texture's path is relative to the model.
};

[[nodiscard]] Result<TidyObj> tidyObj(Import& import, std::string_view bytes);

/// ASCII or binary STL, as binary with no normals: those in the file are flat at best, and often zero or wrong.
[[nodiscard]] Result<std::string> tidyStl(std::string_view bytes);

} // namespace rondo::importers
