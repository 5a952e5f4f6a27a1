// A camera, and a tree of transforms: plain data that needs no renderer. Angles are degrees.
#pragma once

#include <rondo/render/environment.hpp>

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
    bool culls = true; ///< Draws that are out of view are left out, which changes no pixel.

    void lookAt(Vec3 target, Vec3 up = kUp) { rotation = Quat::lookingAlong(target - position, up); }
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
