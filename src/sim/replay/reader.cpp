// From a stranger's bytes to a replay that is safe to play.
#include "input_coding.hpp"
#include "records.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>

namespace rondo::sim {
namespace {

std::unexpected<Error> tooLarge() {
    return fail("replay.too-large", format("a replay is at most {} MiB", Replay::kMaxFileSize >> 20));
}

std::unexpected<Error> tooNew(std::string message) {
    return fail("replay.newer-version", std::move(message), {}, "use a newer Rondo");
}

class Reader {
public:
    explicit Reader(std::string_view bytes) : bytes_(bytes) {}

    Result<Replay> read() {
        RONDO_TRY(readSignature());
        while (!ended_ && !replay_.truncated) RONDO_TRY(readRecord());
        if (ended_ && offset_ < bytes_.size()) return corrupt("there is more after its end");
        if (replay_.checkpoints.empty() && !replay_.failure)
            return ended_ ? corrupt("it has no tick 0")
                          : fail("replay.truncated", "the replay is truncated before tick 0, so nothing can be played");
        if (!replay_.sources.contains(replay_.header.entry)) return corrupt("it lacks its game file");
        addWarnings();
        return std::move(replay_);
    }

private:
    [[nodiscard]] std::unexpected<Error> corrupt(std::string_view how) const {
        return fail("replay.corrupt", format("the replay is corrupted at byte {}: {}", offset_, how));
    }

    Status readSignature() {
        if (bytes_.size() > Replay::kMaxFileSize) return tooLarge();
        if (!kReplaySignature.starts_with(bytes_.substr(0, kReplaySignature.size()))) {
            return fail("replay.not-a-replay", "this is not a replay", {},
                        "'rondo run GAME --record FILE' makes one; copy it as a binary file");
        }
        Decoder start(bytes_);
        std::uint32_t version = 0;
        start.take(kReplaySignature.size());
        start.fixed(version);
        replay_.truncated = !start.ok();
        if (version > Replay::kVersion)
            return tooNew(
                format("this replay is version {}, and this Rondo reads version {}", version, Replay::kVersion));
        if (start.ok() && version == 0) return corrupt("its version is 0");
        offset_ = bytes_.size() - start.rest().size();
        checksum_ = version;
        return {};
    }

    Status readRecord() {
        const std::string_view rest = bytes_.substr(offset_);
        Decoder record(rest);
        std::uint8_t type = 0;
        std::uint32_t size = 0, check = 0;
        std::uint64_t checksum = 0;
        record.fixed(type);
        record.fixed(size);
        record.fixed(check);
        if (record.ok() && check != headCheck(rest)) return corrupt("a record's type and size fail their check");
        Decoder body(record.take(size));
        record.fixed(checksum);
        replay_.truncated = !record.ok();
        if (replay_.truncated) return {};
        checksum_ = nextChecksum(checksum_, rest.substr(0, kRecordHead + size));
        if (checksum != checksum_) return corrupt("a record fails its checksum");

        if (type < 'a' || type > 'z') {
            if (!readBody(static_cast<RecordType>(type), body))
                return tooNew(format("this replay has a record of type {}, which this Rondo does not know", type));
            if (!body.require(body.rest().empty(), "a record is too long")) return corrupt(body.problem());
        }
        offset_ += kRecordHead + size + kRecordTail;
        return {};
    }

    /// False for a type that is unknown.
    bool readBody(RecordType type, Decoder& body) {
        const bool isFirst = replay_.header.entry.empty();
        body.require(isFirst == (type == RecordType::Header) && (!replay_.failure || type == RecordType::End),
                     "a record is out of order");
        switch (type) {
        case RecordType::Header: readHeader(body); return true;
        case RecordType::SavedGame: readSavedGame(body); return true;
        case RecordType::Source: readSource(body); return true;
        case RecordType::Asset: readAsset(body); return true;
        case RecordType::Outline: readOutline(body); return true;
        case RecordType::Ticks: readTicks(body, true); return true;
        case RecordType::Inputs: readTicks(body, false); return true;
        case RecordType::Reload: readReload(body); return true;
        case RecordType::Failure: readFailure(body); return true;
        case RecordType::End: ended_ = true; return true;
        }
        return false;
    }

    void readHeader(Decoder& body) {
        codeHeader(body, replay_.header);
        const std::string& entry = replay_.header.entry;
        body.require(isInsideGame(entry) && !entry.contains('/'), "the game file has a bad name");
    }

    void readSavedGame(Decoder& body) {
        std::string bytes;
        codeSavedGame(body, bytes);
        Result<SavedGame> saved = SavedGame::read(bytes);
        body.require(replay_.checkpoints.empty() && !replay_.header.savedGame, "a saved game is out of order");
        if (body.require(saved.has_value(), "its saved game cannot be read"))
            replay_.header.savedGame = std::move(*saved);
    }

    void readSource(Decoder& body) {
        std::string path, text;
        codeSource(body, path, text);
        keepFile(body, latestSources(), path, std::move(text));
    }

    std::map<std::string, std::string>& latestSources() {
        return replay_.reloads.empty() ? replay_.sources : replay_.reloads.back().sources;
    }

