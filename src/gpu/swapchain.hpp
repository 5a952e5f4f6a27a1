// A window's images, kept usable as the window is resized or its surface is lost.
#pragma once

#include "driver.hpp"

namespace rondo::gpu {

class Swapchain {
public:
    [[nodiscard]] static Result<Swapchain> create(const Driver& driver, WGPUDevice device, const NativeWindow& window);

    [[nodiscard]] Format format() const { return format_; }
    /// Null if this frame must be skipped.
    [[nodiscard]] Result<const TextureObject*> acquire(PixelSize size);
    void present();

private:
    Swapchain(const Driver& driver, WGPUDevice device, const NativeWindow& window);

    /// Fails if the window has gone.
    [[nodiscard]] Result<Format> chooseFormat() const;
    [[nodiscard]] Status configure(PixelSize size);

    const Driver* driver_;
    WGPUDevice device_;
    NativeWindow window_;
    Owned<WGPUSurface> surface_;
    Format format_ = Format::Bgra8Srgb;
    PixelSize configured_; ///< Empty if the surface must be configured before its next image.
    TextureObject image_;
};

} // namespace rondo::gpu
