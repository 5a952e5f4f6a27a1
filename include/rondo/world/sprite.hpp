// Flat pictures: sprites, tiles, and what lies behind and lights them. See docs/2d.md.
//
//     world.write(hero, Sprite{.image = world.texts().intern("hero.png"), .layer = 1});
//
// What is a list by nature is kept as JSON in a text, in the form that the game file has, with paths for assets.
#pragma once

#include <rondo/core/color.hpp>
#include <rondo/world/component.hpp>
#include <rondo/world/sheet.hpp>

namespace rondo {

enum class SpriteBlend : std::uint8_t { Normal, Additive };
inline constexpr std::array<std::string_view, 2> kSpriteBlendNames{"normal", "additive"};

enum class Sampling : std::uint8_t { Nearest, Linear };
inline constexpr std::array<std::string_view, 2> kSamplingNames{"nearest", "linear"};

/// How a sprite turns to the camera. `Upright` turns about Y alone.
enum class Billboard : std::uint8_t { None, Camera, Upright };
inline constexpr std::array<std::string_view, 3> kBillboardNames{"none", "camera", "upright"};

/// The way that a sprite's art faces, if the sprite is to face the way its body moves.
enum class FaceMotion : std::uint8_t { None, Left, Right };
inline constexpr std::array<std::string_view, 3> kFaceMotionNames{"none", "left", "right"};

/// A frame of a picture, in its entity's XY plane.
struct Sprite {
    static constexpr ComponentId kId = ComponentId::Sprite;

    TextId image{}; ///< A path on the `assets::Shelf`. With none, the sprite is a plain rectangle.
    bool visible = true;
    Sheet sheet;
    std::uint32_t frame = 0; ///< Which of its cells shows when no clip does.

    float width = 0, height = 0; ///< With 0, it follows from the other, or else from `pixelsPerUnit`.
    float pixelsPerUnit = 16;
    float pivotX = 0.5F, pivotY = 0.5F; ///< Where the entity is, from the top left.
    Color tint;                         ///< Its alpha is the opacity.
    float flash = 0;                    ///< How far it is turned to white.
    float glow = 0;
    std::int32_t layer = 0;
    bool flipX = false, flipY = false;
    bool sortByY = false; ///< Within its layer, what is lower is in front.
    bool unlit = false;
    SpriteBlend blend = SpriteBlend::Normal;
    Sampling sampling = Sampling::Nearest;
    Billboard billboard = Billboard::None;
    FaceMotion faceMotion = FaceMotion::None;

    TextId animator{};    ///< JSON.
    TextId clip{};        ///< One of the animator's `clips`. With none, its own `frames` play.
    double clipTicks = 0; ///< How far the clip has got. Each tick adds `speed`, unless it is `paused`.
    float speed = 1;
    bool paused = false;
};

/// The game's component by which systems vary each member of a crowd that is drawn as one sprite.
struct SpriteLook {
    static constexpr std::string_view kName = "SpriteLook";
    enum Field : std::uint8_t { Frame, Phase, Red, Green, Blue, Alpha, Flash, FlipX, FlipY };

    [[nodiscard]] static ComponentDef definition();
};

/// Draws the tiles of a `tilemap`, from its entity's position.
struct Tiles {
    static constexpr ComponentId kId = ComponentId::Tiles;

    TextId tilemap{}; ///< JSON.
    bool visible = true;
};

/// Held by `World::root()` in a 2D game.
struct Scenery {
    static constexpr ComponentId kId = ComponentId::Scenery;

    TextId backgrounds{}, lighting{}; ///< JSON.
    double viewAspect = 0;            ///< Of a lone player's window, once the input has told of it.
};

/// Lights the sprites around it, in a 2D scene that has `lighting`.
struct Light2d {
    static constexpr ComponentId kId = ComponentId::Light2d;

    Color color;
    float intensity = 1, radius = 5;
    float falloff = 1; ///< The power to which the share of the radius that is left is raised.
    float offsetX = 0, offsetY = 0;
    bool visible = true;
};

} // namespace rondo
