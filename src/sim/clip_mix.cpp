#include <rondo/assets/shelf.hpp>
#include <rondo/sim/clip_mix.hpp>
#include <rondo/world/animation.hpp>
#include <rondo/world/world.hpp>

#include <algorithm>

namespace rondo::sim {
namespace {

void fillMask(assets::Mask& mask, const assets::Outline& outline, std::span<const std::string_view> names) {
    mask.assign(outline.nodes.size(), false);
    for (const std::string_view name : names)
        if (const std::uint32_t node = assets::nodeNamed(outline, name); node != assets::kNone) mask[node] = true;
    for (std::size_t node = 0; node < mask.size(); node++)
        if (const std::uint32_t parent = outline.nodes[node].parent; parent != assets::kNone && mask[parent])
            mask[node] = true;
}

} // namespace

struct ClipMix::Moment {
    const assets::Outline& outline;
    double tick, dt;

    [[nodiscard]] double ticksSince(std::uint64_t start) const {
        return std::max(0.0, tick - static_cast<double>(start));
    }
};

void ClipMix::add(const Moment& moment, std::string_view name, double elapsed, bool loop, double weight) {
    const std::uint32_t index = assets::clipNamed(moment.outline, name);
    if (weight <= 0) return;
    if (index != assets::kNone)
        clips_.push_back({index, assets::clipTime(elapsed, moment.outline.clips[index].seconds, loop), weight});
    else if (name.contains('#'))
        clips_.push_back({index, elapsed, weight, name, loop});
}

void ClipMix::addGraph(const Moment& moment, std::span<const behaviors::PoseLayer> graph) {
    // The layers point into these two.
    std::size_t clipCount = 0;
    for (const behaviors::PoseLayer& layer : graph)
        clipCount += layer.current.clips.size() + layer.previous.clips.size();
    clips_.reserve(clipCount);
    if (masks_.size() < graph.size()) masks_.resize(graph.size());

    const auto addMotion = [&](const behaviors::Motion& motion, double share) {
        const double elapsed = moment.ticksSince(motion.startTick) * moment.dt * motion.rate;
        for (const auto& [name, weight] : motion.clips) add(moment, name, elapsed, motion.loop, weight * share);
    };
    for (const behaviors::PoseLayer& layer : graph) {
        const bool fades = !layer.previous.clips.empty() && layer.transitionTicks > 0;
        const double fade =
            fades ? std::min(1.0, moment.ticksSince(layer.current.startTick) / layer.transitionTicks) : 1;
        const std::size_t first = clips_.size();
        addMotion(layer.current, fade);
        addMotion(layer.previous, 1 - fade);
        assets::Mask* mask = layer.mask.empty() ? nullptr : &masks_[layers_.size()];
        if (mask) fillMask(*mask, moment.outline, layer.mask);
        layers_.push_back({std::span(clips_).subspan(first), layer.weight, layer.additive, mask});
    }
}

std::span<const ClipMix::Layer> ClipMix::sample(const World& world, const behaviors::Presentation* graphs,
                                                Entity entity, const assets::Outline& outline, double alpha) {
    const Moment moment{outline, world.shownTick(alpha), world.dt()};
    clips_.clear();
    layers_.clear();
    if (const std::optional<Animation> animation = world.read<Animation>(entity)) {
        const auto addPlayback = [&](const Playback& it, double weight) {
            add(moment, world.texts()[it.clip], it.secondsAt(moment.tick, moment.dt), it.loop, weight);
        };
        const double fade = animation->fadeAt(moment.tick);
        addPlayback(animation->current, fade);
        addPlayback(animation->previous, 1 - fade);
        if (!clips_.empty()) layers_.push_back({.clips = clips_});
    } else if (graphs) {
        addGraph(moment, graphs->pose(entity, graph_));
    }
    return layers_;
}

} // namespace rondo::sim
