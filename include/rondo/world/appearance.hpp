// What an entity looks like. This is simulation state: scripts change it, and it rewinds.
//
//     world.write(ball, Primitive{.shape = Shape::Sphere, .color = Color::hex(0xff8800)});
#pragma once

#include <rondo/core/color.hpp>
#include <rondo/world/component.hpp>

namespace rondo {

enum class Shape : std::uint8_t { Box, Sphere, Capsule, Cylinder, Cone, Plane };
inline constexpr std::array<std::string_view, 6> kShapeNames{"box", "sphere", "capsule", "cylinder", "cone", "plane"};

/// A simple shape centred on its entity. A round one stands along Y, and a plane faces +Y.
struct Primitive {
    static constexpr ComponentId kId = ComponentId::Primitive;

    Shape shape = Shape::Box;
    bool visible = true;
    float width = 1, height = 1, depth = 1; ///< The box that the shape fills, before the entity's scale.
    Color color;                            ///< Its alpha is the opacity.
    Color emissive{0, 0, 0};
    float metalness = 0, roughness = 0.8F;
};

/// What is done with alpha. `Auto` blends a colour that is not opaque, and ignores the alpha of a map.
enum class Transparency : std::uint8_t { Auto, Opaque, Mask, Blend };
inline constexpr std::array<std::string_view, 4> kTransparencyNames{"auto", "opaque", "mask", "blend"};

/// The rest of a primitive's material, which a plain one does without. On a model or one of its nodes, it replaces that
/// of every material in the file.
struct Surface {
    static constexpr ComponentId kId = ComponentId::Surface;

    TextId albedoMap{}, normalMap{}, ormMap{}, emissiveMap{}; ///< Paths of pictures on the `assets::Shelf`.
    float uScale = 1, vScale = 1, uOffset = 0, vOffset = 0;
    float normalScale = 1, emissiveIntensity = 1;
    float alphaCutoff = 0.5F;
    Transparency alphaMode = Transparency::Auto;
    bool doubleSided = false, unlit = false;
    bool castsShadows = true, receivesShadows = true; ///< For a primitive: a model has its own.
    bool keepsFile = false;                           ///< For a model: whatever is at its default here is the file's.

    bool operator==(const Surface&) const = default;
};

/// Draws this entity with the `Primitive` or the model of another, usually a template. Many can share one.
struct DrawnAs {
    static constexpr ComponentId kId = ComponentId::DrawnAs;

    Entity source;
};

enum class Projection : std::uint8_t { Perspective, Orthographic };
inline constexpr std::array<std::string_view, 2> kProjectionNames{"perspective", "orthographic"};

/// Looks along its entity's forward axis.
struct CameraComponent {
    static constexpr ComponentId kId = ComponentId::Camera;

    Projection projection = Projection::Perspective;
    bool enabled = true;
    float fov = 60;  ///< Vertical, in degrees.
    float size = 10; ///< The height of an orthographic view, in metres.
    float nearClip = 0.1F, farClip = 1000;
    Color clearColor{0, 0, 0, 0}; ///< Replaces the scene's background, unless its alpha is 0.
    float priority = 0;           ///< Of the active, enabled cameras, one with the highest is used.
};

enum class LightKind : std::uint8_t { Directional, Point, Spot };
inline constexpr std::array<std::string_view, 3> kLightKindNames{"directional", "point", "spot"};

struct LightComponent {
    static constexpr ComponentId kId = ComponentId::Light;

    LightKind kind = LightKind::Directional;
    bool enabled = true;
    bool shinesDown = false; ///< Along the entity's -Y, as PlayCanvas's lights do, and not its forward axis.
    bool castsShadows = false;
    Color color;
    float intensity = 1;
    float range = 10;
    float innerAngle = 40, outerAngle = 45; ///< From a spot's axis to its edge, in degrees.
};

/// Held by `World::root()`.
struct SceneSettings {
    static constexpr ComponentId kId = ComponentId::Scene;

    TextId id{};
    Entity camera; ///< Wins among cameras of equal priority. Otherwise the earliest does.
    Color background = Color::hex(0x202838);
    Color ambient;
    float ambientIntensity = 0.5F;
};

} // namespace rondo
