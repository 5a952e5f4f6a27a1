// The device in a browser. The work is done by the page's back end (webgpu.js), which knows each object by its address
// here, and so can read a `Draw` as it lies in memory.
#include "limits.hpp"

#include <rondo/core/assert.hpp>
#include <rondo/core/json.hpp>
#include <rondo/core/text.hpp>
#include <rondo/gpu/device.hpp>

namespace rondo::gpu {

extern "C" { // gpu.lib.js
enum class Trouble { None, Refused, Memory, Lost };
struct Traits {
    int isSoftware = 0, windowFormat = 0;
};

bool gpuOpen(Traits* traits, char* name, std::size_t room);
Trouble gpuTrouble(char* detail, std::size_t room);
void gpuCreateBuffer(const BufferObject* made, BufferUse use, std::size_t size);
void gpuCreateTexture(const TextureObject* made, int width, int height, Format format, int levels, int samples,
                      bool target);
void gpuCreateView(const TextureObject* made, const TextureObject* texture, int level);
void gpuCreateSampler(const SamplerObject* made, SamplerDesc::Wrap u, SamplerDesc::Wrap v, bool pixelated,
                      int anisotropy, bool compares);
void gpuCreatePipeline(const PipelineObject* made, const char* shader, std::size_t size, const char* json);
void gpuCreateBindings(const BindingsObject* made, const Slot* slots, const void* const* objects, std::size_t count);
void gpuRelease(const void* object);
void gpuWriteBuffer(const BufferObject* buffer, std::size_t offset, const std::byte* bytes, std::size_t size);
void gpuWriteTexture(const TextureObject* texture, int level, int x, int y, int width, int height,
                     const std::byte* pixels, std::size_t size);
void gpuRecord(const TextureObject* color, const TextureObject* resolve, const TextureObject* depth,
               const float* clearColor, const Draw* draws, std::size_t count);
void gpuSubmit();
void gpuAcquire(const TextureObject* image, int width, int height);
}

// As draws.js reads it.
static_assert(sizeof(Draw) == 23 * 4 && offsetof(Draw, uniformBlock) == 4 * 4 && offsetof(Draw, indices) == 11 * 4 &&
              offsetof(Draw, viewport) == 15 * 4 && kUniformStride == 256);

namespace {

struct Object {
    Object() = default;
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;
    ~Object() { gpuRelease(this); }

