#include "posing.hpp"

#include <rondo/assets/shelf.hpp>

namespace rondo::player {

void Posing::seek(const World& world, const behaviors::Presentation* graphs, double alpha) {
    world_ = &world;
    graphs_ = graphs;
    alpha_ = alpha;
}

assets::Playing Posing::resolve(const sim::ClipMix::Clip& clip, const render::StreamedModel& streamed) {
    if (clip.borrowed.empty()) return {streamed.clip(clip.index), clip.seconds, clip.weight};
    const BorrowedClips::Borrowed* found = borrowed_.find(clip.borrowed, *streamed.model());
    if (!found) return {};
    return {&found->clip, assets::clipTime(clip.seconds, found->seconds, clip.loop), clip.weight};
}

std::span<const assets::Layer> Posing::layersOf(Entity entity, const render::StreamedModel& streamed) {
    const assets::Outline& outline = streamed.model()->outline();
    if (outline.clips.empty() && !world_->has(entity, ComponentId::Animation)) return {};
    const std::span<const sim::ClipMix::Layer> mixed = mix_.sample(*world_, graphs_, entity, outline, alpha_);
    clips_.clear();
    for (const sim::ClipMix::Layer& layer : mixed)
        for (const sim::ClipMix::Clip& clip : layer.clips) clips_.push_back(resolve(clip, streamed));

    layers_.clear();
    std::span<const assets::Playing> rest = clips_;
    for (const auto& [clips, weight, additive, mask] : mixed) {
        layers_.push_back({rest.first(clips.size()), weight, additive, mask});
        rest = rest.subspan(clips.size());
    }
    return layers_;
}

void Posing::morph(const MorphWeights& chosen, const assets::Mesh& mesh, std::span<float> weights) const {
    for (std::size_t slot = 0; slot < MorphWeights::kCapacity; slot++) {
        if (chosen.targets[slot] == TextId::Empty) continue;
        const std::uint32_t target = assets::targetNamed(mesh, world_->texts()[chosen.targets[slot]]);
        if (target < weights.size()) weights[target] = chosen.weights[slot];
    }
}

} // namespace rondo::player
