#include "cache.hpp"

#include <rondo/assets/library.hpp>
#include <rondo/core/files.hpp>
#include <rondo/core/hash.hpp>
#include <rondo/core/text.hpp>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

namespace rondo::assets {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kEntryExtension = ".cached";

std::uint64_t digestOf(const Source& source, std::string_view name) {
    return source.read(name).transform(hashText).value_or(0);
}

void trim(const fs::path& newest, std::uint64_t budget) {
    std::vector<std::pair<fs::file_time_type, fs::path>> entries;
    std::error_code error, ignored;
    for (fs::directory_iterator entry(newest.parent_path(), error), end; !error && entry != end; entry.increment(error))
        if (entry->path().extension() == kEntryExtension)
            entries.emplace_back(entry->last_write_time(ignored), entry->path());
    std::ranges::sort(entries, std::greater());
    std::uint64_t total = 0;
    for (const auto& [time, path] : entries) {
        const std::uintmax_t size = fs::file_size(path, error);
        total += error ? 0 : size;
        if (total > budget && path != newest) fs::remove(path, ignored);
    }
}

} // namespace

std::string defaultCacheFolder() {
    const char *caches = std::getenv("XDG_CACHE_HOME"), *home = std::getenv("HOME");
    if (caches && *caches == '/') return format("{}/rondo/baked", caches);
    return home && *home ? format("{}/.cache/rondo/baked", home) : "";
}

Result<CacheEntry> CacheEntry::of(const Source& source, const std::string& folder, std::string_view importerVersion) {
    Result<std::uint64_t> digest = source.read(source.fileName()).transform(hashText);
    RONDO_TRY(digest);
    Hasher name;
    name.integer(*digest);
    name.text(source.path); // twins in two folders may have different textures
    name.text(importerVersion);
    name.integer(Model::kVersion);
    CacheEntry entry;
    entry.source_ = source;
    entry.sourceDigest_ = *digest;
    entry.path_ = (fs::path(folder) / format("{:016x}{}", name.digest(), kEntryExtension)).string();
    return entry;
}

std::optional<Model> CacheEntry::fetch() const {
    Result<Model> model = Model::open(path_, source_.path);
    if (!model) return std::nullopt;
    for (const Provenance::Input& input : model->provenance().inputs)
        if (digestOf(source_, input.path) != input.digest) return std::nullopt;
    // Damage that came to light only while streaming could no longer be mended.
    if (!model->verify()) return std::nullopt;
    std::error_code ignored;
    fs::last_write_time(path_, fs::file_time_type::clock::now(), ignored);
    return *std::move(model);
}

Status CacheEntry::store(std::string_view baked, std::uint64_t budget) const {
    // A source that was saved again meanwhile must not be kept under its old name.
    if (digestOf(source_, source_.fileName()) != sourceDigest_) return {};
    const fs::path folder = fs::path(path_).parent_path();
    std::error_code error;
    fs::create_directories(folder, error);
    if (!error) error = replaceFile(path_, baked);
    if (error) {
        return fail("cache.unwritable",
                    format("cannot keep the baked model in {}: {}", quote(folder.string()), error.message()),
                    {source_.path}, "it will be baked on every run; XDG_CACHE_HOME moves the cache");
    }
    trim(path_, budget);
    return {};
}

} // namespace rondo::assets
