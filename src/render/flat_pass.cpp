#include "flat_pass.hpp"

#include "linear.hpp"

#include <utility>

namespace rondo::render {
namespace {

constexpr std::array kLightingSlots{gpu::Slot::Image, gpu::Slot::Filter, gpu::Slot::Uniforms};
constexpr std::array kPresentSlots{gpu::Slot::Image, gpu::Slot::Image, gpu::Slot::Filter};
/// Light and glow are smooth, so they are worked out this many pixels high, and look the same at any size.
constexpr int kSmoothHeight = 240, kLeastGlowHeight = 30;

std::uint8_t quarterOf(float value) {
    return static_cast<std::uint8_t>(nearestStep(value / 4, 255));
}

} // namespace

void FlatPass::begin(const View& view, Color background, const Flat& flat) {
    sprites_.begin(view, true);
    size_ = view.size();
    background_ = background;
    ambient_ = flat.lit ? std::optional(flat.ambient) : std::nullopt;
    lights_.clear();
    for (const FlatLight& light : flat.lights) {
        const double width = 2 * light.radius;
        std::optional<SpriteInstance> instance = sprites_.placeFlat(
            {.centre = light.position, .right = view.right() * width, .up = view.up() * width, .tint = light.color});
        if (!instance || !flat.lit) continue;
        instance->style = {quarterOf(light.intensity), quarterOf(std::max(light.falloff, 0.25F))};
        lights_.push_back(*instance);
    }
}

Status FlatPass::fit() {
    if (fitted_ == size_) return {};
    fitted_ = {};
    if (!filter_) {
        RONDO_TRY(keep(perPixel_, device_.createBuffer(gpu::BufferUse::Uniforms, 4 * sizeof(float))));
        RONDO_TRY(keep(filter_, device_.createSampler({})));
    }
    const auto [width, height] = size_;
    const int smoothHeight = std::min(kSmoothHeight, height);
    const PixelSize smooth{std::max(width * smoothHeight / height, 1), smoothHeight};
    device_.write(*perPixel_, 0, bytesOf(std::array{1 / static_cast<float>(width), 1 / static_cast<float>(height)}));
    RONDO_TRY(keep(canvas_, device_.createTexture({.size = size_, .format = kCanvasFormat, .target = true})));
    RONDO_TRY(keep(lightMap_, device_.createTexture({.size = smooth, .format = kSceneFormat, .target = true})));
    RONDO_TRY(glow_.fit(smooth, std::max(kLeastGlowHeight * smoothHeight / kSmoothHeight, 2)));
    RONDO_TRY(lighting_.bind(device_, kLightingSlots, {lightMap_, filter_, perPixel_}));
    RONDO_TRY(presenting_.bind(device_, kPresentSlots, {canvas_, glow_.texture(), filter_}));
    fitted_ = size_;
    return {};
}

Result<const gpu::PipelineObject*> FlatPass::pipelineFor(Step step) {
    gpu::Pipeline& pipeline = pipelines_[std::to_underlying(step)];
    if (pipeline) return pipeline.get();

    constexpr std::string_view kEntries[] = {"plain", "lit", "glow", "light", "plain", "glowing"};
    const bool presents = step >= Step::Present;
    const std::string shader = presents ? shaderOf({"present.wgsl"}) : shaderOf({"sprites.wgsl", "flat.wgsl"});
    gpu::PipelineDesc desc = presents ? gpu::PipelineDesc{.vertex = "screen", .groups = {kPresentSlots}}
                                      : SpriteBatch::pipelineFor(kLightingSlots);
    desc.shader = shader;
    desc.fragment = kEntries[std::to_underlying(step)];
    desc.colorFormat = presents ? format_ : step <= Step::Lit ? kCanvasFormat : kSceneFormat;
    if (step == Step::Light) {
        desc.vertex = "light_vertex";
        desc.groups = {};
    }
    RONDO_TRY(keep(pipeline, device_.createPipeline(desc)));
    return pipeline.get();
}

Status FlatPass::queue(Step step, std::span<const gpu::Draw> calls) {
    for (gpu::Draw draw : calls) {
        RONDO_TRY(keep(draw.pipeline, pipelineFor(step)));
        if (step != Step::Light) draw.groups[0] = step >= Step::Present ? presenting_.get() : lighting_.get();
        draws_.push_back(draw);
    }
    return {};
}

void FlatPass::paint(const gpu::TextureObject& target, Color clear, FrameStats& stats) {
    device_.record({.color = &target, .clearColor = {{clear.r, clear.g, clear.b, 1}}, .draws = draws_});
    stats.drawCalls += std::ranges::count_if(draws_, [](const gpu::Draw& draw) { return draw.indices != nullptr; });
    draws_.clear();
}

Status FlatPass::record(const std::optional<gpu::Draw>& meshes, const gpu::TextureObject& picture, gpu::Area area,
                        FrameStats& stats) {
    constexpr Color kBlack{0, 0, 0};
    draws_.clear();
    RONDO_TRY(fit());
    SpriteBatch::Calls* calls = nullptr;
    RONDO_TRY(keep(calls, sprites_.upload(meshes.has_value(), lights_)));
    stats.sprites += sprites_.size();
    stats.lamps += lights_.size();

    if (!lights_.empty()) RONDO_TRY(queue(Step::Light, {&calls->others, 1}));
    if (ambient_) paint(*lightMap_, *ambient_, stats);

    const Step painting = ambient_ ? Step::Lit : Step::Plain;
    RONDO_TRY(queue(painting, calls->behind));
    if (meshes) draws_.push_back(*meshes);
    RONDO_TRY(queue(painting, calls->inFront));
    paint(*canvas_, background_, stats);

    const bool glows = !calls->glowing.empty();
    if (glows) {
        RONDO_TRY(queue(Step::Glow, calls->glowing));
        paint(*glow_.texture(), kBlack, stats);
        RONDO_TRY(glow_.spread());
    }
    RONDO_TRY(queue(glows ? Step::PresentGlowing : Step::Present, std::array{gpu::Draw{.viewport = area}}));
    paint(picture, kBlack, stats);
    return {};
}

} // namespace rondo::render
