// Paints a frame's overlay on its finished picture.
#pragma once

#include "textures.hpp"

namespace rondo::render {

/// What of the area is in a picture of that size.
[[nodiscard]] gpu::Area partWithin(gpu::Area area, PixelSize size);

class OverlayPass {
public:
    /// For pictures of this format.
    OverlayPass(gpu::Device& device, gpu::Format format) : device_(device), format_(format) {}

    /// Triangles and clips are placed in `inset`, and cut off at its edges.
    void begin(PixelSize size, gpu::Area inset);
    void leaveInset() { inset_ = {.size = size_}; }
    /// `maps` is one of `MapGroups`.
    void add(std::span<const OverlayVertex> triangles, const Group& maps, gpu::Area clip);
    [[nodiscard]] Status record(const gpu::TextureObject& picture, FrameStats& stats);

private:
    [[nodiscard]] Status createPipeline();

    gpu::Device& device_;
    gpu::Format format_;
    PixelSize size_;
    gpu::Area inset_;
    gpu::Pipeline pipeline_;
    StreamBuffer stream_;
    std::vector<OverlayVertex> vertices_; ///< Placed in clip space.
    std::vector<gpu::Draw> draws_;
};

} // namespace rondo::render
