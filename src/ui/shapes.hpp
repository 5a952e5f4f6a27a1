// Triangles for `Renderer::drawOverlay`.
#pragma once

#include <rondo/render/overlay.hpp>
#include <rondo/ui/painter.hpp>

#include <vector>

namespace rondo::ui {

using Triangles = std::vector<render::OverlayVertex>;

/// Shows `part` of a texture, whose whole is 1 by 1.
void addQuad(Triangles& out, const Box& box, const Box& part, Color color);
/// Every vertex is at (`white`, `white`) in the texture.
void addPanel(Triangles& out, const Box& box, const PanelStyle& style, float white);

} // namespace rondo::ui
