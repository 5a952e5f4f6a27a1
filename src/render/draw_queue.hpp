// Gathers a layer's draws, in any order, into as few instanced calls as will give the right picture.
#pragma once

#include "instance.hpp"
#include "poses.hpp"
#include "shadow_views.hpp"

namespace rondo::render {

/// What the copies in one draw call have in common.
struct BatchKey {
    MeshResource* mesh = nullptr;
    const MeshLevel* level = nullptr;
    const Group* maps = nullptr;
    Variant variant;

    bool operator==(const BatchKey&) const = default;
};

struct Batch {
    BatchKey key;
    std::span<const Instance> instances;
    std::uint32_t splats = 0; ///< If the key has no mesh, what `addSplats` was given.
};

/// The opaque draws with one key.
struct Bucket {
    BatchKey key;
    std::uint32_t next = MeshLevel::kNoBucket; ///< Another for the same level of the same mesh.
    std::vector<Instance> seen;
    ViewMask views = 0; ///< Those of the lights that see any.
    /// By view. A shadow with holes needs whole instances, and any other only their placements.
    std::vector<std::vector<Placement>> solid;
    std::vector<std::vector<Instance>> holed;

    [[nodiscard]] bool hasHoles() const { return key.variant.shading == Shading::Cutout; }
    [[nodiscard]] std::span<const std::byte> castersIn(int view) const {
        return hasHoles() ? std::as_bytes(std::span(holed[view])) : std::as_bytes(std::span(solid[view]));
    }
};

/// Keeps its memory between frames, so a steady scene allocates nothing.
class DrawQueue {
public:
    DrawQueue(const View& view, const ShadowViews& shadows) : view_(view), shadows_(shadows) {}

    /// False if the camera cannot see the draw. `pose` may be null.
    bool add(const Mesh& mesh, const Affine& world, const Paint& paint, const Pose* pose);
    /// Keeps a place among the blended draws.
    void addSplats(std::uint32_t index, double depth);
    void clear();

    [[nodiscard]] std::span<const Bucket> buckets() const { return std::span(buckets_).first(bucketCount_); }
    /// From back to front. Call it once, after the last `add`.
    [[nodiscard]] std::span<const Batch> sortBlended();
    [[nodiscard]] Poses& poses() { return poses_; }

private:
    struct Blended {
        double depth;
        std::uint32_t index; ///< In `blendedAsDrawn_`, or of splats.
        BatchKey key;
    };

    Bucket& bucketFor(MeshLevel& level, const BatchKey& key);
    Bucket& addBucket(MeshLevel& level, const BatchKey& key);

    const View& view_;
    const ShadowViews& shadows_;
    std::vector<Mesh> meshes_; ///< Kept alive until they have been drawn.
    Poses poses_;
    std::vector<Bucket> buckets_; ///< Those past `bucketCount_` are spare.
    std::size_t bucketCount_ = 0;
    std::vector<Blended> blended_;
    std::vector<Instance> blendedAsDrawn_, blendedSorted_;
    std::vector<Batch> batches_;
};

} // namespace rondo::render
