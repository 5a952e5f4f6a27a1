#include "layer.hpp"

#include "mesh_draws.hpp"

#include <rondo/core/assert.hpp>

#include <utility>

namespace rondo::render {
namespace {

using enum gpu::Slot;

/// As view.wgsl, shadows.wgsl and lighting.wgsl declare them.
constexpr std::array kViewSlots{Uniforms, Uniforms, Depths,           Depths,           Comparison,
                                Uniforms, Floats,   gpu::Slot::Image, gpu::Slot::Image, Filter};
constexpr std::array kSkySlots{gpu::Slot::Image, Filter};

} // namespace

void Layer::begin(const View& view, const Environment& environment, const Quality& quality, bool first) {
    view_ = view;
    sprites_.begin(view, false);
    uniforms_ = ViewUniforms(view, environment);
    shadowViews_.begin(view, quality, findShadowedSun(environment), environment.shadowDistance);
    lamps_.gather(view, environment.lights, shadowViews_);
    panoramaSource_ = environment.sky ? environment.sky->panorama : nullptr;
    const bool panoramaIsThisRenderers = !panoramaSource_ || panoramaSource_->device == &device_;
    RONDO_CHECK(panoramaIsThisRenderers);
    showsSky_ = first && environment.sky && environment.sky->visible;
    samples_ = quality.antialias ? 4 : 1;
}

bool Layer::add(const Cloud& cloud, const Affine& world, const Paint& paint) {
    const auto [x, y, z] = cloud->info.centre;
    const Sphere bounds{world.origin - view_.origin() + world.vector({x, y, z}), cloud->info.radius * stretchOf(world)};
    if (cloud->written == 0 || !view_.draws(bounds)) return false;
    queue_.addSplats(splats_.add(view_, cloud, world, paint), view_.depthOf(bounds.centre));
    return true;
}

void Layer::clear() {
    splats_.clear();
    queue_.clear();
    sprites_.clear();
    panoramaSource_.reset();
}

Status Layer::record(gpu::Pass pass, FrameStats& stats) {
    RONDO_TRY(queue_.poses().upload(device_));
    const Result<std::uint32_t> shadowCalls = shadows_.record(shadowViews_, queue_);
    RONDO_TRY(shadowCalls);
    stats.shadowCalls += *shadowCalls;
    stats.lamps += lamps_.packed().size();
    RONDO_TRY(panorama_.record(panoramaSource_));
    RONDO_TRY(bindView());

    const std::span<const Batch> blended = queue_.sortBlended();
    std::size_t count = 0;
    for (const Bucket& bucket : queue_.buckets()) count += bucket.seen.size();
    for (const Batch& batch : blended) count += batch.instances.size();
    RONDO_TRY(instances_.begin(device_, count * sizeof(Instance)));

    draws_.clear();
    for (const Bucket& bucket : queue_.buckets())
        if (!bucket.seen.empty()) RONDO_TRY(addMeshes({bucket.key, bucket.seen}, stats));
    if (showsSky_) RONDO_TRY(addSky());
    for (const Batch& batch : blended)
        RONDO_TRY(batch.key.mesh ? addMeshes(batch, stats) : addSplats(batch.splats, stats));
    instances_.end(device_);
    if (sprites_.size() > 0) RONDO_TRY(addSprites(stats));

    stats.drawCalls += draws_.size();
    pass.draws = draws_;
    device_.record(pass);
    return {};
}

Status Layer::bindView() {
    if (!gridBuffer_) {
        RONDO_TRY(keep(viewBuffer_, device_.createBuffer(gpu::BufferUse::Uniforms, sizeof(ViewUniforms))));
        RONDO_TRY(keep(gridBuffer_, device_.createBuffer(gpu::BufferUse::Uniforms, sizeof(LampGrid))));
    }
    device_.write(*viewBuffer_, 0, bytesOf(uniforms_));
    const LampGrid& grid = lamps_.grid();
    device_.write(*gridBuffer_, 0, bytesOf(grid).first(grid.groups > 0 ? sizeof grid : offsetof(LampGrid, slices)));
    RONDO_TRY(lampTexture_.assign(device_, std::as_bytes(lamps_.packed())));
    return viewGroup_.bind(device_, kViewSlots,
                           {viewBuffer_, shadows_.uniforms(), shadows_.sunAtlas(), shadows_.lampAtlas(),
                            shadows_.test(), gridBuffer_, lampTexture_.texture(), panorama_.glossy(), panorama_.matte(),
                            panorama_.filter()});
}

Status Layer::addMeshes(const Batch& batch, FrameStats& stats) {
    Result<gpu::Draw> draw = drawOf(device_, queue_.poses(), batch.key);
    RONDO_TRY(draw);
    RONDO_TRY(keep(draw->pipeline, pipelineFor(batch.key.variant)));
    draw->groups[0] = viewGroup_.get();
    draw->streams[kInstanceStream] = instances_.append(device_, std::as_bytes(batch.instances));
    draw->instances = batch.instances.size();
    draws_.push_back(*draw);
    stats.instances += draw->instances;
    stats.triangles += std::uint64_t{draw->count} / 3 * draw->instances;
    return {};
}

Status Layer::addSplats(std::uint32_t index, FrameStats& stats) {
    Result<gpu::Draw> draw = splats_.prepare(index, kViewSlots, samples_);
    RONDO_TRY(draw);
    draw->groups[0] = viewGroup_.get();
    if (draw->instances > 0) draws_.push_back(*draw);
    stats.splats += draw->instances;
    return {};
}

Status Layer::addSky() {
    gpu::Pipeline& pipeline = pipelines().sky;
    if (!pipeline)
        RONDO_TRY(keep(pipeline, device_.createPipeline({.shader = shaderOf({"view.wgsl", "sky.wgsl"}),
                                                         .vertex = "screen",
                                                         .groups = {kViewSlots, kSkySlots},
                                                         .colorFormat = kSceneFormat,
                                                         .samples = samples_,
                                                         .depth = gpu::Depth::Test})));
    RONDO_TRY(skyGroup_.bind(device_, kSkySlots,
                             {(panoramaSource_ ? panoramaSource_ : maps_.white())->texture, panorama_.filter()}));
    draws_.push_back({.pipeline = pipeline.get(), .groups = {viewGroup_.get(), skyGroup_.get()}});
    return {};
}

Status Layer::addSprites(FrameStats& stats) {
    gpu::Pipeline& pipeline = pipelines().sprites;
    if (!pipeline) {
        const std::string shader = shaderOf({"view.wgsl", "sprites.wgsl", "billboards.wgsl"});
        gpu::PipelineDesc desc = SpriteBatch::pipelineFor(kViewSlots);
        desc.shader = shader;
        desc.colorFormat = kSceneFormat;
        desc.samples = samples_;
        desc.depth = gpu::Depth::Test;
        RONDO_TRY(keep(pipeline, device_.createPipeline(desc)));
    }
    const Result<SpriteBatch::Calls*> calls = sprites_.upload(false);
    RONDO_TRY(calls);
    for (gpu::Draw draw : (*calls)->inFront) {
        draw.pipeline = pipeline.get();
        draw.groups[0] = viewGroup_.get();
        draws_.push_back(draw);
    }
    stats.sprites += sprites_.size();
    return {};
}

Result<const gpu::PipelineObject*> Layer::pipelineFor(const Variant& variant) {
    gpu::Pipeline& pipeline = pipelines().meshes[variant.index()];
    if (pipeline) return pipeline.get();

    constexpr std::string_view kEntries[] = {"plain", "painted", "mapped", "cutout"};
    const std::string shader = shaderOf({"view.wgsl", "placement.wgsl", "shadows.wgsl", "lighting.wgsl", "mesh.wgsl"});
    RONDO_TRY(keep(pipeline,
                   device_.createPipeline({.shader = shader,
                                           .vertex = variant.posed ? "with_pose" : "rigid",
                                           .fragment = kEntries[std::to_underlying(variant.shading)],
                                           .streams = streamsOf(variant, true),
                                           .groups = {kViewSlots, MapGroups::kSlots, Poses::kSlots},
                                           .colorFormat = kSceneFormat,
                                           .samples = samples_,
                                           .faces = {variant.mirrored, variant.doubleSided},
                                           .blended = variant.blended,
                                           .depth = variant.blended ? gpu::Depth::Test : gpu::Depth::TestAndWrite})));
    return pipeline.get();
}

} // namespace rondo::render
