#include "mesh.hpp"

#include <rondo/core/text.hpp>

#include <cmath>
#include <cstddef>

namespace rondo::render {
namespace {

using enum gpu::Attribute::Type;

constexpr gpu::Attribute kVertexAttributes[] = {
    {Float3, offsetof(Vertex, position)}, {Float3, offsetof(Vertex, normal)}, {Unorm16x4, offsetof(Vertex, color)}};

constexpr gpu::Attribute kInstanceAttributes[] = {{Float3, offsetof(Instance, x)},
                                                  {Float3, offsetof(Instance, y)},
                                                  {Float3, offsetof(Instance, z)},
                                                  {Float3, offsetof(Instance, origin)},
                                                  {Float4, offsetof(Instance, finish.color)},
                                                  {Float3, offsetof(Instance, finish.emissive)},
                                                  {Unorm16x2, offsetof(Instance, finish.metalness)}};

Vec3 positionOf(const Vertex& vertex) {
    return {vertex.position[0], vertex.position[1], vertex.position[2]};
}

Status validate(const MeshData& data) {
    if (data.indices.size() % 3 != 0)
        return fail("render.mesh", format("the mesh's {} indices do not make whole triangles", data.indices.size()));
    for (const std::uint32_t index : data.indices)
        if (index >= data.vertices.size())
            return fail("render.mesh", format("the mesh uses vertex {}, but has {}", index, data.vertices.size()));
    for (const Vertex& vertex : data.vertices)
        if (!std::isfinite(length(positionOf(vertex))))
            return fail("render.mesh", format("the mesh's vertex {} is not finite", &vertex - data.vertices.data()));
    return {};
}

void measure(MeshResource& mesh, std::span<const MeshData> levels) {
    Vec3 low{HUGE_VAL, HUGE_VAL, HUGE_VAL}, high = -low;
    for (const MeshData& data : levels) {
        for (const Vertex& vertex : data.vertices) {
            const auto [x, y, z] = positionOf(vertex);
            low = {std::min(low.x, x), std::min(low.y, y), std::min(low.z, z)};
            high = {std::max(high.x, x), std::max(high.y, y), std::max(high.z, z)};
            mesh.translucent |= vertex.color[3] != 0xffff;
        }
    }
    mesh.centre = (low + high) / 2;
    for (const MeshData& data : levels)
        for (const Vertex& vertex : data.vertices)
            mesh.radius = std::max(mesh.radius, length(positionOf(vertex) - mesh.centre));
}

Result<gpu::Buffer> upload(gpu::Device& device, gpu::BufferUse use, std::span<const std::byte> bytes) {
    Result<gpu::Buffer> buffer = device.createBuffer(use, bytes.size());
    if (buffer) device.write(**buffer, 0, bytes);
    return buffer;
}

} // namespace

const gpu::VertexLayout kVertexLayout{sizeof(Vertex), kVertexAttributes};
const gpu::VertexLayout kInstanceLayout{sizeof(Instance), kInstanceAttributes};

Result<Mesh> uploadMesh(gpu::Device& device, std::span<const MeshData> levels) {
    Mesh mesh = std::make_shared<MeshResource>();
    mesh->device = &device;
    for (const MeshData& data : levels) {
        RONDO_TRY(validate(data));
        if (data.indices.empty()) continue;
        Result<gpu::Buffer> vertices =
            upload(device, gpu::BufferUse::Vertices, std::as_bytes(std::span(data.vertices)));
        RONDO_TRY(vertices);
        Result<gpu::Buffer> indices = upload(device, gpu::BufferUse::Indices, std::as_bytes(std::span(data.indices)));
        RONDO_TRY(indices);
        const auto finer = std::ranges::find_if(
            mesh->levels, [&](const MeshLevel& level) { return level.deviation < data.deviation; });
        mesh->levels.insert(finer, {std::move(*vertices), std::move(*indices),
                                    static_cast<std::uint32_t>(data.indices.size()), data.deviation});
    }
    measure(*mesh, levels);
    return mesh;
}

} // namespace rondo::render
