// Levels that are written as rows of characters.
#pragma once

#include <rondo/core/json.hpp>

namespace rondo::sim {

/// Checks each tilemap's `rows` against its `legend`, and puts in the document the entities that they place: a copy of
/// a template for each of its characters, and any other entity where its one character is.
void placeFromRows(Json& document, const SourceFile& file, Diagnostics& diagnostics);

} // namespace rondo::sim
