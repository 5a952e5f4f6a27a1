// A sky's panorama, blurred to light surfaces with.
#pragma once

#include "textures.hpp"

namespace rondo::render {

class Panorama {
public:
    explicit Panorama(gpu::Device& device) : device_(device) {}

    /// Records the passes that blur `source`, unless it is the one from last time. It may be null.
    [[nodiscard]] Status record(const Texture& source);

    // After `record`, for shaders/lighting.wgsl.

    [[nodiscard]] const gpu::Texture& glossy() const { return glossy_; }
    [[nodiscard]] const gpu::Texture& matte() const { return matte_; }
    [[nodiscard]] const gpu::Sampler& filter() const { return filter_; }

private:
    [[nodiscard]] Status blur(const TextureResource& source);

    gpu::Device& device_;
    gpu::Texture glossy_, matte_;
    gpu::Sampler filter_;
    gpu::Pipeline pipeline_;
    std::pair<std::uint64_t, std::size_t> blurred_; ///< The source's serial, and how many writes it had had.
};

} // namespace rondo::render
