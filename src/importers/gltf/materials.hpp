#pragma once

#include "document.hpp"
#include "pictures/texture_bank.hpp"

namespace rondo::importers::gltf {

/// Which of a mesh's sets of coordinates a texture reads, and how they are moved first.
struct UvSource {
    std::uint32_t set = 0;
    std::array<float, 2> scale{1, 1}, offset{};
    float rotation = 0;

    bool operator==(const UvSource&) const = default;
};

/// What a mesh needs to know of a material. Whatever the material cannot do to the coordinates is left for the mesh.
struct MaterialUse {
    std::uint32_t index = 0; ///< In the draft.
    UvSource uv;
    std::optional<UvSource> secondUv;
};

/// Adds each material to the draft when it is first used.
class Materials {
public:
    explicit Materials(Document& document) : document_(document), bank_(document.import()) {}

    /// An absent reference gives a plain white material.
    const MaterialUse& use(const Json& reference);
    [[nodiscard]] const Status& status() const { return bank_.status(); }

private:
    struct Map;

    Map readMap(const Json& info);
    const Picture* pictureOf(const Json& reference);
    void addMaps(const Json& description, Material& material, MaterialUse& use);

    Document& document_;
    TextureBank bank_;
    std::map<std::uint32_t, MaterialUse> used_;
};

} // namespace rondo::importers::gltf
