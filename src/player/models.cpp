#include "models.hpp"

#include "surfaces.hpp"

#include <rondo/world/animation.hpp>

namespace rondo::player {
namespace {

/// From the model's own space to the world's.
Affine fitted(const ModelComponent& model, const assets::Bounds& bounds, const Affine& place) {
    const bool fits = model.footprint != 0 || model.height != 0;
    if (!fits && model.scale == 1) return place;
    const Transform fit = fits ? assets::fit(bounds, {model.footprint, model.height}) : Transform{};
    const double scale = fit.scale.x * model.scale;
    return {place.x * scale, place.y * scale, place.z * scale, place.point(fit.position * model.scale)};
}

/// What is asked of a model for every entity that shows it, looked up once a frame.
class Catalogue {
public:
    struct Entry {
        TextId path{};
        Gallery::Exhibit* exhibit = nullptr;
        const assets::Outline* outline = nullptr;
    };

    explicit Catalogue(Gallery& gallery) : gallery_(gallery) {}

    const Entry& operator[](TextId path) {
        Entry& entry = entries_[static_cast<std::size_t>(path) % entries_.size()];
        if (entry.path != path) {
            Gallery::Exhibit* exhibit = gallery_.model(path);
            entry = {path, exhibit, exhibit ? &exhibit->streamed.model()->outline() : nullptr};
        }
        return entry;
    }

private:
    Gallery& gallery_;
    std::array<Entry, 64> entries_;
};

/// Null for a model at rest.
assets::Pose* poseOf(const World& world, const Drawn& drawn, Gallery::Exhibit& exhibit, Posing& posing) {
    const assets::Model& model = *exhibit.streamed.model();
    std::span<const assets::Layer> layers = posing.layersOf(drawn.entity, exhibit.streamed);
    if (layers.empty() && drawn.source != drawn.entity && !world.has(drawn.entity, Animation::kId))
        layers = posing.layersOf(drawn.source, exhibit.streamed);
    const std::optional<MorphWeights> morphs = drawn.read<MorphWeights>(world);
    if (layers.empty() && !morphs) return nullptr;

    assets::Pose& pose = *exhibit.pose;
    pose.set(layers);
    const std::vector<assets::Node>& nodes = model.outline().nodes;
    for (std::size_t node = 0; morphs && node < nodes.size(); node++)
        if (!nodes[node].weights.empty())
            posing.morph(*morphs, model.contents().meshes[nodes[node].mesh], pose.weights(node));
    return &pose;
}

} // namespace

void Makeover::applyTo(render::Look& look) const {
    if (!surface_ && !repaint_) return;
    look.edit = [this](render::Material& material) {
        if (surface_) apply(*surface_, gallery_, material);
        if (repaint_) apply(*repaint_, material);
    };
}

render::Look lookOf(const ModelComponent& model) {
    return {.tint = model.tint,
            .castsShadows = model.castsShadows,
            .receivesShadows = model.receivesShadows,
            .branch = model.node};
}

void frameModels(const World& world, Motion& motion, Gallery& gallery, Framing& framing) {
    if (!anyHas(world, ModelComponent::kId)) return;
    Catalogue catalogue(gallery);
    forEachShown<ModelComponent>(world, motion, [&](const ModelComponent& model, const Drawn&, const Affine& place) {
        const assets::Outline* outline = catalogue[model.asset].outline;
        if (!outline || outline->nodes.empty()) return;
        const assets::Bounds& bounds = outline->bounds;
        const Transform box{.position = bounds.low + bounds.size() / 2, .scale = bounds.size()};
        framing.include(fitted(model, bounds, place) * box.matrix());
    });
}

void drawWholeModels(const World& world, Motion& motion, Gallery& gallery, Posing& posing) {
    if (!anyHas(world, ModelComponent::kId)) return;
    const bool anyIsMadeOver = anyHas(world, Surface::kId) || anyHas(world, Repaint::kId);
    // A model with no clips of its own may play those of another file.
    const bool anyIsPosed = anyHas(world, MorphWeights::kId) || anyHas(world, Animation::kId);
    Catalogue catalogue(gallery);
    std::optional<Makeover> makeover;
    forEachShown<ModelComponent>(world, motion, [&](const ModelComponent& model, const Drawn& drawn, const Affine& at) {
        const auto& [path, exhibit, outline] = catalogue[model.asset];
        if (!exhibit || model.byNodes) return;
        render::Look look = lookOf(model);
        if (anyIsMadeOver) makeover.emplace(world, gallery, drawn).applyTo(look);

        const Affine place = fitted(model, outline->bounds, at);
        assets::Pose* pose = anyIsPosed || !outline->clips.empty() ? poseOf(world, drawn, *exhibit, posing) : nullptr;
        pose ? exhibit->streamed.draw(place, *pose, look) : exhibit->streamed.draw(place, look);
    });
}

} // namespace rondo::player
