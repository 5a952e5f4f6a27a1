// What a `Device` holds, shared by the files that implement it.
#pragma once

#include "swapchain.hpp"

namespace rondo::gpu {

struct Device::Backend {
    /// The first thing that the driver complained of. It is never cleared: what follows would only be its effects.
    Status health;
    Driver driver;
    Owned<WGPUDevice> device;
    Owned<WGPUQueue> queue;
    std::optional<Swapchain> swapchain;
    Owned<WGPUCommandEncoder> recorded;
    /// The latest submissions, oldest first. Waiting for the oldest keeps a fast caller from queueing without end.
    std::array<WGPUSubmissionIndex, 4> inFlight{};

    [[nodiscard]] Status open();
    /// What the next submission will run.
    [[nodiscard]] WGPUCommandEncoder commands();

    /// The handle for a newly made object, unless making it failed.
    template <class Object>
    [[nodiscard]] Result<std::unique_ptr<Object, Release>> adopt(Object object) const {
        if (!health) return std::unexpected(health.error());
        return std::unique_ptr<Object, Release>(new Object(std::move(object)));
    }
};

} // namespace rondo::gpu
