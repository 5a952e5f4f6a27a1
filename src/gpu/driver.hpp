// Finding a driver: a GPU's if there is one, else the software driver installed beside wgpu.
#pragma once

#include "webgpu.hpp"

namespace rondo::gpu {

struct Driver {
    Owned<WGPUInstance> instance;
    Owned<WGPUAdapter> adapter;
    AdapterInfo info;
};

[[nodiscard]] Result<Driver> findDriver(const DeviceDesc& desc);

[[nodiscard]] Owned<WGPUSurface> createSurface(WGPUInstance instance, const NativeWindow& window);

} // namespace rondo::gpu
