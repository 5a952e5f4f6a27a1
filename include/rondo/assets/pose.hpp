// Turns clips into the matrices and morph weights of one frame. A pose is presentation, never simulation state.
//
//     Pose pose(model.outline());
//     // Each frame, with no allocation. This is a quarter of the way through a fade from walking to running:
//     const std::array clips{Playing{&walk, 1.3, 0.75}, Playing{&run, 0.1, 0.25}};
//     const std::array layers{Layer{.clips = clips}};
//     pose.set(layers);
//     draw(part, entityMatrix * pose.matrices()[node], pose.weights(node));
#pragma once

#include <rondo/assets/clip.hpp>
#include <rondo/assets/contents.hpp>

namespace rondo::assets {

struct Playing {
    const Clip* clip = nullptr; ///< One of the same model's. Null, as for one still to be read, is passed over.
    double seconds = 0;         ///< See `clipTime`.
    double weight = 1;          ///< Relative to the others in the layer.
};

/// For each node, whether a layer moves it.
using Mask = std::vector<bool>;

struct Layer {
    std::span<const Playing>
        clips; ///< Mixed by weight. What a clip has no track for stays as the layers below left it.
    double weight = 1;
    bool additive = false;      ///< It adds how far each clip has come from its own first frame.
    const Mask* mask = nullptr; ///< Null for every node.
};

/// The nodes with these names, and their descendants.
[[nodiscard]] Mask maskOf(const Outline& outline, std::span<const std::string_view> names);

/// Where a clip of some length has got to after `elapsed` seconds, which may be negative.
[[nodiscard]] double clipTime(double elapsed, double length, bool loop);

/// One pose can serve every entity that shows the same model, in turn.
class Pose {
public:
    /// At rest. The outline must outlive this.
    explicit Pose(const Outline& outline);

    /// In place of the outline's, from the next `set` on.
    void setRest(std::size_t node, const Transform& transform) { rest_.transforms[node] = transform; }
    /// Starts from rest, and applies each layer over those before it.
    void set(std::span<const Layer> layers);

    /// For each node, relative to its parent.
    [[nodiscard]] std::span<const Transform> transforms() const { return result_.transforms; }
    /// For each node, from its space to the model's.
    [[nodiscard]] std::span<const Affine> matrices() const { return matrices_; }
    /// For each morph target of the node's mesh.
    [[nodiscard]] std::span<const float> weights(std::size_t node) const;
    /// What is written here lasts until the next `set`.
    [[nodiscard]] std::span<float> weights(std::size_t node) {
        return std::span(result_.weights).subspan(weightStarts_[node], weightStarts_[node + 1] - weightStarts_[node]);
    }
    /// A matrix for each joint, good until the next call. They lead straight to the model's space, so a part with
    /// influences is drawn without its node's matrix.
    [[nodiscard]] std::span<const Affine> joints(const Skin& skin);

private:
    struct Values {
        std::vector<Transform> transforms;
        std::vector<float> weights;
    };

    void sample(const Clip& clip, double seconds, Values& into) const;
    void blend(Values& into, const Values& other, double weight, const Mask* mask) const;
    void add(const Values& from, const Values& to, double weight, const Mask* mask);
    void apply(const Layer& layer);

    const Outline* outline_;
    std::vector<std::size_t> weightStarts_; ///< For each node, and one more.
    Values rest_, result_, mixed_, sampled_;
    std::vector<Affine> matrices_, joints_;
};

} // namespace rondo::assets
