// What a `SourceFiles` holds, for code that copies a game rather than runs it.
#pragma once

#include <rondo/core/source.hpp>

#include <span>

namespace rondo {

/// Every file that was added or read, in that order. A later read may move the list.
[[nodiscard]] std::span<const SourceFile* const> heldFiles(const SourceFiles& files);

/// False if it holds only what `add` put in it, and so has nothing to do with the disk.
[[nodiscard]] bool hasFolder(const SourceFiles& files);

} // namespace rondo
