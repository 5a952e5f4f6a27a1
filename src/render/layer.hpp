// One camera's view of a scene: what is drawn between one `bind` and the next.
#pragma once

#include "lamps.hpp"
#include "panorama.hpp"
#include "shadow_pass.hpp"
#include "splat_pass.hpp"
#include "sprite_batch.hpp"
#include "view_uniforms.hpp"

namespace rondo::render {

class Layer {
public:
    Layer(gpu::Device& device, const MapGroups& maps, SplatPass& splats)
        : device_(device), maps_(maps), splats_(splats) {}

    /// Only a frame's `first` layer shows its sky.
    void begin(const View& view, const Environment& environment, const Quality& quality, bool first);
    [[nodiscard]] DrawQueue& queue() { return queue_; }
    [[nodiscard]] SpriteBatch& sprites() { return sprites_; }
    /// False if the camera cannot see it.
    bool add(const Cloud& cloud, const Affine& world, const Paint& paint);
    /// Records `pass` with the layer's draws, after the passes that they need. They must be submitted before the next.
    [[nodiscard]] Status record(gpu::Pass pass, FrameStats& stats);
    void clear();

private:
    /// For one number of samples. Each is compiled when first needed.
    struct Pipelines {
        std::array<gpu::Pipeline, Variant::kCount> meshes;
        gpu::Pipeline sky, sprites;
    };

    [[nodiscard]] Status bindView();
    [[nodiscard]] Status addMeshes(const Batch& batch, FrameStats& stats);
    [[nodiscard]] Status addSplats(std::uint32_t index, FrameStats& stats);
    [[nodiscard]] Status addSky();
    [[nodiscard]] Status addSprites(FrameStats& stats);
    [[nodiscard]] Result<const gpu::PipelineObject*> pipelineFor(const Variant& variant);
    [[nodiscard]] Pipelines& pipelines() { return pipelines_[samples_ > 1]; }

    gpu::Device& device_;
    const MapGroups& maps_;
    SplatPass& splats_;

    View view_;
    ViewUniforms uniforms_;
    ShadowViews shadowViews_;
    Lamps lamps_;
    DrawQueue queue_{view_, shadowViews_};
    SpriteBatch sprites_{device_};
    Texture panoramaSource_;
    bool showsSky_ = false;
    int samples_ = 1;

    ShadowPass shadows_{device_};
    Panorama panorama_{device_};
    gpu::Buffer viewBuffer_, gridBuffer_;
    DataTexture lampTexture_;
    Group viewGroup_, skyGroup_;
    StreamBuffer instances_;
    std::array<Pipelines, 2> pipelines_;
    std::vector<gpu::Draw> draws_;
};

} // namespace rondo::render
