#pragma once

#include "ir/program.hpp"

namespace rondo::drift {

/// Links `next` by putting its components in the world in place of those that `old` declared. A component is known
/// by its name, and keeps its id. After errors it returns false, and the world is as it was.
[[nodiscard]] bool redefineComponents(const Program& old, Program& next, World& world, Diagnostics& diagnostics);

} // namespace rondo::drift
