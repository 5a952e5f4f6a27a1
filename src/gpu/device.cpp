#include "backend.hpp"

#include <rondo/core/assert.hpp>
#include <rondo/core/text.hpp>

#include <algorithm>

namespace rondo::gpu {
namespace {

void report(void* health, const char* code, std::string_view what, WGPUStringView detail) {
    Status& status = *static_cast<Status*>(health);
    if (status) status = fail(code, format("{}: {}", what, toString(detail)));
}

void onError(const WGPUDevice*, WGPUErrorType type, WGPUStringView message, void* health, void*) {
    if (type == WGPUErrorType_OutOfMemory)
        report(health, "gpu.memory", "the GPU is out of memory", message);
    else
        report(health, "gpu.validation", "the graphics driver refused a call", message);
}

void onLost(const WGPUDevice*, WGPUDeviceLostReason, WGPUStringView message, void* health, void*) {
    report(health, "gpu.lost", "the GPU stopped working", message);
}

void encode(WGPURenderPassEncoder pass, std::span<const Draw> draws) {
    Draw bound;
    for (const Draw& draw : draws) {
        if (draw.pipeline != bound.pipeline) wgpuRenderPassEncoderSetPipeline(pass, draw.pipeline->pipeline.get());
        if (draw.bindings && draw.bindings != bound.bindings)
            wgpuRenderPassEncoderSetBindGroup(pass, 0, draw.bindings->group.get(), 0, nullptr);
        if (draw.vertices != bound.vertices)
            wgpuRenderPassEncoderSetVertexBuffer(pass, 0, draw.vertices->buffer.get(), 0, WGPU_WHOLE_SIZE);
        if (draw.indices != bound.indices)
            wgpuRenderPassEncoderSetIndexBuffer(pass, draw.indices->buffer.get(), WGPUIndexFormat_Uint32, 0,
                                                WGPU_WHOLE_SIZE);
        wgpuRenderPassEncoderSetVertexBuffer(pass, 1, draw.instances->buffer.get(), draw.instanceOffset,
                                             WGPU_WHOLE_SIZE);
        wgpuRenderPassEncoderDrawIndexed(pass, draw.indexCount, draw.instanceCount, 0, 0, 0);
        bound = draw;
    }
}

} // namespace

Status Device::Backend::open() {
    const WGPUDeviceDescriptor descriptor{
        .deviceLostCallbackInfo = {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = onLost, .userdata1 = &health},
        .uncapturedErrorCallbackInfo = {.callback = onError, .userdata1 = &health}};
    const auto answer = [](WGPURequestDeviceStatus, WGPUDevice made, WGPUStringView message, void* self, void*) {
        Backend& backend = *static_cast<Backend*>(self);
        backend.device.reset(made);
        if (!made)
            report(&backend.health, "gpu.device", format("{} cannot be used", backend.driver.info.name), message);
    };
    wgpuAdapterRequestDevice(driver.adapter.get(), &descriptor,
                             {.mode = WGPUCallbackMode_AllowSpontaneous, .callback = answer, .userdata1 = this});
    if (device) queue.reset(wgpuDeviceGetQueue(device.get()));
    return health;
}

Status Device::Backend::submit(WGPUCommandEncoder encoder) {
    const Owned<WGPUCommandBuffer> commands(wgpuCommandEncoderFinish(encoder, nullptr));
    if (!health) return health; // wgpu aborts if it is given commands that failed validation
    if (inFlight.front() != 0) wgpuDevicePoll(device.get(), true, &inFlight.front());
    std::shift_left(inFlight.begin(), inFlight.end(), 1);
    WGPUCommandBuffer list = commands.get();
    inFlight.back() = wgpuQueueSubmitForIndex(queue.get(), 1, &list);
    return health;
}

Device::Device(std::unique_ptr<Backend> backend) : backend_(std::move(backend)) {}
Device::Device(Device&&) noexcept = default;
Device& Device::operator=(Device&&) noexcept = default;

Device::~Device() {
    // The window's images must be idle before its surface goes.
    if (backend_ && backend_->health) wgpuDevicePoll(backend_->device.get(), true, nullptr);
}

Result<Device> Device::create(const DeviceDesc& desc) {
    Result<Driver> driver = findDriver(desc);
    RONDO_TRY(driver);
    auto backend = std::make_unique<Backend>();
    backend->driver = std::move(*driver);
    RONDO_TRY(backend->open());
    if (desc.window) {
        Result<Swapchain> swapchain = Swapchain::create(backend->driver, backend->device.get(), desc.window->native());
        RONDO_TRY(swapchain);
        backend->swapchain = std::move(*swapchain);
    }
    return Device(std::move(backend));
}

const AdapterInfo& Device::adapter() const {
    return backend_->driver.info;
}

Status Device::submit(const Pass& pass) {
    const auto [red, green, blue, alpha] = pass.clearColor.value_or(std::array<float, 4>{});
    const WGPURenderPassColorAttachment color{.view = pass.color->view.get(),
                                              .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                              .resolveTarget = pass.resolve ? pass.resolve->view.get() : nullptr,
                                              .loadOp = pass.clearColor ? WGPULoadOp_Clear : WGPULoadOp_Load,
                                              .storeOp = pass.resolve ? WGPUStoreOp_Discard : WGPUStoreOp_Store,
                                              .clearValue = {red, green, blue, alpha}};
    const WGPURenderPassDepthStencilAttachment depth{.view = pass.depth ? pass.depth->view.get() : nullptr,
                                                     .depthLoadOp = WGPULoadOp_Clear,
                                                     .depthStoreOp = WGPUStoreOp_Discard,
                                                     .depthClearValue = 0};
    const WGPURenderPassDescriptor descriptor{
        .colorAttachmentCount = 1, .colorAttachments = &color, .depthStencilAttachment = pass.depth ? &depth : nullptr};

    const Owned<WGPUCommandEncoder> encoder(wgpuDeviceCreateCommandEncoder(backend_->device.get(), nullptr));
    {
        const Owned<WGPURenderPassEncoder> recording(wgpuCommandEncoderBeginRenderPass(encoder.get(), &descriptor));
        encode(recording.get(), pass.draws);
        wgpuRenderPassEncoderEnd(recording.get());
    }
    return backend_->submit(encoder.get());
}

Format Device::windowFormat() const {
    RONDO_CHECK(backend_->swapchain);
    return backend_->swapchain->format();
}

Result<const TextureObject*> Device::acquire(PixelSize size) {
    RONDO_CHECK(backend_->swapchain);
    if (!backend_->health) return std::unexpected(backend_->health.error());
    return backend_->swapchain->acquire(size);
}

void Device::present() {
    RONDO_CHECK(backend_->swapchain);
    backend_->swapchain->present();
}

} // namespace rondo::gpu
