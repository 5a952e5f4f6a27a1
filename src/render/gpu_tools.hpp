// Small helpers over the device, for every pass.
#pragma once

#include <rondo/gpu/device.hpp>

#include <initializer_list>

namespace rondo::render {

/// The format that the scene's light is added up in.
inline constexpr gpu::Format kSceneFormat = gpu::Format::Rgba16Float;

/// Moves what was made into `place`.
template <class T>
[[nodiscard]] Status keep(T& place, Result<T> made) {
    RONDO_TRY(made);
    place = std::move(*made);
    return {};
}

template <class T>
[[nodiscard]] std::span<const std::byte> bytesOf(const T& value) {
    return std::as_bytes(std::span(&value, 1));
}

/// These files of the shaders folder, joined, after common.wgsl.
[[nodiscard]] std::string shaderOf(std::initializer_list<std::string_view> files);

[[nodiscard]] Result<gpu::Buffer> upload(gpu::Device& device, gpu::BufferUse use, std::span<const std::byte> bytes);

/// A group that is made again only when something in it has been replaced.
class Group {
public:
    [[nodiscard]] Status bind(gpu::Device& device, std::span<const gpu::Slot> slots,
                              std::initializer_list<gpu::Resource> resources);
    [[nodiscard]] const gpu::BindingsObject* get() const { return bindings_.get(); }

private:
    gpu::Bindings bindings_;
    std::vector<std::uint64_t> serials_;
};

/// A list of 16-byte items for shaders to read, kept in a texture as WebGL2 needs. See `texel_at` in common.wgsl.
class DataTexture {
public:
    static constexpr std::size_t kWidth = 2048, kItemSize = 16, kMaxItems = kWidth * gpu::kMaxTextureSize;

    explicit DataTexture(gpu::Format format = gpu::Format::Rgba32Float) : format_(format) {}

    /// Makes room for this many items. If there was none, what it held is lost.
    [[nodiscard]] Status reserve(gpu::Device& device, std::size_t items);
    /// From the item `first`, within the room that it has.
    void write(gpu::Device& device, std::size_t first, std::span<const std::byte> items) const;
    [[nodiscard]] Status assign(gpu::Device& device, std::span<const std::byte> items);
    [[nodiscard]] const gpu::Texture& texture() const { return texture_; }

private:
    gpu::Format format_;
    gpu::Texture texture_;
    std::size_t rows_ = 0;
};

/// A vertex buffer that is filled afresh for each layer.
class StreamBuffer {
public:
    /// Starts to fill it with `size` bytes.
    [[nodiscard]] Status begin(gpu::Device& device, std::size_t size);
    /// Where the bytes will be. They may not be sent until `end`.
    gpu::Draw::Stream append(gpu::Device& device, std::span<const std::byte> bytes);
    void end(gpu::Device& device);

private:
    gpu::Buffer buffer_;
    std::size_t capacity_ = 0, sent_ = 0;
    std::vector<std::byte> waiting_;
};

} // namespace rondo::render
