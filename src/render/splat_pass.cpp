#include "splat_pass.hpp"

#include <rondo/core/assert.hpp>
#include <rondo/core/text.hpp>

namespace rondo::render {
namespace {

constexpr std::array kSlots{gpu::Slot::Uniforms, gpu::Slot::Integers, gpu::Slot::Integers};
constexpr std::array<std::uint32_t, 6> kCorners{0, 1, 2, 2, 1, 3};
constexpr gpu::Attribute kOrder[] = {{0, gpu::Attribute::Type::Uint32, 0}};
constexpr gpu::StreamLayout kStreams[] = {{sizeof(std::uint32_t), kOrder, true}};
constexpr std::size_t kTexelsPerSplat = sizeof(assets::Splat) / DataTexture::kItemSize;

/// Whether the view has turned by over a quarter of a degree.
bool hasTurned(const std::array<float, 3>& from, const std::array<float, 3>& to) {
    return from[0] * to[0] + from[1] * to[1] + from[2] * to[2] < 0.99999F;
}

} // namespace

Result<Cloud> createBlank(gpu::Device& device, const assets::CloudInfo& info) {
    if (info.count > assets::CloudInfo::kMaxSplats || info.degree > 3)
        return fail("render.cloud",
                    format("a cloud of {} splats with harmonics of degree {} cannot be drawn", info.count, info.degree),
                    {}, format("the most are {} and 3", assets::CloudInfo::kMaxSplats));
    Cloud cloud = std::make_shared<CloudResource>();
    cloud->device = &device;
    cloud->info = info;
    RONDO_TRY(cloud->splats.reserve(device, info.count * kTexelsPerSplat));
    RONDO_TRY(cloud->harmonics.reserve(device, std::size_t{info.count} * info.degree));
    cloud->positions = std::make_shared_for_overwrite<std::array<float, 3>[]>(info.count);
    return cloud;
}

void appendSplats(gpu::Device& device, CloudResource& cloud, const assets::SplatRun& run) {
    const bool runFits = run.splats.size() <= cloud.info.count - cloud.written &&
                         run.harmonics.size() == run.splats.size() * cloud.info.harmonicBytes();
    RONDO_CHECK(runFits);
    cloud.splats.write(device, cloud.written * kTexelsPerSplat, std::as_bytes(run.splats));
    cloud.harmonics.write(device, std::size_t{cloud.written} * cloud.info.degree, std::as_bytes(run.harmonics));
    for (const assets::Splat& splat : run.splats) cloud.positions[cloud.written++] = splat.position;
}

std::uint32_t SplatPass::add(const View& view, const Cloud& cloud, const Affine& world, const Paint& paint) {
    if (cloud->lastFrame != frame_) cloud->copiesUsed = 0;
    cloud->lastFrame = frame_;
    if (cloud->copiesUsed == cloud->copies.size()) cloud->copies.emplace_back();

    const Affine toCloud = inverse(world);
    const auto [x, y, z] =
        toFloats(toCloud.vector(view.perspective() ? view.origin() - world.origin : -view.forward()));
    Uniforms uniforms{.rows = rowsOf(world, world.origin - view.origin()),
                      .eye = {x, y, z, view.perspective() ? 1.F : 0.F},
                      .tint = {},
                      .harmonicScale = cloud->info.harmonicScale,
                      .degree = cloud->info.degree};
    std::ranges::transform(paint.finish.color, uniforms.tint.begin(), [](float part) { return part / 0xffff; });
    const Vec3 away = normalized(Vec3{view.depthOf(world.x), view.depthOf(world.y), view.depthOf(world.z)});
    queued_.push_back({cloud, cloud->copiesUsed++, uniforms, toFloats(away)});
    return queued_.size() - 1;
}

void SplatPass::keepSorted(const Queued& queued, CloudResource::Copy& copy) {
    SortJob& job = *copy.job;
    const auto collect = [&] {
        device_.write(*copy.order, 0, std::as_bytes(std::span(job.order)));
        copy.sorted = job.count;
        copy.sorting = false;
    };
    if (copy.sorting && sorter_->finished(job)) collect();
    if (copy.sorting) return;
    if (job.count == queued.cloud->written && (exact_ ? job.away == queued.away : !hasTurned(job.away, queued.away)))
        return;

    job.positions = queued.cloud->positions;
    job.count = queued.cloud->written;
    job.away = queued.away;
    sorter_->start(copy.job);
    copy.sorting = true;
    if (!exact_) return;
    sorter_->wait(job);
    collect();
}

Result<gpu::Draw> SplatPass::prepare(std::uint32_t index, std::span<const gpu::Slot> viewSlots, int samples) {
    if (!corners_) {
        RONDO_TRY(keep(corners_, upload(device_, gpu::BufferUse::Indices, bytesOf(kCorners))));
        sorter_.emplace();
    }
    gpu::Pipeline& pipeline = pipelines_[samples > 1];
    if (!pipeline)
        RONDO_TRY(keep(pipeline, device_.createPipeline({.shader = shaderOf({"view.wgsl", "splats.wgsl"}),
                                                         .streams = kStreams,
                                                         .groups = {viewSlots, kSlots},
                                                         .colorFormat = kSceneFormat,
                                                         .samples = samples,
                                                         .faces = {.both = true},
                                                         .blended = true,
                                                         .depth = gpu::Depth::Test})));
    const Queued& queued = queued_[index];
    CloudResource& cloud = *queued.cloud;
    CloudResource::Copy& copy = cloud.copies[queued.copy];
    if (!copy.group.get()) {
        RONDO_TRY(
            keep(copy.order, device_.createBuffer(gpu::BufferUse::Vertices, cloud.info.count * sizeof(std::uint32_t))));
        RONDO_TRY(keep(copy.uniforms, device_.createBuffer(gpu::BufferUse::Uniforms, sizeof(Uniforms))));
        RONDO_TRY(copy.group.bind(device_, kSlots, {copy.uniforms, cloud.splats.texture(), cloud.harmonics.texture()}));
    }
    device_.write(*copy.uniforms, 0, bytesOf(queued.uniforms));
    keepSorted(queued, copy);
    return gpu::Draw{.pipeline = pipeline.get(),
                     .groups = {nullptr, copy.group.get()},
                     .streams = {{{copy.order.get()}}},
                     .indices = corners_.get(),
                     .count = kCorners.size(),
                     .instances = copy.sorted};
}

} // namespace rondo::render
