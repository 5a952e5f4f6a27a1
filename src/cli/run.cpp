#include "baking.hpp"
#include "windowed.hpp"

#include <cstdio>

namespace rondo::cli {
namespace {

/// The session that is playing, which a reset replaces.
class Run {
public:
    explicit Run(const Arguments& arguments) : arguments_(arguments), session_(std::make_unique<Session>(arguments)) {}

    ExitStatus play() {
        if (!begin(*session_)) return session_->reporter().finish();
        const std::unique_ptr<player::Overlay> tools =
            arguments_.createTools ? arguments_.createTools(arguments_, nullptr) : nullptr;
        player::PlayOptions options{
            .window = {.overlay = tools.get()},
            .ticks = arguments_.ticks,
            .beforeTick = [this](InputFrame& frame) { session_->complete(frame); },
            .afterTick = [this](const auto&, const InputFrame& input,
                                const Status& status) { finishStep(input, status); },
            .onAssetEdit = [this](const auto& edit) { reportAssetEdit(edit, session_->reporter()); },
            .restart = [this](player::PlayOptions& next) { return restart(next); }};
        if (!arguments_.isExported) options.reload = [this] { return reload(); };
        describe(options);
        const Status played = player::play(session_->simulation(), options);

        session_->reporter().expect(played);
        session_->finishRecording();
        session_->writeSavedGame();
        session_->saves().flush();
        session_->reportSaves();
        return session_->reporter().finish();
    }

private:
    static bool begin(Session& session) {
        if (!session.load({}, sim::HistoryOptions{})) return false;
        useSavesOnDisk(session);
        if (!session.start()) return false;
        warnOfUnboundActions(session);
        std::fflush(stdout);
        return true;
    }

    void describe(player::PlayOptions& options) const {
        options.window = windowOptions(*session_, arguments_, options.window.overlay);
        options.players = session_->players();
    }

    void finishStep(const InputFrame& input, const Status& status) {
        replaced_.reset();
        session_->finishStep(input, status);
        std::fflush(stdout);
    }

    sim::Reload reload() {
        sim::Reload result = session_->reload();
        std::fflush(stdout);
        return result;
    }

    Result<sim::Simulation*> restart(player::PlayOptions& options) {
        session_->saves().flush();
        auto fresh = std::make_unique<Session>(arguments_);
        if (!begin(*fresh)) {
            Error why = *fresh->reporter().firstError();
            fresh.reset();
            if (!arguments_.record.empty()) std::ignore = session_->recording().writeTo(arguments_.record);
            return std::unexpected(std::move(why));
        }
        std::fputs("rondo: reset to tick 0\n", stderr);
        replaced_ = std::exchange(session_, std::move(fresh));
        describe(options);
        return &session_->simulation();
    }

    const Arguments& arguments_;
    std::unique_ptr<Session> session_;
    std::unique_ptr<Session> replaced_; ///< The window lets go of it only once it has the new one.
};

} // namespace

ExitStatus run(const Arguments& flags) {
    Arguments arguments = flags;
    arguments.keepsFailure = true;
    if (player::hasDisplay()) return Run(arguments).play();
    std::fputs("rondo: there is no display, so the game is drawn to a file\n", stderr);
    return capture(arguments);
}

} // namespace rondo::cli
