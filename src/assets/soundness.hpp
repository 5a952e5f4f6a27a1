// Whether what a file holds hangs together. A checksum finds accidents, but anyone can write a right one.
#pragma once

#include <rondo/assets/model.hpp>

namespace rondo::assets {

/// Each says what is wrong, or gives null.
[[nodiscard]] const char* findFault(const Outline& outline, const Contents& contents);
[[nodiscard]] const char* findFault(const Geometry& geometry, const PartInfo& info);
[[nodiscard]] const char* findFault(std::span<const Splat> splats);
[[nodiscard]] const char* findFault(const Clip& clip, const Outline& outline);

} // namespace rondo::assets
