#include "panorama.hpp"

#include <cmath>

namespace rondo::render {
namespace {

constexpr std::array kSlots{gpu::Slot::UniformsAtOffset, gpu::Slot::Image, gpu::Slot::Filter};
constexpr PixelSize kGlossySize{512, 256}, kMatteSize{32, 16};
/// One more than `ROUGHEST_LEVEL` in shaders/lighting.wgsl.
constexpr int kGlossyLevels = 6;

/// Matches `Blur` in shaders/panorama.wgsl.
struct alignas(gpu::kUniformStride) Blur {
    float roughness = 0, leastLevel = 0;
};

} // namespace

Status Panorama::record(const Texture& source) {
    if (!filter_) {
        RONDO_TRY(
            keep(glossy_, device_.createTexture(
                              {.size = kGlossySize, .format = kSceneFormat, .levels = kGlossyLevels, .target = true})));
        RONDO_TRY(keep(matte_, device_.createTexture({.size = kMatteSize, .format = kSceneFormat, .target = true})));
        RONDO_TRY(keep(filter_, device_.createSampler({.u = gpu::SamplerDesc::Wrap::Repeat})));
    }
    if (!source) return {};
    const std::pair now(gpu::Resource(source->texture).serial, source->writes);
    if (now != blurred_) RONDO_TRY(blur(*source));
    blurred_ = now;
    return {};
}

Status Panorama::blur(const TextureResource& source) {
    if (!pipeline_)
        RONDO_TRY(keep(pipeline_, device_.createPipeline({.shader = shaderOf({"panorama.wgsl"}),
                                                          .vertex = "screen",
                                                          .groups = {kSlots},
                                                          .colorFormat = kSceneFormat})));
    const auto levelFor = [&](int width) {
        return std::max(std::log2(static_cast<float>(source.info.size.width) / static_cast<float>(width)), 0.F);
    };
    std::array<Blur, kGlossyLevels + 1> blurs;
    for (int level = 0; level < kGlossyLevels; level++)
        blurs[level] = {static_cast<float>(level) / (kGlossyLevels - 1), levelFor(kGlossySize.width >> level)};
    blurs.back() = {-1, levelFor(kMatteSize.width)};
    const Result<gpu::Buffer> uniforms = upload(device_, gpu::BufferUse::Uniforms, bytesOf(blurs));
    RONDO_TRY(uniforms);
    Group group;
    RONDO_TRY(group.bind(device_, kSlots, {*uniforms, source.texture, filter_}));

    for (int step = 0; step <= kGlossyLevels; step++) {
        const Result<gpu::Texture> target =
            step < kGlossyLevels ? device_.createView(*glossy_, step) : device_.createView(*matte_, 0);
        RONDO_TRY(target);
        const gpu::Draw draw{
            .pipeline = pipeline_.get(), .groups = {group.get()}, .uniformBlock = static_cast<std::uint32_t>(step)};
        device_.record({.color = target->get(), .clearColor = {{0, 0, 0, 0}}, .draws = {&draw, 1}});
    }
    return {};
}

} // namespace rondo::render
