#include "spill.hpp"

namespace rondo::render {
namespace {

constexpr std::array kSlots{gpu::Slot::Image, gpu::Slot::Filter};

} // namespace

Status Spill::fit(PixelSize size, int leastHeight) {
    if (!filter_) RONDO_TRY(keep(filter_, device_.createSampler({})));
    levels_.clear();
    for (; levels_.empty() || size.height >= leastHeight; size = {(size.width + 1) / 2, (size.height + 1) / 2}) {
        Level& level = levels_.emplace_back();
        RONDO_TRY(keep(level.texture, device_.createTexture({.size = size, .format = kSceneFormat, .target = true})));
        RONDO_TRY(level.group.bind(device_, kSlots, {level.texture, filter_}));
    }
    return {};
}

Status Spill::spread() {
    for (std::size_t to = 1; to < levels_.size(); to++) RONDO_TRY(record(levels_[to - 1], levels_[to], false));
    for (std::size_t from = levels_.size() - 1; from > 0; from--)
        RONDO_TRY(record(levels_[from], levels_[from - 1], true));
    return {};
}

Status Spill::record(const Level& from, const Level& to, bool widens) {
    gpu::Pipeline& pipeline = pipelines_[widens];
    if (!pipeline)
        RONDO_TRY(keep(pipeline, device_.createPipeline({.shader = shaderOf({"spill.wgsl"}),
                                                         .vertex = "screen",
                                                         .fragment = widens ? "widen" : "shrink",
                                                         .groups = {kSlots},
                                                         .colorFormat = kSceneFormat,
                                                         .blended = widens})));
    const gpu::Draw draw{.pipeline = pipeline.get(), .groups = {from.group.get()}};
    device_.record({.color = to.texture.get(),
                    .clearColor = widens ? std::nullopt : std::optional(std::array<float, 4>{}),
                    .draws = {&draw, 1}});
    return {};
}

} // namespace rondo::render
