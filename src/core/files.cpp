#include <rondo/core/files.hpp>
#include <rondo/core/text.hpp>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>

namespace rondo {
namespace {

std::error_code lastError() {
    return {errno, std::generic_category()};
}

enum class Target : std::uint8_t { Draft, Stream };

std::error_code writeAll(const std::string& path, std::string_view bytes, Target target) {
    std::FILE* file = std::fopen(path.c_str(), target == Target::Draft ? "wbx" : "wb");
    if (!file) return lastError();
    const bool written = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() && std::fflush(file) == 0 &&
                         (target == Target::Stream || fsync(fileno(file)) == 0);
    const std::error_code error = written ? std::error_code() : lastError();
    return std::fclose(file) == 0 || error ? error : lastError();
}

/// A new name is on the disk only once its folder is.
void syncFolder(const std::string& folder) {
    const int descriptor = open(folder.empty() ? "." : folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) return;
    fsync(descriptor);
    close(descriptor);
}

} // namespace

std::error_code replaceFile(const std::string& path, std::string_view bytes) {
    // Renaming would put a file in place of a pipe, a device or a link, where the user means what they lead to.
    struct stat existing{};
    if (stat(path.c_str(), &existing) == 0 && !S_ISREG(existing.st_mode)) return writeAll(path, bytes, Target::Stream);
    char resolved[PATH_MAX];
    const std::string target = realpath(path.c_str(), resolved) ? resolved : path;
    const std::string folder = target.substr(0, target.rfind('/') + 1);

    // Other processes and threads may be writing in this folder, and one that was killed may have left a draft.
    static std::atomic<std::uint32_t> drafts;
    std::string draft;
    std::error_code error;
    do {
        draft = format("{}.rondo-{}-{}.tmp", folder, getpid(), drafts++);
        error = writeAll(draft, bytes, Target::Draft);
    } while (error == std::errc::file_exists);

    if (!error && std::rename(draft.c_str(), target.c_str()) != 0) error = lastError();
    if (error)
        std::remove(draft.c_str());
    else
        syncFolder(folder);
    return error;
}

} // namespace rondo
