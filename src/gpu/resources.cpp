// Buffers and textures.
#include "backend.hpp"

#include <rondo/core/text.hpp>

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

void Release::operator()(BufferObject* buffer) const {
    delete buffer;
}

void Release::operator()(TextureObject* texture) const {
    delete texture;
}

Status checkSize(PixelSize size) {
    if (!size.empty() && size.width <= kMaxTextureSize && size.height <= kMaxTextureSize) return {};
    return fail("gpu.size", format("a picture of {} x {} pixels cannot be drawn", size.width, size.height), {},
                format("the width and the height must each be from 1 to {}", kMaxTextureSize));
}

Result<Buffer> Device::createBuffer(BufferUse use, std::size_t size) {
    if (size > kMaxBufferSize)
        return fail("gpu.size", format("a buffer of {} bytes is over the limit of {} MiB", size, kMaxBufferSize >> 20));
    const WGPUBufferDescriptor descriptor{.usage = toWebGpu(use) | WGPUBufferUsage_CopyDst, .size = size};
    return backend_->adopt(
        BufferObject{Owned<WGPUBuffer>(wgpuDeviceCreateBuffer(backend_->device.get(), &descriptor))});
}

void Device::write(const BufferObject& buffer, std::size_t offset, std::span<const std::byte> bytes) {
    if (bytes.empty()) return;
    wgpuQueueWriteBuffer(backend_->queue.get(), buffer.buffer.get(), offset, bytes.data(), bytes.size());
}

Result<Texture> Device::createTarget(const TargetDesc& desc) {
    RONDO_TRY(checkSize(desc.size));
    const bool readable = desc.samples == 1 && desc.format != Format::Depth32;
    const WGPUTextureDescriptor descriptor{
        .usage = WGPUTextureUsage_RenderAttachment | (readable ? WGPUTextureUsage_CopySrc : WGPUTextureUsage_None),
        .dimension = WGPUTextureDimension_2D,
        .size = {static_cast<std::uint32_t>(desc.size.width), static_cast<std::uint32_t>(desc.size.height), 1},
        .format = toWebGpu(desc.format),
        .mipLevelCount = 1,
        .sampleCount = static_cast<std::uint32_t>(desc.samples)};
    TextureObject target{Owned<WGPUTexture>(wgpuDeviceCreateTexture(backend_->device.get(), &descriptor))};
    target.view.reset(wgpuTextureCreateView(target.texture.get(), nullptr));
    return backend_->adopt(std::move(target));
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
    const Owned<WGPUCommandEncoder> encoder(wgpuDeviceCreateCommandEncoder(device, nullptr));
    wgpuCommandEncoderCopyTextureToBuffer(encoder.get(), &from, &to, &extent);
    RONDO_TRY(backend_->submit(encoder.get()));

    const std::uint8_t* rows = mapForReading(device, staging.get(), descriptor.size);
    if (!rows) return fail("gpu.read", "the picture could not be read back from the GPU");
    std::vector<std::uint8_t> pixels(std::size_t{rowSize} * extent.height);
    for (std::size_t row = 0; row < extent.height; row++)
        std::memcpy(&pixels[row * rowSize], rows + row * stride, rowSize);
    wgpuBufferUnmap(staging.get());
    return pixels;
}

} // namespace rondo::gpu
