#include "edit_watch.hpp"
#include "local_input.hpp"
#include "title.hpp"

#include <rondo/behaviors/behaviors.hpp>
#include <rondo/behaviors/presentation.hpp>
#include <rondo/platform/program.hpp>
#include <rondo/player/player.hpp>
#include <rondo/player/world_view.hpp>
#include <rondo/sim/simulation.hpp>

#include <utility>

namespace rondo::player {
namespace {

std::string titleOf(const PlayOptions& options) {
    return options.title.empty() ? "Rondo" : options.title;
}

/// One game in one window.
class Session {
public:
    Session(sim::Simulation& simulation, const PlayOptions& options, platform::Window& window,
            render::Renderer& renderer)
        : simulation_(simulation), options_(options), window_(window),
          view_(renderer, {.shelf = &simulation.shelf(), .onWarning = options.onWarning}),
          input_(options.controls, &window, {}), title_{titleOf(options)} {
        if (options.reload && simulation.game().files().hasFolder()) edits_.emplace(simulation, options.reload);
    }

    Status run() {
        if (options_.ticks == 0) return {};
        return platform::runLoop({.window = &window_,
                                  .ticksPerSecond = static_cast<double>(simulation_.world().ticksPerSecond()),
                                  .onEvent = [this](const platform::Event& event) { receive(event); },
                                  .simulate = [this](double) { step(); },
                                  .render = [this](double alpha) { return view_.drawFrame(simulation_, alpha); }});
    }

private:
    void receive(const platform::Event& event) {
        title_.failure ? input_.receiveWhileStopped(event) : input_.receive(event);
    }

    void step() {
        const bool isEdited = takeEdit();
        if (title_.failure && !isEdited) return;
        // A failed tick is undone, which leaves the world just as it is remembered here: the picture stands still.
        view_.remember(simulation_.world());
        if (!title_.failure) {
            frame_ = &input_.take();
            if (options_.beforeTick) options_.beforeTick(*frame_);
        }
        const Status status = simulation_.step(*frame_);
        if (const auto* rules = simulation_.behaviors()) view_.forget(rules->presentation().jumped());
        if (options_.afterTick) options_.afterTick(simulation_, status);
        input_.follow(simulation_.world(), simulation_.outbox().cues());
        input_.lendPointer(!status);
        status ? showScore() : stop(status.error());
        if (options_.ticks && (!status || ++ticksRun_ >= *options_.ticks)) window_.close();
    }

    /// Returns whether the game's code has changed.
    bool takeEdit() {
        const std::optional<sim::Reload> edit = edits_ ? edits_->poll() : std::nullopt;
        if (!edit) return false;
        title_.refusal = edit->accepted ? std::nullopt : std::optional(*edit->diagnostics.firstError());
        window_.setTitle(title_.text());
        return edit->accepted && !edit->changed.empty();
    }

    void showScore() {
        const std::pair standing(simulation_.score(), simulation_.won());
        const bool hasScored = standing != title_.standing.value_or(std::pair(0.0, false));
        if (!hasScored && !title_.failure) return;
        if (hasScored) title_.standing = standing;
        title_.failure.reset();
        window_.setTitle(title_.text());
    }

    void stop(const Error& error) {
        title_.failure = error;
        title_.failure->tick = simulation_.tick();
        title_.refusal.reset();
        window_.setTitle(title_.text());
    }

    sim::Simulation& simulation_;
    const PlayOptions& options_;
    platform::Window& window_;
    WorldView view_;
    LocalInput input_;
    std::uint64_t ticksRun_ = 0;
    InputFrame* frame_ = nullptr; ///< The last tick's, which it gets again if it failed.
    Title title_;
    std::optional<EditWatch> edits_;
};

} // namespace

bool hasDisplay() {
    return platform::hasDisplay();
}

Status play(sim::Simulation& simulation, const PlayOptions& options) {
    auto window = platform::Window::open({.title = titleOf(options), .size = {options.width, options.height}});
    RONDO_TRY(window);
    Result<render::Renderer> renderer = render::Renderer::create({.window = window->get(), .quality = options.quality});
    RONDO_TRY(renderer);
    return Session(simulation, options, **window, *renderer).run();
}

} // namespace rondo::player
