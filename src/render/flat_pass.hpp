// Paints a flat scene. Its sprites blend as sRGB, as they do in a paint program, in a canvas of the picture's own size.
// That needs no depth, no tone mapping and only eight bits, so the processor can afford it too.
#pragma once

#include "spill.hpp"
#include "sprite_batch.hpp"

namespace rondo::render {

class FlatPass {
public:
    static constexpr gpu::Format kCanvasFormat = gpu::Format::Rgba8;

    /// For pictures of this format.
    FlatPass(gpu::Device& device, gpu::Format format) : device_(device), format_(format) {}

    void begin(const View& view, Color background, const Flat& flat);
    [[nodiscard]] SpriteBatch& sprites() { return sprites_; }
    /// `meshes`, if there are any, is the draw that lays them over the canvas. `area` has the view's size.
    [[nodiscard]] Status record(const std::optional<gpu::Draw>& meshes, const gpu::TextureObject& picture,
                                gpu::Area area, FrameStats& stats);

private:
    enum class Step : std::uint8_t { Plain, Lit, Glow, Light, Present, PresentGlowing };

    [[nodiscard]] Status fit();
    [[nodiscard]] Result<const gpu::PipelineObject*> pipelineFor(Step step);
    /// Appends `calls` to the draws of the next pass.
    [[nodiscard]] Status queue(Step step, std::span<const gpu::Draw> calls);
    void paint(const gpu::TextureObject& target, Color clear, FrameStats& stats);

    gpu::Device& device_;
    gpu::Format format_;
    SpriteBatch sprites_{device_};
    PixelSize size_, fitted_;
    Color background_;
    std::optional<Color> ambient_; ///< If it is lit.
    std::vector<SpriteInstance> lights_;

    gpu::Texture canvas_, lightMap_;
    Spill glow_{device_};
    gpu::Sampler filter_;
    gpu::Buffer perPixel_;
    Group lighting_, presenting_;
    std::array<gpu::Pipeline, 6> pipelines_; ///< By step.
    std::vector<gpu::Draw> draws_;
};

} // namespace rondo::render
