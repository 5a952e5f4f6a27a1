// Poses and draws the models whose nodes are entities.
#pragma once

#include "models.hpp"

namespace rondo::player {

class NodeEntities {
public:
    NodeEntities(Motion& motion, Gallery& gallery, Posing& posing)
        : motion_(motion), gallery_(gallery), posing_(posing) {}

    /// Displaces the nodes that clips move, so that whatever hangs from them follows. Call it before placing anything.
    void pose(const World& world);
    void draw(const World& world);

private:
    struct Member {
        Entity entity;
        ModelNode node;
        std::size_t firstWeight = 0; ///< In `weights_`.
    };
    /// The nodes of one entity's model.
    struct Rig {
        Entity holder;
        ModelComponent model;
        Gallery::Exhibit* exhibit;
        std::span<Member> members; ///< In order of node.
    };

    void gather(const World& world);
    void pose(const World& world, const Rig& rig);
    void draw(const World& world, const Rig& rig, const Member& member);
    /// From the mesh at rest to the holder's space.
    [[nodiscard]] std::span<const Affine> jointsOf(const Rig& rig, const assets::Skin& skin);

    Motion& motion_;
    Gallery& gallery_;
    Posing& posing_;
    std::vector<Member> members_;
    std::vector<Rig> rigs_;
    std::vector<float> weights_;
    std::vector<Affine> joints_;
};

} // namespace rondo::player
