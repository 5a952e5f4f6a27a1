#include "destination.hpp"

#include "copying.hpp"

#include <algorithm>

namespace rondo::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kStaging = ".rondo-unfinished";

} // namespace

Destination::Destination(fs::path folder) : folder_(std::move(folder)), staging_(folder_ / kStaging) {}

Destination::~Destination() {
    std::error_code ignored;
    if (isStaged_) fs::remove_all(staging_, ignored);
    if (madeFolder_) fs::remove(folder_, ignored); // only if it is empty
}

Status Destination::inspect() {
    Result<bool> vacant = isVacant(folder_, kStaging);
    RONDO_TRY(vacant);
    if (*vacant) return {};
    Result<ExportRecord> record = ExportRecord::read(folder_);
    if (!record) {
        return fail("export.not-an-export", "this folder has files in it, and is not an earlier export",
                    {folder_.string()}, "give --out a new folder, or an empty one");
    }
    earlier_ = std::move(record->files);
    std::ranges::sort(earlier_);
    return {};
}

Result<fs::path> Destination::stage() {
    std::error_code error;
    madeFolder_ = fs::create_directories(folder_, error);
    isStaged_ = true;
    if (!error) fs::remove_all(staging_, error); // what an export that was interrupted left
    if (!error) fs::create_directory(staging_, error);
    if (error) return cannotWrite(folder_, error);
    return staging_;
}

/// Above all, no link is followed: it may lead back to the game's own files.
Status Destination::checkWayTo(const std::string& file) const {
    fs::path path;
    for (const fs::path& step : fs::path(file)) {
        path /= step;
        std::error_code ignored;
        const fs::file_status status = fs::symlink_status(folder_ / path, ignored);
        if (!fs::exists(status)) break;
        if (fs::is_directory(status) && path != file) continue;
        if (!fs::is_directory(status) && std::ranges::binary_search(earlier_, path.string())) break;
        return fail("export.in-the-way", "the last export did not write this, and this one would replace it",
                    {(folder_ / path).string()}, "move it away, or give --out another folder");
    }
    return {};
}

void Destination::removeEarlier(const std::string& file) const {
    std::error_code ignored;
    fs::path path = file;
    while (!path.empty() && fs::remove(folder_ / path, ignored)) path = path.parent_path(); // and folders left empty
}

Result<std::uintmax_t> Destination::commit(const std::string& game) {
    const ExportRecord record{game, filesUnder(staging_)};
    ExportRecord both = record;
    both.files.append_range(earlier_);
    for (const std::string& file : both.files) RONDO_TRY(checkWayTo(file));

    // If this is cut short, the next export still knows what is its own.
    RONDO_TRY(writeFile(folder_ / ExportRecord::kName, both.text()));
    for (const std::string& file : earlier_) removeEarlier(file);
    std::uintmax_t size = 0;
    for (const std::string& file : record.files) {
        std::error_code error;
        size += fs::file_size(staging_ / file, error);
        if (!error) fs::create_directories((folder_ / file).parent_path(), error);
        if (!error) fs::rename(staging_ / file, folder_ / file, error);
        if (error) return cannotWrite(folder_ / file, error);
    }
    RONDO_TRY(writeFile(folder_ / ExportRecord::kName, record.text()));
    return size;
}

} // namespace rondo::cli
