// A mesh on the GPU.
#pragma once

#include "gpu_tools.hpp"

#include <rondo/render/renderer.hpp>

namespace rondo::render {

struct MeshLevel : assets::Detail {
    static constexpr std::uint32_t kNoBucket = UINT32_MAX;

    std::uint32_t bucket = kNoBucket; ///< The first of the draw queue's that hold this level.
};

struct MeshResource {
    const gpu::Device* device = nullptr;
    gpu::Buffer vertices, indices;
    std::vector<MeshLevel> levels; ///< Coarsest first. None if the mesh has no triangles.
    Vec3 centre;                   ///< Of a sphere that holds every level.
    double radius = 0;
    bool translucent = false; ///< Some vertex is.
    bool inQueue = false;

    gpu::Buffer influences; ///< A mesh that can be posed has these, though they may all be zero.
    bool skinned = false;
    std::uint32_t vertexCount = 0, morphCount = 0;
    double morphReach = 0;
    DataTexture morphs;
    Group poseGroup; ///< If it has morph targets.
};

[[nodiscard]] Result<Mesh> uploadMesh(gpu::Device& device, const assets::Geometry& geometry);
[[nodiscard]] Result<Mesh> uploadMesh(gpu::Device& device, std::span<const MeshData> levels);

} // namespace rondo::render
