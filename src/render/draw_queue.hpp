// Gathers a layer's draws, in any order, into as few instanced calls as will give the right picture.
#pragma once

#include "mesh.hpp"
#include "view.hpp"

namespace rondo::render {

/// What one draw call draws.
struct Batch {
    const MeshLevel* level = nullptr;
    bool mirrored = false, blended = false;
    std::span<const Instance> instances;
};

/// Keeps its memory between frames, so a steady scene allocates nothing.
class DrawQueue {
public:
    /// False if the draw cannot be seen, and was left out.
    bool add(const View& view, const Mesh& mesh, const Affine& world, const Finish& finish);
    /// Opaque batches, then blended ones from back to front. Valid until `clear`.
    [[nodiscard]] std::span<const Batch> batch();
    void clear();

private:
    struct Blended {
        double depth;
        const MeshLevel* level;
        std::uint32_t index; ///< In `blendedAsDrawn_`.
        bool mirrored;
    };

    std::vector<Mesh> meshes_; ///< Kept alive until they have been drawn.
    std::vector<Blended> blended_;
    std::vector<Instance> blendedAsDrawn_, blendedSorted_;
    std::vector<Batch> batches_;
};

} // namespace rondo::render
