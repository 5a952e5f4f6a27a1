// Draws the world's models, each as a whole.
#pragma once

#include "posing.hpp"
#include "rows.hpp"
#include "stage.hpp"

namespace rondo::player {

/// What the entities that show a model ask of its materials. A `Look` from this lasts as long as this does.
class Makeover {
public:
    Makeover(const World& world, Gallery& gallery, const Drawn& drawn)
        : gallery_(gallery), surface_(drawn.read<Surface>(world)), repaint_(drawn.read<Repaint>(world)) {}

    void applyTo(render::Look& look) const;

private:
    Gallery& gallery_;
    std::optional<Surface> surface_;
    std::optional<Repaint> repaint_;
};

[[nodiscard]] render::Look lookOf(const ModelComponent& model);

void frameModels(const World& world, Motion& motion, Gallery& gallery, Framing& framing);
/// All but those whose nodes are entities.
void drawWholeModels(const World& world, Motion& motion, Gallery& gallery, Posing& posing);

} // namespace rondo::player
