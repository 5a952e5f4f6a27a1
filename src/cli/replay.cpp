#include "escaping.hpp"
#include "playback.hpp"
#include "session.hpp"

#include <rondo/core/plural.hpp>
#include <rondo/core/text.hpp>
#include <rondo/player/player.hpp>

namespace rondo::cli {
namespace {

/// Plays a replay. With `--game`, the recorded game runs unseen beside the edited one, until they differ.
class Showing {
public:
    Showing(const sim::Replay& replay, const Arguments& arguments)
        : replay_(replay), arguments_(arguments), shown_(replay, arguments.game, arguments), player_(shown_.player()),
          reporter_(shown_.game().files(), arguments.json ? Reporter::Logs::Kept : Reporter::Logs::Printed) {}

    ExitStatus run() {
        reportWarnings(replay_, reporter_);
        if (load()) {
            afterTick(player_.start(), &sim::ReplayPlayer::start);
            if (arguments_.watch) watch();
            while (!arguments_.watch && !player_.finished()) afterTick(player_.step(), &sim::ReplayPlayer::step);
            judge();
        }
        std::fflush(stdout);
        arguments_.json ? printJson() : printSummary();
        return reporter_.finish();
    }

private:
    bool load() {
        if (arguments_.game.empty()) return shown_.load(reporter_);
        recorded_.emplace(replay_, "", arguments_);
        if (!shown_.loadAsVersionOf(recorded_->game(), reporter_) || !recorded_->load(reporter_)) return false;
        for (const auto& [path, digest] : sim::digestAssets(shown_.game())) {
            if (const auto old = replay_.assets.find(path); old == replay_.assets.end() || old->second == digest)
                continue;
            reporter_.report({"replay.asset-changed", "this is not as it was recorded", {path}, {}, Severity::Warning});
        }
        return true;
    }

    void watch() {
        if (player_.finished()) return;
        const auto noteTick = [this](const sim::Simulation&, const InputFrame&, const Status& status) {
            player_.noteOutcome(status);
            afterTick(status, &sim::ReplayPlayer::step);
            std::fflush(stdout);
        };
        reporter_.expect(player::play(
            player_.simulation(), {.window = {.title = format("{} (replay)", visibleLine(replay_.header.title)),
                                              .width = arguments_.width,
                                              .height = arguments_.height,
                                              .quality = arguments_.quality,
                                              .onWarning = [this](const Error& warning) { reporter_.report(warning); }},
                                   .ticks = replay_.steps(),
                                   .beforeTick = [this](InputFrame& frame) { frame = player_.nextInput(); },
                                   .afterTick = noteTick}));
    }

    /// `follow` is what brings the recorded game to the same tick.
    void afterTick(const Status& status, Status (sim::ReplayPlayer::*follow)()) {
        reporter_.useFiles(player_.simulation().game().files());
        reporter_.drain(player_.simulation().outbox());
        reporter_.expect(status);
        if (!recorded_ || divergence_) return;
        sim::ReplayPlayer& recorded = recorded_->player();
        // Getting past the recorded failure is what an edit is for, and no difference to complain of.
        if (recorded.failure() || (!(recorded.*follow)() && status)) return;
        divergence_ = sim::findDivergence(recorded, player_);
        if (!divergence_) return;
        reporter_.report(
            {"replay.differs", format("the game first differs from the recording at tick {}", divergence_->tick)});
        std::fputs(listFields(*divergence_).c_str(), stderr);
    }

    void judge() {
        verified_ = player_.finished() && !player_.mismatch() && !divergence_;
        std::optional<Error> mismatch = (recorded_ ? recorded_->player() : player_).mismatch();
        if (!mismatch) return;
        if (mismatch->hint.empty()) mismatch->hint = "another build of Rondo recorded it, or one with rules in C++";
        if (recorded_) mismatch->severity = Severity::Warning; // the comparison is with what this build makes of it
        reporter_.report(*mismatch);
    }

    [[nodiscard]] bool reproduced() const {
        return replay_.failure && player_.failure() && sim::isSameFailure(*replay_.failure, *player_.failure()) &&
               player_.simulation().tick() == replay_.ticks();
    }

    [[nodiscard]] std::string fingerprint() const { return format("{:016x}", player_.simulation().fingerprint()); }

    void printSummary() const {
        if (!player_.started() && !player_.failure()) return;
        std::string summary = "rondo: replayed " + countTicks(player_.simulation().tick());
        if (const std::size_t reloads = player_.simulation().history().reloads().size(); reloads > 0)
            summary += " and " + counted(reloads, "reload");
        if (verified_) summary += ", as recorded";
        if (reproduced())
            summary += "; the recorded failure happened again";
        else if (replay_.failure && player_.finished() && !player_.failure())
            summary += "; the recorded failure is gone";
        if (player_.started()) summary += "; fingerprint " + fingerprint();
        fmt::print(stderr, "{}\n", summary);
    }

    void printJson() const {
        JsonWriter json;
        json.beginObject({});
        json.boolean("ok", !reporter_.failed());
        json.boolean("verified", verified_);
        json.boolean("reproduced", reproduced());
        json.boolean("truncated", replay_.truncated);
        json.unsignedInteger("ticks", player_.simulation().tick());
        json.unsignedInteger("recordedTicks", replay_.ticks());
        json.beginList("reloads");
        for (const sim::Replay::Reload& reload : replay_.reloads) json.unsignedInteger({}, reload.tick);
        json.end();
        json.unsignedInteger("seed", replay_.header.seed);
        replay_.failure ? Reporter::describe("recordedError", *replay_.failure, json) : json.null("recordedError");
        describeDivergence(divergence_, json);
        reporter_.describeLogs(json);
        reporter_.describeErrors(json);
        describeState(player_.started() ? &player_.simulation() : nullptr, json);
        json.end();
        std::puts(json.json().c_str());
    }

    const sim::Replay& replay_;
    const Arguments& arguments_;
    Playback shown_;
    sim::ReplayPlayer& player_;
    std::optional<Playback> recorded_;
    Reporter reporter_;
    std::optional<sim::Divergence> divergence_;
    bool verified_ = false;
};

} // namespace

ExitStatus replay(const Arguments& arguments) {
    const Result<sim::Replay> replay = sim::loadReplay(arguments.replay);
    if (!replay) return refuse(replay.error(), arguments);
    if (arguments.watch && !player::hasDisplay()) {
        return refuse({"replay.no-display", "there is no display to watch it on", {}, "without --watch it needs none"},
                      arguments);
    }
    return Showing(*replay, arguments).run();
}

} // namespace rondo::cli
