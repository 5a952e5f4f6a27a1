#include "input_coding.hpp"
#include "records.hpp"

#include <rondo/assets/shelf.hpp>
#include <rondo/core/text.hpp>
#include <rondo/sim/recorder.hpp>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <set>
#include <unistd.h>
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
        if (options.savedGame)
            append(RecordType::SavedGame, [&](Encoder& out) { codeSavedGame(out, options.savedGame->bytes()); });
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

    void start(const Status& outcome) {
        if (outcome) return appendTicks(true);
        appendFailure(outcome.error());
        stopped_ = true;
    }

    void step(const InputFrame& input, const Status& outcome) {
        follow(simulation_.tick() - (outcome ? 1 : 0));
        if (!outcome) appendLastTicks();
        if (!addInput(input)) return;
        outcome ? countTick() : appendFailure(outcome.error());
    }

    void reload() {
        follow(simulation_.tick());
        appendLastTicks();
    }

    void progress() { follow(simulation_.tick()); }

    void finish(bool atPresent) {
        if (!failed_ && !marks_.empty()) follow(atPresent ? simulation_.tick() : simulation_.history().lastTick());
        if (!failed_) {
            appendLastTicks();
            append(RecordType::End, [](Encoder&) {});
        }
        stopped_ = true;
    }

    Status close() { return file_ && std::fclose(file_.release()) != 0 ? cannotWrite() : Status(); }

    /// Hands the system what is new, which then outlives this process.
    Status flush() {
        if (std::exchange(cut_, false) && file_) {
            const auto size = static_cast<off_t>(written_);
            if (ftruncate(fileno(file_.get()), size) != 0 || fseeko(file_.get(), size, SEEK_SET) != 0)
                return cannotWrite();
        }
        if (file_ && written_ < bytes_.size()) {
            const std::string_view fresh = bytes().substr(std::exchange(written_, bytes_.size()));
            if (std::fwrite(fresh.data(), 1, fresh.size(), file_.get()) < fresh.size() || std::fflush(file_.get()) != 0)
                return cannotWrite();
        }
        if (stopped_) RONDO_TRY(close());
        return std::exchange(limit_, {});
    }

