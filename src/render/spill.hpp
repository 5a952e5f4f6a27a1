// Blurs what has been drawn in a small target, for bloom and glow.
#pragma once

#include "gpu_tools.hpp"

namespace rondo::render {

class Spill {
public:
    explicit Spill(gpu::Device& device) : device_(device) {}

    /// The light spreads by about a pixel of a picture that is `leastHeight` high.
    [[nodiscard]] Status fit(PixelSize size, int leastHeight);
    /// Of `kSceneFormat`. Draw it with an alpha of 1.
    [[nodiscard]] const gpu::Texture& texture() const { return levels_[0].texture; }
    /// Records the passes that blur it in place.
    [[nodiscard]] Status spread();

private:
    struct Level {
        gpu::Texture texture;
        Group group; ///< Reads it.
    };

    [[nodiscard]] Status record(const Level& from, const Level& to, bool widens);

    gpu::Device& device_;
    std::vector<Level> levels_; ///< Each is half the size of the last.
    gpu::Sampler filter_;
    std::array<gpu::Pipeline, 2> pipelines_; ///< To shrink, and to widen.
};

} // namespace rondo::render
