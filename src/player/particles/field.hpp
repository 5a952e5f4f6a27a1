// Every particle there is, and the emitters and bursts that they come from.
#pragma once

#include "parsed_texts.hpp"
#include "particles/emitter.hpp"

#include <rondo/world/effects.hpp>

namespace rondo::player {

struct Float3 {
    float x = 0, y = 0, z = 0;

    [[nodiscard]] static Float3 of(Vec3 v) {
        return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
    }
    [[nodiscard]] Vec3 wide() const { return {x, y, z}; }
};

struct Particle {
    Vec3 position; ///< In the world, or for an emitter whose space is local, in its source's.
    Float3 velocity;
    Float3 step; ///< How far it went in the last tick.
    float age = 0, lifetime = 1;
    float size = 0, rotation = 0, spin = 0;
    std::uint32_t luck = 0; ///< Picks its colour and its drift.
    std::uint32_t source = 0, emitter = 0;
};

/// An entity that has emitters, or one playing of an effect. It lasts as long as its particles do.
struct ParticleSource {
    std::shared_ptr<Effect> effect; ///< Null in one that is free.
    Entity entity;                  ///< None for an effect, or once the entity has gone.
    Affine place;
    Vec3 lastOrigin;
    double scale = 1;
    Color tint;
    std::int16_t layer = 0;
    bool paused = false;
    bool isBurst = false;    ///< Whether it is an effect that has more to let out.
    std::uint64_t round = 0; ///< When its entity was last seen.
    /// For each emitter: how many of its ticks have been let out, and how many of its particles are alive.
    std::array<std::uint32_t, Emitters::kCapacity> done{}, alive{};
};

class ParticleField {
public:
    void advance(const World& world, std::span<const Cue> cues);
    void jump(const World& world);

    /// Oldest first.
    [[nodiscard]] std::span<const Particle> particles() const { return particles_; }
    [[nodiscard]] const ParticleSource& source(std::uint32_t index) const { return sources_[index]; }

private:
    struct Death {
        Vec3 position; ///< In the world.
        std::uint32_t source;
        Emitter::Heir heir;
    };

    void clear();
    void begin(const World& world);
    [[nodiscard]] std::uint32_t addSource(ParticleSource source);
    /// Brings each entity's source up to date, and gives `visit` its index and the entity's emitters.
    void followEntities(const World& world, const auto& visit);
    [[nodiscard]] std::optional<std::uint32_t> sourceOf(Entity entity) const;
    void startBurst(const World& world, const Cue& cue);
    /// Lets out what is due from where the emitter had got, up to `ticks` since it started.
    void run(std::uint32_t source, std::size_t emitter, std::uint32_t ticks);
    void runBursts();
    /// At the source, or about another point of the world.
    void emit(std::uint32_t source, std::size_t emitter, double count, const std::optional<Vec3>& at = {});
    void move();
    void freeSources();

    std::vector<Particle> particles_;
    std::vector<ParticleSource> sources_;
    std::vector<std::uint32_t> free_, sourceBySlot_;
    std::vector<Death> deaths_;
    ParsedTexts<Effect> effects_;
    ParsedTexts<EffectCatalog> catalogs_;
    Dice dice_;
    std::uint64_t round_ = 0, scene_ = 0;
    double dt_ = 0;
    bool isFlat_ = false;
};

} // namespace rondo::player
