// Something that shares a game's window and can steer the game, as the tools do.
#pragma once

#include <rondo/core/error.hpp>

namespace rondo {
class Outbox;
}
namespace rondo::gpu {
struct Area;
}
namespace rondo::platform {
struct Event;
class Window;
} // namespace rondo::platform
namespace rondo::render {
class Renderer;
}
namespace rondo::sim {
class Simulation;
struct Reload;
} // namespace rondo::sim

namespace rondo::player {

class WorldView;

/// A game as it plays in a window. What is asked of it happens after the frame has been drawn.
class Playing {
public:
    [[nodiscard]] virtual sim::Simulation& simulation() = 0;
    [[nodiscard]] virtual render::Renderer& renderer() = 0;
    [[nodiscard]] virtual WorldView& view() = 0;
    /// Null for a game that is drawn offscreen.
    [[nodiscard]] virtual platform::Window* window() = 0;

    /// False in netplay, where all that follows does nothing.
    [[nodiscard]] virtual bool canSteer() const = 0;
    /// Whether ticks have stopped coming. That is not the game's own pause, which is a part of its state.
    [[nodiscard]] virtual bool isHeld() const = 0;
    /// Letting go in the past plays on from there, in place of the future that there was.
    virtual void hold(bool held) = 0;
    /// Holds, and goes on by one tick: with the input that it had before, if it has been played.
    virtual void stepOnce() = 0;
    /// Holds, and goes to a tick that history has.
    virtual void seek(std::uint64_t tick) = 0;
    /// Starts again from tick 0, with the game's files as they now are.
    virtual void reset() = 0;
    /// For the next tick's `InputFrame::edits`. A game that is held runs that one tick.
    virtual void edit(std::string edit) = 0;

    /// The error of the tick that the game is waiting at, or null.
    [[nodiscard]] virtual const Error* failure() const = 0;
    /// Why the files are not what is playing, or null: a refused edit, or one that only a reset can show.
    [[nodiscard]] virtual const Error* refusal() const = 0;

protected:
    ~Playing() = default;
};

class Overlay {
public:
    virtual ~Overlay() = default;

    /// Before anything else, and again after each reset, which replaces the simulation.
    virtual void attach(Playing& playing) = 0;
    /// Before the window and the renderer go.
    virtual void detach() = 0;
    /// Something that did not come from a tick or a reload, such as a warning about a picture.
    virtual void report(const Error& error) = 0;
    /// Returns whether the event is the overlay's alone. The game still hears of every release.
    virtual bool take(const platform::Event& event) = 0;
    /// Whether it is showing something that needs the pointer, which the game then cannot capture.
    [[nodiscard]] virtual bool needsPointer() const = 0;
    /// Where the game's picture is to go in the next frame, if not everywhere. The game is not told.
    [[nodiscard]] virtual std::optional<gpu::Area> inset() const = 0;
    /// Around every step that is not a part of a seek. Its effects are in the simulation's outbox.
    virtual void beforeTick() = 0;
    virtual void afterTick(const Status& outcome) = 0;
    virtual void afterReload(const sim::Reload& reload) = 0;
    /// Last in a frame, with `Renderer::drawOverlay`.
    [[nodiscard]] virtual Status draw() = 0;
};

} // namespace rondo::player
