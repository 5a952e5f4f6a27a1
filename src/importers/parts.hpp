#pragma once

#include "import.hpp"

namespace rondo::importers {

/// Cuts each part into compact pieces of at most `kPieceBytes`, gives those levels of detail, and orders their
/// triangles and vertices for the GPU. `report` hears how much is done, from 0 to 1.
void optimiseParts(Draft& draft, const std::function<void(double)>& report);

} // namespace rondo::importers
