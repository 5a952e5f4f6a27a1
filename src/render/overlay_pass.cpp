#include "overlay_pass.hpp"

#include <algorithm>

namespace rondo::render {

gpu::Area partWithin(gpu::Area area, PixelSize size) {
    const auto edge = [](int start, int length, int most) {
        return static_cast<int>(std::clamp<std::int64_t>(std::int64_t{start} + length, 0, most));
    };
    const int left = edge(area.x, 0, size.width), right = edge(area.x, area.size.width, size.width);
    const int top = edge(area.y, 0, size.height), bottom = edge(area.y, area.size.height, size.height);
    return {left, top, {right - left, bottom - top}};
}

void OverlayPass::begin(PixelSize size, gpu::Area inset) {
    size_ = size;
    inset_ = inset;
    vertices_.clear();
    draws_.clear();
}

void OverlayPass::add(std::span<const OverlayVertex> triangles, const Group& maps, gpu::Area clip) {
    clip = partWithin(clip, inset_.size);
    clip.x += inset_.x;
    clip.y += inset_.y;
    triangles = triangles.first(triangles.size() / 3 * 3);
    if (triangles.empty() || clip.size.empty()) return;

    if (draws_.empty() || draws_.back().groups[0] != maps.get() || draws_.back().clip != clip)
        draws_.push_back(
            {.groups = {maps.get()}, .first = static_cast<std::uint32_t>(vertices_.size()), .count = 0, .clip = clip});
    draws_.back().count += triangles.size();
    const float across = 2.0F / static_cast<float>(size_.width), down = 2.0F / static_cast<float>(size_.height);
    for (OverlayVertex vertex : triangles) {
        vertex.x = (vertex.x + static_cast<float>(inset_.x)) * across - 1;
        vertex.y = 1 - (vertex.y + static_cast<float>(inset_.y)) * down;
        vertices_.push_back(vertex);
    }
}

Status OverlayPass::createPipeline() {
    using enum gpu::Attribute::Type;
    constexpr gpu::Attribute kAttributes[] = {{0, Float4, 0}, {1, Unorm8x4, offsetof(OverlayVertex, color)}};
    const gpu::StreamLayout layout{sizeof(OverlayVertex), kAttributes};
    return keep(pipeline_, device_.createPipeline({.shader = shaderOf({"overlay.wgsl"}),
                                                   .streams = {&layout, 1},
                                                   .groups = {MapGroups::kSlots},
                                                   .colorFormat = format_,
                                                   .faces = {.both = true},
                                                   .blended = true}));
}

Status OverlayPass::record(const gpu::TextureObject& picture, FrameStats& stats) {
    if (draws_.empty()) return {};
    if (!pipeline_) RONDO_TRY(createPipeline());
    const std::span bytes = std::as_bytes(std::span(vertices_));
    RONDO_TRY(stream_.begin(device_, bytes.size()));
    const gpu::Draw::Stream vertices = stream_.append(device_, bytes);
    stream_.end(device_);
    for (gpu::Draw& draw : draws_) {
        draw.pipeline = pipeline_.get();
        draw.streams[0] = vertices;
    }
    device_.record({.color = &picture, .draws = draws_});
    stats.overlayCalls = draws_.size();
    return {};
}

} // namespace rondo::render
