// Buffers, textures and samplers.
#include "backend.hpp"
#include "limits.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>

namespace rondo::gpu {
namespace {

constexpr std::uint32_t kBytesPerPixel = 4;
constexpr std::uint32_t kRowAlignment = 256; // of a copy from a texture to a buffer

WGPUBufferUsage toWebGpu(BufferUse use) {
    switch (use) {
    case BufferUse::Vertices: return WGPUBufferUsage_Vertex;
    case BufferUse::Indices: return WGPUBufferUsage_Index;
    case BufferUse::Uniforms: return WGPUBufferUsage_Uniform;
    }
    return WGPUBufferUsage_None;
}

WGPUAddressMode toWebGpu(SamplerDesc::Wrap wrap) {
    switch (wrap) {
    case SamplerDesc::Wrap::Repeat: return WGPUAddressMode_Repeat;
    case SamplerDesc::Wrap::Clamp: return WGPUAddressMode_ClampToEdge;
    case SamplerDesc::Wrap::Mirror: return WGPUAddressMode_MirrorRepeat;
    }
    return WGPUAddressMode_Undefined;
}

WGPUExtent3D extentOf(PixelSize size) {
    return {static_cast<std::uint32_t>(size.width), static_cast<std::uint32_t>(size.height), 1};
}

WGPUTextureUsage usageOf(const TextureDesc& desc) {
    if (!desc.target) return WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopyDst;
    if (desc.samples > 1) return WGPUTextureUsage_RenderAttachment;
    return WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_TextureBinding |
           (desc.format == Format::Depth32 ? WGPUTextureUsage_None : WGPUTextureUsage_CopySrc);
}

/// Waits for the GPU to finish with the buffer, and gives its bytes, or null.
const std::uint8_t* mapForReading(WGPUDevice device, WGPUBuffer buffer, std::size_t size) {
    bool mapped = false;
    const auto answer = [](WGPUMapAsyncStatus status, WGPUStringView, void* out, void*) {
        *static_cast<bool*>(out) = status == WGPUMapAsyncStatus_Success;
    };
    wgpuBufferMapAsync(buffer, WGPUMapMode_Read, 0, size,
                       {.mode = WGPUCallbackMode_AllowProcessEvents, .callback = answer, .userdata1 = &mapped});
    wgpuDevicePoll(device, true, nullptr);
    return mapped ? static_cast<const std::uint8_t*>(wgpuBufferGetConstMappedRange(buffer, 0, size)) : nullptr;
}

} // namespace

std::uint64_t nextSerial() {
    static std::atomic<std::uint64_t> last;
    return ++last;
}

Resource::Resource(const Buffer& bound) : buffer(bound.get()), serial(bound->serial) {}
Resource::Resource(const Texture& bound) : texture(bound.get()), serial(bound->serial) {}
Resource::Resource(const Sampler& bound) : sampler(bound.get()), serial(bound->serial) {}

void Release::operator()(BufferObject* buffer) const {
    delete buffer;
}

void Release::operator()(TextureObject* texture) const {
    delete texture;
}

void Release::operator()(SamplerObject* sampler) const {
    delete sampler;
}

Result<Buffer> Device::createBuffer(BufferUse use, std::size_t size) {
    RONDO_TRY(checkBufferSize(size));
    const WGPUBufferDescriptor descriptor{.usage = toWebGpu(use) | WGPUBufferUsage_CopyDst, .size = size};
    return backend_->adopt(
        BufferObject{Owned<WGPUBuffer>(wgpuDeviceCreateBuffer(backend_->device.get(), &descriptor))});
}

void Device::write(const BufferObject& buffer, std::size_t offset, std::span<const std::byte> bytes) {
    if (bytes.empty()) return;
    wgpuQueueWriteBuffer(backend_->queue.get(), buffer.buffer.get(), offset, bytes.data(), bytes.size());
}

Result<Texture> Device::createTexture(const TextureDesc& desc) {
    RONDO_TRY(checkSize(desc.size));
    const WGPUTextureDescriptor descriptor{.usage = usageOf(desc),
                                           .dimension = WGPUTextureDimension_2D,
                                           .size = extentOf(desc.size),
                                           .format = toWebGpu(desc.format),
                                           .mipLevelCount = static_cast<std::uint32_t>(desc.levels),
                                           .sampleCount = static_cast<std::uint32_t>(desc.samples)};
    TextureObject made{Owned<WGPUTexture>(wgpuDeviceCreateTexture(backend_->device.get(), &descriptor))};
    made.view.reset(wgpuTextureCreateView(made.texture.get(), nullptr));
    return backend_->adopt(std::move(made));
}

Result<Texture> Device::createView(const TextureObject& texture, int level) {
    const WGPUTextureViewDescriptor descriptor{.baseMipLevel = static_cast<std::uint32_t>(level),
                                               .mipLevelCount = 1,
                                               .arrayLayerCount = 1,
                                               .aspect = WGPUTextureAspect_All};
    return backend_->adopt(
        TextureObject{.view = Owned<WGPUTextureView>(wgpuTextureCreateView(texture.texture.get(), &descriptor))});
}

void Device::write(const TextureObject& texture, int level, Area area, std::span<const std::byte> pixels) {
    if (area.size.empty()) return;
    const WGPUExtent3D extent = extentOf(area.size);
    const WGPUTexelCopyTextureInfo to{
        .texture = texture.texture.get(),
        .mipLevel = static_cast<std::uint32_t>(level),
        .origin = {static_cast<std::uint32_t>(area.x), static_cast<std::uint32_t>(area.y), 0},
        .aspect = WGPUTextureAspect_All};
    const WGPUTexelCopyBufferLayout layout{.bytesPerRow = static_cast<std::uint32_t>(pixels.size() / extent.height),
                                           .rowsPerImage = extent.height};
    wgpuQueueWriteTexture(backend_->queue.get(), &to, pixels.data(), pixels.size(), &layout, &extent);
}

Result<Sampler> Device::createSampler(const SamplerDesc& desc) {
    const WGPUSamplerDescriptor descriptor{
        .addressModeU = toWebGpu(desc.u),
        .addressModeV = toWebGpu(desc.v),
        .addressModeW = WGPUAddressMode_ClampToEdge,
        .magFilter = desc.pixelated ? WGPUFilterMode_Nearest : WGPUFilterMode_Linear,
        .minFilter = WGPUFilterMode_Linear,
        .mipmapFilter = desc.compares ? WGPUMipmapFilterMode_Nearest : WGPUMipmapFilterMode_Linear,
        .lodMaxClamp = 32,
        .compare = desc.compares ? WGPUCompareFunction_GreaterEqual : WGPUCompareFunction_Undefined,
        .maxAnisotropy = static_cast<std::uint16_t>(desc.pixelated ? 1 : std::clamp(desc.anisotropy, 1, 16))};
    return backend_->adopt(
        SamplerObject{Owned<WGPUSampler>(wgpuDeviceCreateSampler(backend_->device.get(), &descriptor))});
}

Result<std::vector<std::uint8_t>> Device::read(const TextureObject& target) {
    WGPUDevice device = backend_->device.get();
    const WGPUExtent3D extent{wgpuTextureGetWidth(target.texture.get()), wgpuTextureGetHeight(target.texture.get()), 1};
    const std::uint32_t rowSize = extent.width * kBytesPerPixel;
    const std::uint32_t stride = (rowSize + kRowAlignment - 1) / kRowAlignment * kRowAlignment;

    const WGPUBufferDescriptor descriptor{.usage = WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst,
                                          .size = std::size_t{stride} * extent.height};
    const Owned<WGPUBuffer> staging(wgpuDeviceCreateBuffer(device, &descriptor));
    const WGPUTexelCopyTextureInfo from{.texture = target.texture.get(), .aspect = WGPUTextureAspect_All};
    const WGPUTexelCopyBufferInfo to{{.bytesPerRow = stride, .rowsPerImage = extent.height}, staging.get()};
    wgpuCommandEncoderCopyTextureToBuffer(backend_->commands(), &from, &to, &extent);
    RONDO_TRY(submit());

    const std::uint8_t* rows = mapForReading(device, staging.get(), descriptor.size);
    if (!rows) return fail("gpu.read", "the picture could not be read back from the GPU");
    std::vector<std::uint8_t> pixels(std::size_t{rowSize} * extent.height);
    for (std::size_t row = 0; row < extent.height; row++)
        std::memcpy(&pixels[row * rowSize], rows + row * stride, rowSize);
    wgpuBufferUnmap(staging.get());
    return pixels;
}

} // namespace rondo::gpu
