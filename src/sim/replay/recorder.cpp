#include "input_coding.hpp"
#include "records.hpp"

#include <rondo/core/text.hpp>
#include <rondo/sim/recorder.hpp>

#include <cerrno>
#include <cstring>
#include <utility>

namespace rondo::sim {

/// The replay's bytes, and the file that follows them.
class Recorder::Tape {
public:
    Tape(const Simulation& simulation, const SimulationOptions& options) : simulation_(simulation) {
        const Game& game = simulation.game();
        ReplayHeader header = currentVersions();
        header.title = game.title();
        header.entry = game.entry().path();
        if (options.scene) header.scene = game.scenes()[*options.scene].find("id")->text;
        header.seed = options.seed;
        header.keepGoing = options.keepGoing;

        Encoder(bytes_).fixed(Replay::kVersion);
        append(RecordType::Header, [&](Encoder& out) { codeHeader(out, header); });
        for (const auto& asset : digestAssets(game))
            append(RecordType::Asset, [&](Encoder& out) { codeAsset(out, asset.first, asset.second); });
        appendSources();
    }

    [[nodiscard]] std::string_view bytes() const { return bytes_; }

    Status open(const std::string& path) {
        const auto existing = readStart(path, kReplaySignature.size());
        if (existing && !kReplaySignature.starts_with(*existing)) {
            return fail("replay.would-overwrite", "this file is not a replay, so it is not replaced with one", {path},
                        "choose another name, or delete it");
        }
        path_ = path;
        written_ = 0;
        file_.reset(std::fopen(path.c_str(), "wb"));
        return file_ ? flush() : cannotWrite();
    }

    void start(const Status& outcome) { outcome ? appendTicks(true) : appendFailure(outcome.error()); }

    void step(const InputFrame& input, const Status& outcome) {
        if (ended_) return;
        if (!outcome && unchecked_ > 0) appendTicks(true);
        if (const std::string_view problem = inputs_.add(input); !problem.empty()) return abandon(problem);
        if (!outcome) return appendFailure(outcome.error());
        unchecked_++;
        if (++pendingTicks_ == kTicksPerRecord) appendTicks(isFingerprintDue());
    }

    void end() {
        if (unchecked_ > 0) appendTicks(true);
        append(RecordType::End, [](Encoder&) {});
        ended_ = true;
    }

    /// Hands the system what is new, which then outlives this process.
    Status flush() {
        if (file_ && written_ < bytes_.size()) {
            const std::string_view fresh = bytes().substr(std::exchange(written_, bytes_.size()));
            if (std::fwrite(fresh.data(), 1, fresh.size(), file_.get()) < fresh.size() || std::fflush(file_.get()) != 0)
                return cannotWrite();
        }
        if (file_ && ended_ && std::fclose(file_.release()) != 0) return cannotWrite();
        return std::exchange(limit_, {});
    }

private:
    Status cannotWrite() {
        Status status = fail("replay.unwritable", format("cannot write the replay: {}", std::strerror(errno)), {path_});
        file_.reset();
        return status;
    }

    void abandon(std::string_view why) {
        ended_ = true;
        limit_ = fail("replay.limit", format("the recording stops at tick {}: {}", simulation_.tick(), why), {path_});
    }

    void append(RecordType type, const auto& writeBody) {
        if (ended_) return;
        body_.clear();
        Encoder body(body_);
        writeBody(body);
        body.require(bytes_.size() + kRecordHead + body_.size() + kRecordTail <= Replay::kMaxFileSize,
                     "the replay is as large as one can be");
        if (!body.ok()) return abandon(body.problem());

        const std::size_t start = bytes_.size();
        Encoder out(bytes_);
        out.fixed(std::to_underlying(type));
        out.fixed(static_cast<std::uint32_t>(body_.size()));
        out.fixed(headCheck(bytes().substr(start)));
        bytes_ += body_;
        checksum_ = nextChecksum(checksum_, bytes().substr(start));
        out.fixed(checksum_);
    }

    /// A script can import a file at any tick.
    void appendSources() {
        for (const SourceFile* file : simulation_.game().files().held().subspan(sources_)) {
            append(RecordType::Source, [&](Encoder& out) {
                out.require(++sources_ <= kMostFiles, "there are too many files");
                codeSource(out, file->path(), file->text());
            });
        }
    }

    /// Hashing an entity costs as much as dozens of ticks of a system on it, so a crowd is hashed seldom.
    [[nodiscard]] bool isFingerprintDue() const {
        constexpr std::uint64_t kEntitiesHashedPerTick = 8;
        return unchecked_ * kEntitiesHashedPerTick >= simulation_.world().entityCount();
    }

    void appendTicks(bool withFingerprint) {
        appendSources();
        if (withFingerprint) unchecked_ = 0;
        append(withFingerprint ? RecordType::Ticks : RecordType::Inputs, [&](Encoder& out) {
            out.whole(std::exchange(pendingTicks_, 0));
            if (withFingerprint) out.fixed(simulation_.fingerprint());
            inputs_.moveTo(body_);
        });
    }

    void appendFailure(const Error& error) {
        appendSources();
        append(RecordType::Failure, [&](Encoder& out) {
            codeFailure(out, error);
            inputs_.moveTo(body_);
        });
        end();
    }

    const Simulation& simulation_;
    std::string bytes_{kReplaySignature}, body_;
    std::uint64_t checksum_ = Replay::kVersion;
    InputEncoder inputs_;
    std::uint32_t pendingTicks_ = 0;
    std::uint64_t unchecked_ = 0; ///< Ticks since the last fingerprint.
    std::size_t sources_ = 0;     ///< How many of the game's files are recorded.
    Status limit_;                ///< Not yet reported.
    bool ended_ = false;

    std::string path_;
    OpenFile file_;
    std::size_t written_ = 0;
};

Recorder::Recorder(const Simulation& simulation, const SimulationOptions& options)
    : tape_(std::make_unique<Tape>(simulation, options)) {}

Recorder::~Recorder() = default;

Status Recorder::writeTo(const std::string& path) {
    return tape_->open(path);
}

Status Recorder::noteStart(const Status& outcome) {
    tape_->start(outcome);
    return tape_->flush();
}

Status Recorder::noteStep(const InputFrame& input, const Status& outcome) {
    tape_->step(input, outcome);
    return tape_->flush();
}

Status Recorder::finish() {
    tape_->end();
    return tape_->flush();
}

std::string_view Recorder::bytes() const {
    return tape_->bytes();
}

} // namespace rondo::sim
