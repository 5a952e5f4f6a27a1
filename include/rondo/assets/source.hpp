// A file to be baked, and what an importer owes to whoever calls it.
#pragma once

#include <rondo/core/error.hpp>

#include <functional>
#include <string_view>

namespace rondo::assets {

struct Source {
    static constexpr std::uint64_t kMaxFileSize = 1 << 30;

    std::string root; ///< A folder. Nothing outside it is read, whatever the model names or a link leads to.
    std::string path; ///< Relative to `root`. Errors give this as their file.

    /// Where on the disk a file is. `name` is relative to the source's folder, with slashes of either kind. If nothing
    /// has that very name, one that differs in case will do. Fails with "file.missing", "file.outside-root" or
    /// "file.unreadable".
    [[nodiscard]] Result<std::string> locate(std::string_view name) const;
    /// The same, and "file.too-large".
    [[nodiscard]] Result<std::string> read(std::string_view name) const;

    /// The `name` of the source itself.
    [[nodiscard]] std::string fileName() const;
    /// In lower case, with its dot.
    [[nodiscard]] std::string extension() const;
};

/// Hears what is being done, and how much of the whole is done, from 0 to 1. It returns false to cancel.
using ProgressListener = std::function<bool(std::string_view stage, double fraction)>;

struct Importer {
    /// Gives the bytes of a baked file, or "import.cancelled" soon after the listener says so.
    std::function<Result<std::string>(const Source&, const ProgressListener&)> bake;
    /// Changes whenever the same source would be baked differently.
    std::string version;
};

} // namespace rondo::assets
