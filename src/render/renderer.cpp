#include "darkroom.hpp"
#include "flat_pass.hpp"
#include "layer.hpp"
#include "overlay_pass.hpp"

#include <rondo/core/assert.hpp>

#include <thread>

namespace rondo::render {
namespace {

Quality inRange(Quality quality) {
    quality.shadowSize = quality.shadowSize <= 0 ? 0 : std::clamp(quality.shadowSize, 64, 4096);
    quality.cascades = std::clamp(quality.cascades, 1, kMaxCascades);
    quality.shadowedLamps = std::clamp(quality.shadowedLamps, 0, kMaxShadowedLamps);
    quality.anisotropy = std::clamp(quality.anisotropy, 1, 16);
    quality.resolution = within(quality.resolution, 0.25, 2);
    return quality;
}

/// What the processor can draw about thirty times a second.
Quality forProcessor(PixelSize size) {
    constexpr double kPixelsPerThread = 200'000;
    const double affordable = kPixelsPerThread * std::max(std::thread::hardware_concurrency(), 1U);
    Quality quality = Quality::low();
    quality.resolution = within(std::sqrt(affordable / std::max(size.width * size.height, 1)), 0.5, 1);
    return quality;
}

PixelSize scaled(PixelSize size, double share) {
    const auto side = [share](int pixels) {
        return static_cast<int>(within(std::round(pixels * share), 1, gpu::kMaxTextureSize));
    };
    return {side(size.width), side(size.height)};
}

} // namespace

struct Renderer::Parts {
    Parts(gpu::Device opened, const RendererDesc& desc)
        : device(std::move(opened)), window(desc.window), size(window ? window->visibleSize() : desc.size),
          quality(inRange(
              desc.quality.value_or(window && device.adapter().software ? forProcessor(size) : Quality::high()))),
          format(window ? device.windowFormat() : gpu::Format::Rgba8Srgb) {}

    [[nodiscard]] Status findOutput();
    [[nodiscard]] Status recordLayer(bool last);
    [[nodiscard]] Status submitLayer(bool last);
    void endLayer(bool last);
    void draw(const Mesh& mesh, const Affine& world, const Pose* pose);

    gpu::Device device;
    const Canvas* window;
    PixelSize size;
    gpu::Area inset{.size = size};
    Quality quality;
    gpu::Format format;
    Darkroom darkroom{device, format};
    FlatPass flat{device, format};
    OverlayPass overlay{device, format};
    MapGroups maps{device};
    SplatPass splats{device, !window};
    Layer layer{device, maps, splats};
    gpu::Texture offscreen;

    /// From `beginFrame` to `endFrame`.
    struct Frame {
        Quality quality;
        Status status;
        int layers = 0;
        bool isFlat = false;
        bool hasScene = false;                      ///< Whether there is more to a flat frame than its sprites.
        const gpu::TextureObject* output = nullptr; ///< Null until the first layer ends, and in a skipped frame.
        std::optional<Grade> grade;
        Paint paint;
        FrameStats stats;
    };
    std::optional<Frame> frame;

