// An entity that shows a model from a file. Like the rest of its appearance, this is simulation state.
//
//     world.write(ship, ModelComponent{.asset = world.texts().intern("models/ship.glb"), .height = 2});
#pragma once

#include <rondo/core/color.hpp>
#include <rondo/world/component.hpp>

namespace rondo {

/// Meshes, or a cloud of splats.
struct ModelComponent {
    static constexpr ComponentId kId = ComponentId::Model;
    static constexpr std::uint32_t kEveryNode = UINT32_MAX;

    TextId asset{}; ///< Its path on the `assets::Shelf`. One that is empty, or fails to load, shows nothing.
    /// Only this node and its descendants are shown, where they are in the model.
    std::uint32_t node = kEveryNode;
    float footprint = 0, height = 0; ///< Unless both are 0, the model is placed as `assets::fit` says.
    float scale = 1;                 ///< Of what is drawn alone, after any fit, as a lifetime's `endScale` wants.
    Color tint;                      ///< Multiplies every material. Its alpha is the opacity.
    bool visible = true, castsShadows = true, receivesShadows = true;
    /// Its nodes are entities, each with a `ModelNode`, and only those are drawn.
    bool byNodes = false;
};

/// Draws the mesh of one node of another entity's model. The entity's transform stands for the node's rest, so a clip
/// that moves the node overrides it.
struct ModelNode {
    static constexpr ComponentId kId = ComponentId::ModelNode;

    Entity model; ///< Has the `ModelComponent`, and any `Animation`.
    std::uint32_t node = 0;
    bool visible = true, castsShadows = true, receivesShadows = true;
};

/// On a model or a node: values that replace those of every material in the file. See also `Surface`.
struct Repaint {
    static constexpr ComponentId kId = ComponentId::Repaint;

    Color color, emissive{0, 0, 0};
    float metalness = 0, roughness = 0.8F;
    bool setsColor = true, setsEmissive = true, setsMetalness = true, setsRoughness = true;
};

/// On a model or a node: weights that replace those of the file and of any clip.
struct MorphWeights {
    static constexpr ComponentId kId = ComponentId::Morphs;
    static constexpr std::size_t kCapacity = 16;

    /// A morph target's name, else its index in decimal. It counts in every mesh that has it. Empty in a free slot.
    std::array<TextId, kCapacity> targets{};
    std::array<float, kCapacity> weights{};

    /// False if every slot is taken by another target.
    bool set(TextId target, float weight);
};

} // namespace rondo