private:
    /// How far the replay has got. At a mark no input is pending, so it can be cut there.
    struct Progress {
        std::uint64_t ticks = 0;
        std::uint64_t unchecked = 0; ///< Ticks and reloads since the last fingerprint.
        std::size_t sources = 0;     ///< How many files of the latest version are recorded.
        std::size_t outlines = 0;    ///< How many of `loaded_` are.
        std::size_t reloadedBytes = 0;
        std::uint64_t checksum = Replay::kVersion;
    };
    struct Mark {
        Progress progress;
        std::size_t size, reloads, names;
    };

    /// Makes the replay that of history up to `tick`, with the reloads there.
    void follow(std::uint64_t tick) {
        if (stopped_) return;
        const History& history = simulation_.history();
        const std::span<const LoggedReload> wanted(
            history.reloads().begin(), std::ranges::upper_bound(history.reloads(), tick, {}, &LoggedReload::tick));
        const auto [ours, theirs] = std::ranges::mismatch(reloads_, wanted);
        const std::uint64_t shared = theirs == wanted.end() ? tick : theirs->tick;
        if (failed_ || at_.ticks > shared || ours != reloads_.end()) cutBack(shared, ours - reloads_.begin());

        while (!stopped_) {
            if (reloads_.size() < wanted.size() && wanted[reloads_.size()].tick == at_.ticks)
                appendReload(wanted[reloads_.size()]);
            else if (at_.ticks == tick)
                return;
            else if (addInput(history.inputAt(at_.ticks)))
                countTick();
        }
    }

    /// To the latest mark that has no more than this.
    void cutBack(std::uint64_t ticks, std::size_t reloads) {
        while (marks_.back().progress.ticks > ticks || marks_.back().reloads > reloads) marks_.pop_back();
        const Mark& mark = marks_.back();
        at_ = mark.progress;
        bytes_.resize(mark.size);
        reloads_.resize(mark.reloads);
        inputs_.goBack(mark.names, at_.ticks > 0 ? simulation_.history().inputAt(at_.ticks - 1) : InputFrame{});
        pendingTicks_ = 0;
        failed_ = false;
        cut_ = cut_ || written_ > mark.size;
        written_ = std::min(written_, mark.size);
    }

    void mark() { marks_.push_back({at_, bytes_.size(), reloads_.size(), inputs_.nameCount()}); }

    bool addInput(const InputFrame& input) {
        if (const std::string_view problem = stopped_ ? "" : inputs_.add(input); !problem.empty()) abandon(problem);
        return !stopped_;
    }

    void countTick() {
        at_.ticks++;
        at_.unchecked++;
        if (++pendingTicks_ == kTicksPerRecord) appendTicks(isFingerprintDue() && isPresent());
    }

    /// Whether the simulation is in the state that the replay has reached.
    [[nodiscard]] bool isPresent() const {
        const std::span<const LoggedReload> latest = simulation_.history().reloadsAt(at_.ticks);
        return at_.ticks == simulation_.tick() &&
               (latest.empty() || (!reloads_.empty() && reloads_.back() == latest.back()));
    }

    [[nodiscard]] const SourceFiles& latestFiles() const {
        return simulation_.game(reloads_.empty() ? 0 : reloads_.back().version).files();
    }

    Status cannotWrite() {
        Status status = fail("replay.unwritable", format("cannot write the replay: {}", std::strerror(errno)), {path_});
        file_.reset();
        return status;
    }

    void abandon(std::string_view why) {
        stopped_ = true;
        limit_ = fail("replay.limit", format("the recording stops at tick {}: {}", simulation_.tick(), why), {path_});
    }

    void append(RecordType type, const auto& writeBody) {
        if (stopped_) return;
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
        at_.checksum = nextChecksum(at_.checksum, bytes().substr(start));
        out.fixed(at_.checksum);
    }

    /// A script can import a file at any tick.
    void appendSources() {
        for (const SourceFile* file : latestFiles().held().subspan(at_.sources)) {
            append(RecordType::Source, [&](Encoder& out) {
                out.require(++at_.sources <= kMostFiles, "there are too many files");
                codeSource(out, file->path(), file->text());
            });
        }
        appendOutlines();
    }

    /// And it can load a model.
    void appendOutlines() {
        const assets::Shelf::Digests& digests = simulation_.shelf().digests();
        if (digests.size() > noticed_.size()) {
            for (const auto& entry : digests)
                if (noticed_.insert(entry.first).second && entry.first.size() <= kMostPathBytes)
                    loaded_.push_back(&entry);
        }
        for (; at_.outlines < std::min(loaded_.size(), kMostFiles); at_.outlines++) {
            const auto& [path, digest] = *loaded_[at_.outlines];
            append(RecordType::Outline, [&](Encoder& out) { codeAsset(out, path, digest); });
        }
    }

    void appendReload(const LoggedReload& reload) {
        if (pendingTicks_ > 0) appendTicks(false);
        appendSources();
        const SourceFiles &before = latestFiles(), &now = simulation_.game(reload.version).files();
        std::vector<std::pair<std::string_view, std::string_view>> sources;
        std::vector<std::string_view> removed;
        for (const SourceFile* file : now.held()) {
            at_.reloadedBytes += weighSource(file->path(), file->text().size());
            if (const SourceFile* old = before.find(file->path()); !old || old->text() != file->text())
                sources.emplace_back(file->path(), file->text());
        }
        for (const SourceFile* file : before.held())
            if (!now.find(file->path())) removed.emplace_back(file->path());
        append(RecordType::Reload, [&](Encoder& out) {
            out.require(reloads_.size() < kMostReloads, "there are too many reloads");
            out.require(at_.reloadedBytes <= kMostReloadedBytes, kTooMuchReloaded);
            codeReload(out, sources, removed);
        });
        reloads_.push_back(reload);
        at_.sources = now.held().size();
        at_.unchecked++;
        mark();
    }

    /// Hashing an entity costs as much as dozens of ticks of a system on it, so a crowd is hashed seldom.
    [[nodiscard]] bool isFingerprintDue() const {
        constexpr std::uint64_t kEntitiesHashedPerTick = 8;
        return at_.unchecked * kEntitiesHashedPerTick >= simulation_.world().entityCount();
    }

    void appendTicks(bool withFingerprint) {
        appendSources();
        if (withFingerprint) at_.unchecked = 0;
        append(withFingerprint ? RecordType::Ticks : RecordType::Inputs, [&](Encoder& out) {
            out.whole(std::exchange(pendingTicks_, 0));
            if (withFingerprint) out.fixed(simulation_.fingerprint());
            inputs_.moveTo(body_);
        });
        mark();
    }

    /// Leaves no tick pending, nor unchecked if that can be helped.
    void appendLastTicks() {
        if (at_.unchecked > 0 && isPresent())
            appendTicks(true);
        else if (pendingTicks_ > 0)
            appendTicks(false);
    }

    void appendFailure(const Error& error) {
        appendSources();
        append(RecordType::Failure, [&](Encoder& out) {
            codeFailure(out, error);
            inputs_.moveTo(body_);
        });
        append(RecordType::End, [](Encoder&) {});
        failed_ = true;
    }

    const Simulation& simulation_;
    std::string bytes_{kReplaySignature}, body_;
    Progress at_;
    std::vector<Mark> marks_;
    std::vector<LoggedReload> reloads_;
    std::vector<const assets::Shelf::Digests::value_type*> loaded_; ///< In the order in which they were noticed.
    std::set<std::string_view> noticed_;
    InputEncoder inputs_;
    std::uint32_t pendingTicks_ = 0;
    Status limit_;         ///< Not yet reported.
    bool failed_ = false;  ///< It ends in a failure, for now.
    bool stopped_ = false; ///< For good.

    std::string path_;
    OpenFile file_;
    std::size_t written_ = 0;
    bool cut_ = false; ///< The file has more than `written_`, which is to go.
};

Recorder::Recorder(const Simulation& simulation, const SimulationOptions& options)
    : tape_(std::make_unique<Tape>(simulation, options)) {}

Recorder::~Recorder() = default;

Status Recorder::writeTo(const std::string& path) {
    return tape_->open(path);
}

Status Recorder::stopWriting() {
    return tape_->close();
}

Status Recorder::noteStart(const Status& outcome) {
    tape_->start(outcome);
    return tape_->flush();
}

Status Recorder::noteStep(const InputFrame& input, const Status& outcome) {
    tape_->step(input, outcome);
    return tape_->flush();
}

Status Recorder::noteReload() {
    tape_->reload();
    return tape_->flush();
}

Status Recorder::finish() {
    tape_->finish(false);
    return tape_->flush();
}

Status Recorder::noteProgress() {
    tape_->progress();
    return tape_->flush();
}

Status Recorder::finishAtPresent() {
    tape_->finish(true);
    return tape_->flush();
}

std::string_view Recorder::bytes() const {
    return tape_->bytes();
}

} // namespace rondo::sim
