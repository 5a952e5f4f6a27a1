#include "backend.hpp"

#include <rondo/core/assert.hpp>
#include <rondo/core/text.hpp>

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

Device::Device(std::unique_ptr<Backend> backend) : backend_(std::move(backend)) {}
Device::Device(Device&&) noexcept = default;
Device& Device::operator=(Device&&) noexcept = default;

Device::~Device() {
    // The window's images must be idle before its surface goes.
    if (backend_) wait();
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
