// Filling a new folder. Each call makes the folders that it needs, and fails with "file.unwritable".
#pragma once

#include <rondo/core/error.hpp>

#include <filesystem>

namespace rondo::cli {

[[nodiscard]] std::unexpected<Error> cannotWrite(const std::filesystem::path& path, const std::error_code& cause);

[[nodiscard]] Status writeFile(const std::filesystem::path& path, std::string_view bytes);
/// The copy is for anyone to read and its owner to write, however the original is guarded.
[[nodiscard]] Status copyFile(const std::filesystem::path& from, const std::filesystem::path& to);
/// Adds what is in `from` to what is in `to`.
[[nodiscard]] Status copyFolder(const std::filesystem::path& from, const std::filesystem::path& to);

/// The paths from `folder` of the files under it, in order.
[[nodiscard]] std::vector<std::string> filesUnder(const std::filesystem::path& folder);
/// Whether `folder` is missing, or holds nothing but `harmless`.
[[nodiscard]] Result<bool> isVacant(const std::filesystem::path& folder, std::string_view harmless);

} // namespace rondo::cli
