// WebGPU's C API with ownership, and what the device's handles hold.
#pragma once

#include <rondo/gpu/device.hpp>

#include <wgpu.h>

namespace rondo::gpu {

struct ReleaseReference {
    void operator()(WGPUAdapter object) const { wgpuAdapterRelease(object); }
    void operator()(WGPUBindGroup object) const { wgpuBindGroupRelease(object); }
    void operator()(WGPUBindGroupLayout object) const { wgpuBindGroupLayoutRelease(object); }
    void operator()(WGPUBuffer object) const { wgpuBufferRelease(object); }
    void operator()(WGPUCommandBuffer object) const { wgpuCommandBufferRelease(object); }
    void operator()(WGPUCommandEncoder object) const { wgpuCommandEncoderRelease(object); }
    void operator()(WGPUDevice object) const { wgpuDeviceRelease(object); }
    void operator()(WGPUInstance object) const { wgpuInstanceRelease(object); }
    void operator()(WGPUPipelineLayout object) const { wgpuPipelineLayoutRelease(object); }
    void operator()(WGPUQueue object) const { wgpuQueueRelease(object); }
    void operator()(WGPURenderPassEncoder object) const { wgpuRenderPassEncoderRelease(object); }
    void operator()(WGPURenderPipeline object) const { wgpuRenderPipelineRelease(object); }
    void operator()(WGPUSampler object) const { wgpuSamplerRelease(object); }
    void operator()(WGPUShaderModule object) const { wgpuShaderModuleRelease(object); }
    void operator()(WGPUSurface object) const { wgpuSurfaceRelease(object); }
    void operator()(WGPUTexture object) const { wgpuTextureRelease(object); }
    void operator()(WGPUTextureView object) const { wgpuTextureViewRelease(object); }
};

/// One reference to a WebGPU object.
template <class Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, ReleaseReference>;

[[nodiscard]] std::uint64_t nextSerial();

struct BufferObject {
    Owned<WGPUBuffer> buffer;
    std::uint64_t serial = nextSerial();
};

struct TextureObject {
    Owned<WGPUTexture> texture;
    Owned<WGPUTextureView> view;
    std::uint64_t serial = nextSerial();
};

struct SamplerObject {
    Owned<WGPUSampler> sampler;
    std::uint64_t serial = nextSerial();
};

struct PipelineObject {
    Owned<WGPURenderPipeline> pipeline;
};

struct BindingsObject {
    Owned<WGPUBindGroup> group;
    bool takesOffset = false;
};

[[nodiscard]] inline WGPUStringView toWebGpu(std::string_view text) {
    return {text.data(), text.size()};
}

[[nodiscard]] inline std::string toString(WGPUStringView text) {
    if (!text.data) return {};
    return text.length == WGPU_STRLEN ? std::string(text.data) : std::string(text.data, text.length);
}

[[nodiscard]] inline WGPUTextureFormat toWebGpu(Format format) {
    switch (format) {
    case Format::Rgba8: return WGPUTextureFormat_RGBA8Unorm;
    case Format::Rgba8Srgb: return WGPUTextureFormat_RGBA8UnormSrgb;
    case Format::Bgra8Srgb: return WGPUTextureFormat_BGRA8UnormSrgb;
    case Format::Rgba16Float: return WGPUTextureFormat_RGBA16Float;
    case Format::Rgba32Float: return WGPUTextureFormat_RGBA32Float;
    case Format::Rgba32Uint: return WGPUTextureFormat_RGBA32Uint;
    case Format::Depth32: return WGPUTextureFormat_Depth32Float;
    }
    return WGPUTextureFormat_Undefined;
}

} // namespace rondo::gpu
