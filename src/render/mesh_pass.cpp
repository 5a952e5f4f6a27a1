#include "mesh_pass.hpp"

#include <rondo/core/text.hpp>

#include <bit>

namespace rondo::render {

/// A file of the shaders folder, which the build embeds.
std::string_view shaderFile(std::string_view path);

Result<std::span<const gpu::Draw>> MeshPass::prepare(const ViewUniforms& view, std::span<const Batch> batches) {
    RONDO_TRY(uploadView(view));
    RONDO_TRY(uploadInstances(batches));
    draws_.clear();
    std::size_t offset = 0;
    for (const Batch& batch : batches) {
        Result<const gpu::PipelineObject*> pipeline = pipelineFor(batch);
        RONDO_TRY(pipeline);
        draws_.push_back({.pipeline = *pipeline,
                          .bindings = bindings_.get(),
                          .vertices = batch.level->vertices.get(),
                          .indices = batch.level->indices.get(),
                          .instances = instances_.get(),
                          .indexCount = batch.level->indexCount,
                          .instanceCount = static_cast<std::uint32_t>(batch.instances.size()),
                          .instanceOffset = offset});
        offset += batch.instances.size_bytes();
    }
    return draws_;
}

Status MeshPass::uploadView(const ViewUniforms& view) {
    if (!bindings_) {
        Result<gpu::Buffer> buffer = device_.createBuffer(gpu::BufferUse::Uniforms, sizeof view);
        RONDO_TRY(buffer);
        view_ = std::move(*buffer);
        Result<gpu::Bindings> bindings = device_.createBindings(std::array<const gpu::BufferObject*, 1>{view_.get()});
        RONDO_TRY(bindings);
        bindings_ = std::move(*bindings);
    }
    device_.write(*view_, 0, std::as_bytes(std::span(&view, 1)));
    return {};
}

Status MeshPass::uploadInstances(std::span<const Batch> batches) {
    std::size_t size = 0;
    for (const Batch& batch : batches) size += batch.instances.size_bytes();
    if (size > gpu::kMaxBufferSize)
        return fail("render.too-many", format("{} meshes are in view, and the most is {}", size / sizeof(Instance),
                                              gpu::kMaxBufferSize / sizeof(Instance)));
    if (size > instanceCapacity_) {
        Result<gpu::Buffer> buffer = device_.createBuffer(gpu::BufferUse::Vertices, std::bit_ceil(size));
        RONDO_TRY(buffer);
        instances_ = std::move(*buffer);
        instanceCapacity_ = std::bit_ceil(size);
    }

    // A write costs microseconds however short it is, so small batches travel together.
    constexpr std::size_t kWorthAWrite = 1024;
    std::size_t offset = 0;
    const auto write = [&](std::span<const Instance> instances) {
        if (!instances.empty()) device_.write(*instances_, offset, std::as_bytes(instances));
        offset += instances.size_bytes();
    };
    for (const Batch& batch : batches) {
        if (batch.instances.size() < kWorthAWrite) {
            smallBatches_.insert(smallBatches_.end(), batch.instances.begin(), batch.instances.end());
            continue;
        }
        write(smallBatches_);
        smallBatches_.clear();
        write(batch.instances);
    }
    write(smallBatches_);
    smallBatches_.clear();
    return {};
}

Result<const gpu::PipelineObject*> MeshPass::pipelineFor(const Batch& batch) {
    gpu::Pipeline& pipeline = pipelines_[batch.blended][batch.mirrored];
    if (!pipeline) {
        const std::string shader = format("{}{}", shaderFile("lighting.wgsl"), shaderFile("mesh.wgsl"));
        Result<gpu::Pipeline> made = device_.createPipeline({.shader = shader,
                                                             .vertex = kVertexLayout,
                                                             .instance = kInstanceLayout,
                                                             .uniformBlocks = 1,
                                                             .colorFormat = format_,
                                                             .samples = samples_,
                                                             .clockwise = batch.mirrored,
                                                             .blended = batch.blended});
        RONDO_TRY(made);
        pipeline = std::move(*made);
    }
    return pipeline.get();
}

} // namespace rondo::render
