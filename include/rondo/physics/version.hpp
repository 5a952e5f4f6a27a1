#pragma once

#include <string>

namespace rondo::physics {

/// The library that simulates 3D bodies, such as "Jolt 5.5.0". Another version may give other results.
[[nodiscard]] std::string libraryVersion();

} // namespace rondo::physics
