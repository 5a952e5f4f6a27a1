// The targets that a scene's light is added up in, and the passes that develop them into a picture.
#pragma once

#include "gpu_tools.hpp"

#include <rondo/render/environment.hpp>

namespace rondo::render {

/// Matches `Grade` in shaders/develop.wgsl.
struct Grade {
    Grade(const Environment& environment, bool blooms);

    std::array<float, 3> background;
    float exposure, bloom;
    std::uint32_t toneMapping;
    std::array<float, 2> unused{};
};

class Darkroom {
public:
    /// For pictures of this format.
    Darkroom(gpu::Device& device, gpu::Format format) : device_(device), format_(format) {}

    [[nodiscard]] Status fit(PixelSize size, int samples);
    /// A pass with no draws yet, for one of a frame's layers.
    [[nodiscard]] gpu::Pass passFor(bool first, bool last) const;
    /// Records the passes that fill `picture`, which may have any size.
    [[nodiscard]] Status develop(const Grade& grade, const gpu::TextureObject& picture);

private:
    enum class Step : std::uint8_t { Extract, Shrink, Widen, Finish };
    /// The scene, or its glow at a smaller size.
    struct Level {
        gpu::Texture texture;
        Group group; ///< Reads it.
    };

    [[nodiscard]] Status addLevel(PixelSize size);
    [[nodiscard]] Status record(Step step, const Group& from, const gpu::TextureObject& to);

    gpu::Device& device_;
    gpu::Format format_;
    PixelSize size_;
    int samples_ = 0;
    gpu::Texture depth_, multisampled_;
    std::vector<Level> levels_; ///< The scene, then each at half the size of the last.
    Group finishing_;
    gpu::Buffer grade_;
    gpu::Sampler filter_;
    std::array<gpu::Pipeline, 4> pipelines_; ///< By step.
};

} // namespace rondo::render
