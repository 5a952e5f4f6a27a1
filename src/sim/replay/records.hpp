// The layout of a replay file, for the recorder and the reader alike. docs/replays.md says the same in words.
#pragma once

#include <rondo/sim/coding.hpp>

#include <rondo/sim/replay.hpp>

#include <cstdio>

namespace rondo::sim {

/// A transfer that takes the file for text spoils this, and so is noticed at once.
inline constexpr std::string_view kReplaySignature = "\x89Rondo replay\r\n\x1a";

/// A reader skips a type that it does not know if it is a small letter, and otherwise refuses the file.
enum class RecordType : std::uint8_t {
    Header = 'H',
    SavedGame = 'G',
    Source = 'S',
    Asset = 'A',
    Outline = 'O',
    Ticks = 'T',
    Inputs = 'I', ///< Ticks without a fingerprint.
    Reload = 'R',
    Failure = 'F',
    End = 'E',
};

/// A record's type and size have a check of their own, or a damaged size would pass for a file that was cut short.
inline constexpr std::size_t kTypeAndSize = 5, kRecordHead = kTypeAndSize + 4, kRecordTail = 8;
inline constexpr std::size_t kMostFiles = 65'536, kMostPathBytes = 4096, kMostTicksPerRecord = 1024;
inline constexpr std::size_t kMostReloads = 10'000;
/// Whoever plays a replay holds each reloaded version whole, however little of it is in the file.
inline constexpr std::size_t kMostReloadedBytes = std::size_t{1} << 30;
inline constexpr std::string_view kTooMuchReloaded = "the reloaded versions come to more than 1 GiB";

inline std::size_t weighSource(std::string_view path, std::size_t size) {
    constexpr std::size_t kUpkeep = 256;
    return kUpkeep + path.size() + size;
}

inline std::uint32_t headCheck(std::string_view record) {
    return static_cast<std::uint32_t>(hashText(record.substr(0, kTypeAndSize)));
}

/// Each depends on the one before, so a record that is lost, repeated or moved is noticed too.
inline std::uint64_t nextChecksum(std::uint64_t previous, std::string_view headAndBody) {
    return hashStep(previous, hashText(headAndBody));
}

void codeHeader(auto& coder, auto& header) {
    coder.text(header.engine);
    coder.text(header.physics);
    coder.text(header.title);
    coder.text(header.entry, kMostPathBytes);
    coder.text(header.scene);
    coder.whole(header.seed);
    coder.whole(header.keepGoing, 1);
}

void codeSavedGame(auto& coder, auto& bytes) {
    coder.text(bytes, SavedGame::kMaxFileSize);
}

void codeSource(auto& coder, auto& path, auto& text) {
    coder.text(path, kMostPathBytes);
    coder.text(text);
}

void codeAsset(auto& coder, auto& path, auto& digest) {
    coder.text(path, kMostPathBytes);
    coder.fixed(digest);
}

/// `sources` are pairs of a path and a text.
void codeReload(auto& coder, auto& sources, auto& removed) {
    coder.length(sources, kMostFiles);
    for (auto& [path, text] : sources) codeSource(coder, path, text);
    coder.length(removed, kMostFiles);
    for (auto& path : removed) coder.text(path, kMostPathBytes);
}

void codeFailure(auto& coder, auto& error) {
    for (auto* text : {&error.code, &error.message, &error.rule, &error.entity, &error.where.file}) coder.text(*text);
    coder.whole(error.where.line, UINT32_MAX);
    coder.whole(error.where.column, UINT32_MAX);
}

struct FileCloser {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using OpenFile = std::unique_ptr<std::FILE, FileCloser>;

/// Up to `most` bytes from the start of a regular file. Otherwise, why not.
[[nodiscard]] std::expected<std::string, std::string> readStart(const std::string& path, std::size_t most);

} // namespace rondo::sim
