// The targets that a scene's light is added up in, and the passes that develop them into a picture.
#pragma once

#include "spill.hpp"

#include <rondo/render/environment.hpp>

namespace rondo::render {

/// Matches `Grade` in shaders/develop.wgsl.
struct Grade {
    Grade(const Environment& environment, bool blooms);

    std::array<float, 3> background;
    float exposure, bloom;
    std::uint32_t toneMapping;
    std::uint32_t hasAddedLight = 0; ///< Whether anything has added light to the scene without covering it.
    float unused = 0;
};

class Darkroom {
public:
    /// For pictures of this format.
    Darkroom(gpu::Device& device, gpu::Format format) : device_(device), format_(format) {}

    [[nodiscard]] Status fit(PixelSize size, int samples);
    /// A pass with no draws yet, for one of a frame's layers.
    [[nodiscard]] gpu::Pass passFor(bool first, bool last) const;
    /// Records the passes that fill an area of `picture`, which may have any size.
    [[nodiscard]] Status develop(const Grade& grade, const gpu::TextureObject& picture, gpu::Area area);
    /// In its place: a draw that lays the scene, with no background, over a `FlatPass`'s canvas.
    [[nodiscard]] Result<gpu::Draw> developForCanvas(const Grade& grade);

private:
    enum class Step : std::uint8_t { Extract, Finish, CutOut };

    [[nodiscard]] Status prepare(const Grade& grade);
    [[nodiscard]] Result<gpu::Draw> drawFor(Step step);
    [[nodiscard]] Status record(Step step, const gpu::TextureObject& to, gpu::Area area = {});

    gpu::Device& device_;
    gpu::Format format_;
    PixelSize size_;
    int samples_ = 0;
    gpu::Texture scene_, depth_, multisampled_;
    Spill bloom_{device_};
    Group extracting_, finishing_;
    gpu::Buffer grade_;
    gpu::Sampler filter_;
    std::array<gpu::Pipeline, 3> pipelines_; ///< By step.
};

} // namespace rondo::render
