// Baked models on disk. An entry is named by its source and its importer, and lists the other files that went into it.
#pragma once

#include <rondo/assets/model.hpp>
#include <rondo/assets/source.hpp>

namespace rondo::assets {

class CacheEntry {
public:
    /// Reads the source, to name the entry.
    [[nodiscard]] static Result<CacheEntry> of(const Source& source, const std::string& folder,
                                               std::string_view importerVersion);

    /// Nothing if it is absent, damaged or out of date.
    [[nodiscard]] std::optional<Model> fetch() const;
    /// Then removes the entries that have gone unused for longest, until the folder holds at most `budget` bytes.
    [[nodiscard]] Status store(std::string_view baked, std::uint64_t budget) const;

private:
    Source source_;
    std::uint64_t sourceDigest_ = 0;
    std::string path_;
};

} // namespace rondo::assets
