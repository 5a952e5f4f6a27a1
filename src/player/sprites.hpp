// Draws the world's sprites, and the crowds that are drawn as them.
#pragma once

#include "easel.hpp"
#include "parsed_texts.hpp"
#include "stage.hpp"

namespace rondo::player {

/// An `animator`.
struct Animator {
    explicit Animator(const Json& json);

    /// Its own frames, for a name that it lacks. There may be none.
    [[nodiscard]] const FrameRun& clip(std::uint64_t hashOfName) const;

    FrameRun own;
    std::vector<std::pair<std::uint64_t, FrameRun>> clips;
};

class Sprites {
public:
    void draw(const Easel& easel);

private:
    ParsedTexts<Animator> animators_;
};

void frameSprites(const World& world, Motion& motion, Framing& framing);

} // namespace rondo::player
