// The meshes of the world's primitives, each made when it is first drawn.
#pragma once

#include <rondo/render/renderer.hpp>
#include <rondo/world/appearance.hpp>

namespace rondo::player {

class Shapes {
public:
    explicit Shapes(render::Renderer& renderer) : renderer_(renderer) {}

    /// A mesh that fills the unit cube, to be scaled to the primitive's size. Null if it could not be made.
    [[nodiscard]] const render::Mesh& meshFor(const Primitive& primitive) {
        const int stretch = primitive.shape == Shape::Capsule ? stretchOf(primitive) : 0;
        render::Mesh& mesh =
            stretch > 0 ? capsules_[stretch] : plain_[static_cast<std::size_t>(primitive.shape) % plain_.size()];
        if (!mesh && status_) mesh = make(primitive.shape, stretch);
        return mesh;
    }

    /// Why a mesh could not be made.
    [[nodiscard]] const Status& status() const { return status_; }

private:
    // Scaling a capsule would flatten its caps, so there is a mesh for each of a range of proportions.
    static constexpr int kStretchesPerDoubling = 16, kMostStretch = 6 * kStretchesPerDoubling;

    [[nodiscard]] static int stretchOf(const Primitive& capsule);
    [[nodiscard]] render::Mesh make(Shape shape, int stretch);

    render::Renderer& renderer_;
    std::array<render::Mesh, kShapeNames.size()> plain_;
    std::array<render::Mesh, kMostStretch + 1> capsules_;
    Status status_;
};

} // namespace rondo::player
