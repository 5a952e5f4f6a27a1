// What a device makes: buffers, textures and samplers, and the groups of them that shaders read.
#pragma once

#include <rondo/core/canvas.hpp>
#include <rondo/core/error.hpp>

#include <memory>

namespace rondo::gpu {

/// The most pixels along either side of a texture or a window.
inline constexpr int kMaxTextureSize = 8192;
inline constexpr std::size_t kMaxBufferSize = 256 << 20;
/// The size of each block in a `Slot::UniformsAtOffset`.
inline constexpr std::uint32_t kUniformStride = 256;

// Only the back end knows what these hold.
struct BufferObject;
struct TextureObject;
struct SamplerObject;
struct PipelineObject;
struct BindingsObject;

struct Release {
    void operator()(BufferObject* buffer) const;
    void operator()(TextureObject* texture) const;
    void operator()(SamplerObject* sampler) const;
    void operator()(PipelineObject* pipeline) const;
    void operator()(BindingsObject* bindings) const;
};

// Each may be dropped as soon as the last pass that uses it has been submitted. Bindings keep what they bind.
using Buffer = std::unique_ptr<BufferObject, Release>;
using Texture = std::unique_ptr<TextureObject, Release>;
using Sampler = std::unique_ptr<SamplerObject, Release>;
using Pipeline = std::unique_ptr<PipelineObject, Release>;
using Bindings = std::unique_ptr<BindingsObject, Release>;

enum class BufferUse : std::uint8_t { Vertices, Indices, Uniforms };

/// Shaders read and write linear light; the sRGB formats store it encoded.
enum class Format : std::uint8_t { Rgba8, Rgba8Srgb, Bgra8Srgb, Rgba16Float, Rgba32Float, Rgba32Uint, Depth32 };

struct TextureDesc {
    PixelSize size;
    Format format = Format::Rgba8Srgb;
    int levels = 1;
    int samples = 1;     ///< 1 or 4. Shaders read only the first kind.
    bool target = false; ///< Passes draw it. Otherwise `write` fills it.
};

/// A rectangle of pixels, from the top left.
struct Area {
    int x = 0, y = 0;
    PixelSize size;

    bool operator==(const Area&) const = default;
};

struct SamplerDesc {
    enum class Wrap : std::uint8_t { Repeat, Clamp, Mirror };

    Wrap u = Wrap::Clamp, v = Wrap::Clamp;
    bool pixelated = false;
    int anisotropy = 1;
    bool compares = false; ///< Gives the share of a depth texture's pixels that are not nearer than a given depth.
};

/// What a shader expects at one binding.
enum class Slot : std::uint8_t {
    Uniforms,
    UniformsAtOffset, ///< One of a buffer's blocks, which each draw chooses. A group has at most one.
    Image,
    Floats,   ///< A texture that is not filtered.
    Integers, ///< Likewise.
    Depths,
    Filter,
    Comparison,
};

/// What is put in a slot.
struct Resource {
    // NOLINTBEGIN(google-explicit-constructor): a group is written as a list of these
    Resource(const Buffer& bound);
    Resource(const Texture& bound);
    Resource(const Sampler& bound);
    // NOLINTEND(google-explicit-constructor)

    const BufferObject* buffer = nullptr;
    const TextureObject* texture = nullptr;
    const SamplerObject* sampler = nullptr;
    std::uint64_t serial = 0; ///< Unlike an address, never another's.
};

/// An error unless each side is from 1 to `kMaxTextureSize`.
[[nodiscard]] Status checkSize(PixelSize size);

} // namespace rondo::gpu
