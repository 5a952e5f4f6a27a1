// What the simulation knows of particles and shakes: which emitters run, and for how long they have. The particles
// themselves are presentation. See docs/particles.md.
//
//     RONDO_TRY(cueBurst(world, outbox, "explosion", {.position = world.worldPosition(barrel)}));
#pragma once

#include <rondo/world/outbox.hpp>
#include <rondo/world/world.hpp>

namespace rondo {

/// An entity's `particles`.
struct Emitters {
    static constexpr ComponentId kId = ComponentId::Emitters;
    static constexpr std::size_t kCapacity = 8;

    TextId particles{}; ///< JSON, as the game file has it, with paths for assets.
    bool visible = true;
    bool paused = false;                         ///< Its particles stand still.
    std::uint32_t playing = 0;                   ///< A bit for each emitter that has been started, and not stopped.
    std::array<std::uint32_t, kCapacity> ages{}; ///< In ticks since each was started.
};

/// The game's `effects`. Held by `World::root()`.
struct Effects {
    static constexpr ComponentId kId = ComponentId::Effects;

    TextId names{};   ///< One a line, so that finding one allocates nothing.
    TextId effects{}; ///< JSON.
};

/// One playing of an effect.
struct Burst {
    static constexpr std::string_view kCue = "burst";

    Vec3 position;
    Vec3 direction = kUp; ///< The way that the effect's +Y points.
    double scale = 1;
    std::uint32_t tint = 0xffffff;
    std::uint32_t count = 0; ///< So many particles at once, in place of the rate and the bursts of each emitter.

    /// From a cue of that kind, whose `subject` is the hash of the effect's name.
    [[nodiscard]] static Burst of(const Cue& cue);
};

/// The view shakes, and comes to rest.
struct Shake {
    static constexpr std::string_view kCue = "shake";

    double amount = 0.3; ///< How far at first, in units.
    double seconds = 0.3;
    std::optional<std::uint32_t> player; ///< Whose view, if not everyone's.

    [[nodiscard]] static Shake of(const Cue& cue);
};

/// Fails if the game has no effect of that name.
[[nodiscard]] Status checkEffect(const World& world, std::string_view name);
[[nodiscard]] Status cueBurst(const World& world, Outbox& outbox, std::string_view name, const Burst& burst);
void cueShake(Outbox& outbox, const Shake& shake);

/// Asks one of an entity's emitters for so many particles at once, or with 0 starts it again.
void emitParticles(World& world, Outbox& outbox, Entity entity, std::size_t emitter, std::uint32_t count);

/// Such a request, for particles at once.
struct Emission {
    static constexpr std::string_view kCue = "particles";

    Entity entity;
    std::size_t emitter = 0;
    std::uint32_t count = 0;

    [[nodiscard]] static Emission of(const Cue& cue);
};

} // namespace rondo
