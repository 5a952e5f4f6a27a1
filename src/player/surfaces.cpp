#include "surfaces.hpp"

namespace rondo::player {
namespace {

render::Alpha alphaOf(Transparency mode) {
    switch (mode) {
    case Transparency::Opaque: return render::Alpha::Ignore;
    case Transparency::Mask: return render::Alpha::Cutout;
    case Transparency::Blend: return render::Alpha::Blend;
    case Transparency::Auto: break;
    }
    return render::Alpha::Auto;
}

} // namespace

void apply(const Surface& surface, Gallery& gallery, render::Material& material) {
    static constexpr Surface kPlain;
    const auto sets = [&](auto... fields) {
        return !surface.keepsFile || ((surface.*fields != kPlain.*fields) || ...);
    };
    using enum Gallery::Pixels;

    if (sets(&Surface::albedoMap)) material.albedoMap = gallery.picture(surface.albedoMap);
    if (sets(&Surface::normalMap)) material.normalMap = gallery.picture(surface.normalMap, Numbers);
    if (sets(&Surface::ormMap)) material.ormMap = gallery.picture(surface.ormMap, Numbers);
    if (sets(&Surface::emissiveMap)) material.emissiveMap = gallery.picture(surface.emissiveMap);
    if (sets(&Surface::uScale, &Surface::vScale)) material.uvScale = {surface.uScale, surface.vScale};
    if (sets(&Surface::uOffset, &Surface::vOffset)) material.uvOffset = {surface.uOffset, surface.vOffset};
    if (sets(&Surface::normalScale)) material.normalScale = surface.normalScale;
    if (sets(&Surface::emissiveIntensity)) material.emissiveIntensity = surface.emissiveIntensity;
    if (sets(&Surface::alphaCutoff)) material.cutoff = surface.alphaCutoff;
    if (sets(&Surface::alphaMode)) material.alpha = alphaOf(surface.alphaMode);
    if (sets(&Surface::doubleSided)) material.doubleSided = surface.doubleSided;
    if (sets(&Surface::unlit)) material.unlit = surface.unlit;
}

void apply(const Repaint& repaint, render::Material& material) {
    if (repaint.setsColor) {
        material.color = repaint.color;
        if (repaint.color.a < 1 && material.alpha == render::Alpha::Ignore) material.alpha = render::Alpha::Auto;
    } else {
        material.opacity *= repaint.color.a;
    }
    if (repaint.setsEmissive) material.emissive = repaint.emissive;
    if (repaint.setsMetalness) material.metalness = repaint.metalness;
    if (repaint.setsRoughness) material.roughness = repaint.roughness;
}

} // namespace rondo::player
