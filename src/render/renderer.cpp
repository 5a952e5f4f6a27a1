#include "linear.hpp"
#include "mesh_pass.hpp"

#include <rondo/core/assert.hpp>

namespace rondo::render {

struct Renderer::Parts {
    Parts(gpu::Device opened, const RendererDesc& desc)
        : device(std::move(opened)), window(desc.window),
          format(window ? device.windowFormat() : gpu::Format::Rgba8Srgb),
          samples(desc.antialias.value_or(!window || !device.adapter().software) ? 4 : 1),
          meshPass(device, format, samples), size(window ? window->visibleSize() : desc.size) {}

    [[nodiscard]] Status fitTargets();
    [[nodiscard]] Status findOutput();
    [[nodiscard]] Status submitLayer(bool last);
    void endLayer(bool last);

    gpu::Device device;
    const Canvas* window;
    gpu::Format format;
    int samples;
    MeshPass meshPass;

    PixelSize size, targetSize;
    gpu::Texture depth, multisampled, offscreen;

    /// From `beginFrame` to `endFrame`.
    struct Frame {
        Status status;
        int layers = 0;
        const gpu::TextureObject* output = nullptr; ///< Null until the first layer ends, and in a skipped frame.
        std::array<float, 4> background = toLinear(Environment::kDefaultBackground);
        Finish finish;
        FrameStats stats;
    };
    std::optional<Frame> frame;
    View view;
    ViewUniforms uniforms;
    DrawQueue queue;

    FrameStats lastStats;
    bool hasPicture = false;
};

Status Renderer::Parts::fitTargets() {
    if (size == targetSize) return {};
    const auto remake = [&](gpu::Texture& target, gpu::Format targetFormat, int targetSamples) {
        target.reset();
        return device.createTarget({size, targetFormat, targetSamples}).transform([&](gpu::Texture made) {
            target = std::move(made);
        });
    };
    targetSize = {};
    RONDO_TRY(remake(depth, gpu::Format::Depth32, samples));
    if (samples > 1) RONDO_TRY(remake(multisampled, format, samples));
    if (!window) RONDO_TRY(remake(offscreen, format, 1));
    targetSize = size;
    return {};
}

Status Renderer::Parts::findOutput() {
    if (size.empty()) return {};
    RONDO_TRY(fitTargets());
    Result<const gpu::TextureObject*> output = window ? device.acquire(size) : offscreen.get();
    RONDO_TRY(output);
    frame->output = *output;
    return {};
}

Status Renderer::Parts::submitLayer(bool last) {
    const bool first = frame->layers <= 1;
    if (first) RONDO_TRY(findOutput());
    if (!frame->output) return {};

    Result<std::span<const gpu::Draw>> draws = meshPass.prepare(uniforms, queue.batch());
    RONDO_TRY(draws);
    for (const gpu::Draw& draw : *draws) {
        frame->stats.drawCalls++;
        frame->stats.instances += draw.instanceCount;
        frame->stats.triangles += std::uint64_t{draw.indexCount} / 3 * draw.instanceCount;
    }
    return device.submit({.color = multisampled ? multisampled.get() : frame->output,
                          .resolve = multisampled && last ? frame->output : nullptr,
                          .depth = depth.get(),
                          .clearColor = first ? std::optional(frame->background) : std::nullopt,
                          .draws = *draws});
}

void Renderer::Parts::endLayer(bool last) {
    if (frame->status) frame->status = submitLayer(last);
    queue.clear();
}

Renderer::Renderer(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

Result<Renderer> Renderer::create(const RendererDesc& desc) {
    if (!desc.window) RONDO_TRY(gpu::checkSize(desc.size));
    Result<gpu::Device> device = gpu::Device::create({.window = desc.window, .software = desc.software});
    RONDO_TRY(device);
    return Renderer(std::make_unique<Parts>(std::move(*device), desc));
}

const gpu::AdapterInfo& Renderer::adapter() const {
    return parts_->device.adapter();
}

Result<Mesh> Renderer::createMesh(std::span<const MeshData> levels) {
    return uploadMesh(parts_->device, levels);
}

void Renderer::beginFrame() {
    const bool lastFrameWasEnded = !parts_->frame;
    RONDO_CHECK(lastFrameWasEnded);
    parts_->frame = Parts::Frame();
    if (parts_->window) parts_->size = parts_->window->visibleSize();
}

void Renderer::bind(const Camera& camera, const Environment& environment) {
    Parts& parts = *parts_;
    const bool frameWasBegun = parts.frame.has_value();
    RONDO_CHECK(frameWasBegun);
    if (parts.frame->layers > 0) parts.endLayer(false);
    parts.frame->layers++;
    parts.frame->background = toLinear(environment.background);
    parts.frame->background[3] = 1;
    parts.view = View(camera, parts.size);
    parts.uniforms = parts.view.uniforms(environment);
}

void Renderer::setMaterial(const Material& material) {
    const bool frameWasBegun = parts_->frame.has_value();
    RONDO_CHECK(frameWasBegun);
    parts_->frame->finish.set(material);
}

void Renderer::draw(const Mesh& mesh, const Affine& world) {
    Parts& parts = *parts_;
    const bool cameraWasBound = parts.frame && parts.frame->layers > 0;
    const bool meshIsThisRenderers = mesh && mesh->device == &parts.device;
    RONDO_CHECK(cameraWasBound);
    RONDO_CHECK(meshIsThisRenderers);
    if (!parts.queue.add(parts.view, mesh, world, parts.frame->finish)) parts.frame->stats.culled++;
}

Status Renderer::endFrame() {
    Parts& parts = *parts_;
    const bool frameWasBegun = parts.frame.has_value();
    RONDO_CHECK(frameWasBegun);
    parts.endLayer(true);
    Parts::Frame ended = std::move(*parts.frame);
    parts.frame.reset();

    const bool drawn = ended.status && ended.output;
    if (drawn && parts.window) parts.device.present();
    parts.hasPicture = drawn && !parts.window;
    parts.lastStats = ended.stats;
    return std::move(ended.status);
}

PixelSize Renderer::size() const {
    return parts_->size;
}

const FrameStats& Renderer::stats() const {
    return parts_->lastStats;
}

Result<Image> Renderer::readImage() {
    if (!parts_->hasPicture)
        return fail("render.no-picture", "there is no picture to read", {},
                    parts_->window ? "draw it with a renderer that has no window" : "end a frame first");
    Result<std::vector<std::uint8_t>> pixels = parts_->device.read(*parts_->offscreen);
    RONDO_TRY(pixels);
    return Image{parts_->size.width, parts_->size.height, std::move(*pixels)};
}

Status Renderer::savePng(const std::string& path) {
    return readImage().and_then([&](const Image& image) { return writePng(image, path); });
}

} // namespace rondo::render
