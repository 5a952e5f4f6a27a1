#pragma once

#include "import.hpp"

namespace rondo::importers {

/// Works out the outline's bounds, hull and surface from the model at rest.
[[nodiscard]] Status addShapes(Draft& draft);

} // namespace rondo::importers
