// A saved game's file.
#include "replay/records.hpp"
#include "seal.hpp"

#include <rondo/core/files.hpp>
#include <rondo/core/json.hpp>
#include <rondo/core/text.hpp>
#include <rondo/sim/saved_game.hpp>

#include <filesystem>

namespace rondo::sim {
namespace {

constexpr Seal kSeal{"saved game", SavedGame::kFormat};

std::unexpected<Error> tooLarge() {
    return fail("save.too-large", format("a saved game can take at most {} MiB", SavedGame::kMaxFileSize >> 20));
}

Result<std::string_view> snapshotInSlot(std::string_view bytes) {
    const Result<std::string_view> body = kSlotSeal.unwrap(bytes);
    RONDO_TRY(body);
    const Json slot = parseJson(*body).value_or(Json{});
    if (const Json* snapshot = slot.find("snapshot")) return body->substr(snapshot->offset, snapshot->size);
    return fail("save.no-snapshot", "this slot has only data, and no saved game", {}, "save it with snapshot: true");
}

} // namespace

Result<SavedGame> SavedGame::read(std::string_view bytes) {
    if (bytes.size() > kMaxFileSize) return tooLarge();
    const Result<std::string_view> own = kSlotSeal.marks(bytes) && !kSeal.marks(bytes) ? snapshotInSlot(bytes) : bytes;
    RONDO_TRY(own);
    return kSeal.unwrap(*own).transform([&](std::string_view body) { return SavedGame(*own, body); });
}

Result<SavedGame> SavedGame::fromBody(std::string_view body) {
    return read(kSeal.wrap(body));
}

Result<SavedGame> SavedGame::load(const std::string& path) {
    const auto bytes = readStart(path, kMaxFileSize + 1);
    std::error_code ignored;
    Result<SavedGame> saved = bytes ? read(*bytes)
                                    : fail(std::filesystem::exists(path, ignored) ? "file.unreadable" : "file.missing",
                                           format("cannot read the saved game: {}", bytes.error()));
    if (!saved) saved.error().where.file = path;
    return saved;
}

Status SavedGame::checkReplaceable(const std::string& path) {
    if (const auto start = readStart(path, 64); !start || kSeal.marks(*start)) return {};
    return fail("save.would-overwrite", "this file is not a saved game, so it is not replaced with one", {path},
                "choose another name, or delete it");
}

Status SavedGame::write(const std::string& path) const {
    RONDO_TRY(checkReplaceable(path));
    const std::error_code error = replaceFile(path, bytes_);
    if (!error) return {};
    return fail("save.unwritable", format("cannot write the saved game: {}", error.message()), {path},
                error == std::errc::no_such_file_or_directory ? "create its folder first" : "");
}

} // namespace rondo::sim
