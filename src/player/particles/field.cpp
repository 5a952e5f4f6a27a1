#include "particles/field.hpp"

#include "rows.hpp"

#include <rondo/player/particles.hpp>
#include <rondo/world/appearance.hpp>
#include <rondo/world/sprite.hpp>

#include <cmath>

namespace rondo::player {
namespace {

/// An emitter that is first seen this soon after it started, as after a rollback, makes up what it missed.
constexpr std::uint32_t kMostMissed = 30;
/// After a jump, emitters are run up to the present over at most so long, with at most so many moves of a particle.
constexpr double kMostWarmingSeconds = 60;
constexpr std::size_t kMostWarmingMoves = 20'000'000;
constexpr std::int16_t kEffectLayer = 100;

/// Turns +Y to `direction`, about Z where that will do.
Affine pointing(Vec3 direction, double scale, Vec3 origin) {
    const Vec3 up = dot(direction, direction) > 0 ? normalized(direction) : kUp;
    const Vec3 right = std::abs(up.z) < 0.999 ? normalized(cross(up, {0, 0, 1})) : kRight;
    return {right * scale, up * scale, cross(right, up) * scale, origin};
}

Vec3 driftAt(const Emitter::Drift& drift, float life, std::uint32_t luck) {
    const auto part = [luck](int shift) { return (luck >> shift & 0xff) / 127.5 - 1; };
    return drift.value.at(life, {}) + drift.spread.at(life, {}) * Vec3{part(8), part(16), part(24)};
}

} // namespace

void ParticleField::clear() {
    particles_.clear();
    sources_.clear();
    free_.clear();
}

void ParticleField::begin(const World& world) {
    const std::uint64_t scene =
        world.texts().hashOf(world.read<SceneSettings>(World::root()).value_or(SceneSettings{}).id);
    if (std::exchange(scene_, scene) != scene) clear();
    round_++;
    dice_ = Dice(world.tick() << 32);
    dt_ = world.dt();
    isFlat_ = world.has(World::root(), Scenery::kId);
    effects_.sweep();
    catalogs_.sweep();
}

std::uint32_t ParticleField::addSource(ParticleSource source) {
    if (free_.empty()) {
        sources_.push_back(std::move(source));
        return sources_.size() - 1;
    }
    const std::uint32_t index = free_.back();
    free_.pop_back();
    sources_[index] = std::move(source);
    return index;
}

std::optional<std::uint32_t> ParticleField::sourceOf(Entity entity) const {
    const std::uint32_t index = entity.slot < sourceBySlot_.size() ? sourceBySlot_[entity.slot] : UINT32_MAX;
    return entity && index < sources_.size() && sources_[index].entity == entity ? std::optional(index) : std::nullopt;
}

void ParticleField::followEntities(const World& world, const auto& visit) {
    forEachOwnShown<Emitters>(world, [&](Entity entity, const Emitters& emitters) {
        const Affine place = world.worldMatrix(entity);
        const std::shared_ptr<Effect>& effect = effects_.of(world.texts(), emitters.particles);
        std::optional<std::uint32_t> index = sourceOf(entity);
        if (index && sources_[*index].effect->emitters.size() != effect->emitters.size()) index.reset();
        if (!index) {
            index = addSource({.entity = entity, .place = place});
            if (entity.slot >= sourceBySlot_.size()) sourceBySlot_.resize(std::size_t{entity.slot} + 1);
            sourceBySlot_[entity.slot] = *index;
        }
        ParticleSource& source = sources_[*index];
        source.effect = effect;
        source.lastOrigin = std::exchange(source.place, place).origin;
        source.layer = toLayer(world.read<Sprite>(entity).value_or(Sprite{}).layer);
        source.paused = emitters.paused;
        source.round = round_;
        visit(*index, emitters);
    });
}

void ParticleField::startBurst(const World& world, const Cue& cue) {
    const TextId all = world.read<Effects>(World::root()).value_or(Effects{}).effects;
    const auto& effects = catalogs_.of(world.texts(), all)->effects;
    const auto found = effects.find(cue.subject);
    if (found == effects.end() || sources_.size() - free_.size() >= Particles::kMostBursts) return;
    const Burst burst = Burst::of(cue);
    const std::uint32_t index = addSource({.effect = found->second,
                                           .place = pointing(burst.direction, burst.scale, burst.position),
                                           .lastOrigin = burst.position,
                                           .scale = burst.scale,
                                           .tint = Color::hex(burst.tint),
                                           .layer = kEffectLayer,
                                           .isBurst = burst.count == 0});
    for (std::size_t emitter = 0; emitter < found->second->emitters.size(); emitter++)
        if (found->second->emitters[emitter].playsOnStart) emit(index, emitter, burst.count);
}

void ParticleField::run(std::uint32_t source, std::size_t emitter, std::uint32_t ticks) {
    ParticleSource& from = sources_[source];
    const Emitter& settings = from.effect->emitters[emitter];
    const double before = settings.emittedBy(std::exchange(from.done[emitter], ticks) * dt_, !from.isBurst);
    emit(source, emitter, settings.emittedBy(ticks * dt_, !from.isBurst) - before);
}

void ParticleField::runBursts() {
    for (std::uint32_t index = 0; index < sources_.size(); index++) {
        ParticleSource& source = sources_[index];
        if (!source.isBurst) continue;
        bool goesOn = false;
        for (std::size_t emitter = 0; emitter < source.effect->emitters.size(); emitter++) {
            const Emitter& settings = source.effect->emitters[emitter];
            if (!settings.playsOnStart) continue;
            run(index, emitter, source.done[emitter] + 1);
            goesOn |= settings.emittedBy(source.done[emitter] * dt_, false) < settings.emittedBy(HUGE_VAL, false);
        }
        source.isBurst = goesOn;
    }
}

void ParticleField::emit(std::uint32_t source, std::size_t emitter, double count, const std::optional<Vec3>& at) {
    ParticleSource& from = sources_[source];
    const Emitter& settings = from.effect->emitters[emitter];
    const double room = std::min<double>(1.0 * settings.mostParticles - from.alive[emitter],
                                         static_cast<double>(Particles::kMostParticles - particles_.size()));
    for (auto left = static_cast<int>(std::min(count, room)); left > 0; left--) {
        auto [position, direction] = settings.shape.pick(dice_, isFlat_);
        if (settings.isLocal) {
            if (at) position += inverse(from.place).point(*at);
        } else {
            // All along the way that the emitter has come, so that a trail has no gaps.
            position =
                from.place.vector(position) + at.value_or(lerp(from.lastOrigin, from.place.origin, dice_.share()));
            direction = normalized(from.place.vector(direction)) * from.scale;
        }
        particles_.push_back({.position = position,
                              .velocity = Float3::of(direction * settings.speed.at(dice_.share())),
                              .lifetime = settings.lifetime.at(dice_.share()),
                              .size = settings.size.at(dice_.share()) * static_cast<float>(from.scale),
                              .rotation = settings.rotation.at(dice_.share()),
                              .spin = settings.spin.at(dice_.share()),
                              .luck = dice_.bits(),
                              .source = source,
                              .emitter = static_cast<std::uint32_t>(emitter)});
        from.alive[emitter]++;
    }
}

void ParticleField::move() {
    deaths_.clear();
    std::size_t kept = 0;
    for (Particle particle : particles_) {
        ParticleSource& source = sources_[particle.source];
        const Emitter& emitter = source.effect->emitters[particle.emitter];
        const double dt = source.paused ? 0 : dt_;
        particle.age += static_cast<float>(dt);
        if (particle.age > particle.lifetime) {
            source.alive[particle.emitter]--;
            for (const Emitter::Heir& heir : emitter.heirs)
                deaths_.push_back({emitter.isLocal ? source.place.point(particle.position) : particle.position,
                                   particle.source, heir});
            continue;
        }
        const float life = particle.age / particle.lifetime;
        const Vec3 velocity = (particle.velocity.wide() + emitter.gravity * dt) * (1 / (1 + emitter.drag * dt));
        Vec3 pace = velocity * emitter.speedCurve.at(life, 1);
        if (!emitter.worldDrift.value.points.empty()) pace += driftAt(emitter.worldDrift, life, particle.luck);
        if (!emitter.drift.value.points.empty()) {
            const Vec3 drift = driftAt(emitter.drift, life, particle.luck);
            pace += emitter.isLocal ? drift : source.place.vector(drift);
        }
        particle.velocity = Float3::of(velocity);
        particle.step = Float3::of(pace * dt);
        particle.position += pace * dt;
        particles_[kept++] = particle;
    }
    particles_.resize(kept);
    for (const Death& death : deaths_) emit(death.source, death.heir.emitter, death.heir.count, death.position);
}

void ParticleField::freeSources() {
    for (std::uint32_t index = 0; index < sources_.size(); index++) {
        ParticleSource& source = sources_[index];
        if (!source.effect || source.round == round_) continue;
        source.entity = {};
        source.paused = false;
        if (source.isBurst || source.alive != decltype(source.alive){}) continue;
        source.effect.reset();
        free_.push_back(index);
    }
}

void ParticleField::advance(const World& world, std::span<const Cue> cues) {
    begin(world);
    const bool runs = !world.paused();
    followEntities(world, [&](std::uint32_t index, const Emitters& emitters) {
        ParticleSource& source = sources_[index];
        for (std::size_t emitter = 0; runs && !emitters.paused && emitter < source.effect->emitters.size(); emitter++) {
            const std::uint32_t age = emitters.ages[emitter];
            std::uint32_t& done = source.done[emitter];
            const bool restarted = age + 1 < done || age == 0;
            if (restarted) done = 0;
            if (age + 1 - done > kMostMissed) done = age;
            if (emitters.playing >> emitter & 1) run(index, emitter, age + 1);
        }
    });
    for (const Cue& cue : cues) {
        if (cue.kind == Burst::kCue) startBurst(world, cue);
        if (cue.kind != Emission::kCue) continue;
        const auto [entity, emitter, count] = Emission::of(cue);
        if (const auto source = sourceOf(entity); source && emitter < sources_[*source].effect->emitters.size())
            emit(*source, emitter, count);
    }
    if (runs) {
        runBursts();
        move();
    }
    freeSources();
}

void ParticleField::jump(const World& world) {
    clear();
    begin(world);
    std::vector<std::pair<std::uint32_t, Emitters>> running;
    std::uint32_t span = 0;
    followEntities(world, [&](std::uint32_t index, const Emitters& emitters) {
        running.emplace_back(index, emitters);
        double longest = 0; // which counts heirs, who start when another's life ends
        for (const Emitter& emitter : sources_[index].effect->emitters) longest += emitter.lifetime.most;
        const auto ticks = static_cast<std::uint32_t>(std::min(longest, kMostWarmingSeconds) / dt_);
        span = std::max(span, std::min(ticks, std::ranges::max(emitters.ages)));
        sources_[index].paused = false;
    });
    for (std::size_t moves = 0, left = span + 1; left-- > 0; moves += particles_.size() + running.size()) {
        if (moves > kMostWarmingMoves) left = 0;
        for (const auto& [index, emitters] : running) {
            for (std::size_t emitter = 0; emitter < sources_[index].effect->emitters.size(); emitter++) {
                if (!(emitters.playing >> emitter & 1) || emitters.ages[emitter] < left) continue;
                const auto age = static_cast<std::uint32_t>(emitters.ages[emitter] - left);
                sources_[index].done[emitter] = age;
                run(index, emitter, age + 1);
            }
        }
        move();
    }
    for (const auto& [index, emitters] : running) sources_[index].paused = emitters.paused;
}

} // namespace rondo::player
