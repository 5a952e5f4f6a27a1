// What `Renderer::drawOverlay` paints over a finished picture: text, panels and lines.
#pragma once

#include <array>
#include <cstdint>

namespace rondo::render {

struct OverlayVertex {
    float x = 0, y = 0; ///< In pixels from the top left.
    float u = 0, v = 0;
    /// sRGB and alpha, which multiply the texture's. Neither is premultiplied.
    std::array<std::uint8_t, 4> color{255, 255, 255, 255};
};

} // namespace rondo::render
