// A game's particles and camera shakes as they go on from tick to tick. They are presentation, so they only read the
// world, and they need no GPU: a capture keeps one through the ticks that it does not draw.
//
//     particles.advance(simulation.world(), simulation.outbox().cues());   // after each tick
//     RONDO_TRY(capture(simulation, "boom.png", {.particles = &particles}));
#pragma once

#include <rondo/world/outbox.hpp>
#include <rondo/world/world.hpp>

namespace rondo::player {

class ParticleField;

/// Allocates only when there are more particles or emitters than ever before.
class Particles {
public:
    /// Past either, no more begin.
    static constexpr std::size_t kMostParticles = 250'000, kMostBursts = 50'000;

    Particles();
    Particles(const Particles&) = delete;
    Particles& operator=(const Particles&) = delete;
    ~Particles();

    // As those of `WorldView`. The same ticks and cues always give the same particles.
    void advance(const World& world, std::span<const Cue> cues);
    void jump(const World& world);

    [[nodiscard]] std::size_t count() const;
    /// How far a player's view is shaken to the right and up, `alpha` of the way through the last tick.
    [[nodiscard]] Vec3 shake(const World& world, std::uint32_t player, double alpha) const;

private:
    friend class WorldView;
    struct Tremor {
        double amount, startTick, ticks;
        std::optional<std::uint32_t> player;
    };

    void feel(const World& world, std::span<const Cue> cues);

    std::unique_ptr<ParticleField> field_;
    std::vector<Tremor> tremors_;
    bool begun_ = false;
};

} // namespace rondo::player
