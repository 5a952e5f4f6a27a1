#include <rondo/core/assert.hpp>
#include <rondo/core/source.hpp>
#include <rondo/core/text.hpp>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <map>

namespace rondo {
namespace {

namespace fs = std::filesystem;

std::unexpected<Error> outsideGame(std::string_view path) {
    return fail("file.outside-game", format("{} is outside the game's folder", quote(path)), {},
                "a game reads only its own files; copy this one in and name it by a relative path");
}

std::unexpected<Error> missing(std::string_view path, std::string hint = {}) {
    return fail("file.missing", format("cannot find the file {}", quote(path)), {}, std::move(hint));
}

std::string suggestNeighbour(const fs::path& absent) {
    std::vector<std::string> names;
    std::error_code error;
    for (fs::directory_iterator entry(absent.parent_path(), error), end; !error && entry != end; entry.increment(error))
        names.push_back(entry->path().filename().string());
    std::ranges::sort(names);
    const std::vector<std::string_view> views(names.begin(), names.end());
    const auto nearest = nearestWord(absent.filename().string(), views);
    return nearest ? format("did you mean {}?", quote(*nearest)) : std::string();
}

Result<std::string> readBytes(const fs::path& folder, const std::string& path) {
    std::error_code error;
    const fs::path root = fs::canonical(folder, error);
    const fs::path real = error ? fs::path() : fs::canonical(root / path, error);
    if (error) return missing(path, suggestNeighbour(root / path));
    // A symbolic link can lead out of the folder even though the path stays inside it.
    if (std::ranges::mismatch(root, real).in1 != root.end()) return outsideGame(path);
    if (!fs::is_regular_file(real, error)) return fail("file.unreadable", format("{} is not a file", quote(path)));

    const std::uintmax_t size = fs::file_size(real, error);
    if (!error && size > SourceFiles::kMaxFileSize) {
        return fail("file.too-large",
                    format("{} is larger than the limit of {} MiB", quote(path), SourceFiles::kMaxFileSize >> 20));
    }
    using Closer = decltype([](std::FILE* open) { std::fclose(open); });
    const std::unique_ptr<std::FILE, Closer> file(std::fopen(real.string().c_str(), "rb"));
    std::string bytes(error ? 0 : size, '\0');
    if (file) bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
    if (!file || std::ferror(file.get()))
        return fail("file.unreadable", format("cannot read {}: {}", quote(path), std::strerror(errno)));
    return bytes;
}

} // namespace

Result<std::string> resolvePath(std::string_view from, std::string_view path) {
    std::string portable(path);
    std::ranges::replace(portable, '\\', '/');
    if (portable.empty() || portable.contains('\0')) return missing(path);
    if (portable.starts_with('/') || portable.substr(1).starts_with(":/")) return outsideGame(path);
    const fs::path normal = (fs::path(from).parent_path() / portable).lexically_normal();
    if (*normal.begin() == "..") return outsideGame(path);
    return normal.generic_string();
}

struct SourceFiles::Store {
    std::optional<std::string> folder;
    std::map<std::string, Result<SourceFile>, std::less<>> files; ///< Failures are kept too.
    std::vector<const SourceFile*> held;

    auto keep(const std::string& path, Result<SourceFile> file) {
        const auto kept = files.emplace(path, std::move(file)).first;
        if (kept->second) held.push_back(&*kept->second);
        return kept;
    }
};

SourceFiles::SourceFiles() : store_(std::make_unique<Store>()) {}
SourceFiles::SourceFiles(std::string folder) : store_(std::make_unique<Store>(std::move(folder))) {}
SourceFiles::SourceFiles(SourceFiles&&) noexcept = default;
SourceFiles& SourceFiles::operator=(SourceFiles&&) noexcept = default;
SourceFiles::~SourceFiles() = default;

void SourceFiles::add(std::string_view path, std::string_view bytes) {
    const Result<std::string> normal = resolvePath({}, path);
    RONDO_CHECK(normal && !store_->files.contains(*normal));
    store_->keep(*normal, SourceFile::decode(*normal, bytes));
}

Result<const SourceFile*> SourceFiles::read(std::string_view path) {
    Result<std::string> normal = resolvePath({}, path);
    RONDO_TRY(normal);
    auto found = store_->files.find(*normal);
    if (found == store_->files.end()) {
        if (!store_->folder) return missing(*normal);
        const auto decode = [&](const std::string& bytes) { return SourceFile::decode(*normal, bytes); };
        const fs::path folder = store_->folder->empty() ? "." : *store_->folder;
        found = store_->keep(*normal, readBytes(folder, *normal).and_then(decode));
    }
    return found->second.transform([](const SourceFile& file) { return &file; });
}

const SourceFile* SourceFiles::find(std::string_view path) const {
    const auto found = store_->files.find(path);
    return found != store_->files.end() && found->second ? &*found->second : nullptr;
}

std::span<const SourceFile* const> SourceFiles::held() const {
    return store_->held;
}

std::vector<std::string> SourceFiles::sought() const {
    std::vector<std::string> paths;
    paths.reserve(store_->files.size());
    for (const auto& entry : store_->files) paths.push_back(entry.first);
    return paths;
}

bool SourceFiles::hasFolder() const {
    return store_->folder.has_value();
}

std::string SourceFiles::displayPath(std::string_view path) const {
    return (fs::path(store_->folder.value_or("")) / path).lexically_normal().generic_string();
}

} // namespace rondo
