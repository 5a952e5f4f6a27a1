#include "input_queue.hpp"

#include <rondo/core/text.hpp>
#include <rondo/platform/program.hpp>
#include <rondo/player/player.hpp>
#include <rondo/player/world_view.hpp>
#include <rondo/sim/simulation.hpp>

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
        : simulation_(simulation), options_(options), window_(window), view_(renderer) {}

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
        if (!stopped_) input_.add(event);
    }

    void step() {
        if (stopped_) return;
        // A failed tick is undone, which leaves the world just as it is remembered here: the picture stands still.
        view_.remember(simulation_.world());
        const Status status = simulation_.step(input_.take());
        if (options_.afterTick) options_.afterTick(simulation_, status);
        if (!status) stop(status.error());
        if (options_.ticks && (stopped_ || ++ticksRun_ >= *options_.ticks)) window_.close();
    }

    void stop(const Error& error) {
        stopped_ = true;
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
    bool stopped_ = false;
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
