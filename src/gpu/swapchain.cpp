#include "swapchain.hpp"

#include <algorithm>

namespace rondo::gpu {

Swapchain::Swapchain(const Driver& driver, WGPUDevice device, const NativeWindow& window)
    : driver_(&driver), device_(device), window_(window), surface_(createSurface(driver.instance.get(), window)) {}

Result<Swapchain> Swapchain::create(const Driver& driver, WGPUDevice device, const NativeWindow& window) {
    Swapchain swapchain(driver, device, window);
    Result<Format> format = swapchain.chooseFormat();
    RONDO_TRY(format);
    swapchain.format_ = *format;
    return swapchain;
}

Result<Format> Swapchain::chooseFormat() const {
    WGPUSurfaceCapabilities capabilities{};
    wgpuSurfaceGetCapabilities(surface_.get(), driver_->adapter.get(), &capabilities);
    const std::vector offered(capabilities.formats, capabilities.formats + capabilities.formatCount);
    wgpuSurfaceCapabilitiesFreeMembers(capabilities);

    for (const Format format : {Format::Bgra8Srgb, Format::Rgba8Srgb})
        if (std::ranges::contains(offered, toWebGpu(format))) return format;
    return fail("gpu.surface", "the window cannot be drawn to: it has gone, or its display lacks 24-bit colour");
}

Status Swapchain::configure(PixelSize size) {
    // wgpu aborts on a configuration that fails, so rule out the causes first.
    RONDO_TRY(checkSize(size));
    RONDO_TRY(chooseFormat());
    const WGPUSurfaceConfiguration configuration{.device = device_,
                                                 .format = toWebGpu(format_),
                                                 .usage = WGPUTextureUsage_RenderAttachment,
                                                 .width = static_cast<std::uint32_t>(size.width),
                                                 .height = static_cast<std::uint32_t>(size.height),
                                                 .alphaMode = WGPUCompositeAlphaMode_Auto,
                                                 .presentMode = WGPUPresentMode_Fifo};
    wgpuSurfaceConfigure(surface_.get(), &configuration);
    configured_ = size;
    return {};
}

Result<const TextureObject*> Swapchain::acquire(PixelSize size) {
    image_.view.reset(); // of a frame that failed before it was presented
    image_.texture.reset();
    if (size != configured_) RONDO_TRY(configure(size));

    WGPUSurfaceTexture next{.status = WGPUSurfaceGetCurrentTextureStatus_Error};
    wgpuSurfaceGetCurrentTexture(surface_.get(), &next);
    switch (next.status) {
    case WGPUSurfaceGetCurrentTextureStatus_SuccessSuboptimal: configured_ = {}; [[fallthrough]];
    case WGPUSurfaceGetCurrentTextureStatus_SuccessOptimal:
        image_.texture.reset(next.texture);
        image_.view.reset(wgpuTextureCreateView(next.texture, nullptr));
        return &image_;
    case WGPUSurfaceGetCurrentTextureStatus_Lost:
        surface_.reset(); // a window has one surface at a time
        surface_ = createSurface(driver_->instance.get(), window_);
        [[fallthrough]];
    case WGPUSurfaceGetCurrentTextureStatus_Outdated: configured_ = {}; return nullptr;
    case WGPUSurfaceGetCurrentTextureStatus_Timeout: return nullptr;
    default: return fail("gpu.surface", "the graphics driver gave no image for the window");
    }
}

void Swapchain::present() {
    // A failure here shows again in the next `acquire`, which deals with it.
    wgpuSurfacePresent(surface_.get());
    image_.view.reset();
    image_.texture.reset();
}

} // namespace rondo::gpu
