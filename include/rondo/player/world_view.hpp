// Draws a world, between its last two ticks. It only reads the world, so what is drawn never affects a game.
//
//     view.remember(world);   // before each tick
//     ...
//     RONDO_TRY(view.drawFrame(world, alpha));
#pragma once

#include <rondo/render/renderer.hpp>
#include <rondo/world/world.hpp>

namespace rondo::player {

/// Allocates only when the world has grown, or shows a shape for the first time.
class WorldView {
public:
    /// `renderer` must outlive the view.
    explicit WorldView(render::Renderer& renderer);
    WorldView(const WorldView&) = delete;
    WorldView& operator=(const WorldView&) = delete;
    ~WorldView();

    /// Notes where everything is. Call it before each tick, and after a jump in time.
    void remember(const World& world);
    /// For entities that have jumped since: they are drawn where they are, and not on their way there.
    void forget(std::span<const Entity> entities);
    /// Binds the world's camera and lights in a frame that has begun, and draws its entities `alpha` of the way from
    /// where they were remembered to where they are. Fails if a mesh cannot be made.
    [[nodiscard]] Status draw(const World& world, double alpha = 1);
    /// A whole frame with nothing else in it.
    [[nodiscard]] Status drawFrame(const World& world, double alpha = 1);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace rondo::player
