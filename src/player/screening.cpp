#include "screening.hpp"

#include <rondo/behaviors/behaviors.hpp>
#include <rondo/behaviors/presentation.hpp>
#include <rondo/platform/program.hpp>
#include <rondo/sim/simulation.hpp>

#include <utility>

namespace rondo::player {
namespace {

using Kind = platform::Event::Kind;

std::string titleOf(const WindowOptions& options) {
    return options.title.empty() ? "Rondo" : options.title;
}

bool isMouse(const platform::Event& event) {
    return event.kind >= Kind::PointerMove && event.kind <= Kind::Wheel;
}

WarningListener warningsTo(const WindowOptions& options) {
    return [listener = options.onWarning, overlay = options.overlay](const Error& warning) {
        if (listener) listener(warning);
        if (overlay) overlay->report(warning);
    };
}

} // namespace

bool hasDisplay() {
    return platform::hasDisplay();
}

Result<Theatre> Theatre::open(const WindowOptions& options) {
    auto window = platform::Window::open({.title = titleOf(options), .size = {options.width, options.height}});
    RONDO_TRY(window);
    Result<render::Renderer> renderer = render::Renderer::create({.window = window->get(), .quality = options.quality});
    RONDO_TRY(renderer);
    return Theatre{std::move(*window), std::move(*renderer)};
}

Screening::Screening(sim::Simulation& simulation, const WindowOptions& options, Theatre& theatre,
                     std::size_t firstPlayer, std::size_t players)
    : simulation_(simulation), overlay_(options.overlay), warn_(warningsTo(options)),
      view_(theatre.renderer,
            {.shelf = &simulation.shelf(), .onWarning = warn_, .player = static_cast<std::uint32_t>(firstPlayer)}),
      speakers_({.onWarning = warn_}),
      input_(options.controls, theatre.window.get(),
             {.players = players, .firstPlayer = firstPlayer, .folder = options.controlsFolder, .onWarning = warn_}),
      theatre_(theatre), title_{titleOf(options)}, drawnAt_(platform::now()) {
    view_.hud().shareWith(((1U << players) - 1) << firstPlayer);
    theatre.window->setTitle(title_.text());
    present(simulation.outbox().cues());
    input_.follow(simulation.world(), simulation.outbox().cues());
}

Screening::~Screening() {
    if (overlay_) overlay_->detach();
}

void Screening::receive(const platform::Event& event) {
    const bool isMouseCaptured = isMouse(event) && input_.isPointerCaptured();
    const bool isTaken = !isMouseCaptured && overlay_ && overlay_->take(event);
    if (isTaken && event.kind != Kind::KeyUp && event.kind != Kind::PointerUp) return;
    if (isTaken || isHeld() || failure()) return input_.receiveWhileStopped(event);
    if (isMouseCaptured || !view_.hud().offer(event)) input_.receive(event);
}

InputFrame& Screening::takeInput() {
    InputFrame& frame = input_.take();
    view_.hud().press(frame);
    return frame;
}

void Screening::present(std::span<const Cue> cues) {
    if (const auto* rules = simulation_.behaviors()) view_.forget(rules->presentation().jumped());
    view_.advance(simulation_.world(), cues);
    speakers_.hear(cues);
}

Status Screening::draw(double alpha) {
    const double now = platform::now();
    speakers_.pause(isHeld() || failure());
    speakers_.follow(simulation_, view_.player(), now - std::exchange(drawnAt_, now));
    input_.lendPointer(failure() || view_.hud().wantsPointer() || (overlay_ && overlay_->needsPointer()));
    view_.hud().showTouchControls(&input_.touchLayout());

    theatre_.renderer.beginFrame();
    Status drawn = view_.draw(simulation_, alpha);
    if (drawn && overlay_) drawn = overlay_->draw();
    RONDO_TRY(theatre_.renderer.endFrame());
    return drawn;
}

void Screening::setFailure(std::optional<Error> failure) {
    if (!failure && !title_.failure) return;
    title_.failure = std::move(failure);
    if (title_.failure) title_.failure->tick = simulation_.tick();
    theatre_.window->setTitle(title_.text());
    // An overlay shows it in its own way.
    if (!overlay_) view_.hud().showNotice(title_.failure ? formatError(*title_.failure) : "", Hud::Tone::Error);
}

void Screening::setRefusal(std::optional<Error> refusal) {
    title_.refusal = std::move(refusal);
    theatre_.window->setTitle(title_.text());
}

} // namespace rondo::player
