#include "darkroom.hpp"

#include "flat_pass.hpp"
#include "linear.hpp"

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
    extracting_ = {};
    finishing_ = {};
    scene_.reset();
    depth_.reset();
    multisampled_.reset();
    RONDO_TRY(keep(depth_, device_.createTexture({size, gpu::Format::Depth32, 1, samples, true})));
    if (samples > 1) RONDO_TRY(keep(multisampled_, device_.createTexture({size, kSceneFormat, 1, samples, true})));
    RONDO_TRY(keep(scene_, device_.createTexture({.size = size, .format = kSceneFormat, .target = true})));
    RONDO_TRY(bloom_.fit({(size.width + 1) / 2, (size.height + 1) / 2}, kSmallestLevel));
    RONDO_TRY(extracting_.bind(device_, kSlots, {grade_, scene_, scene_, filter_}));
    RONDO_TRY(finishing_.bind(device_, kSlots, {grade_, scene_, bloom_.texture(), filter_}));
    size_ = size;
    samples_ = samples;
    return {};
}

gpu::Pass Darkroom::passFor(bool first, bool last) const {
    // The background is left clear, and filled in after tone mapping.
    return {.color = multisampled_ ? multisampled_.get() : scene_.get(),
            .resolve = multisampled_ && last ? scene_.get() : nullptr,
            .depth = depth_.get(),
            .clearColor = first ? std::optional(std::array<float, 4>{}) : std::nullopt};
}

Status Darkroom::prepare(const Grade& grade) {
    device_.write(*grade_, 0, bytesOf(grade));
    if (grade.bloom <= 0) return {};
    RONDO_TRY(record(Step::Extract, *bloom_.texture()));
    return bloom_.spread();
}

Status Darkroom::develop(const Grade& grade, const gpu::TextureObject& picture, gpu::Area area) {
    RONDO_TRY(prepare(grade));
    return record(Step::Finish, picture, area);
}

Result<gpu::Draw> Darkroom::developForCanvas(const Grade& grade) {
    RONDO_TRY(prepare(grade));
    return drawFor(Step::CutOut);
}

Result<gpu::Draw> Darkroom::drawFor(Step step) {
    constexpr std::string_view kEntries[] = {"extract", "finish", "cut_out"};
    const std::array formats{kSceneFormat, format_, FlatPass::kCanvasFormat};
    const auto index = std::to_underlying(step);
    if (!pipelines_[index])
        RONDO_TRY(keep(pipelines_[index], device_.createPipeline({.shader = shaderOf({"develop.wgsl"}),
                                                                  .vertex = "screen",
                                                                  .fragment = kEntries[index],
                                                                  .groups = {kSlots},
                                                                  .colorFormat = formats[index],
                                                                  .blended = step == Step::CutOut})));
    return gpu::Draw{.pipeline = pipelines_[index].get(),
                     .groups = {step == Step::Extract ? extracting_.get() : finishing_.get()}};
}

Status Darkroom::record(Step step, const gpu::TextureObject& to, gpu::Area area) {
    return drawFor(step).transform([&](gpu::Draw draw) {
        draw.viewport = area;
        device_.record({.color = &to, .clearColor = std::array<float, 4>{0, 0, 0, 1}, .draws = {&draw, 1}});
    });
}

} // namespace rondo::render
