// Changes one value in the text of a JSON file, and leaves its comments, layout and line ends alone.
#pragma once

#include "properties.hpp"

namespace rondo::sim {

/// `bytes` with `value` at `path`, of keys and indices. Keys that are missing are added, laid out as their neighbours
/// are. `name` is the file's, for errors.
[[nodiscard]] Result<std::string> spliceJson(const std::string& name, std::string_view bytes, Path path,
                                             const Json& value);

} // namespace rondo::sim
