// A mesh on the GPU, and what is sent for each copy of it that is drawn.
#pragma once

#include "linear.hpp"

#include <rondo/render/renderer.hpp>

namespace rondo::render {

/// A material as the shader reads it.
struct Finish {
    std::array<float, 4> color{};
    std::array<float, 3> emissive{};
    std::uint16_t metalness = 0, roughness = 0;

    explicit Finish(const Material& material = {}) { set(material); }

    void set(const Material& material) {
        const auto [red, green, blue, alpha] = toLinear(material.color);
        color = {red, green, blue, alpha * saturate(material.opacity)};
        emissive = {};
        if (material.emissive.r > 0 || material.emissive.g > 0 || material.emissive.b > 0)
            emissive = rgb(toLinear(material.emissive, material.emissiveIntensity));
        metalness = toUnorm16(material.metalness);
        roughness = toUnorm16(material.roughness);
    }
};

/// Matches `Instance` in shaders/mesh.wgsl.
struct Instance {
    Instance(const Affine& world, Vec3 fromCamera, const Finish& surface)
        : x(toFloats(world.x)), y(toFloats(world.y)), z(toFloats(world.z)), origin(toFloats(fromCamera)),
          finish(surface) {}

    std::array<float, 3> x, y, z, origin; ///< From the mesh's space to the world's, less the camera's position.
    Finish finish;
};

extern const gpu::VertexLayout kVertexLayout, kInstanceLayout;

struct MeshLevel {
    gpu::Buffer vertices, indices;
    std::uint32_t indexCount = 0;
    double deviation = 0;
    /// The opaque draws that wait for the end of the layer: plain ones, then mirrored ones.
    std::array<std::vector<Instance>, 2> queued;
};

struct MeshResource {
    const gpu::Device* device = nullptr;
    std::vector<MeshLevel> levels; ///< Coarsest first. None if the mesh has no triangles.
    Vec3 centre;                   ///< Of a sphere that holds every level.
    double radius = 0;
    bool translucent = false; ///< Some vertex is.
    bool inQueue = false;
};

[[nodiscard]] Result<Mesh> uploadMesh(gpu::Device& device, std::span<const MeshData> levels);

} // namespace rondo::render
