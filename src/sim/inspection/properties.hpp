// Making properties, and checking an edit against them.
#pragma once

#include <rondo/sim/inspection.hpp>

namespace rondo::sim {

using Path = std::span<const std::string>;

/// Whatever JSON can hold, with a guess at which objects are vectors and colours. Long lists are cut short.
[[nodiscard]] Property propertyOf(std::string name, const Json& value);
/// Likewise, to be shown and not edited.
[[nodiscard]] Property fixedPropertyOf(std::string name, const Json& value);

/// The index that a step of a path spells, if it is below `count`.
[[nodiscard]] std::optional<std::size_t> indexIn(std::string_view step, std::size_t count);
/// Part `index` of a vector or a colour that `checkEdit` has passed.
[[nodiscard]] double partOf(const Json& value, std::size_t index);

/// Fails unless `path` leads from `group` to a property that can take `value`.
[[nodiscard]] Status checkEdit(const Property& group, Path path, const Json& value);
[[nodiscard]] std::unexpected<Error> noSuchProperty(std::string_view name, std::span<const std::string_view> known);

} // namespace rondo::sim
