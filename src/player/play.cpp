// A game on this machine alone, which edits and an overlay can steer.
#include "edit_watch.hpp"
#include "screening.hpp"

#include <rondo/core/text.hpp>
#include <rondo/platform/program.hpp>

#include <utility>

namespace rondo::player {
namespace {

class LocalGame final : public Screening {
public:
    LocalGame(sim::Simulation& simulation, const PlayOptions& options, Theatre& theatre)
        : Screening(simulation, options.window, theatre, 0, options.players), options_(options) {
        if (options.reload && simulation.game().files().hasFolder()) watch_.emplace(simulation, options.reload);
        if (overlay_) overlay_->attach(*this);
    }

    /// A tick's time has come.
    void step() {
        const bool isEdited = takeFileEdit();
        if (!isHeld_ && (!failure() || isEdited)) runNewTick();
    }

    Status frame(double alpha) {
        takeAssetEdits();
        RONDO_TRY(draw(isHeld_ || failure() ? 1 : alpha));
        if (const std::optional<std::uint64_t> target = std::exchange(seekTarget_, {})) travel(*target);
        for (; stepsDue_ > 0; stepsDue_--) stepHeld();
        if (!edits_.empty() && (isHeld_ || failure())) runNewTick();
        return {};
    }

    [[nodiscard]] bool takeResetRequest() { return std::exchange(wantsReset_, false); }
    void refuseReset(const Error& why) { setRefusal(why); }

    [[nodiscard]] bool canSteer() const override { return true; }
    [[nodiscard]] bool isHeld() const override { return isHeld_; }
    void hold(bool held) override { isHeld_ = held; }
    void stepOnce() override {
        isHeld_ = true;
        stepsDue_++;
    }
    void seek(std::uint64_t tick) override {
        isHeld_ = true;
        seekTarget_ = tick;
    }
    void reset() override {
        wantsReset_ = static_cast<bool>(options_.restart);
        if (!wantsReset_) seekTarget_ = 0;
    }
    void edit(std::string edit) override { edits_.push_back(std::move(edit)); }

private:
    void runNewTick() {
        // A failed tick gets the same input again, so that a fix can be seen to work.
        if (!failure()) {
            frame_ = takeInput();
            if (options_.beforeTick) options_.beforeTick(frame_);
        }
        frame_.edits.append_range(std::exchange(edits_, {}));
        runTick([this] { return simulation_.step(frame_); });
    }

    void stepHeld() {
        if (failure() || !simulation_.canStepAgain()) return runNewTick();
        frame_ = simulation_.history().inputAt(simulation_.tick());
        const bool hasHappened = simulation_.tick() < simulation_.history().lastTick();
        hasHappened ? travel(simulation_.tick() + 1) : runTick([this] { return simulation_.stepAgain(); });
    }

    void runTick(const auto& step) {
        view_.remember(simulation_.world());
        if (overlay_) overlay_->beforeTick();
        const Status status = step();
        if (overlay_) overlay_->afterTick(status);
        if (options_.afterTick) options_.afterTick(simulation_, frame_, status);
        if (status) {
            present(simulation_.outbox().cues());
            input_.follow(simulation_.world(), simulation_.outbox().cues());
        } else {
            setRefusal({});
        }
        setFailure(status ? std::nullopt : std::optional(status.error()));
        if (options_.ticks && (!status || ++ticksRun_ >= *options_.ticks)) window()->close();
    }

    void travel(std::uint64_t target) {
        target = std::min(target, simulation_.history().lastTick());
        if (target == simulation_.tick()) return;
        const Status status = simulation_.seek(target);
        if (!status) warn_(status.error());
        setFailure({});
        view_.jump(simulation_.world());
        speakers_.jumped();
    }

    /// Returns whether the game's code has changed.
    bool takeFileEdit() {
        const std::optional<sim::Reload> edit = watch_ ? watch_->poll() : std::nullopt;
        if (!edit) return false;
        setRefusal(edit->accepted ? staleAsset_ : std::optional(*edit->diagnostics.firstError()));
        if (overlay_) overlay_->afterReload(*edit);
        return edit->accepted && !edit->changed.empty();
    }

    void takeAssetEdits() {
        if (!watch_) return;
        for (const assets::Shelf::Edit& edit : watch_->pollAssets()) {
            if (options_.onAssetEdit) options_.onAssetEdit(edit);
            for (const Error& problem : edit.problems)
                if (overlay_) overlay_->report(problem);
            if (edit.outcome != assets::Shelf::Edit::Outcome::NeedsReset) continue;
            staleAsset_ = Error{
                "reload.asset", "the rules could tell that it has changed", {edit.path}, "reset the game to see it"};
            setRefusal(staleAsset_);
        }
    }

    const PlayOptions& options_;
    std::optional<EditWatch> watch_;
    std::optional<Error> staleAsset_;
    InputFrame frame_; ///< The last tick's.
    std::uint64_t ticksRun_ = 0;

    // What the overlay has asked for.
    bool isHeld_ = false, wantsReset_ = false;
    std::optional<std::uint64_t> seekTarget_;
    int stepsDue_ = 0;
    std::vector<std::string> edits_;
};

/// Keeps the last word on the window's size and on each gamepad, which a game that starts later has to hear.
void noteDevice(const platform::Event& event, std::vector<platform::Event>& devices) {
    using enum platform::Event::Kind;
    if (event.kind != Resize && event.kind != PadConnect && event.kind != PadDisconnect) return;
    std::erase_if(devices, [&](const auto& old) {
        return (old.kind == Resize) == (event.kind == Resize) && old.pad == event.pad;
    });
    if (event.kind != PadDisconnect) devices.push_back(event);
}

} // namespace

Status play(sim::Simulation& simulation, const PlayOptions& options) {
    Result<Theatre> theatre = Theatre::open(options.window);
    RONDO_TRY(theatre);
    if (options.ticks == 0) return {};

    PlayOptions current = options;
    std::vector<platform::Event> devices;
    std::optional<LocalGame> game(std::in_place, simulation, current, *theatre);
    const auto receive = [&](const platform::Event& event) {
        noteDevice(event, devices);
        game->receive(event);
    };
    const auto restart = [&] {
        const Result<sim::Simulation*> fresh = options.restart(current);
        if (!fresh) return game->refuseReset(fresh.error());
        game.emplace(**fresh, current, *theatre);
        for (const platform::Event& event : devices) game->receive(event);
    };
    while (theatre->window->isOpen()) {
        // A reset may change the tick rate, so each game has a loop of its own.
        bool isReset = false;
        RONDO_TRY(platform::runLoop({.window = theatre->window.get(),
                                     .ticksPerSecond = static_cast<double>(game->simulation().world().ticksPerSecond()),
                                     .onEvent = receive,
                                     .simulate = [&](double) { game->step(); },
                                     .render = [&](double alpha) { return game->frame(alpha); },
                                     .until = [&] { return isReset = game->takeResetRequest(); }}));
        if (isReset) restart();
    }
    return {};
}

} // namespace rondo::player
