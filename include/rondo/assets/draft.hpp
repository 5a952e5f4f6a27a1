// A model on its way into a baked file. The importers make these, and so may a program that generates models.
#pragma once

#include <rondo/assets/model.hpp>

namespace rondo::assets {

/// The owner of what a `Geometry` views.
struct Part {
    std::uint32_t material = 0;
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    std::vector<Detail> details;
    std::vector<Influences> influences;
    std::vector<MorphDelta> morphs;
};

struct Draft {
    Outline outline;
    Contents contents; ///< Its `parts` are worked out from those below.
    std::vector<Part> parts;
    std::vector<std::vector<std::byte>> pixels; ///< For each of the contents' textures, with mipmaps.
    std::vector<Clip> clips;                    ///< For each of the outline's.
    std::vector<Splat> splats;                  ///< These give the contents' cloud its count.
    std::vector<std::int8_t> harmonics;
    Provenance provenance;
};

/// The bytes of a baked file. It checks nothing: reading them back does.
[[nodiscard]] std::string writeModel(Draft draft);

} // namespace rondo::assets
