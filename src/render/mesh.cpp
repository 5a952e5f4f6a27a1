#include "mesh.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>
#include <cmath>

namespace rondo::render {
namespace {

Status validate(const MeshData& data) {
    if (data.indices.size() % 3 != 0)
        return fail("render.mesh", format("the mesh's {} indices do not make whole triangles", data.indices.size()));
    for (const std::uint32_t index : data.indices)
        if (index >= data.vertices.size())
            return fail("render.mesh", format("the mesh uses vertex {}, but has {}", index, data.vertices.size()));
    for (const Vertex& vertex : data.vertices)
        if (!std::ranges::all_of(vertex.position, [](float part) { return std::isfinite(part); }))
            return fail("render.mesh", format("the mesh's vertex {} is not finite", &vertex - data.vertices.data()));
    return {};
}

Status checkSizes(const assets::Geometry& geometry) {
    const std::size_t vertices = geometry.vertices.size();
    if (!geometry.influences.empty() && geometry.influences.size() != vertices)
        return fail("render.mesh",
                    format("the mesh has {} vertices, and influences for {}", vertices, geometry.influences.size()));
    if (geometry.morphs.size() % vertices != 0)
        return fail("render.mesh", format("{} deltas do not make whole morph targets of {} vertices",
                                          geometry.morphs.size(), vertices));
    for (const assets::Detail& detail : geometry.details)
        if (std::size_t{detail.firstIndex} + detail.indexCount > geometry.indices.size())
            return fail("render.mesh",
                        format("a level of detail runs past the mesh's {} indices", geometry.indices.size()));
    return {};
}

Status uploadPosing(gpu::Device& device, const assets::Geometry& geometry, MeshResource& mesh) {
    mesh.skinned = !geometry.influences.empty();
    mesh.vertexCount = geometry.vertices.size();
    mesh.morphCount = geometry.morphs.size() / geometry.vertices.size();
    mesh.morphReach = geometry.morphReach;
    if (mesh.morphCount > 0) RONDO_TRY(mesh.morphs.assign(device, std::as_bytes(geometry.morphs)));
    if (!mesh.skinned && mesh.morphCount == 0) return {};
    RONDO_TRY(keep(mesh.influences, device.createBuffer(gpu::BufferUse::Vertices,
                                                        geometry.vertices.size() * sizeof(assets::Influences))));
    device.write(*mesh.influences, 0, std::as_bytes(geometry.influences));
    return {};
}

} // namespace

Result<Mesh> uploadMesh(gpu::Device& device, const assets::Geometry& geometry) {
    Mesh mesh = std::make_shared<MeshResource>();
    mesh->device = &device;
    if (geometry.vertices.empty() || geometry.indices.empty()) return mesh;
    RONDO_TRY(checkSizes(geometry));
    RONDO_TRY(keep(mesh->vertices, upload(device, gpu::BufferUse::Vertices, std::as_bytes(geometry.vertices))));
    RONDO_TRY(keep(mesh->indices, upload(device, gpu::BufferUse::Indices, std::as_bytes(geometry.indices))));
    RONDO_TRY(uploadPosing(device, geometry, *mesh));

    for (const assets::Detail& detail : geometry.details) {
        const auto isFiner = [&](const MeshLevel& level) { return level.deviation < detail.deviation; };
        mesh->levels.insert(std::ranges::find_if(mesh->levels, isFiner), {detail});
    }
    if (mesh->levels.empty()) mesh->levels.push_back({{0, static_cast<std::uint32_t>(geometry.indices.size())}});
    mesh->centre = {geometry.centre[0], geometry.centre[1], geometry.centre[2]};
    mesh->radius = geometry.radius;
    return mesh;
}

Result<Mesh> uploadMesh(gpu::Device& device, std::span<const MeshData> levels) {
    MeshData all;
    std::vector<assets::Detail> details;
    for (const MeshData& data : levels) {
        RONDO_TRY(validate(data));
        if (data.indices.empty()) continue;
        details.push_back({static_cast<std::uint32_t>(all.indices.size()),
                           static_cast<std::uint32_t>(data.indices.size()), static_cast<float>(data.deviation)});
        for (const std::uint32_t index : data.indices) all.indices.push_back(all.vertices.size() + index);
        all.vertices.insert(all.vertices.end(), data.vertices.begin(), data.vertices.end());
    }
    assets::Geometry geometry{.vertices = all.vertices, .indices = all.indices, .details = details};
    assets::measure(geometry);
    Result<Mesh> mesh = uploadMesh(device, geometry);
    const auto isTranslucent = [](const Vertex& vertex) { return vertex.color[3] != 0xffff; };
    if (mesh) (*mesh)->translucent = std::ranges::any_of(all.vertices, isTranslucent);
    return mesh;
}

} // namespace rondo::render
