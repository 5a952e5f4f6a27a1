// Draws a game's labels and widgets over its picture, and turns clicks, taps and menu keys into its actions.
// `WorldView` has one, and draws it with each frame of a simulation.
//
//     if (!view.hud().offer(event)) input.add(event);   // for each of the window's events
//     view.hud().press(frame);                           // before each tick
//
// Which button is hovered, held or focused is presentation. Only the action reaches the game, and its replays.
#pragma once

#include <rondo/core/error.hpp>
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

/// An on-screen stick or button, in the window's pixels.
struct TouchControlLook {
    double x = 0, y = 0, radius = 0;
    bool isStick = false, held = false;
    double knobX = 0, knobY = 0; ///< Of a stick, from -1 to 1, rightwards and downwards.
    std::string_view label;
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
    /// Adds the actions of the buttons that are held, or have been pressed since the last call.
    void press(InputFrame& frame);
    /// Whether a menu is showing, for which a captured pointer should be let go.
    [[nodiscard]] bool wantsPointer() const;

    /// Also shows what belongs to these players, who share the screen with the one who is looking: a bit for each.
    void shareWith(std::uint32_t players);
    /// They are drawn until the next call, and their labels must last as long.
    void showTouchControls(std::span<const TouchControlLook> controls);
    /// A message over the game, until the next call. Empty text shows none. Long lines are wrapped.
    void showNotice(std::string_view text, Tone tone = Tone::Plain);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

/// Reports each font of a loaded game that is missing or broken, at the place that names it.
void checkFonts(const sim::Simulation& simulation, Diagnostics& diagnostics);

} // namespace rondo::player
