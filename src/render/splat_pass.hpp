// Clouds of Gaussian splats on the GPU, and a layer's draws of them.
#pragma once

#include "gpu_tools.hpp"
#include "instance.hpp"
#include "splat_sorter.hpp"
#include "view.hpp"

#include <rondo/render/renderer.hpp>

namespace rondo::render {

struct CloudResource {
    /// For one of the times that the cloud is drawn in a frame, since each is seen from its own side.
    struct Copy {
        std::shared_ptr<SortJob> job = std::make_shared<SortJob>();
        bool sorting = false;
        gpu::Buffer order, uniforms;
        std::uint32_t sorted = 0; ///< How many are in `order`.
        Group group;
    };

    const gpu::Device* device = nullptr;
    assets::CloudInfo info;
    DataTexture splats{gpu::Format::Rgba32Uint}, harmonics{gpu::Format::Rgba32Uint};
    SplatPositions positions;
    std::uint32_t written = 0;
    std::vector<Copy> copies;
    std::size_t copiesUsed = 0;
    std::uint64_t lastFrame = 0;
};

[[nodiscard]] Result<Cloud> createBlank(gpu::Device& device, const assets::CloudInfo& info);
void appendSplats(gpu::Device& device, CloudResource& cloud, const assets::SplatRun& run);

class SplatPass {
public:
    /// If `exact`, a frame waits for its splats to be sorted. Otherwise their order may be a few frames old.
    SplatPass(gpu::Device& device, bool exact) : device_(device), exact_(exact) {}

    void beginFrame() { frame_++; }
    /// The index of the draw.
    std::uint32_t add(const View& view, const Cloud& cloud, const Affine& world, const Paint& paint);
    void clear() { queued_.clear(); }
    /// All of a draw but its first group, which has `viewSlots`. It has no instances until something has been sorted.
    [[nodiscard]] Result<gpu::Draw> prepare(std::uint32_t index, std::span<const gpu::Slot> viewSlots, int samples);

private:
    /// Matches `Cloud` in shaders/splats.wgsl.
    struct alignas(16) Uniforms {
        Rows rows;
        std::array<float, 4> eye, tint;
        float harmonicScale;
        std::uint32_t degree;
    };
    struct Queued {
        Cloud cloud;
        std::size_t copy;
        Uniforms uniforms;
        std::array<float, 3> away;
    };

    void keepSorted(const Queued& queued, CloudResource::Copy& copy);

    gpu::Device& device_;
    bool exact_;
    std::uint64_t frame_ = 0;
    std::vector<Queued> queued_;
    gpu::Buffer corners_;
    std::array<gpu::Pipeline, 2> pipelines_; ///< By whether they are multisampled.
    std::optional<SplatSorter> sorter_;
};

} // namespace rondo::render
