#include "primitives.hpp"

#include "rows.hpp"
#include "surfaces.hpp"

namespace rondo::player {
namespace {

/// Takes the unit cube to the primitive.
Affine boxOf(const Primitive& primitive, const Affine& place) {
    return {place.x * primitive.width, place.y * primitive.height, place.z * primitive.depth, place.origin};
}

void paint(const Primitive& primitive, render::Material& material) {
    material.color = primitive.color;
    material.metalness = primitive.metalness;
    material.roughness = primitive.roughness;
    material.emissive = primitive.emissive;
}

/// The materials of the entities that hold a `Surface`. Those of templates are made once a frame.
class Dressings {
public:
    Dressings(const World& world, Gallery& gallery) : world_(world), gallery_(gallery) {}

    /// Null for a plain primitive.
    render::Material* of(const Drawn& drawn) {
        const Entity holder = world_.has(drawn.entity, Surface::kId) ? drawn.entity : drawn.source;
        if (!world_.has(holder, Surface::kId)) return nullptr;
        Entry& entry = entries_[holder.slot % entries_.size()];
        if (std::exchange(entry.holder, holder) != holder) entry.material = materialOf(*world_.read<Surface>(holder));
        return &entry.material;
    }

private:
    struct Entry {
        Entity holder;
        render::Material material;
    };

    render::Material materialOf(const Surface& surface) {
        render::Material material{.castsShadows = surface.castsShadows, .receivesShadows = surface.receivesShadows};
        apply(surface, gallery_, material);
        return material;
    }

    const World& world_;
    Gallery& gallery_;
    std::array<Entry, 16> entries_;
};

} // namespace

void framePrimitives(const World& world, Motion& motion, Framing& framing) {
    forEachShown<Primitive>(world, motion, [&](const Primitive& primitive, const Drawn&, const Affine& place) {
        Affine box = boxOf(primitive, place);
        if (primitive.shape == Shape::Plane) box.y = {};
        framing.include(box);
    });
}

void drawPrimitives(const World& world, Motion& motion, Shapes& shapes, Gallery& gallery, render::Renderer& renderer) {
    const bool anyIsDressed = anyHas(world, Surface::kId);
    Dressings dressings(world, gallery);
    render::Material plain;
    forEachShown<Primitive>(world, motion, [&](const Primitive& primitive, const Drawn& drawn, const Affine& place) {
        const render::Mesh& mesh = shapes.meshFor(primitive);
        if (!mesh) return;
        render::Material* dressed = anyIsDressed ? dressings.of(drawn) : nullptr;
        render::Material& material = dressed ? *dressed : plain;
        paint(primitive, material);
        renderer.setMaterial(material);
        renderer.draw(mesh, boxOf(primitive, place));
    });
}

} // namespace rondo::player
