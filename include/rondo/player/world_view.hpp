// Draws a world, between its last two ticks. It only reads the world, so what is drawn never affects a game.
//
//     view.remember(world);   // before each tick
//     ...
//     view.advance(world, outbox.cues());   // after each new one
//     RONDO_TRY(view.drawFrame(world, alpha));
#pragma once

#include <rondo/render/streamed_model.hpp>
#include <rondo/world/outbox.hpp>
#include <rondo/world/world.hpp>

namespace rondo::assets {
class Shelf;
}
namespace rondo::sim {
class Simulation;
}

namespace rondo::player {

class Hud;
class Particles;

struct ViewOptions {
    /// Where models and pictures come from. It must outlive the view. With none, they are left out.
    assets::Shelf* shelf = nullptr;
    /// What each frame may spend on streaming them. With none, a frame waits for all that it shows.
    std::optional<render::Budget::Duration> budget = render::Budget::kDefault;
    /// Hears once of each thing that is wrong with a file, unless the simulation has loaded it and so knows.
    std::function<void(const Error&)> onWarning;
    std::uint32_t player = 0; ///< Whose camera and HUD it shows.
    /// Particles that someone else has been keeping, in place of its own. They must outlive the view.
    Particles* particles = nullptr;
};

/// Allocates only when the world has grown, or shows a shape or a file for the first time.
class WorldView {
public:
    /// `renderer` must outlive the view.
    explicit WorldView(render::Renderer& renderer, ViewOptions options = {});
    WorldView(const WorldView&) = delete;
    WorldView& operator=(const WorldView&) = delete;
    ~WorldView();

    /// Notes where everything is. Call it before each tick, and after a jump in time.
    void remember(const World& world);
    /// For entities that have jumped since: they are drawn where they are, and not on their way there.
    void forget(std::span<const Entity> entities);
    /// After each tick that is shown for the first time, and not after one that runs again: particles and shakes move
    /// on by a tick, and those that the cues ask for begin.
    void advance(const World& world, std::span<const Cue> cues);
    /// After a seek or a reset, in place of `remember`. Bursts and shakes are dropped, and each emitter that is running
    /// gets the particles that it would have by now.
    void jump(const World& world);
    /// Binds the world's camera and lights in a frame that has begun, and draws its entities `alpha` of the way from
    /// where they were remembered to where they are. Fails if a mesh cannot be made.
    [[nodiscard]] Status draw(const World& world, double alpha = 1);
    /// A whole frame with nothing else in it.
    [[nodiscard]] Status drawFrame(const World& world, double alpha = 1);
    /// These also play the animation graphs of a game's behaviors, and draw its HUD.
    [[nodiscard]] Status draw(const sim::Simulation& simulation, double alpha = 1);
    [[nodiscard]] Status drawFrame(const sim::Simulation& simulation, double alpha = 1);

    [[nodiscard]] std::uint32_t player() const;
    void setPlayer(std::uint32_t player);
    /// What the last `draw` looked through: between its ticks, and shaken.
    [[nodiscard]] const render::Camera& camera() const;
    [[nodiscard]] Hud& hud();

    /// Whether a file that has been shown is still on its way.
    [[nodiscard]] bool streaming() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace rondo::player
