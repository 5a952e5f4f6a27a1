#include "soundness.hpp"

#include <algorithm>
#include <utility>

namespace rondo::assets {
namespace {

bool noneOrBelow(std::uint32_t index, std::size_t count) {
    return index == kNone || index < count;
}

// These two see every byte of a part, so they have no branch that would keep them from being vector code.
bool allBelow(std::span<const std::uint32_t> indices, std::size_t count) {
    std::uint32_t largest = 0;
    for (const std::uint32_t index : indices) largest = std::max(largest, index);
    return indices.empty() || largest < count;
}

/// Zero, unless one of the numbers is infinite or NaN.
template <std::size_t Count>
std::uint32_t unbounded(const std::array<float, Count>& numbers) {
    std::uint32_t carries = 0;
    for (const float number : numbers) carries |= (std::bit_cast<std::uint32_t>(number) & 0x7f80'0000) + 0x80'0000;
    return carries >> 31;
}

const char* findFault(const Contents& contents, std::size_t nodeCount) {
    std::uint64_t nextPart = 0;
    for (const Mesh& mesh : contents.meshes) {
        const std::uint64_t first = std::exchange(nextPart, nextPart + mesh.partCount);
        if (mesh.firstPart != first || nextPart > contents.parts.size()) return "a mesh has the wrong parts";
        for (const PartInfo& part : std::span(contents.parts).subspan(mesh.firstPart, mesh.partCount))
            if (part.targetCount != 0 && part.targetCount != mesh.targets.size())
                return "a part has the wrong number of morph targets";
    }
    if (nextPart != contents.parts.size()) return "a part has no mesh";
    for (const PartInfo& part : contents.parts) {
        if (part.material >= contents.materials.size()) return "a part has no material";
        if (part.vertexCount == 0 || part.indexCount == 0 || part.indexCount % 3 != 0 || part.radius < 0 ||
            part.morphReach < 0 || part.triangleCount > part.indexCount / 3 || part.targetCount > UINT16_MAX)
            return "a part has an impossible size";
    }
    for (const Material& material : contents.materials) {
        if (material.alphaMode > AlphaMode::Blend) return "a material has an unknown alpha mode";
        for (const std::uint32_t map : {material.albedoMap, material.normalMap, material.ormMap, material.emissiveMap})
            if (!noneOrBelow(map, contents.textures.size())) return "a material names a texture that is not there";
    }
    for (const TextureInfo& texture : contents.textures) {
        if (texture.size.empty() || std::max(texture.size.width, texture.size.height) > Contents::kMaxTextureSide ||
            texture.format > PixelFormat::Half || std::max(texture.wrapU, texture.wrapV) > Wrap::Mirror)
            return "a texture has an impossible size or format";
    }
    for (const Skin& skin : contents.skins)
        if (skin.joints.empty() || skin.joints.size() != skin.inverseBinds.size() || !allBelow(skin.joints, nodeCount))
            return "a skin has the wrong joints";
    const CloudInfo& cloud = contents.cloud;
    if (cloud.count > (nodeCount == 0 ? 0 : CloudInfo::kMaxSplats) || cloud.degree > 3 || cloud.radius < 0)
        return "its splats have an impossible count, degree or size";
    return nullptr;
}

const char* findFault(std::span<const Node> nodes, const Contents& contents) {
    std::vector<std::uint32_t> jointsNeeded;
    for (const Mesh& mesh : contents.meshes) {
        std::uint32_t& needed = jointsNeeded.emplace_back();
        for (const PartInfo& part : std::span(contents.parts).subspan(mesh.firstPart, mesh.partCount))
            needed = std::max(needed, part.jointCount);
    }
    for (std::size_t index = 0; index < nodes.size(); index++) {
        const Node& node = nodes[index];
        if (node.name.empty() || !noneOrBelow(node.parent, index)) return "a node has no name, or the wrong parent";
        if (!noneOrBelow(node.mesh, contents.meshes.size()) || !noneOrBelow(node.skin, contents.skins.size()))
            return "a node names a mesh or a skin that is not there";
        const bool draws = node.mesh != kNone;
        if (node.weights.size() != (draws ? contents.meshes[node.mesh].targets.size() : 0))
            return "a node has the wrong number of morph weights";
        if (draws && node.skin != kNone && contents.skins[node.skin].joints.size() < jointsNeeded[node.mesh])
            return "a mesh needs more joints than its skin has";
    }
    return nullptr;
}

} // namespace

const char* findFault(const Outline& outline, const Contents& contents) {
    if (const char* fault = findFault(contents, outline.nodes.size())) return fault;
    if (const char* fault = findFault(outline.nodes, contents)) return fault;
    const Vec3 size = outline.bounds.size();
    if (std::min({size.x, size.y, size.z}) < 0) return "its bounds are inside out";
    for (const ClipInfo& clip : outline.clips)
        if (clip.name.empty() || clip.seconds < 0) return "a clip has no name, or a negative length";
    const TriangleMesh& surface = outline.surface;
    if (outline.hull.size() > Outline::kMaxHullPoints || surface.indices.size() > 3 * Outline::kMaxSurfaceTriangles ||
        surface.indices.size() % 3 != 0 || !allBelow(surface.indices, surface.points.size()))
        return "a collision shape is malformed";
    return nullptr;
}

const char* findFault(const Geometry& geometry, const PartInfo& info) {
    if (!allBelow(geometry.indices, geometry.vertices.size())) return "a triangle names a vertex that is not there";
    for (const Detail& detail : geometry.details) {
        if (detail.firstIndex % 3 != 0 || detail.indexCount % 3 != 0 || detail.firstIndex > info.indexCount ||
            detail.indexCount > info.indexCount - detail.firstIndex || unbounded(std::array{detail.deviation}) != 0)
            return "a level of detail is out of range";
    }
    for (const Influences& influences : geometry.influences)
        if (std::ranges::max(influences.joints) >= info.jointCount) return "a vertex names a joint that is not there";
    std::uint32_t bad = 0;
    for (const Vertex& vertex : geometry.vertices)
        bad |= unbounded(vertex.position) | unbounded(vertex.normal) | unbounded(vertex.uv);
    for (const MorphDelta& delta : geometry.morphs) bad |= unbounded(delta.position) | unbounded(delta.normal);
    return bad != 0 ? "a vertex has a number that is not finite" : nullptr;
}

const char* findFault(std::span<const Splat> splats) {
    constexpr std::uint16_t kInfiniteHalf = 0x7c00; // and the negative ones come after it
    std::uint32_t bad = 0;
    for (const Splat& splat : splats)
        bad |= unbounded(splat.position) | (std::ranges::max(splat.spread) >= kInfiniteHalf);
    return bad != 0 ? "a splat has a number that is not finite" : nullptr;
}

const char* findFault(const Clip& clip, const Outline& outline) {
    for (const Track& track : clip.tracks) {
        if (track.node >= outline.nodes.size() || track.property > Property::Weights ||
            track.interpolation > Interpolation::Cubic)
            return "a clip moves something that is not there";
        std::size_t width = track.property == Property::Rotation ? 4 : 3;
        if (track.property == Property::Weights) width = outline.nodes[track.node].weights.size();
        if (track.interpolation == Interpolation::Cubic) width *= 3;
        if (track.values.empty() || track.values.size() != track.times.size() * width)
            return "a clip has the wrong number of values";
        if (!std::ranges::is_sorted(track.times)) return "a clip's keys are out of order";
    }
    return nullptr;
}

} // namespace rondo::assets
