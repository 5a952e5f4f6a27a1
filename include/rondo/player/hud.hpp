// Draws a game's labels and widgets over its picture, and turns clicks, taps and menu keys into its actions.
// `WorldView` has one, and draws it with each frame of a simulation.
//
//     if (!view.hud().offer(event)) input.add(event);   // for each of the window's events
//     view.hud().press(frame);                           // before each tick
//
// Which button is hovered, held or focused is presentation. Only the action reaches the game, and its replays.
#pragma once

#include <rondo/core/error.hpp>
#include <rondo/player/touch_layout.hpp>
#include <rondo/render/material.hpp>
#include <rondo/render/scene.hpp>
#include <rondo/world/entity.hpp>

#include <functional>
#include <memory>

namespace rondo {
struct InputFrame;
}
namespace rondo::platform {
struct Event;
}
namespace rondo::render {
class Renderer;
}
namespace rondo::sim {
class Simulation;
}

namespace rondo::player {

/// What the HUD needs to know of the picture under it.
struct HudSight {
    render::Camera camera;
    double alpha = 1;         ///< How far the frame is from the last tick but one to the last.
    std::uint32_t player = 0; ///< Who is looking.
    /// Where an entity is drawn. With none, it is where the world has it.
    std::function<Vec3(Entity)> placeOf;
    /// The picture at a path, or null until it has loaded.
    std::function<render::Texture(std::string_view)> picture;
};

class Hud {
public:
    enum class Tone : std::uint8_t { Plain, Error };

    /// `renderer` must outlive the HUD. `onWarning` hears once of each font that cannot be used.
    explicit Hud(render::Renderer& renderer, std::function<void(const Error&)> onWarning = {});
    Hud(const Hud&) = delete;
    Hud& operator=(const Hud&) = delete;
    ~Hud();

    /// In a frame that has begun. It allocates only for more than it has shown before, or for a new glyph.
    void draw(const sim::Simulation& simulation, const HudSight& sight);

    /// Returns whether the event was for the buttons of the last frame, and so is not for the game.
    /// Do not offer the mouse's events while the pointer is captured.
    [[nodiscard]] bool offer(const platform::Event& event);
    /// Adds the actions of the buttons that are held, or have been pressed since the last call. One that is
    /// another player's goes to that player's frame, if this has it.
    void press(InputFrame& frame);
    /// Whether a menu is showing, for which a captured pointer should be let go.
    [[nodiscard]] bool wantsPointer() const;

    /// Also shows what belongs to these players, who share the screen with the one who is looking: a bit for each.
    void shareWith(std::uint32_t players);
    /// From now on it draws these whenever they are `visible`, so they must outlast that. Null for none.
    void showTouchControls(const TouchLayout* layout);
    /// A message over the game, until the next call. Empty text shows none. Long lines are wrapped.
    void showNotice(std::string_view text, Tone tone = Tone::Plain);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

/// Reports each font of a loaded game that is missing or broken, at the place that names it.
void checkFonts(const sim::Simulation& simulation, Diagnostics& diagnostics);

} // namespace rondo::player
