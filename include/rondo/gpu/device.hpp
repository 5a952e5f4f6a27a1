// The graphics device: buffers, textures, pipelines, and passes described as plain data.
// Nothing here names a graphics API, and nothing asks for more than WebGL2 can do.
//
//     Result<Device> device = Device::create({});
//     Result<Texture> target = device->createTarget({.size = {64, 64}});
//     RONDO_TRY(device->submit({.color = target->get(), .clearColor = {{1, 0, 0, 1}}}));
//     Result<std::vector<std::uint8_t>> pixels = device->read(**target);
#pragma once

#include <rondo/core/canvas.hpp>
#include <rondo/core/error.hpp>

#include <array>
#include <memory>
#include <span>
#include <string_view>

namespace rondo::gpu {

/// The most pixels along either side of a texture or a window.
inline constexpr int kMaxTextureSize = 8192;
inline constexpr std::size_t kMaxBufferSize = 256 << 20;

// Only the back end knows what these hold.
struct BufferObject;
struct TextureObject;
struct PipelineObject;
struct BindingsObject;

struct Release {
    void operator()(BufferObject* buffer) const;
    void operator()(TextureObject* texture) const;
    void operator()(PipelineObject* pipeline) const;
    void operator()(BindingsObject* bindings) const;
};

// Each may be dropped as soon as the last pass that uses it has been submitted.
using Buffer = std::unique_ptr<BufferObject, Release>;
using Texture = std::unique_ptr<TextureObject, Release>;
using Pipeline = std::unique_ptr<PipelineObject, Release>;
using Bindings = std::unique_ptr<BindingsObject, Release>;

enum class BufferUse : std::uint8_t { Vertices, Indices, Uniforms };

/// Shaders write linear light; the colour formats store it as sRGB.
enum class Format : std::uint8_t { Rgba8Srgb, Bgra8Srgb, Depth32 };

struct TargetDesc {
    PixelSize size;
    Format format = Format::Rgba8Srgb;
    int samples = 1; ///< 1 or 4.
};

struct Attribute {
    enum class Type : std::uint8_t { Float3, Float4, Unorm16x2, Unorm16x4 };

    Type type = Type::Float4;
    std::uint32_t offset = 0;
};

struct VertexLayout {
    std::uint32_t stride = 0;
    std::span<const Attribute> attributes;
};

/// Draws the front faces of indexed triangles, with reversed depth: greater is nearer.
struct PipelineDesc {
    std::string_view shader; ///< WGSL, with the entry points `vertex` and `fragment`.
    /// Shader locations count through the vertex's attributes, then the instance's.
    VertexLayout vertex, instance;
    std::uint32_t uniformBlocks = 0; ///< Bindings 0, 1, ... of group 0.
    Format colorFormat = Format::Rgba8Srgb;
    int samples = 1;
    bool clockwise = false; ///< Which way a front face winds.
    bool blended = false;   ///< Blends premultiplied colour, and leaves depth as it is.
};

struct Draw {
    const PipelineObject* pipeline = nullptr;
    const BindingsObject* bindings = nullptr;
    const BufferObject* vertices = nullptr;
    const BufferObject* indices = nullptr; ///< 32 bits each.
    const BufferObject* instances = nullptr;
    std::uint32_t indexCount = 0;
    std::uint32_t instanceCount = 0;
    std::size_t instanceOffset = 0; ///< In bytes.
};

struct Pass {
    const TextureObject* color = nullptr;
    /// Receives the average of a multisampled `color`, which then holds nothing.
    const TextureObject* resolve = nullptr;
    const TextureObject* depth = nullptr;           ///< Starts at the far plane, and is not kept.
    std::optional<std::array<float, 4>> clearColor; ///< Linear. Without one, the pass draws over what is there.
    std::span<const Draw> draws;
};

struct AdapterInfo {
    std::string backend; ///< "Vulkan", "Metal", "Direct3D 12"...
    std::string name;    ///< As the driver gives it.
    bool software = false;
};

struct DeviceDesc {
    const Canvas* window = nullptr; ///< Must outlive the device. Null for one that only draws offscreen.
    bool software = false;          ///< Draw on the processor even if there is a GPU, as `RONDO_GPU=software` does.
};

class Device {
public:
    /// Takes a GPU if there is one that can draw to the window, and otherwise the software driver.
    [[nodiscard]] static Result<Device> create(const DeviceDesc& desc);
    Device(Device&&) noexcept;
    Device& operator=(Device&&) noexcept;
    ~Device();

    [[nodiscard]] const AdapterInfo& adapter() const;

    [[nodiscard]] Result<Buffer> createBuffer(BufferUse use, std::size_t size);
    /// Passes submitted before this see the old bytes. The offset and the size are multiples of four.
    void write(const BufferObject& buffer, std::size_t offset, std::span<const std::byte> bytes);
    [[nodiscard]] Result<Texture> createTarget(const TargetDesc& desc);
    [[nodiscard]] Result<Pipeline> createPipeline(const PipelineDesc& desc);
    [[nodiscard]] Result<Bindings> createBindings(std::span<const BufferObject* const> uniformBlocks);

    /// Also reports what went wrong in any `write` before it. After an error, the device draws no more.
    [[nodiscard]] Status submit(const Pass& pass);
    /// Waits for a colour target with one sample, and gives its rows from the top, four bytes a pixel.
    [[nodiscard]] Result<std::vector<std::uint8_t>> read(const TextureObject& target);

    [[nodiscard]] Format windowFormat() const;
    /// The window's next image, valid until `present`. Null if the window cannot take a frame just now.
    [[nodiscard]] Result<const TextureObject*> acquire(PixelSize size);
    void present();

private:
    struct Backend;
    explicit Device(std::unique_ptr<Backend> backend);

    std::unique_ptr<Backend> backend_;
};

/// An error unless each side is from 1 to `kMaxTextureSize`.
[[nodiscard]] Status checkSize(PixelSize size);

} // namespace rondo::gpu
