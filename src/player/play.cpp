#include "input_queue.hpp"

#include <rondo/behaviors/behaviors.hpp>
#include <rondo/behaviors/presentation.hpp>
#include <rondo/core/text.hpp>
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
        : simulation_(simulation), options_(options), window_(window), view_(renderer), input_(options.controls) {}

    Status run() {
        if (options_.ticks == 0) return {};
        return platform::runLoop(
            {.window = &window_,
             .ticksPerSecond = static_cast<double>(simulation_.world().ticksPerSecond()),
             .onEvent = [this](const platform::Event& event) { receive(event); },
             .simulate = [this](double) { step(); },
             .render = [this](double alpha) { return view_.drawFrame(simulation_.world(), alpha); }});
    }

private:
    void receive(const platform::Event& event) {
        using Kind = platform::Event::Kind;
        if (stopped_) return;
        input_.add(event);
        if (event.kind == Kind::PointerMove && captured_) input_.turn(event.dx, event.dy);
        if (event.kind == Kind::PointerDown && options_.controls.capturesPointer) capturePointer(true);
        if (event.kind == Kind::KeyDown && event.key == "Escape") capturePointer(false);
    }

    void capturePointer(bool captured) {
        if (std::exchange(captured_, captured) != captured) window_.capturePointer(captured);
    }

    void step() {
        if (stopped_) return;
        // A failed tick is undone, which leaves the world just as it is remembered here: the picture stands still.
        view_.remember(simulation_.world());
        InputFrame& frame = input_.take();
        if (options_.beforeTick) options_.beforeTick(frame);
        const Status status = simulation_.step(frame);
        if (const auto* rules = simulation_.behaviors()) view_.forget(rules->presentation().jumped());
        if (options_.afterTick) options_.afterTick(simulation_, status);
        status ? showScore() : stop(status.error());
        if (options_.ticks && (stopped_ || ++ticksRun_ >= *options_.ticks)) window_.close();
    }

    void showScore() {
        const std::pair standing(simulation_.score(), simulation_.won());
        if (std::exchange(shown_, standing) == standing) return;
        window_.setTitle(format("{} (score {}{})", titleOf(options_), standing.first, standing.second ? ", won" : ""));
    }

    void stop(const Error& error) {
        stopped_ = true;
        capturePointer(false);
        const SourceLocation& where = error.where;
        window_.setTitle(format("{} (stopped at tick {} by an error{})", titleOf(options_), simulation_.tick(),
                                where.line > 0 ? format(" in {}:{}", where.file, where.line) : ""));
    }

    sim::Simulation& simulation_;
    const PlayOptions& options_;
    platform::Window& window_;
    WorldView view_;
    InputQueue input_;
    std::uint64_t ticksRun_ = 0;
    std::pair<double, bool> shown_; ///< The score, and whether the game is won.
    bool stopped_ = false, captured_ = false;
};

} // namespace

bool hasDisplay() {
    return platform::hasDisplay();
}

Status play(sim::Simulation& simulation, const PlayOptions& options) {
    auto window = platform::Window::open({.title = titleOf(options), .size = {options.width, options.height}});
    RONDO_TRY(window);
    Result<render::Renderer> renderer = render::Renderer::create({.window = window->get()});
    RONDO_TRY(renderer);
    return Session(simulation, options, **window, *renderer).run();
}

} // namespace rondo::player
