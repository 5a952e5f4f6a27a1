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

/// Holds back the plain spawns of each template, so that its material is set once for many of them.
class Crowds {
public:
    Crowds(Shapes& shapes, render::Renderer& renderer) : shapes_(shapes), renderer_(renderer) {}

    void add(Entity source, const Primitive& primitive, const Affine& place) {
        Crowd& crowd = crowds_[source.slot % crowds_.size()];
        if (crowd.source != source || crowd.count == crowd.boxes.size()) {
            draw(crowd);
            crowd.source = source;
            crowd.primitive = primitive;
        }
        crowd.boxes[crowd.count++] = boxOf(primitive, place);
    }

    void drawAll() {
        for (Crowd& crowd : crowds_) draw(crowd);
    }

private:
    struct Crowd {
        Entity source;
        Primitive primitive;
        std::size_t count = 0;
        std::array<Affine, 32> boxes;
    };

    void draw(Crowd& crowd) {
        const std::size_t count = std::exchange(crowd.count, 0);
        if (count == 0) return;
        const render::Mesh& mesh = shapes_.meshFor(crowd.primitive);
        if (!mesh) return;
        paint(crowd.primitive, material_);
        renderer_.setMaterial(material_);
        renderer_.drawInstances(mesh, {crowd.boxes.data(), count});
    }

    Shapes& shapes_;
    render::Renderer& renderer_;
    render::Material material_;
    std::array<Crowd, 16> crowds_;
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
    Crowds crowds(shapes, renderer);
    render::Material plain;
    forEachShown<Primitive>(world, motion, [&](const Primitive& primitive, const Drawn& drawn, const Affine& place) {
        render::Material* dressed = anyIsDressed ? dressings.of(drawn) : nullptr;
        if (!dressed && drawn.source != drawn.entity) return crowds.add(drawn.source, primitive, place);
        const render::Mesh& mesh = shapes.meshFor(primitive);
        if (!mesh) return;
        render::Material& material = dressed ? *dressed : plain;
        paint(primitive, material);
        renderer.setMaterial(material);
        renderer.draw(mesh, boxOf(primitive, place));
    });
    crowds.drawAll();
}

} // namespace rondo::player