    void readReload(Decoder& body) {
        body.require(!replay_.checkpoints.empty(), "a reload comes before tick 0");
        body.require(replay_.reloads.size() < kMostReloads, "there are too many reloads");
        for (const auto& [path, text] : latestSources()) sizes_[path] = text.size();
        Replay::Reload& reload = replay_.reloads.emplace_back(replay_.completed);
        std::vector<std::pair<std::string, std::string>> sources;
        codeReload(body, sources, reload.removed);
        for (auto& [path, text] : sources) keepFile(body, reload.sources, path, std::move(text));
        std::ranges::sort(reload.removed);

        for (const std::string& path : reload.removed) sizes_.erase(path);
        for (const auto& [path, text] : reload.sources) sizes_[path] = text.size();
        for (const auto& [path, size] : sizes_) reloadedBytes_ += weighSource(path, size);
        body.require(reloadedBytes_ <= kMostReloadedBytes, kTooMuchReloaded);
    }

    void readAsset(Decoder& body) {
        std::string path;
        std::uint64_t digest = 0;
        codeAsset(body, path, digest);
        keepFile(body, replay_.assets, path, digest);
    }

    /// Its path is whatever a rule asked for. It is only ever compared, and never opened.
    void readOutline(Decoder& body) {
        std::string path;
        std::uint64_t digest = 0;
        codeAsset(body, path, digest);
        body.require(replay_.outlines.size() < kMostFiles, "there are too many files");
        body.require(replay_.outlines.emplace(path, digest).second, "a file is there twice");
    }

    static bool isInsideGame(const std::string& path) {
        const Result<std::string> normal = resolvePath({}, path);
        return normal && *normal == path;
    }

    static void keepFile(Decoder& body, auto& files, const std::string& path, auto content) {
        body.require(isInsideGame(path), "a path is not that of a file inside the game");
        body.require(files.size() < kMostFiles, "there are too many files");
        body.require(files.emplace(path, std::move(content)).second, "a file is there twice");
    }

    void readTicks(Decoder& body, bool hasFingerprint) {
        std::uint64_t count = 0, fingerprint = 0;
        body.whole(count, kMostTicksPerRecord);
        if (hasFingerprint) body.fixed(fingerprint);
        replay_.completed += count;
        std::vector<Replay::Checkpoint>& checkpoints = replay_.checkpoints;
        const std::size_t reloads = replay_.reloads.size();
        body.require(checkpoints.empty()
                         ? hasFingerprint && count == 0
                         : replay_.completed > checkpoints.back().tick || reloads > checkpoints.back().reloads,
                     "the ticks are out of order");
        readInputs(body, count);
        if (hasFingerprint) checkpoints.push_back({replay_.completed, fingerprint, reloads});
    }

    void readFailure(Decoder& body) {
        codeFailure(body, replay_.failure.emplace());
        replay_.failure->tick = replay_.ticks();
        readInputs(body, replay_.checkpoints.empty() ? 0 : 1);
    }

    /// Unpacks them only to check them. They are kept packed, so a small file takes little memory.
    void readInputs(Decoder& body, std::uint64_t count) {
        const std::string_view packed = body.take(body.rest().size());
        inputs_.continueWith(packed);
        for (std::uint64_t i = 0; i < count && inputs_.ok(); i++) inputs_.next();
        inputs_.require(inputs_.exhausted(), "there is input for too many ticks");
        body.require(inputs_.ok(), inputs_.problem());
        replay_.inputs += packed;
    }

    void addWarnings() {
        const auto warn = [this](std::string code, std::string message, std::string hint) {
            replay_.warnings.push_back({std::move(code), std::move(message), {}, std::move(hint), Severity::Warning});
        };
        if (replay_.truncated) {
            warn("replay.truncated", format("the replay is truncated, and plays up to tick {}", replay_.ticks()),
                 "the game was killed or is still running, its disk was full, or this copy is incomplete");
        }
        const ReplayHeader &theirs = replay_.header, ours = currentVersions();
        if (theirs.engine != ours.engine || theirs.physics != ours.physics) {
            warn("replay.other-engine",
                 format("this was recorded by Rondo {} with {}, and this is Rondo {} with {}", quote(theirs.engine),
                        quote(theirs.physics), quote(ours.engine), quote(ours.physics)),
                 "it may play differently");
        }
    }

    std::string_view bytes_;
    std::size_t offset_ = 0; ///< Of the record being read.
    std::uint64_t checksum_ = 0;
    InputDecoder inputs_{{}};
    Replay replay_;
    std::map<std::string, std::size_t> sizes_; ///< Of the sources of the latest reload.
    std::size_t reloadedBytes_ = 0;
    bool ended_ = false;
};

} // namespace

std::expected<std::string, std::string> readStart(const std::string& path, std::size_t most) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (error) return std::unexpected(error.message());
    const OpenFile file(std::fopen(path.c_str(), "rb"));
    std::string bytes(std::min<std::uintmax_t>(size, most), '\0');
    if (file) bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
    if (!file || std::ferror(file.get())) return std::unexpected(std::strerror(errno));
    return bytes;
}

Result<Replay> readReplay(std::string_view bytes) {
    return Reader(bytes).read();
}

Result<Replay> loadReplay(const std::string& path) {
    Result<Replay> replay = [&]() -> Result<Replay> {
        std::error_code error;
        if (std::filesystem::file_size(path, error) > Replay::kMaxFileSize && !error) return tooLarge();
        const auto bytes = readStart(path, Replay::kMaxFileSize);
        if (bytes) return readReplay(*bytes);
        return fail(std::filesystem::exists(path, error) ? "file.unreadable" : "file.missing",
                    format("cannot read the replay: {}", bytes.error()));
    }();
    if (!replay) replay.error().where.file = path;
    if (replay)
        for (Error& warning : replay->warnings) warning.where.file = path;
    return replay;
}

} // namespace rondo::sim
