// Recording passes, and handing them to the GPU.
#include "backend.hpp"

#include <algorithm>

namespace rondo::gpu {
namespace {

void bindGroups(WGPURenderPassEncoder pass, const Draw& draw, const Draw& bound) {
    for (std::uint32_t index = 0; index < kMaxGroups && draw.groups[index]; index++) {
        const BindingsObject& bindings = *draw.groups[index];
        if (&bindings == bound.groups[index] && (!bindings.takesOffset || draw.uniformBlock == bound.uniformBlock))
            continue;
        const std::uint32_t offset = draw.uniformBlock * kUniformStride;
        wgpuRenderPassEncoderSetBindGroup(pass, index, bindings.group.get(), bindings.takesOffset ? 1 : 0, &offset);
    }
}

void bindStreams(WGPURenderPassEncoder pass, const Draw& draw, const Draw& bound) {
    for (std::uint32_t index = 0; index < kMaxStreams; index++) {
        const Draw::Stream& stream = draw.streams[index];
        if (stream.buffer && stream != bound.streams[index])
            wgpuRenderPassEncoderSetVertexBuffer(pass, index, stream.buffer->buffer.get(), stream.offset,
                                                 WGPU_WHOLE_SIZE);
    }
    if (draw.indices && draw.indices != bound.indices)
        wgpuRenderPassEncoderSetIndexBuffer(pass, draw.indices->buffer.get(), WGPUIndexFormat_Uint32, 0,
                                            WGPU_WHOLE_SIZE);
}

void encode(WGPURenderPassEncoder pass, std::span<const Draw> draws) {
    Draw bound;
    for (const Draw& draw : draws) {
        if (draw.pipeline != bound.pipeline) wgpuRenderPassEncoderSetPipeline(pass, draw.pipeline->pipeline.get());
        if (const auto [x, y, size] = draw.viewport; draw.viewport != bound.viewport) {
            wgpuRenderPassEncoderSetViewport(pass, x, y, size.width, size.height, 0, 1);
            wgpuRenderPassEncoderSetScissorRect(pass, x, y, size.width, size.height);
        }
        if (const auto [x, y, size] = draw.clip; draw.clip != bound.clip)
            wgpuRenderPassEncoderSetScissorRect(pass, x, y, size.width, size.height);
        bindGroups(pass, draw, bound);
        bindStreams(pass, draw, bound);
        if (draw.indices)
            wgpuRenderPassEncoderDrawIndexed(pass, draw.count, draw.instances, draw.first, 0, 0);
        else
            wgpuRenderPassEncoderDraw(pass, draw.count, draw.instances, draw.first, 0);
        bound = draw;
    }
}

} // namespace

WGPUCommandEncoder Device::Backend::commands() {
    if (!recorded) recorded.reset(wgpuDeviceCreateCommandEncoder(device.get(), nullptr));
    return recorded.get();
}

void Device::record(const Pass& pass) {
    const auto view = [](const TextureObject* texture) { return texture ? texture->view.get() : nullptr; };
    const auto [red, green, blue, alpha] = pass.clearColor.value_or(std::array<float, 4>{});
    const WGPURenderPassColorAttachment color{.view = view(pass.color),
                                              .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                              .resolveTarget = view(pass.resolve),
                                              .loadOp = pass.clearColor ? WGPULoadOp_Clear : WGPULoadOp_Load,
                                              .storeOp = pass.resolve ? WGPUStoreOp_Discard : WGPUStoreOp_Store,
                                              .clearValue = {red, green, blue, alpha}};
    const WGPURenderPassDepthStencilAttachment depth{.view = view(pass.depth),
                                                     .depthLoadOp = WGPULoadOp_Clear,
                                                     .depthStoreOp =
                                                         pass.color ? WGPUStoreOp_Discard : WGPUStoreOp_Store,
                                                     .depthClearValue = 0};
    const WGPURenderPassDescriptor descriptor{.colorAttachmentCount = pass.color ? 1U : 0U,
                                              .colorAttachments = &color,
                                              .depthStencilAttachment = pass.depth ? &depth : nullptr};

    const Owned<WGPURenderPassEncoder> recording(wgpuCommandEncoderBeginRenderPass(backend_->commands(), &descriptor));
    encode(recording.get(), pass.draws);
    wgpuRenderPassEncoderEnd(recording.get());
}

Status Device::submit() {
    Backend& backend = *backend_;
    const Owned<WGPUCommandBuffer> commands(wgpuCommandEncoderFinish(backend.commands(), nullptr));
    backend.recorded.reset();
    if (!backend.health) return backend.health; // wgpu aborts if it is given commands that failed validation

    auto& inFlight = backend.inFlight;
    if (inFlight.front() != 0) wgpuDevicePoll(backend.device.get(), true, &inFlight.front());
    std::shift_left(inFlight.begin(), inFlight.end(), 1);
    WGPUCommandBuffer list = commands.get();
    inFlight.back() = wgpuQueueSubmitForIndex(backend.queue.get(), 1, &list);
    return backend.health;
}

void Device::wait() {
    if (backend_->health) wgpuDevicePoll(backend_->device.get(), true, nullptr);
}

} // namespace rondo::gpu
