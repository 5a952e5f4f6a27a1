#pragma once

#include <rondo/world/component.hpp>

namespace rondo {

/// Where each part starts among Transform's fields.
inline constexpr std::size_t kPositionField = 0, kRotationField = 3, kScaleField = 7;

/// In the order of `ComponentId`.
[[nodiscard]] std::vector<ComponentDef> builtInComponents();
/// Those of them from `Sprite` to `Effects`.
[[nodiscard]] std::vector<ComponentDef> flatComponents();

} // namespace rondo
