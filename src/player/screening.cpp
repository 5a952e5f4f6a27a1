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

bool isRelease(const platform::Event& event) {
    return event.kind == Kind::KeyUp || event.kind == Kind::PointerUp || event.kind == Kind::TouchUp ||
           event.kind == Kind::PadDisconnect || (event.kind == Kind::PadButton && event.value == 0);
}

/// The event as it would be if the picture had this size, and filled the window.
platform::Event withinPicture(platform::Event event, const gpu::Area& inset, PixelSize size) {
    const bool hasPlace = isMouse(event) || (event.kind >= Kind::Drop && event.kind <= Kind::TouchUp);
    if (!hasPlace || inset.size.empty()) return event;
    event.x = (event.x - inset.x) * (1.0 * size.width / inset.size.width);
    event.y = (event.y - inset.y) * (1.0 * size.height / inset.size.height);
    return event;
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
    return Theatre{std::move(*window), std::move(*renderer), {options.overlay, {}}};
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

void Screening::receive(const platform::Event& event) {
    const bool isMouseCaptured = isMouse(event) && input_.isPointerCaptured();
    const bool isTaken = !isMouseCaptured && overlay_ && overlay_->take(event);
    if (isTaken && !isRelease(event)) return;
    const bool isStopped = isTaken || isHeld() || failure();
    // A button of the HUD that missed its release would stay down.
    const bool isOffered = isRelease(event) || (!isStopped && !isMouseCaptured);
    const gpu::Area& inset = renderer().inset();
    if (isOffered && view_.hud().offer(withinPicture(event, inset, inset.size))) return;
    const platform::Event heard = withinPicture(event, inset, renderer().wholeSize());
    isStopped ? input_.receiveWhileStopped(heard) : input_.receive(heard);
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
    const std::optional<gpu::Area> inset = overlay_ ? overlay_->inset() : std::nullopt;
    view_.hud().showTouchControls(inset ? nullptr : &input_.touchLayout()); // They are laid out for the whole window.

    theatre_.renderer.beginFrame(inset);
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
