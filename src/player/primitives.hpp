// Draws the world's primitives.
#pragma once

#include "shapes.hpp"
#include "stage.hpp"

namespace rondo::player {

void framePrimitives(const World& world, Motion& motion, Framing& framing);
void drawPrimitives(const World& world, Motion& motion, Shapes& shapes, Gallery& gallery, render::Renderer& renderer);

} // namespace rondo::player
