#include "shadow_pass.hpp"

#include "mesh_draws.hpp"
#include "textures.hpp"

namespace rondo::render {
namespace {

constexpr std::array kSlots{gpu::Slot::UniformsAtOffset};

/// Matches `Caster` in shaders/caster.wgsl.
struct alignas(gpu::kUniformStride) CasterUniforms {
    Matrix toClip{};
    float nearest = 0;
};

} // namespace

Result<std::uint32_t> ShadowPass::record(const ShadowViews& views, DrawQueue& queue) {
    RONDO_TRY(prepare(views));
    std::size_t size = 0;
    for (const Bucket& bucket : queue.buckets())
        forEachView(bucket.views, [&](int view) { size += bucket.castersIn(view).size(); });
    RONDO_TRY(instances_.begin(device_, size));
    for (std::vector<gpu::Draw>& draws : drawsByView_) draws.clear();
    for (const Bucket& bucket : queue.buckets())
        if (bucket.views != 0) RONDO_TRY(addDraws(views, bucket, queue.poses()));
    instances_.end(device_);

    draws_.clear();
    recordAtlas(sun_, 0, views.cascadeCount());
    recordAtlas(lamps_, kMaxCascades, views.end());
    return draws_.size();
}

Status ShadowPass::prepare(const ShadowViews& views) {
    if (!group_.get()) {
        RONDO_TRY(keep(test_, device_.createSampler({.compares = true})));
        RONDO_TRY(keep(uniforms_, device_.createBuffer(gpu::BufferUse::Uniforms, sizeof(ShadowUniforms))));
        RONDO_TRY(keep(projectors_,
                       device_.createBuffer(gpu::BufferUse::Uniforms, kMaxShadowViews * sizeof(CasterUniforms))));
        RONDO_TRY(group_.bind(device_, kSlots, {projectors_}));
    }
    RONDO_TRY(fit(sun_, views.sunAtlasSize(), views.cascadeCount() > 0));
    RONDO_TRY(fit(lamps_, views.lampAtlasSize(), views.end() > kMaxCascades));

    views.describe(described_);
    device_.write(*uniforms_, 0, bytesOf(described_));
    std::array<CasterUniforms, kMaxShadowViews> casters;
    for (int view = 0; view < views.end(); view++)
        casters[view] = {views.tile(view).projector.matrix(), view < kMaxCascades ? 1 : 1e30F};
    device_.write(*projectors_, 0, std::as_bytes(std::span(casters).first(views.end())));
    return {};
}

/// An atlas is one pixel until it is needed, and again once the quality has changed.
Status ShadowPass::fit(Atlas& atlas, PixelSize size, bool needed) {
    if (atlas.texture && atlas.size == size) return {};
    if (!needed) size = {1, 1};
    if (atlas.size == size) return {};
    atlas = {};
    RONDO_TRY(
        keep(atlas.texture, device_.createTexture({.size = size, .format = gpu::Format::Depth32, .target = true})));
    atlas.size = size;
    return {};
}

Status ShadowPass::addDraws(const ShadowViews& views, const Bucket& bucket, Poses& poses) {
    Result<gpu::Draw> draw = drawOf(device_, poses, bucket.key);
    RONDO_TRY(draw);
    RONDO_TRY(keep(draw->pipeline, pipelineFor(bucket.key.variant)));
    draw->groups[0] = group_.get();

    forEachView(bucket.views, [&](int view) {
        const std::span<const std::byte> casters = bucket.castersIn(view);
        draw->streams[kInstanceStream] = instances_.append(device_, casters);
        draw->uniformBlock = view;
        draw->instances = casters.size() / (bucket.hasHoles() ? sizeof(Instance) : sizeof(Placement));
        draw->viewport = views.tile(view).area;
        drawsByView_[view].push_back(*draw);
    });
    return {};
}

Result<const gpu::PipelineObject*> ShadowPass::pipelineFor(Variant variant) {
    const bool holed = variant.shading == Shading::Cutout;
    if (!holed) variant.shading = Shading::Plain;
    gpu::Pipeline& pipeline = pipelines_[variant.index()];
    if (pipeline) return pipeline.get();

    constexpr std::string_view kEntries[2][2] = {{"solid", "solid_posed"}, {"holed", "holed_posed"}};
    RONDO_TRY(keep(pipeline, device_.createPipeline({.shader = shaderOf({"placement.wgsl", "caster.wgsl"}),
                                                     .vertex = kEntries[holed][variant.posed],
                                                     .fragment = holed ? "cut_holes" : "",
                                                     .streams = streamsOf(variant, holed),
                                                     .groups = {kSlots, MapGroups::kSlots, Poses::kSlots},
                                                     .faces = {variant.mirrored, variant.doubleSided},
                                                     .depth = gpu::Depth::TestAndWrite,
                                                     .depthSlope = 2})));
    return pipeline.get();
}

void ShadowPass::recordAtlas(const Atlas& atlas, int firstView, int endView) {
    if (firstView == endView) return;
    const std::size_t first = draws_.size();
    for (int view = firstView; view < endView; view++)
        draws_.insert(draws_.end(), drawsByView_[view].begin(), drawsByView_[view].end());
    device_.record({.depth = atlas.texture.get(), .draws = std::span(draws_).subspan(first)});
}

} // namespace rondo::render
