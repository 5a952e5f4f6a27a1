#include "mesh_draws.hpp"

#include <cstddef>

namespace rondo::render {
namespace {

using enum gpu::Attribute::Type;
using assets::Influences;

// The locations are those of shaders/placement.wgsl.
constexpr gpu::Attribute kVertex[] = {
    {0, Float3, offsetof(Vertex, position)},  {1, Float3, offsetof(Vertex, normal)},
    {2, Unorm16x4, offsetof(Vertex, color)},  {3, Float2, offsetof(Vertex, uv)},
    {4, Snorm8x4, offsetof(Vertex, tangent)}, {5, Unorm16x2, offsetof(Vertex, secondUv)}};

constexpr gpu::Attribute kInstance[] = {{6, Float4, offsetof(Placement, rows)},
                                        {7, Float4, offsetof(Placement, rows) + 16},
                                        {8, Float4, offsetof(Placement, rows) + 32},
                                        {9, Uint32, offsetof(Placement, poseAndFlags)},
                                        {10, Unorm16x4, offsetof(Instance, finish.color)},
                                        {11, Float4, offsetof(Instance, finish.emissive)},
                                        {12, Float4, offsetof(Instance, finish.uvScale)},
                                        {13, Unorm8x4, offsetof(Instance, finish.factors)}};

constexpr gpu::Attribute kInfluences[] = {{14, Uint16x4, offsetof(Influences, joints)},
                                          {15, Unorm16x4, offsetof(Influences, weights)}};

constexpr gpu::StreamLayout kWithInstances[] = {
    {sizeof(Vertex), kVertex}, {sizeof(Instance), kInstance, true}, {sizeof(Influences), kInfluences}};
constexpr gpu::StreamLayout kWithPlacements[] = {{sizeof(Vertex), kVertex},
                                                 {sizeof(Placement), std::span(kInstance).first(4), true},
                                                 {sizeof(Influences), kInfluences}};

} // namespace

std::span<const gpu::StreamLayout> streamsOf(const Variant& variant, bool wholeInstances) {
    return std::span(wholeInstances ? kWithInstances : kWithPlacements).first(variant.posed ? 3 : 2);
}

Result<gpu::Draw> drawOf(gpu::Device& device, Poses& poses, const BatchKey& key) {
    MeshResource& mesh = *key.mesh;
    const Result<const gpu::BindingsObject*> poseGroup = poses.groupFor(device, mesh);
    RONDO_TRY(poseGroup);
    return gpu::Draw{.groups = {nullptr, key.maps->get(), *poseGroup},
                     .streams = {{{mesh.vertices.get()}, {}, {key.variant.posed ? mesh.influences.get() : nullptr}}},
                     .indices = mesh.indices.get(),
                     .first = key.level->firstIndex,
                     .count = key.level->indexCount};
}

} // namespace rondo::render