    FrameStats lastStats;
    bool hasPicture = false;
};

Status Renderer::Parts::findOutput() {
    if (size.empty()) return {};
    if (window) return keep(frame->output, device.acquire(size));
    if (!offscreen) RONDO_TRY(keep(offscreen, device.createTexture({.size = size, .target = true})));
    frame->output = offscreen.get();
    return {};
}

Status Renderer::Parts::recordLayer(bool last) {
    if (last && frame->isFlat && !frame->hasScene) return flat.record({}, *frame->output, inset, frame->stats);

    RONDO_TRY(darkroom.fit(scaled(inset.size, frame->quality.resolution), frame->quality.antialias ? 4 : 1));
    RONDO_TRY(layer.record(darkroom.passFor(frame->layers == 1, last), frame->stats));
    frame->hasScene = true;
    frame->grade->hasAddedLight |= layer.sprites().anyAdds();
    if (!last) return {};
    if (!frame->isFlat) return darkroom.develop(*frame->grade, *frame->output, inset);
    return darkroom.developForCanvas(*frame->grade).and_then([this](const gpu::Draw& meshes) {
        return flat.record(meshes, *frame->output, inset, frame->stats);
    });
}

Status Renderer::Parts::submitLayer(bool last) {
    if (frame->layers == 1) RONDO_TRY(findOutput());
    if (!frame->output) return device.submit(); // what was streamed in must not pile up

    Status recorded = recordLayer(last);
    if (recorded && last) recorded = overlay.record(*frame->output, frame->stats);
    RONDO_TRY(device.submit());
    return recorded;
}

void Renderer::Parts::endLayer(bool last) {
    if (frame->status) frame->status = submitLayer(last);
    layer.clear();
    if (last) flat.sprites().clear();
}

void Renderer::Parts::draw(const Mesh& mesh, const Affine& world, const Pose* pose) {
    const bool cameraWasBound = frame && frame->layers > 0;
    const bool meshIsThisRenderers = mesh && mesh->device == &device;
    RONDO_CHECK(cameraWasBound);
    RONDO_CHECK(meshIsThisRenderers);
    const bool seen = layer.queue().add(mesh, world, frame->paint, pose);
    frame->stats.culled += !seen;
    frame->hasScene |= seen;
}

Renderer::Renderer(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

Result<Renderer> Renderer::create(const RendererDesc& desc) {
    if (!desc.window) RONDO_TRY(gpu::checkSize(desc.size));
    Result<gpu::Device> device = gpu::Device::create({.window = desc.window, .driver = desc.driver});
    RONDO_TRY(device);
    return Renderer(std::make_unique<Parts>(std::move(*device), desc));
}

const gpu::AdapterInfo& Renderer::adapter() const {
    return parts_->device.adapter();
}

const Quality& Renderer::quality() const {
    return parts_->quality;
}

void Renderer::setQuality(const Quality& quality) {
    parts_->quality = inRange(quality);
}

Result<Mesh> Renderer::createMesh(std::span<const MeshData> levels) {
    return uploadMesh(parts_->device, levels);
}

Result<Mesh> Renderer::createMesh(const assets::Geometry& geometry) {
    return uploadMesh(parts_->device, geometry);
}

Result<Texture> Renderer::createTexture(const Image& image, assets::TextureInfo info) {
    return uploadImage(parts_->device, image, info);
}

Result<Texture> Renderer::createBlankTexture(const assets::TextureInfo& info) {
    return createBlank(parts_->device, info);
}

void Renderer::writeRows(const Texture& texture, int level, int firstRow, std::span<const std::byte> rows) {
    const bool textureIsThisRenderers = texture && texture->device == &parts_->device;
    RONDO_CHECK(textureIsThisRenderers);
    render::writeRows(parts_->device, *texture, level, firstRow, rows);
}

Result<Cloud> Renderer::createBlankCloud(const assets::CloudInfo& info) {
    return createBlank(parts_->device, info);
}

void Renderer::append(const Cloud& cloud, const assets::SplatRun& run) {
    const bool cloudIsThisRenderers = cloud && cloud->device == &parts_->device;
    RONDO_CHECK(cloudIsThisRenderers);
    appendSplats(parts_->device, *cloud, run);
}

void Renderer::beginFrame(const std::optional<gpu::Area>& inset) {
    Parts& parts = *parts_;
    const bool lastFrameWasEnded = !parts.frame;
    RONDO_CHECK(lastFrameWasEnded);
    parts.frame = Parts::Frame{.quality = parts.quality, .status = parts.maps.beginFrame(parts.quality.anisotropy)};
    if (parts.window) parts.size = parts.window->visibleSize();
    parts.inset = partWithin(inset.value_or(gpu::Area{}), parts.size);
    if (parts.inset.size.empty()) parts.inset = {.size = parts.size};
    // A smaller picture can afford more of its pixels.
    if (double& resolution = parts.frame->quality.resolution; resolution < 1 && !size().empty())
        resolution = std::min(resolution * (1.0 * parts.size.width / size().width), 1.0);
    parts.splats.beginFrame();
    parts.overlay.begin(parts.size, parts.inset);
    setMaterial({});
}

void Renderer::bind(const Camera& camera, const Environment& environment) {
    Parts& parts = *parts_;
    const bool frameWasBegun = parts.frame.has_value();
    RONDO_CHECK(frameWasBegun);
    Parts::Frame& frame = *parts.frame;
    if (frame.layers > 0) parts.endLayer(false);
    const bool first = ++frame.layers == 1;
    if (first) frame.grade.emplace(environment, frame.quality.bloom);
    parts.layer.begin(View(camera, scaled(size(), frame.quality.resolution)), environment, frame.quality, first);
}

void Renderer::bind(const Camera& camera, const Environment& environment, const Flat& flat) {
    bind(camera, environment);
    Parts& parts = *parts_;
    const bool flatSceneIsFirst = parts.frame->layers == 1;
    const bool cameraIsOrthographic = camera.projection == Camera::Projection::Orthographic;
    RONDO_CHECK(flatSceneIsFirst);
    RONDO_CHECK(cameraIsOrthographic);
    parts.frame->isFlat = true;
    parts.frame->hasScene = environment.sky && environment.sky->visible;
    parts.flat.begin(View(camera, size()), environment.background, flat);
}

void Renderer::setMaterial(const Material& material) {
    Parts& parts = *parts_;
    const bool frameWasBegun = parts.frame.has_value();
    RONDO_CHECK(frameWasBegun);
    Paint& paint = parts.frame->paint;
    paint.set(material);
    paint.maps = parts.maps.blank();
    if (paint.variant.shading != Shading::Plain && parts.frame->status)
        parts.frame->status = keep(paint.maps, parts.maps.find(material));
}

void Renderer::draw(const Mesh& mesh, const Affine& world) {
    parts_->draw(mesh, world, nullptr);
}

void Renderer::draw(const Mesh& mesh, const Affine& world, const Pose& pose) {
    parts_->draw(mesh, world, &pose);
}

void Renderer::drawInstances(const Mesh& mesh, std::span<const Affine> worlds) {
    for (const Affine& world : worlds) parts_->draw(mesh, world, nullptr);
}

void Renderer::draw(const Cloud& cloud, const Affine& world) {
    Parts& parts = *parts_;
    const bool cameraWasBound = parts.frame && parts.frame->layers > 0;
    const bool cloudIsThisRenderers = cloud && cloud->device == &parts.device;
    RONDO_CHECK(cameraWasBound);
    RONDO_CHECK(cloudIsThisRenderers);
    parts.frame->stats.culled += !parts.layer.add(cloud, world, parts.frame->paint);
    parts.frame->hasScene = true;
}

void Renderer::draw(const Texture& texture, const Sprite& sprite) {
    Parts& parts = *parts_;
    const bool cameraWasBound = parts.frame && parts.frame->layers > 0;
    const bool textureIsThisRenderers = !texture || texture->device == &parts.device;
    RONDO_CHECK(cameraWasBound);
    RONDO_CHECK(textureIsThisRenderers);
    if (!parts.frame->status) return;
    SpriteBatch& batch = parts.frame->isFlat && parts.frame->layers == 1 ? parts.flat.sprites() : parts.layer.sprites();
    parts.frame->stats.culled += !batch.add(texture ? texture : parts.maps.white(), sprite);
}

void Renderer::drawOverlay(std::span<const OverlayVertex> triangles, const Texture& texture,
                           const std::optional<gpu::Area>& clip) {
    Parts& parts = *parts_;
    const bool frameWasBegun = parts.frame.has_value();
    RONDO_CHECK(frameWasBegun);
    const Group* picture = nullptr;
    if (parts.frame->status) parts.frame->status = keep(picture, parts.maps.find({.albedoMap = texture}));
    if (picture) parts.overlay.add(triangles, *picture, clip.value_or(gpu::Area{.size = parts.size}));
}

void Renderer::leaveInset() {
    parts_->overlay.leaveInset();
}

Status Renderer::endFrame() {
    Parts& parts = *parts_;
    const bool frameWasBegun = parts.frame.has_value();
    RONDO_CHECK(frameWasBegun);
    if (parts.frame->layers == 0) bind({}, {.lights = {}});
    parts.endLayer(true);
    Parts::Frame ended = std::move(*parts.frame);
    parts.frame.reset();

    const bool drawn = ended.status && ended.output;
    if (drawn && parts.window) parts.device.present();
    parts.hasPicture = drawn && !parts.window;
    parts.lastStats = ended.stats;
    return std::move(ended.status);
}

void Renderer::wait() {
    parts_->device.wait();
}

PixelSize Renderer::wholeSize() const {
    return parts_->size;
}

const gpu::Area& Renderer::inset() const {
    return parts_->inset;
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
