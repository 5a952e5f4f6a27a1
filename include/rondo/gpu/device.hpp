// The graphics device. Nothing here names a graphics API, and nothing asks for more than WebGL2 can do.
//
//     Result<Device> device = Device::create({});
//     Result<Texture> target = device->createTexture({.size = {64, 64}, .target = true});
//     device->record({.color = target->get(), .clearColor = {{1, 0, 0, 1}}});
//     RONDO_TRY(device->submit());
//     Result<std::vector<std::uint8_t>> pixels = device->read(**target);
#pragma once

#include <rondo/gpu/pass.hpp>

namespace rondo::gpu {

struct AdapterInfo {
    std::string backend; ///< "Vulkan", "Metal", "Direct3D 12" or "OpenGL".
    std::string name;    ///< As the driver gives it.
    bool software = false;
};

/// `RONDO_GPU=software` and `RONDO_GPU=opengl` make the same choices for a device that has not.
enum class DriverChoice : std::uint8_t {
    Best,     ///< A GPU through Vulkan, Metal or Direct3D 12; else a GPU through OpenGL; else the processor.
    Software, ///< The processor, even if there is a GPU.
    OpenGl,
};

struct DeviceDesc {
    const Canvas* window = nullptr; ///< Must outlive the device. Null for one that only draws offscreen.
    DriverChoice driver = DriverChoice::Best;
};

class Device {
public:
    [[nodiscard]] static Result<Device> create(const DeviceDesc& desc);
    Device(Device&&) noexcept;
    Device& operator=(Device&&) noexcept;
    ~Device();

    [[nodiscard]] const AdapterInfo& adapter() const;

    [[nodiscard]] Result<Buffer> createBuffer(BufferUse use, std::size_t size);
    [[nodiscard]] Result<Texture> createTexture(const TextureDesc& desc);
    /// One level of a target, for a pass to draw.
    [[nodiscard]] Result<Texture> createView(const TextureObject& texture, int level);
    [[nodiscard]] Result<Sampler> createSampler(const SamplerDesc& desc);
    [[nodiscard]] Result<Pipeline> createPipeline(const PipelineDesc& desc);
    /// A resource for each slot.
    [[nodiscard]] Result<Bindings> createBindings(std::span<const Slot> slots, std::span<const Resource> resources);

    // Every pass of the next `submit` sees what these write, even one that is already recorded.

    /// The offset and the size are multiples of four.
    void write(const BufferObject& buffer, std::size_t offset, std::span<const std::byte> bytes);
    /// Rows from the top, with no padding.
    void write(const TextureObject& texture, int level, Area area, std::span<const std::byte> pixels);

    void record(const Pass& pass);
    /// Runs the recorded passes, and reports what went wrong in them or in any `write`. After an error, the device
    /// draws no more.
    [[nodiscard]] Status submit();
    /// Until the GPU has done all that was submitted.
    void wait();
    /// Waits for an 8-bit target with one sample, and gives its rows from the top.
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

} // namespace rondo::gpu
