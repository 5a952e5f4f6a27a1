#include "particles/painter.hpp"

#include <cmath>
#include <utility>

namespace rondo::player {
namespace {

constexpr int kDotSide = 64;

/// White, and fading smoothly from its middle to nothing.
render::Image softDot() {
    render::Image image{kDotSide, kDotSide, std::vector<std::uint8_t>(std::size_t{4} * kDotSide * kDotSide, 255)};
    for (int pixel = 0; pixel < kDotSide * kDotSide; pixel++) {
        const auto offset = [](int at) { return (at + 0.5) * 2 / kDotSide - 1; };
        const double left =
            std::clamp(1.2 * (1 - std::hypot(offset(pixel % kDotSide), offset(pixel / kDotSide))), 0.0, 1.0);
        image.pixels[4 * pixel + 3] = static_cast<std::uint8_t>(std::lround(255 * left * left * (3 - 2 * left)));
    }
    return image;
}

render::MeshData shapeOf(Emitter::Solid solid) {
    render::MeshBuilder builder;
    if (solid == Emitter::Solid::Box) return builder.box().build();
    if (solid == Emitter::Solid::Sphere) return builder.segments(12).sphere().build();
    // A face for each corner of a cube, or for every other one.
    const bool isTetrahedron = solid == Emitter::Solid::Tetrahedron;
    for (int corner = 0; corner < 8; corner++) {
        const Vec3 way{corner & 1 ? 0.5 : -0.5, corner & 2 ? 0.5 : -0.5, corner & 4 ? 0.5 : -0.5};
        const bool turnsLeft = way.x * way.y * way.z > 0;
        if (isTetrahedron && !turnsLeft) continue;
        const auto vertex = [&](Vec3 axis) { return isTetrahedron ? way - way * axis * 2 : way * axis; };
        builder.triangle(vertex(kRight), vertex(turnsLeft ? kUp : -kForward), vertex(turnsLeft ? -kForward : kUp));
    }
    return builder.build();
}

/// A particle as it is in this frame, in the world.
struct Glimpse {
    Vec3 position, velocity;
    double size, rotation;
    float life;
    Color color;
};

Glimpse glimpse(const Easel& easel, const Particle& particle, const ParticleSource& source, const Emitter& emitter) {
    const double behind = easel.world.paused() || source.paused ? 0 : 1 - easel.alpha, dt = easel.world.dt();
    const double age = std::max(particle.age - behind * dt, 0.0);
    const auto life = static_cast<float>(age / particle.lifetime);
    const Vec3 color = lerp(emitter.leastColor, emitter.mostColor, (particle.luck & 0xff) / 255.0) *
                       emitter.colorCurve.at(life, {1, 1, 1});
    const auto [r, g, b] = Float3::of(color);
    Glimpse seen{.position = particle.position - particle.step.wide() * behind,
                 .velocity = particle.step.wide() * easel.world.ticksPerSecond(),
                 .size = particle.size * emitter.sizeCurve.at(life, 1),
                 .rotation = particle.rotation + particle.spin * age,
                 .life = life,
                 .color = Color{r, g, b, emitter.opacityCurve.at(life, 1)} * emitter.look.tint * source.tint};
    if (!emitter.isLocal) return seen;
    const Affine place = easel.world.alive(source.entity) ? easel.motion.place(source.entity) : source.place;
    seen.position = place.point(seen.position);
    seen.velocity = place.vector(seen.velocity);
    return seen;
}

void drawSolid(render::Renderer& renderer, const render::Mesh& mesh, const Emitter& emitter, const Glimpse& seen) {
    const bool aligns = emitter.alignsToMotion && dot(seen.velocity, seen.velocity) > 0;
    const Quat turn = aligns ? Quat::lookingAlong(seen.velocity) * Quat::fromAxisAngle(kForward, seen.rotation)
                             : Quat::fromAxisAngle({0.48, 0.6, 0.64}, seen.rotation);
    renderer.setMaterial({.color = seen.color,
                          .emissive = emitter.look.glow > 0 ? seen.color : Color{0, 0, 0},
                          .emissiveIntensity = emitter.look.glow,
                          .unlit = emitter.look.unlit,
                          .castsShadows = false});
    renderer.draw(mesh, Transform{seen.position, turn, {seen.size, seen.size, seen.size}}.matrix());
}

/// `right` and `up` are the camera's.
void face(render::Sprite& sprite, const Emitter& emitter, const Glimpse& seen, Vec3 right, Vec3 up) {
    double cos = 1, sin = 0, height = seen.size;
    const double x = dot(seen.velocity, right), y = dot(seen.velocity, up);
    if (emitter.style == Emitter::Style::Stretched && (x != 0 || y != 0)) {
        const double speed = std::sqrt(x * x + y * y);
        cos = y / speed;
        sin = -x / speed;
        height = seen.size * emitter.stretch + speed * emitter.stretchPerSpeed;
    } else if (seen.rotation != 0) {
        cos = std::cos(static_cast<float>(seen.rotation));
        sin = std::sin(static_cast<float>(seen.rotation));
    }
    sprite.right = (right * cos + up * sin) * seen.size;
    sprite.up = (up * cos - right * sin) * height;
}

render::Frame frameOf(const Emitter& emitter, PixelSize picture, float life) {
    if (emitter.columns * emitter.rows == 1) return {};
    const int steps = emitter.frameCount * emitter.cycles;
    const int cell = std::min(static_cast<int>(life * static_cast<float>(steps)), steps - 1) % emitter.frameCount;
    const int width = picture.width / emitter.columns, height = picture.height / emitter.rows;
    return {cell % emitter.columns * width, cell / emitter.columns * height, width, height};
}

} // namespace

Status ParticlePainter::prepare(render::Renderer& renderer) {
    for (std::size_t solid = 0; solid < solids_.size(); solid++) {
        RONDO_TRY(renderer.createMesh(shapeOf(static_cast<Emitter::Solid>(solid))).transform([&](render::Mesh mesh) {
            solids_[solid] = std::move(mesh);
        }));
    }
    return renderer.createTexture(softDot()).transform(
        [this](render::Texture texture) { dot_ = {std::move(texture), {kDotSide, kDotSide}}; });
}

Status ParticlePainter::draw(const Easel& easel, const ParticleField& field) {
    if (!field.particles().empty() && !dot_.texture) RONDO_TRY(prepare(easel.renderer));
    const Vec3 right = easel.camera.rotation * kRight, up = easel.camera.rotation * kUp;
    const Emitter* last = nullptr;
    const Gallery::Picture* picture = nullptr;
    for (const Particle& particle : field.particles()) {
        const ParticleSource& source = field.source(particle.source);
        const Emitter& emitter = source.effect->emitters[particle.emitter];
        const Glimpse seen = glimpse(easel, particle, source, emitter);
        const bool isSolid = emitter.style == Emitter::Style::Mesh;
        if (isSolid && !easel.isFlat) {
            drawSolid(easel.renderer, solids_[std::to_underlying(emitter.solid)], emitter, seen);
            continue;
        }
        if (std::exchange(last, &emitter) != &emitter)
            picture = emitter.image.empty() && !isSolid ? &dot_ : easel.gallery.sheet(emitter.image);
        if (!picture) continue;

        render::Sprite sprite = emitter.look;
        sprite.centre = seen.position;
        sprite.frame = frameOf(emitter, picture->size, seen.life);
        sprite.tint = seen.color;
        sprite.layer = emitter.hasLayer ? sprite.layer : source.layer;
        sprite.order = orderOf(Stratum::Particles, particle.emitter);
        face(sprite, emitter, seen, right, up);
        easel.renderer.draw(picture->texture, sprite);
    }
    return {};
}

} // namespace rondo::player
