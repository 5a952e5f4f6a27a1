#include "node_entities.hpp"
#include "particles/painter.hpp"
#include "primitives.hpp"
#include "rows.hpp"
#include "scenery.hpp"
#include "sprites.hpp"
#include "tiles.hpp"

#include <rondo/behaviors/behaviors.hpp>
#include <rondo/player/hud.hpp>
#include <rondo/player/particles.hpp>
#include <rondo/player/world_view.hpp>
#include <rondo/sim/simulation.hpp>
#include <rondo/world/effects.hpp>
#include <rondo/world/sprite.hpp>

namespace rondo::player {
namespace {

/// A 2D game of nothing but meshes is drawn as any scene is.
bool hasFlatArt(const World& world) {
    const std::optional<Scenery> scenery = world.read<Scenery>(World::root());
    return scenery && (scenery->backgrounds != TextId::Empty ||
                       std::ranges::any_of(std::array{Sprite::kId, Tiles::kId, Emitters::kId, Effects::kId},
                                           [&](ComponentId component) { return anyHas(world, component); }));
}

} // namespace

struct WorldView::Parts {
    Parts(render::Renderer& target, ViewOptions options)
        : renderer(target), player(options.player), particles(options.particles ? *options.particles : ownParticles),
          hud(target, options.onWarning), posing(options), gallery(target, std::move(options)) {}

    [[nodiscard]] Status draw(const World& world, const behaviors::Presentation* graphs, double alpha);
    [[nodiscard]] Status inFrame(const auto& draws);
    /// Returns whether the scene is flat.
    bool bind(const World& world, double alpha);
    [[nodiscard]] render::Camera lookThrough(const World& world, Entity eye, double alpha);
    [[nodiscard]] render::Camera frameEverything(const World& world);

    render::Renderer& renderer;
    std::uint32_t player;
    Particles ownParticles;
    Particles& particles;
    Hud hud;
    Posing posing;
    Gallery gallery;
    Shapes shapes{renderer};
    Motion motion;
    NodeEntities nodes{motion, gallery, posing};
    SceneryView scenery;
    TileMaps tiles;
    Sprites sprites;
    ParticlePainter particlePainter;
    /// The camera when the world was last remembered, and its size, which is blended as its place is.
    std::pair<Entity, double> lastLens;
    Framing framing;
    TextId framedScene{};
    render::Camera camera;
    render::Environment environment;
};

Status WorldView::Parts::draw(const World& world, const behaviors::Presentation* graphs, double alpha) {
    if (renderer.size().empty()) return {};
    gallery.beginFrame(world.texts());
    motion.seek(world, alpha);
    posing.seek(world, graphs, alpha);
    nodes.pose(world);

    if (!particles.begun_) particles.jump(world);
    const Easel easel{world, motion, gallery, renderer, camera, alpha, bind(world, alpha)};
    drawPrimitives(world, motion, shapes, gallery, renderer);
    drawWholeModels(world, motion, gallery, posing);
    nodes.draw(world);
    scenery.drawBackgrounds(easel);
    tiles.draw(easel);
    sprites.draw(easel);
    RONDO_TRY(particlePainter.draw(easel, *particles.field_));
    return shapes.status();
}

Status WorldView::Parts::inFrame(const auto& draws) {
    renderer.beginFrame();
    Status drawn = draws();
    RONDO_TRY(renderer.endFrame());
    return drawn;
}

render::Camera WorldView::Parts::lookThrough(const World& world, Entity eye, double alpha) {
    render::Camera seen = cameraOf(world, motion, eye);
    if (lastLens.first == eye) seen.height = std::lerp(lastLens.second, seen.height, alpha);
    return seen;
}

bool WorldView::Parts::bind(const World& world, double alpha) {
    const Entity eye = findCamera(world, player);
    camera = eye ? lookThrough(world, eye, alpha) : frameEverything(world);
    camera.position += camera.rotation * particles.shake(world, player, alpha);
    describeEnvironment(world, motion, gallery, eye, environment);
    // A little past everything, because shadows fade out toward their end.
    if (environment.shadowDistance <= 0)
        environment.shadowDistance = eye ? shadowDistanceFor(camera) : 1.2 * framing.depthFrom(camera);
    const bool isFlat = camera.projection == render::Camera::Projection::Orthographic && hasFlatArt(world);
    isFlat ? renderer.bind(camera, environment, scenery.light(world, motion)) : renderer.bind(camera, environment);
    return isFlat;
}

render::Camera WorldView::Parts::frameEverything(const World& world) {
    const TextId scene = world.read<SceneSettings>(World::root()).value_or(SceneSettings{}).id;
    if (scene != framedScene) framing = {};
    framedScene = scene;
    framePrimitives(world, motion, framing);
    frameModels(world, motion, gallery, framing);
    frameSprites(world, motion, framing);
    tiles.frame(world, motion, framing);
    return hasFlatArt(world) ? framing.flatCamera(renderer.size()) : framing.camera(renderer.size());
}

WorldView::WorldView(render::Renderer& renderer, ViewOptions options)
    : parts_(std::make_unique<Parts>(renderer, std::move(options))) {}
WorldView::~WorldView() = default;

void WorldView::remember(const World& world) {
    parts_->motion.remember(world);
    const Entity eye = findCamera(world, parts_->player);
    parts_->lastLens = {eye, world.read<CameraComponent>(eye).value_or(CameraComponent{}).size};
}

void WorldView::advance(const World& world, std::span<const Cue> cues) {
    parts_->particles.advance(world, cues);
}

void WorldView::jump(const World& world) {
    remember(world);
    parts_->particles.jump(world);
}

std::uint32_t WorldView::player() const {
    return parts_->player;
}

void WorldView::setPlayer(std::uint32_t player) {
    parts_->player = player;
}

const render::Camera& WorldView::camera() const {
    return parts_->camera;
}

Hud& WorldView::hud() {
    return parts_->hud;
}

void WorldView::forget(std::span<const Entity> entities) {
    for (const Entity entity : entities) parts_->motion.forget(entity);
}

Status WorldView::draw(const World& world, double alpha) {
    return parts_->draw(world, nullptr, alpha);
}

Status WorldView::draw(const sim::Simulation& simulation, double alpha) {
    const auto* rules = simulation.behaviors();
    Parts& parts = *parts_;
    RONDO_TRY(parts.draw(simulation.world(), rules ? &rules->presentation() : nullptr, alpha));
    const auto placeOf = [&](Entity entity) { return parts.motion.place(entity).origin; };
    const auto picture = [&](std::string_view path) {
        const Gallery::Picture* whole = parts.gallery.sheet(path);
        return whole ? whole->texture : nullptr;
    };
    parts.hud.draw(simulation, {parts.camera, alpha, parts.player, placeOf, picture});
    return {};
}

Status WorldView::drawFrame(const World& world, double alpha) {
    return parts_->inFrame([&] { return draw(world, alpha); });
}

Status WorldView::drawFrame(const sim::Simulation& simulation, double alpha) {
    return parts_->inFrame([&] { return draw(simulation, alpha); });
}

bool WorldView::streaming() const {
    return parts_->gallery.streaming();
}

} // namespace rondo::player
