// The file that marks a folder as an export. The player finds its game by it, and a later export what to replace.
#pragma once

#include <rondo/core/error.hpp>

#include <filesystem>

namespace rondo::cli {

struct ExportRecord {
    static constexpr std::string_view kName = "rondo-export.json";

    /// These are relative to the export's folder, and none leaves it.
    std::string game;
    std::vector<std::string> files;

    /// Fails with "export.no-record".
    [[nodiscard]] static Result<ExportRecord> read(const std::filesystem::path& folder);
    [[nodiscard]] std::string text() const;
};

} // namespace rondo::cli
