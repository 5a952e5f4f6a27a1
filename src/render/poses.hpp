// The poses of a layer's draws, in one list that the vertex shader reads. Each is a texel of counts (morph targets in
// use, joints, the mesh's vertices), a texel for each of those targets (its index, its weight), and three for each
// joint.
#pragma once

#include "mesh.hpp"
#include "view.hpp"

namespace rondo::render {

/// A sphere that holds the mesh in this pose, in its own space.
[[nodiscard]] Sphere boundsOf(const MeshResource& mesh, const Pose& pose);

class Poses {
public:
    static constexpr std::array kSlots{gpu::Slot::Floats, gpu::Slot::Floats};

    /// Where the pose starts.
    std::uint32_t add(const MeshResource& mesh, const Pose& pose);
    void clear() { texels_.clear(); }

    [[nodiscard]] Status upload(gpu::Device& device);
    /// After `upload`.
    [[nodiscard]] Result<const gpu::BindingsObject*> groupFor(gpu::Device& device, MeshResource& mesh);

private:
    std::vector<std::array<float, 4>> texels_;
    DataTexture texture_;
    Group withoutMorphs_;
};

} // namespace rondo::render
