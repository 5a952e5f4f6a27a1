// The widget for each kind of property.
#pragma once

#include <rondo/sim/inspection.hpp>

namespace rondo::tools {

/// Fills the width that is left. Gives the new value, if the user has changed it.
[[nodiscard]] std::optional<Json> drawField(const sim::Property& property);

} // namespace rondo::tools
