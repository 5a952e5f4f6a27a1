#include "node_entities.hpp"
#include "primitives.hpp"

#include <rondo/behaviors/behaviors.hpp>
#include <rondo/player/world_view.hpp>
#include <rondo/sim/simulation.hpp>

namespace rondo::player {

struct WorldView::Parts {
    Parts(render::Renderer& target, ViewOptions options)
        : renderer(target), player(options.player), posing(options), gallery(target, std::move(options)) {}

    [[nodiscard]] Status draw(const World& world, const behaviors::Presentation* graphs, double alpha);
    [[nodiscard]] Status inFrame(const auto& draws);
    void bind(const World& world);
    [[nodiscard]] render::Camera frameEverything(const World& world);

    render::Renderer& renderer;
    std::uint32_t player;
    Posing posing;
    Gallery gallery;
    Shapes shapes{renderer};
    Motion motion;
    NodeEntities nodes{motion, gallery, posing};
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

    bind(world);
    drawPrimitives(world, motion, shapes, gallery, renderer);
    drawWholeModels(world, motion, gallery, posing);
    nodes.draw(world);
    return shapes.status();
}

Status WorldView::Parts::inFrame(const auto& draws) {
    renderer.beginFrame();
    Status drawn = draws();
    RONDO_TRY(renderer.endFrame());
    return drawn;
}

void WorldView::Parts::bind(const World& world) {
    const Entity eye = findCamera(world);
    camera = eye ? cameraOf(world, motion, eye) : frameEverything(world);
    describeEnvironment(world, motion, gallery, eye, environment);
    // A little past everything, because shadows fade out toward their end.
    if (environment.shadowDistance <= 0)
        environment.shadowDistance = eye ? shadowDistanceFor(camera) : 1.2 * framing.depthFrom(camera);
    renderer.bind(camera, environment);
}

render::Camera WorldView::Parts::frameEverything(const World& world) {
    const TextId scene = world.read<SceneSettings>(World::root()).value_or(SceneSettings{}).id;
    if (scene != framedScene) framing = {};
    framedScene = scene;
    framePrimitives(world, motion, framing);
    frameModels(world, motion, gallery, framing);
    return framing.camera(renderer.size());
}

WorldView::WorldView(render::Renderer& renderer, ViewOptions options)
    : parts_(std::make_unique<Parts>(renderer, std::move(options))) {}
WorldView::~WorldView() = default;

void WorldView::remember(const World& world) {
    parts_->motion.remember(world);
}

void WorldView::advance(const World& /*world*/, std::span<const Cue> /*cues*/) {}

void WorldView::jump(const World& world) {
    remember(world);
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

void WorldView::forget(std::span<const Entity> entities) {
    for (const Entity entity : entities) parts_->motion.forget(entity);
}

Status WorldView::draw(const World& world, double alpha) {
    return parts_->draw(world, nullptr, alpha);
}

Status WorldView::draw(const sim::Simulation& simulation, double alpha) {
    const auto* rules = simulation.behaviors();
    return parts_->draw(simulation.world(), rules ? &rules->presentation() : nullptr, alpha);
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
