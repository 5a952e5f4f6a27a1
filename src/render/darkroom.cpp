#include "darkroom.hpp"

#include "linear.hpp"
#include "view.hpp"

#include <utility>

namespace rondo::render {
namespace {

constexpr std::array kSlots{gpu::Slot::Uniforms, gpu::Slot::Image, gpu::Slot::Image, gpu::Slot::Filter};
/// Bloom goes down to about this height, so that it spreads over the same share of a picture of any size.
constexpr int kSmallestLevel = 16;

} // namespace

Grade::Grade(const Environment& environment, bool blooms)
    : background(rgb(toLinear(environment.background))),
      exposure(static_cast<float>(within(environment.exposure, 0, 1e6))),
      bloom(blooms ? static_cast<float>(within(environment.bloom, 0, 100)) : 0),
      toneMapping(std::to_underlying(environment.toneMapping)) {}

Status Darkroom::fit(PixelSize size, int samples) {
    if (size == size_ && samples == samples_) return {};
    if (!filter_) {
        RONDO_TRY(keep(grade_, device_.createBuffer(gpu::BufferUse::Uniforms, sizeof(Grade))));
        RONDO_TRY(keep(filter_, device_.createSampler({})));
    }
    size_ = {};
    levels_.clear();
    finishing_ = {};
    depth_.reset();
    multisampled_.reset();
    RONDO_TRY(keep(depth_, device_.createTexture({size, gpu::Format::Depth32, 1, samples, true})));
    if (samples > 1) RONDO_TRY(keep(multisampled_, device_.createTexture({size, kSceneFormat, 1, samples, true})));
    for (PixelSize level = size; levels_.size() < 2 || level.height >= kSmallestLevel;
         level = {(level.width + 1) / 2, (level.height + 1) / 2})
        RONDO_TRY(addLevel(level));
    RONDO_TRY(finishing_.bind(device_, kSlots, {grade_, levels_[0].texture, levels_[1].texture, filter_}));
    size_ = size;
    samples_ = samples;
    return {};
}

Status Darkroom::addLevel(PixelSize size) {
    Level& level = levels_.emplace_back();
    RONDO_TRY(keep(level.texture, device_.createTexture({.size = size, .format = kSceneFormat, .target = true})));
    return level.group.bind(device_, kSlots, {grade_, level.texture, level.texture, filter_});
}

gpu::Pass Darkroom::passFor(bool first, bool last) const {
    const gpu::TextureObject* scene = levels_[0].texture.get();
    // The background is left clear, and filled in after tone mapping.
    return {.color = multisampled_ ? multisampled_.get() : scene,
            .resolve = multisampled_ && last ? scene : nullptr,
            .depth = depth_.get(),
            .clearColor = first ? std::optional(std::array<float, 4>{}) : std::nullopt};
}

Status Darkroom::develop(const Grade& grade, const gpu::TextureObject& picture) {
    device_.write(*grade_, 0, bytesOf(grade));
    if (grade.bloom > 0) {
        for (std::size_t to = 1; to < levels_.size(); to++)
            RONDO_TRY(record(to == 1 ? Step::Extract : Step::Shrink, levels_[to - 1].group, *levels_[to].texture));
        for (std::size_t from = levels_.size() - 1; from > 1; from--)
            RONDO_TRY(record(Step::Widen, levels_[from].group, *levels_[from - 1].texture));
    }
    return record(Step::Finish, finishing_, picture);
}

Status Darkroom::record(Step step, const Group& from, const gpu::TextureObject& to) {
    constexpr std::string_view kEntries[] = {"extract", "shrink", "widen", "finish"};
    gpu::Pipeline& pipeline = pipelines_[std::to_underlying(step)];
    if (!pipeline)
        RONDO_TRY(keep(pipeline, device_.createPipeline({.shader = shaderOf({"develop.wgsl"}),
                                                         .vertex = "screen",
                                                         .fragment = kEntries[std::to_underlying(step)],
                                                         .groups = {kSlots},
                                                         .colorFormat = step == Step::Finish ? format_ : kSceneFormat,
                                                         .blended = step == Step::Widen})));
    const gpu::Draw draw{.pipeline = pipeline.get(), .groups = {from.get()}};
    device_.record({.color = &to,
                    .clearColor = step == Step::Widen ? std::nullopt : std::optional(std::array<float, 4>{}),
                    .draws = {&draw, 1}});
    return {};
}

} // namespace rondo::render
