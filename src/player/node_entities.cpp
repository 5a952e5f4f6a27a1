#include "node_entities.hpp"

#include <tuple>

namespace rondo::player {

void NodeEntities::gather(const World& world) {
    members_.clear();
    for (const Table& table : world.tables()) {
        if (!table.has(ModelNode::kId)) continue;
        for (const std::uint32_t slot : table.slots()) {
            const ModelNode node = *world.read<ModelNode>(world.entityAt(slot));
            if (world.alive(node.model)) members_.push_back({world.entityAt(slot), node});
        }
    }
    std::ranges::sort(members_, {}, [](const Member& member) {
        return std::tuple(member.node.model.slot, member.node.node, member.entity.slot);
    });

    rigs_.clear();
    for (auto first = members_.begin(), end = first; first != members_.end(); first = end) {
        const Entity holder = first->node.model;
        end = std::find_if(first, members_.end(), [&](const Member& member) { return member.node.model != holder; });
        if (std::none_of(first, end, [&](const Member& member) { return world.active(member.entity); })) continue;
        const ModelComponent model = world.read<ModelComponent>(holder).value_or(ModelComponent{});
        Gallery::Exhibit* exhibit = gallery_.model(model.asset);
        if (!exhibit) continue;
        const std::size_t count = exhibit->streamed.model()->outline().nodes.size();
        const auto last = std::find_if(first, end, [&](const Member& member) { return member.node.node >= count; });
        rigs_.push_back({holder, model, exhibit, {first, last}});
    }
}

void NodeEntities::pose(const World& world) {
    gather(world);
    weights_.clear();
    for (const Rig& rig : rigs_) pose(world, rig);
}

void NodeEntities::pose(const World& world, const Rig& rig) {
    const assets::Model& model = *rig.exhibit->streamed.model();
    const std::span<const assets::Layer> layers = posing_.layersOf(rig.holder, rig.exhibit->streamed);
    assets::Pose& pose = *rig.exhibit->nodePose;
    if (!layers.empty()) {
        for (const Member& member : rig.members) pose.setRest(member.node.node, motion_.local(member.entity));
        pose.set(layers);
    }
    for (Member& member : rig.members) {
        const std::uint32_t index = member.node.node;
        const assets::Node& node = model.outline().nodes[index];
        if (!layers.empty()) motion_.displace(member.entity, pose.transforms()[index].matrix());
        member.firstWeight = weights_.size();
        if (node.weights.empty()) continue;

        const std::span<const float> played = layers.empty() ? std::span(node.weights) : pose.weights(index);
        weights_.insert(weights_.end(), played.begin(), played.end());
        for (const Entity chooser : {rig.holder, member.entity})
            if (const std::optional<MorphWeights> chosen = world.read<MorphWeights>(chooser))
                posing_.morph(*chosen, model.contents().meshes[node.mesh], std::span(weights_).last(played.size()));
    }
}

void NodeEntities::draw(const World& world) {
    Attachments attachments;
    for (const Rig& rig : rigs_) {
        if (!rig.model.visible) continue;
        for (const Member& member : rig.members) {
            const bool attached =
                !world.has(member.entity, ComponentId::Node) || attachments.underRoot(world, member.entity);
            if (member.node.visible && world.active(member.entity) && attached) draw(world, rig, member);
        }
    }
}

void NodeEntities::draw(const World& world, const Rig& rig, const Member& member) {
    render::StreamedModel& streamed = rig.exhibit->streamed;
    const assets::Node& node = streamed.model()->outline().nodes[member.node.node];
    if (node.mesh == assets::kNone && member.node.node != 0) return; // the first may have splats

    render::Look look = lookOf(rig.model);
    look.castsShadows &= member.node.castsShadows;
    look.receivesShadows &= member.node.receivesShadows;
    const Makeover makeover(world, gallery_, {member.entity, rig.holder});
    makeover.applyTo(look);

    const bool skinned = node.skin != assets::kNone;
    render::Pose shape{.morphWeights = std::span(weights_).subspan(member.firstWeight, node.weights.size())};
    if (skinned) shape.joints = jointsOf(rig, streamed.model()->contents().skins[node.skin]);
    streamed.drawNode(member.node.node, motion_.place(skinned ? rig.holder : member.entity), shape, look);
}

std::span<const Affine> NodeEntities::jointsOf(const Rig& rig, const assets::Skin& skin) {
    const Affine toHolder = inverse(motion_.place(rig.holder));
    joints_.clear();
    for (std::size_t joint = 0; joint < skin.joints.size(); joint++) {
        const auto found = std::ranges::lower_bound(rig.members, skin.joints[joint], {},
                                                    [](const Member& member) { return member.node.node; });
        // The vertices of a joint that has been destroyed stay as they were bound.
        const bool exists = found != rig.members.end() && found->node.node == skin.joints[joint];
        joints_.push_back(exists ? toHolder * motion_.place(found->entity) * skin.inverseBinds[joint] : Affine{});
    }
    return joints_;
}

} // namespace rondo::player
