// Finds the files that come with the running program. A build tree is laid out as an installation is.
#pragma once

#include <rondo/core/error.hpp>

#include <filesystem>

namespace rondo::cli {

/// The running program's file, with links followed.
[[nodiscard]] std::filesystem::path ownProgram();
/// A folder under the prefix that the command is in, such as "share/rondo/types". Fails with "install.incomplete".
[[nodiscard]] Result<std::filesystem::path> installedFolder(std::string_view path);

} // namespace rondo::cli
