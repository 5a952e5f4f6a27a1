// Draws a field's particles, as sprites or as small meshes.
#pragma once

#include "particles/field.hpp"

namespace rondo::player {

class ParticlePainter {
public:
    /// Fails if its texture or a mesh cannot be made.
    [[nodiscard]] Status draw(const Easel& easel, const ParticleField& field);

private:
    [[nodiscard]] Status prepare(render::Renderer& renderer);

    Gallery::Picture dot_;
    std::array<render::Mesh, 4> solids_; ///< By `Emitter::Solid`.
};

} // namespace rondo::player
