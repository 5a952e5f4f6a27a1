#include "gpu_tools.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>
#include <bit>

namespace rondo::render {

/// A file of the shaders folder, which the build embeds.
std::string_view shaderFile(std::string_view path);

std::string shaderOf(std::initializer_list<std::string_view> files) {
    std::string shader(shaderFile("common.wgsl"));
    for (const std::string_view file : files) shader += shaderFile(file);
    return shader;
}

Result<gpu::Buffer> upload(gpu::Device& device, gpu::BufferUse use, std::span<const std::byte> bytes) {
    Result<gpu::Buffer> buffer = device.createBuffer(use, bytes.size());
    if (buffer) device.write(**buffer, 0, bytes);
    return buffer;
}

Status Group::bind(gpu::Device& device, std::span<const gpu::Slot> slots,
                   std::initializer_list<gpu::Resource> resources) {
    if (std::ranges::equal(serials_, resources, {}, {}, &gpu::Resource::serial)) return {};
    RONDO_TRY(keep(bindings_, device.createBindings(slots, resources)));
    serials_.clear();
    for (const gpu::Resource& resource : resources) serials_.push_back(resource.serial);
    return {};
}

Status DataTexture::reserve(gpu::Device& device, std::size_t items) {
    if (items > kMaxItems)
        return fail("gpu.size", format("{} MiB of data for a shader is over the limit of {} MiB",
                                       items * kItemSize >> 20, kMaxItems * kItemSize >> 20));
    const std::size_t needed = std::max<std::size_t>((items + kWidth - 1) / kWidth, 1);
    if (needed <= rows_) return {};
    const std::size_t rows = rows_ == 0 ? needed : std::bit_ceil(needed); // what has grown once will grow again
    RONDO_TRY(keep(texture_, device.createTexture({.size = {kWidth, static_cast<int>(rows)}, .format = format_})));
    rows_ = rows;
    return {};
}

void DataTexture::write(gpu::Device& device, std::size_t first, std::span<const std::byte> items) const {
    // The end of a row, then whole rows, then the start of one.
    while (!items.empty()) {
        const std::size_t left = items.size() / kItemSize, width = std::min(left, kWidth - first % kWidth);
        const std::size_t height = width == kWidth ? left / kWidth : 1;
        const gpu::Area area{static_cast<int>(first % kWidth),
                             static_cast<int>(first / kWidth),
                             {static_cast<int>(width), static_cast<int>(height)}};
        device.write(*texture_, 0, area, items.first(width * height * kItemSize));
        items = items.subspan(width * height * kItemSize);
        first += width * height;
    }
}

Status DataTexture::assign(gpu::Device& device, std::span<const std::byte> items) {
    RONDO_TRY(reserve(device, items.size() / kItemSize));
    write(device, 0, items);
    return {};
}

Status StreamBuffer::begin(gpu::Device& device, std::size_t size) {
    sent_ = 0;
    waiting_.clear();
    if (size <= capacity_) return {};
    if (size > gpu::kMaxBufferSize)
        return fail("render.too-many", format("a frame's draws take {} MiB, and the most is {} MiB", size >> 20,
                                              gpu::kMaxBufferSize >> 20));
    RONDO_TRY(keep(buffer_, device.createBuffer(gpu::BufferUse::Vertices, std::bit_ceil(size))));
    capacity_ = std::bit_ceil(size);
    return {};
}

gpu::Draw::Stream StreamBuffer::append(gpu::Device& device, std::span<const std::byte> bytes) {
    // A write costs microseconds however short it is, so short runs travel together.
    constexpr std::size_t kWorthAWrite = 96 << 10;
    const gpu::Draw::Stream place{buffer_.get(), sent_ + waiting_.size()};
    if (bytes.size() < kWorthAWrite) {
        waiting_.insert(waiting_.end(), bytes.begin(), bytes.end());
    } else {
        end(device);
        device.write(*buffer_, sent_, bytes);
        sent_ += bytes.size();
    }
    return place;
}

void StreamBuffer::end(gpu::Device& device) {
    if (!waiting_.empty()) device.write(*buffer_, sent_, waiting_);
    sent_ += waiting_.size();
    waiting_.clear();
}

} // namespace rondo::render
