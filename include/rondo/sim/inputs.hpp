// Input written by hand or by a tool, to play a game with no devices.
#pragma once

#include <rondo/core/source.hpp>
#include <rondo/world/input.hpp>

namespace rondo::sim {

/// Reads a JSON array of frames, one for each tick from the first. After errors it gives none.
[[nodiscard]] std::vector<InputFrame> readInputs(const SourceFile& file, Diagnostics& diagnostics);

} // namespace rondo::sim
