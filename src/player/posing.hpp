// From an entity's animation state to a pose of its model.
#pragma once

#include "borrowed_clips.hpp"
#include "gallery.hpp"

#include <rondo/sim/clip_mix.hpp>
#include <rondo/world/model.hpp>

namespace rondo::player {

class Posing {
public:
    explicit Posing(const ViewOptions& options) : borrowed_(options.shelf, !options.budget) {}

    /// The calls below are about this world and moment. `graphs` is null in a game with no behaviors.
    void seek(const World& world, const behaviors::Presentation* graphs, double alpha);

    /// Good until the next call. Empty for a model at rest.
    [[nodiscard]] std::span<const assets::Layer> layersOf(Entity entity, const render::StreamedModel& streamed);
    /// Replaces those of one mesh's `weights` that `chosen` names.
    void morph(const MorphWeights& chosen, const assets::Mesh& mesh, std::span<float> weights) const;

private:
    [[nodiscard]] assets::Playing resolve(const sim::ClipMix::Clip& clip, const render::StreamedModel& streamed);

    const World* world_ = nullptr;
    const behaviors::Presentation* graphs_ = nullptr;
    double alpha_ = 1;
    sim::ClipMix mix_;
    BorrowedClips borrowed_;
    std::vector<assets::Playing> clips_;
    std::vector<assets::Layer> layers_;
};

} // namespace rondo::player
