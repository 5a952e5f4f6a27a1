// Writing a file so that a crash, a full disk or a power cut leaves it either as it was or complete.
#pragma once

#include <string>
#include <string_view>
#include <system_error>

namespace rondo {

/// Writes `bytes` under another name in the same folder, waits for the disk, and renames. The folder must exist.
/// A link is followed, and a pipe or a device is simply written to. Gives the system's error, if there was one.
[[nodiscard]] std::error_code replaceFile(const std::string& path, std::string_view bytes);

} // namespace rondo
