#include "poses.hpp"

#include "instance.hpp"

namespace rondo::render {
namespace {

std::span<const Affine> jointsOf(const MeshResource& mesh, const Pose& pose) {
    return mesh.skinned ? pose.joints : std::span<const Affine>();
}

std::span<const float> weightsOf(const MeshResource& mesh, const Pose& pose) {
    return pose.morphWeights.first(std::min<std::size_t>(pose.morphWeights.size(), mesh.morphCount));
}

} // namespace

Sphere boundsOf(const MeshResource& mesh, const Pose& pose) {
    Sphere morphed{mesh.centre, mesh.radius};
    for (const float weight : weightsOf(mesh, pose)) morphed.radius += std::abs(weight) * mesh.morphReach;
    const std::span<const Affine> joints = jointsOf(mesh, pose);
    if (joints.empty()) return morphed;

    // A vertex ends up between the places where its joints would each take it.
    Sphere skinned;
    for (const Affine& joint : joints)
        skinned.centre += joint.point(morphed.centre) / static_cast<double>(joints.size());
    for (const Affine& joint : joints)
        skinned.radius = std::max(skinned.radius, length(joint.point(morphed.centre) - skinned.centre) +
                                                      morphed.radius * stretchOf(joint));
    return skinned;
}

std::uint32_t Poses::add(const MeshResource& mesh, const Pose& pose) {
    const std::size_t start = texels_.size();
    const std::span<const Affine> joints = jointsOf(mesh, pose);
    const std::span<const float> weights = weightsOf(mesh, pose);
    texels_.emplace_back();
    for (std::size_t target = 0; target < weights.size(); target++)
        if (weights[target] != 0) texels_.push_back({static_cast<float>(target), weights[target]});
    texels_[start] = {static_cast<float>(texels_.size() - start - 1), static_cast<float>(joints.size()),
                      static_cast<float>(mesh.vertexCount)};
    for (const Affine& joint : joints)
        for (const auto& row : rowsOf(joint, joint.origin)) texels_.push_back(row);
    return start; // past 24 bits, `upload` fails
}

Status Poses::upload(gpu::Device& device) {
    RONDO_TRY(texture_.assign(device, std::as_bytes(std::span(texels_))));
    return withoutMorphs_.bind(device, kSlots, {texture_.texture(), texture_.texture()});
}

Result<const gpu::BindingsObject*> Poses::groupFor(gpu::Device& device, MeshResource& mesh) {
    if (mesh.morphCount == 0) return withoutMorphs_.get();
    RONDO_TRY(mesh.poseGroup.bind(device, kSlots, {texture_.texture(), mesh.morphs.texture()}));
    return mesh.poseGroup.get();
}

} // namespace rondo::render
