#include "copying.hpp"

#include <rondo/core/files.hpp>
#include <rondo/core/text.hpp>

#include <algorithm>

namespace rondo::cli {

namespace fs = std::filesystem;

std::unexpected<Error> cannotWrite(const fs::path& path, const std::error_code& cause) {
    return fail("file.unwritable", format("cannot write this: {}", cause.message()), {path.string()});
}

Status writeFile(const fs::path& path, std::string_view bytes) {
    std::error_code error;
    fs::create_directories(path.parent_path(), error);
    if (!error) error = replaceFile(path.string(), bytes);
    return error ? cannotWrite(path, error) : Status();
}

Status copyFile(const fs::path& from, const fs::path& to) {
    using enum fs::perms;
    std::error_code error;
    fs::create_directories(to.parent_path(), error);
    if (error) return cannotWrite(to, error);
    fs::copy_file(from, to, error);
    if (error) {
        return fail("file.unwritable", format("cannot copy this to {}: {}", quote(to.string()), error.message()),
                    {from.string()});
    }
    const bool isProgram = (fs::status(from, error).permissions() & owner_exec) != none;
    const fs::perms toRun = isProgram ? owner_exec | group_exec | others_exec : none;
    fs::permissions(to, owner_read | owner_write | group_read | others_read | toRun, error); // not every disk can
    return {};
}

Status copyFolder(const fs::path& from, const fs::path& to) {
    for (const std::string& path : filesUnder(from)) RONDO_TRY(copyFile(from / path, to / path));
    return {};
}

std::vector<std::string> filesUnder(const fs::path& folder) {
    std::vector<std::string> paths;
    std::error_code error, ignored;
    for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
        if (entry->is_regular_file(ignored)) paths.push_back(entry->path().lexically_relative(folder).string());
    std::ranges::sort(paths);
    return paths;
}

Result<bool> isVacant(const fs::path& folder, std::string_view harmless) {
    std::error_code error;
    if (fs::symlink_status(folder, error).type() == fs::file_type::not_found) return true;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error))
        if (entry->path().filename() != harmless) return false;
    if (error) return fail("file.unwritable", format("cannot use this folder: {}", error.message()), {folder.string()});
    return true;
}

} // namespace rondo::cli
