// The `rondo` command.
#pragma once

namespace rondo::cli {

enum class ExitStatus { Success = 0, Failure = 1, WrongCall = 2 };

[[nodiscard]] ExitStatus runCommandLine(int argc, const char* const* argv);
/// The program in an exported game. It plays the folder `game` beside it, and links no importers and no tools.
[[nodiscard]] ExitStatus runExportedGame(int argc, const char* const* argv);

} // namespace rondo::cli