    static inline std::uint64_t lastSerial = 0;
    std::uint64_t serial = ++lastSerial;
};

/// A browser complains some time after the call that it did not like.
Status health() {
    char detail[2048];
    switch (gpuTrouble(detail, sizeof detail)) {
    case Trouble::None: return {};
    case Trouble::Memory: return fail("gpu.memory", format("the GPU is out of memory: {}", +detail));
    case Trouble::Lost: return fail("gpu.lost", format("the GPU stopped working: {}", +detail));
    default: return fail("gpu.validation", format("the browser refused a call to the GPU: {}", +detail));
    }
}

/// `create` is a function of the back end.
template <class Made>
std::unique_ptr<Made, Release> make(const auto& create, const auto&... arguments) {
    std::unique_ptr<Made, Release> made(new Made);
    create(made.get(), arguments...);
    return made;
}

void describe(const StreamLayout& stream, JsonWriter& json) {
    json.beginObject({});
    json.unsignedInteger("stride", stream.stride);
    json.boolean("perInstance", stream.perInstance);
    json.beginList("attributes");
    for (const Attribute& attribute : stream.attributes) {
        json.beginObject({});
        json.unsignedInteger("location", attribute.location);
        json.unsignedInteger("type", std::to_underlying(attribute.type));
        json.unsignedInteger("offset", attribute.offset);
        json.end();
    }
    json.end();
    json.end();
}

/// All but the shader.
std::string toJson(const PipelineDesc& desc) {
    JsonWriter json;
    json.beginObject({});
    json.text("vertex", desc.vertex);
    json.text("fragment", desc.fragment);
    json.beginList("streams");
    for (const StreamLayout& stream : desc.streams) describe(stream, json);
    json.end();
    json.beginList("groups");
    for (const std::span<const Slot> slots : desc.groups) {
        if (slots.empty()) break;
        json.beginList({});
        for (const Slot slot : slots) json.unsignedInteger({}, std::to_underlying(slot));
        json.end();
    }
    json.end();
    if (desc.colorFormat) json.unsignedInteger("colorFormat", std::to_underlying(*desc.colorFormat));
    json.unsignedInteger("samples", desc.samples);
    json.boolean("clockwise", desc.faces.clockwise);
    json.boolean("bothFaces", desc.faces.both);
    json.boolean("blended", desc.blended);
    json.boolean("testsDepth", desc.depth != Depth::None);
    json.boolean("writesDepth", desc.depth == Depth::TestAndWrite);
    json.number("depthSlope", desc.depthSlope);
    json.end();
    return json.json();
}

} // namespace

struct BufferObject : Object {};
struct TextureObject : Object {};
struct SamplerObject : Object {};
struct PipelineObject : Object {};
struct BindingsObject : Object {};

Resource::Resource(const Buffer& bound) : buffer(bound.get()), serial(bound->serial) {}
Resource::Resource(const Texture& bound) : texture(bound.get()), serial(bound->serial) {}
Resource::Resource(const Sampler& bound) : sampler(bound.get()), serial(bound->serial) {}

// clang-format off
void Release::operator()(BufferObject* buffer) const { delete buffer; }
void Release::operator()(TextureObject* texture) const { delete texture; }
void Release::operator()(SamplerObject* sampler) const { delete sampler; }
void Release::operator()(PipelineObject* pipeline) const { delete pipeline; }
void Release::operator()(BindingsObject* bindings) const { delete bindings; }
// clang-format on

struct Device::Backend {
    AdapterInfo adapter;
    Format windowFormat;
    Texture image; ///< The window's, from `acquire` to `present`.
};

Device::Device(std::unique_ptr<Backend> backend) : backend_(std::move(backend)) {}
Device::Device(Device&&) noexcept = default;
Device& Device::operator=(Device&&) noexcept = default;
Device::~Device() = default;

Result<Device> Device::create(const DeviceDesc&) {
    Traits traits;
    char name[128];
    if (!gpuOpen(&traits, name, sizeof name)) return fail("gpu.no-adapter", "there is no WebGPU here to draw with");
    RONDO_TRY(health());
    return Device(std::make_unique<Backend>(AdapterInfo{"WebGPU", name, traits.isSoftware != 0},
                                            static_cast<Format>(traits.windowFormat)));
}

const AdapterInfo& Device::adapter() const {
    return backend_->adapter;
}

Result<Buffer> Device::createBuffer(BufferUse use, std::size_t size) {
    RONDO_TRY(checkBufferSize(size));
    return make<BufferObject>(gpuCreateBuffer, use, size);
}

Result<Texture> Device::createTexture(const TextureDesc& desc) {
    RONDO_TRY(checkSize(desc.size));
    return make<TextureObject>(gpuCreateTexture, desc.size.width, desc.size.height, desc.format, desc.levels,
                               desc.samples, desc.target);
}

Result<Texture> Device::createView(const TextureObject& texture, int level) {
    return make<TextureObject>(gpuCreateView, &texture, level);
}

Result<Sampler> Device::createSampler(const SamplerDesc& desc) {
    return make<SamplerObject>(gpuCreateSampler, desc.u, desc.v, desc.pixelated, desc.anisotropy, desc.compares);
}

Result<Pipeline> Device::createPipeline(const PipelineDesc& desc) {
    RONDO_CHECK(desc.streams.size() <= kMaxStreams);
    return make<PipelineObject>(gpuCreatePipeline, desc.shader.data(), desc.shader.size(), toJson(desc).c_str());
}

Result<Bindings> Device::createBindings(std::span<const Slot> slots, std::span<const Resource> resources) {
    RONDO_CHECK(slots.size() == resources.size());
    std::vector<const void*> objects;
    for (const auto& [buffer, texture, sampler, serial] : resources)
        objects.push_back(buffer ? buffer : texture ? static_cast<const Object*>(texture) : sampler);
    return make<BindingsObject>(gpuCreateBindings, slots.data(), objects.data(), slots.size());
}

void Device::write(const BufferObject& buffer, std::size_t offset, std::span<const std::byte> bytes) {
    if (!bytes.empty()) gpuWriteBuffer(&buffer, offset, bytes.data(), bytes.size());
}

void Device::write(const TextureObject& texture, int level, Area area, std::span<const std::byte> pixels) {
    if (area.size.empty()) return;
    gpuWriteTexture(&texture, level, area.x, area.y, area.size.width, area.size.height, pixels.data(), pixels.size());
}

void Device::record(const Pass& pass) {
    gpuRecord(pass.color, pass.resolve, pass.depth, pass.clearColor ? pass.clearColor->data() : nullptr,
              pass.draws.data(), pass.draws.size());
}

Status Device::submit() {
    gpuSubmit();
    return health();
}

void Device::wait() {} // A page cannot, and with no `read` it has no need to.

Result<std::vector<std::uint8_t>> Device::read(const TextureObject&) {
    return fail("gpu.read", "a picture cannot be read back from the GPU in a browser");
}

Format Device::windowFormat() const {
    return backend_->windowFormat;
}

Result<const TextureObject*> Device::acquire(PixelSize size) {
    RONDO_TRY(health());
    RONDO_TRY(checkSize(size));
    backend_->image = make<TextureObject>(gpuAcquire, size.width, size.height);
    return backend_->image.get();
}

void Device::present() {
    backend_->image.reset(); // The browser shows it when the frame's work is done.
}

} // namespace rondo::gpu
