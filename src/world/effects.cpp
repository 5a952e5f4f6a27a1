#include <rondo/core/text.hpp>
#include <rondo/world/effects.hpp>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace rondo {

Burst Burst::of(const Cue& cue) {
    const auto& [x, y, z, dx, dy, dz, scale, tint, count] = cue.numbers;
    return {{x, y, z}, {dx, dy, dz}, scale, static_cast<std::uint32_t>(tint), static_cast<std::uint32_t>(count)};
}

Shake Shake::of(const Cue& cue) {
    return {cue.numbers[0], cue.numbers[1],
            cue.subject > 0 ? std::optional(static_cast<std::uint32_t>(cue.subject - 1)) : std::nullopt};
}

Emission Emission::of(const Cue& cue) {
    return {Entity::fromNumber(cue.subject), static_cast<std::size_t>(cue.numbers[0]),
            static_cast<std::uint32_t>(cue.numbers[1])};
}

Status checkEffect(const World& world, std::string_view name) {
    auto names = world.texts()[world.read<Effects>(World::root()).value_or(Effects{}).names] | std::views::split('\n') |
                 std::views::transform([](auto word) { return std::string_view(word); }) |
                 std::views::filter([](std::string_view word) { return !word.empty(); });
    if (std::ranges::contains(names, name)) return {};
    const auto known = std::ranges::to<std::vector>(names);
    return fail("game.unknown-effect", format("there is no effect {}", quote(name)), {},
                known.empty() ? "describe it under 'effects' in game.json" : suggestWord(name, known));
}

Status cueBurst(const World& world, Outbox& outbox, std::string_view name, const Burst& burst) {
    RONDO_TRY(checkEffect(world, name));
    const auto& [at, way, scale, tint, count] = burst;
    if (!std::isfinite(dot(at, at) + dot(way, way) + scale)) return {};
    outbox.cue({.kind = std::string(Burst::kCue),
                .subject = hashText(name),
                .numbers = {at.x, at.y, at.z, way.x, way.y, way.z, scale, 1.0 * tint, 1.0 * count}});
    return {};
}

void cueShake(Outbox& outbox, const Shake& shake) {
    if (!(shake.amount > 0 && shake.seconds > 0) || !std::isfinite(shake.amount + shake.seconds)) return;
    outbox.cue({.kind = std::string(Shake::kCue),
                .subject = shake.player ? *shake.player + 1ULL : 0,
                .numbers = {shake.amount, shake.seconds}});
}

void emitParticles(World& world, Outbox& outbox, Entity entity, std::size_t emitter, std::uint32_t count) {
    std::optional<Emitters> emitters = world.read<Emitters>(entity);
    if (!emitters || emitter >= Emitters::kCapacity) return;
    if (count > 0) {
        return outbox.cue({.kind = std::string(Emission::kCue),
                           .subject = entity.number(),
                           .numbers = {static_cast<double>(emitter), 1.0 * count}});
    }
    emitters->playing |= 1U << emitter;
    emitters->ages[emitter] = 0;
    world.write(entity, *emitters);
}

} // namespace rondo
