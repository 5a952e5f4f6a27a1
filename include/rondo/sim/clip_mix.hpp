// Turns an entity's animation state into the clips that make its pose at one moment.
//
//     for (const sim::ClipMix::Layer& layer : mix.sample(world, graphs, entity, model.outline(), alpha))
//         for (const sim::ClipMix::Clip& clip : layer.clips) use(clips[clip.index], clip.seconds, clip.weight);
#pragma once

#include <rondo/assets/pose.hpp>
#include <rondo/behaviors/presentation.hpp>

namespace rondo::sim {

/// Keep one: it allocates nothing once it has grown.
class ClipMix {
public:
    struct Clip {
        std::uint32_t index = 0; ///< In the outline.
        double seconds = 0;      ///< Within the clip.
        double weight = 1;       ///< Above 0.
        /// For a clip from another file: its path, '#' and its name. Then `index` is `kNone`, and `seconds` is still to
        /// go through `assets::clipTime`, with `loop`.
        std::string_view borrowed;
        bool loop = false;
    };
    /// As `assets::Layer`.
    struct Layer {
        std::span<const Clip> clips;
        double weight = 1;
        bool additive = false;
        const assets::Mask* mask = nullptr;
    };

    /// At `alpha`, from 0 to 1, of the way through the last tick. It is good until the next call, and empty for a model
    /// at rest. An `Animation` comes before a graph. `graphs` is null in a game with no behaviors.
    [[nodiscard]] std::span<const Layer> sample(const World& world, const behaviors::Presentation* graphs,
                                                Entity entity, const assets::Outline& outline, double alpha = 1);

private:
    struct Moment;

    void add(const Moment& moment, std::string_view name, double elapsed, bool loop, double weight);
    void addGraph(const Moment& moment, std::span<const behaviors::PoseLayer> graph);

    std::vector<behaviors::PoseLayer> graph_;
    std::vector<Clip> clips_;
    std::vector<Layer> layers_;
    std::vector<assets::Mask> masks_;
};

} // namespace rondo::sim
