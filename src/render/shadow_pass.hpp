// Draws what the lights see into two atlases of depths: the sun's, and the lamps'.
#pragma once

#include "draw_queue.hpp"

namespace rondo::render {

class ShadowPass {
public:
    explicit ShadowPass(gpu::Device& device) : device_(device) {}

    /// Records the passes, and gives their number of draw calls.
    [[nodiscard]] Result<std::uint32_t> record(const ShadowViews& views, DrawQueue& queue);

    // After `record`, for shaders/shadows.wgsl.

    [[nodiscard]] const gpu::Buffer& uniforms() const { return uniforms_; }
    [[nodiscard]] const gpu::Texture& sunAtlas() const { return sun_.texture; }
    [[nodiscard]] const gpu::Texture& lampAtlas() const { return lamps_.texture; }
    [[nodiscard]] const gpu::Sampler& test() const { return test_; }

private:
    struct Atlas {
        gpu::Texture texture;
        PixelSize size;
    };

    [[nodiscard]] Status prepare(const ShadowViews& views);
    [[nodiscard]] Status fit(Atlas& atlas, PixelSize size, bool needed);
    [[nodiscard]] Status addDraws(const ShadowViews& views, const Bucket& bucket, Poses& poses);
    [[nodiscard]] Result<const gpu::PipelineObject*> pipelineFor(Variant variant);
    void recordAtlas(const Atlas& atlas, int firstView, int endView);

    gpu::Device& device_;
    Atlas sun_, lamps_;
    gpu::Sampler test_;
    ShadowUniforms described_;
    gpu::Buffer uniforms_, projectors_;
    Group group_;
    std::array<gpu::Pipeline, Variant::kCount> pipelines_; ///< Each is compiled when first needed.
    StreamBuffer instances_;
    std::array<std::vector<gpu::Draw>, kMaxShadowViews> drawsByView_;
    std::vector<gpu::Draw> draws_;
};

} // namespace rondo::render
