#include <rondo/assets/pose.hpp>

#include <algorithm>
#include <cmath>

namespace rondo::assets {
namespace {

bool counts(const Playing& playing) {
    return playing.clip && playing.weight > 0;
}

} // namespace

Mask maskOf(const Outline& outline, std::span<const std::string_view> names) {
    Mask mask;
    for (const Node& node : outline.nodes)
        mask.push_back((node.parent != kNone && mask[node.parent]) || std::ranges::contains(names, node.name));
    return mask;
}

double clipTime(double elapsed, double length, bool loop) {
    if (length <= 0) return 0;
    return loop ? elapsed - std::floor(elapsed / length) * length : std::clamp(elapsed, 0.0, length);
}

Pose::Pose(const Outline& outline) : outline_(&outline), weightStarts_{0}, matrices_(outline.nodes.size()) {
    for (const Node& node : outline.nodes) {
        rest_.transforms.push_back(node.rest);
        rest_.weights.append_range(node.weights);
        weightStarts_.push_back(rest_.weights.size());
    }
    mixed_ = sampled_ = rest_;
    set({});
}

void Pose::set(std::span<const Layer> layers) {
    result_ = rest_;
    for (const Layer& layer : layers) apply(layer);
    for (std::size_t node = 0; node < matrices_.size(); node++) {
        const Affine local = result_.transforms[node].matrix();
        const std::uint32_t parent = outline_->nodes[node].parent;
        matrices_[node] = parent == kNone ? local : matrices_[parent] * local;
    }
}

std::span<const float> Pose::weights(std::size_t node) const {
    return std::span(result_.weights).subspan(weightStarts_[node], outline_->nodes[node].weights.size());
}

std::span<const Affine> Pose::joints(const Skin& skin) {
    joints_.resize(skin.joints.size());
    for (std::size_t joint = 0; joint < joints_.size(); joint++)
        joints_[joint] = matrices_[skin.joints[joint]] * skin.inverseBinds[joint];
    return joints_;
}

void Pose::apply(const Layer& layer) {
    double total = 0;
    for (const Playing& playing : layer.clips) total += counts(playing) ? playing.weight : 0;
    if (total <= 0 || layer.weight <= 0) return;

    double mixed = 0;
    for (const Playing& playing : layer.clips) {
        if (!counts(playing)) continue;
        sampled_ = result_;
        sample(*playing.clip, playing.seconds, sampled_);
        if (layer.additive) {
            mixed_ = result_;
            sample(*playing.clip, 0, mixed_);
            add(mixed_, sampled_, layer.weight * playing.weight / total, layer.mask);
        } else {
            mixed += playing.weight;
            blend(mixed_, sampled_, playing.weight / mixed, layer.mask);
        }
    }
    if (!layer.additive) blend(result_, mixed_, layer.weight, layer.mask);
}

void Pose::sample(const Clip& clip, double seconds, Values& into) const {
    for (const Track& track : clip.tracks) {
        if (track.property == Property::Weights) {
            track.sample(seconds, {&into.weights[weightStarts_[track.node]], weights(track.node).size()});
            continue;
        }
        std::array<float, 4> value{};
        track.sample(seconds, {value.data(), track.property == Property::Rotation ? 4U : 3U});
        const auto [x, y, z, w] = value;
        Transform& transform = into.transforms[track.node];
        if (track.property == Property::Rotation)
            transform.rotation = normalized(Quat{x, y, z, w});
        else
            (track.property == Property::Position ? transform.position : transform.scale) = {x, y, z};
    }
}

void Pose::blend(Values& into, const Values& other, double weight, const Mask* mask) const {
    const auto share = static_cast<float>(std::min(weight, 1.0));
    for (std::size_t node = 0; node < matrices_.size(); node++) {
        if (mask && !(*mask)[node]) continue;
        Transform& transform = into.transforms[node];
        transform = weight >= 1 ? other.transforms[node] : interpolate(transform, other.transforms[node], weight);
        for (std::size_t i = weightStarts_[node]; i < weightStarts_[node + 1]; i++)
            into.weights[i] = std::lerp(into.weights[i], other.weights[i], share);
    }
}

void Pose::add(const Values& from, const Values& to, double weight, const Mask* mask) {
    for (std::size_t node = 0; node < matrices_.size(); node++) {
        if (mask && !(*mask)[node]) continue;
        const Transform &start = from.transforms[node], &now = to.transforms[node];
        Transform& transform = result_.transforms[node];
        transform.position += (now.position - start.position) * weight;
        transform.scale += (now.scale - start.scale) * weight;
        transform.rotation = transform.rotation * nlerp({}, inverse(start.rotation) * now.rotation, weight);
        for (std::size_t i = weightStarts_[node]; i < weightStarts_[node + 1]; i++)
            result_.weights[i] += (to.weights[i] - from.weights[i]) * static_cast<float>(weight);
    }
}

} // namespace rondo::assets
