// From what the world says of a surface to the renderer's material.
#pragma once

#include "gallery.hpp"

#include <rondo/world/appearance.hpp>
#include <rondo/world/model.hpp>

namespace rondo::player {

void apply(const Surface& surface, Gallery& gallery, render::Material& material);
void apply(const Repaint& repaint, render::Material& material);

} // namespace rondo::player
