#include "container.hpp"

#include <rondo/assets/source.hpp>
#include <rondo/core/ascii.hpp>
#include <rondo/core/text.hpp>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>

namespace rondo::assets {
namespace {

namespace fs = std::filesystem;

fs::path portable(std::string path) {
    std::ranges::replace(path, '\\', '/');
    return path;
}

bool isWithin(const fs::path& folder, const fs::path& path) {
    return std::ranges::mismatch(folder, path).in1 == folder.end();
}

/// Models made on Windows or a Mac often get the case of a name wrong, and nobody notices there.
fs::path entryLike(const fs::path& folder, const fs::path& name) {
    std::error_code error;
    if (fs::exists(folder / name, error)) return folder / name;
    const std::string wanted = lowerCase(name.string());
    fs::path best;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
        if (lowerCase(entry->path().filename().string()) == wanted && (best.empty() || entry->path() < best))
            best = entry->path();
    return best;
}

} // namespace

Result<std::string> Source::locate(std::string_view name) const {
    const auto missing = [&] { return fail("file.missing", format("cannot find the file {}", quote(name))); };
    const auto outside = [&] {
        return fail("file.outside-root", format("{} is outside the folder that the model may read", quote(name)), {},
                    "copy it in, and name it by a relative path");
    };
    const fs::path relative = (portable(path).parent_path() / portable(std::string(name))).lexically_normal();
    if (name.empty() || relative.native().contains('\0')) return missing();
    if (relative.is_absolute() || *relative.begin() == ".." || name.substr(1).starts_with(':')) return outside();

    std::error_code error;
    const fs::path top = fs::canonical(root.empty() ? "." : root, error);
    fs::path real = top;
    for (const fs::path& step : relative) {
        const fs::path entry = error ? fs::path() : entryLike(real, step);
        if (!entry.empty()) real = fs::canonical(entry, error); // libc++ would take "" for the working directory
        if (entry.empty() || error) return missing();
        if (!isWithin(top, real)) return outside(); // by a link
    }
    if (!fs::is_regular_file(real, error)) return fail("file.unreadable", format("{} is not a file", quote(name)));
    return real.string();
}

Result<std::string> Source::read(std::string_view name) const {
    Result<std::string> real = locate(name);
    RONDO_TRY(real);
    std::error_code error;
    const std::uintmax_t size = fs::file_size(*real, error);
    if (!error && size > kMaxFileSize)
        return fail("file.too-large", format("{} is larger than the limit of {} GiB", quote(name), kMaxFileSize >> 30));
    if (const File file(std::fopen(real->c_str(), "rbe")); file && !error) {
        std::string bytes;
        bytes.resize_and_overwrite(size, [&](char* to, std::size_t) { return std::fread(to, 1, size, file.get()); });
        if (!std::ferror(file.get())) return bytes;
    }
    const char* cause = std::strerror(errno);
    return fail("file.unreadable", format("cannot read {}: {}", quote(name), cause));
}

std::string Source::fileName() const {
    return portable(path).filename().string();
}

std::string Source::extension() const {
    return lowerCase(portable(path).extension().string());
}

} // namespace rondo::assets
