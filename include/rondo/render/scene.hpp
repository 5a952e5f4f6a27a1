// What a picture is made of, besides meshes: a camera, lights, materials, and a tree of transforms.
// All of it is plain data that needs no renderer. Colours are sRGB and angles are degrees.
#pragma once

#include <rondo/core/color.hpp>
#include <rondo/core/math.hpp>

#include <span>
#include <vector>

namespace rondo::render {

/// Looks along its own -Z. The picture's shape decides how wide it sees.
struct Camera {
    enum class Projection : std::uint8_t { Perspective, Orthographic };

    Vec3 position;
    Quat rotation;
    Projection projection = Projection::Perspective;
    double fieldOfView = 45; ///< From the bottom of a perspective picture to its top.
    double height = 10;      ///< Of an orthographic picture, in metres.
    double nearClip = 0.1;
    double farClip = 100'000;

    void lookAt(Vec3 target, Vec3 up = kUp) { rotation = Quat::lookingAlong(target - position, up); }
};

struct Light {
    enum class Kind : std::uint8_t { Directional, Point, Spot };

    Kind kind = Kind::Directional;
    Color color = Color::hex(0xfff6e8);
    /// At 1, a white light shows a matte surface that faces it in about its own colour.
    float intensity = 0.9F;
    Vec3 direction{-0.45, -0.8, -0.55}; ///< The way that a directional or spot light shines.
    Vec3 position;                      ///< Of a point or spot light, which fades to nothing at `range`.
    double range = 10;
    double innerCone = 30, outerCone = 40; ///< From a spot light's axis to where it starts to fade, and ends.
};

struct Environment {
    /// Of more lights than this, the directional ones and those that reach nearest to the camera are used.
    static constexpr std::size_t kMaxLights = 16;
    static constexpr Color kDefaultBackground = Color::hex(0x1d2330);

    Color background = kDefaultBackground;
    /// Light from all around. It is half as strong again from above, and half as strong from below.
    Color ambient = Color::hex(0x687082);
    float ambientIntensity = 1;
    std::vector<Light> lights{Light{}};
};

/// glTF's metallic-roughness model.
struct Material {
    Color color;
    float metalness = 0;
    float roughness = 0.5F;
    Color emissive{0, 0, 0}; ///< Added whatever the lights.
    float emissiveIntensity = 1;
    float opacity = 1; ///< Multiplies the colour's alpha. Below 1, the surface is blended.
};

/// A transform in a tree. Nodes do not own each other: a node that is destroyed leaves its parent, and its children
/// become roots.
struct SceneNode : Transform {
    explicit SceneNode(const Transform& local = {}) : Transform(local) {}
    SceneNode(const SceneNode&) = delete;
    SceneNode& operator=(const SceneNode&) = delete;
    ~SceneNode();

    /// Takes `child` from its parent, keeping its local transform. It must not be this node or one above it.
    void addChild(SceneNode& child);
    void detach();

    [[nodiscard]] SceneNode* parent() const { return parent_; }
    [[nodiscard]] std::span<SceneNode* const> children() const { return children_; }
    [[nodiscard]] Affine worldMatrix() const;

private:
    SceneNode* parent_ = nullptr;
    std::vector<SceneNode*> children_;
};

} // namespace rondo::render
