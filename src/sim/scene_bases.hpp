// Scenes that begin as a copy of another.
#pragma once

#include <rondo/core/json.hpp>

namespace rondo::sim {

/// Writes out in full each scene that `extends` an earlier one, in a document that fits the schema. Values keep their
/// places in the file.
void spellOutBases(Json& document, const SourceFile& file, Diagnostics& diagnostics);

} // namespace rondo::sim
