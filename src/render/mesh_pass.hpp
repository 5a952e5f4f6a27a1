// Turns batches of lit meshes into the GPU's draws.
#pragma once

#include "draw_queue.hpp"

namespace rondo::render {

class MeshPass {
public:
    /// For targets with this format and number of samples.
    MeshPass(gpu::Device& device, gpu::Format format, int samples)
        : device_(device), format_(format), samples_(samples) {}

    /// Uploads what the draws read. They must be submitted before the next call.
    [[nodiscard]] Result<std::span<const gpu::Draw>> prepare(const ViewUniforms& view, std::span<const Batch> batches);

private:
    [[nodiscard]] Status uploadView(const ViewUniforms& view);
    [[nodiscard]] Status uploadInstances(std::span<const Batch> batches);
    [[nodiscard]] Result<const gpu::PipelineObject*> pipelineFor(const Batch& batch);

    gpu::Device& device_;
    gpu::Format format_;
    int samples_;
    gpu::Pipeline pipelines_[2][2]; ///< By blended, then mirrored; each is compiled when first needed.
    gpu::Buffer view_, instances_;
    gpu::Bindings bindings_;
    std::size_t instanceCapacity_ = 0; ///< In bytes.
    std::vector<Instance> smallBatches_;
    std::vector<gpu::Draw> draws_;
};

} // namespace rondo::render
