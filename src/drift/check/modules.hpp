// Reads and parses the files of a program: those that the game lists, and all that they import.
#pragma once

#include "check/checker.hpp"

namespace rondo::drift {

/// The listed files come first, then the others in the order in which they are first imported. Each module's
/// `origins` point into the result, which means nothing if an error was reported. Without `store`, only listed
/// files can be imported.
[[nodiscard]] std::vector<Module> loadModules(std::span<const SourceFile* const> listed, SourceFiles* store,
                                              Diagnostics& diagnostics);

/// Warns of the names that a module imports from other files and never mentions.
void reportUnusedFileImports(const Module& module);

} // namespace rondo::drift
