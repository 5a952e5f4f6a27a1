#include "flat_steps.hpp"

#include <rondo/physics/collision2d.hpp>
#include <rondo/world/effects.hpp>
#include <rondo/world/sprite.hpp>

#include <cmath>

namespace rondo::sim {
namespace {

/// The column of a built-in component's member, which is `offset` bytes into its struct.
template <class T>
std::span<T> columnAt(const World& world, Table& table, ComponentId component, std::size_t offset) {
    const std::vector<FieldDef>& fields = world.definition(component).fields;
    return table.column<T>(component, std::ranges::find(fields, offset, &FieldDef::offset) - fields.begin());
}

void ageClips(const World& world, Table& table) {
    const auto animators = columnAt<TextId>(world, table, Sprite::kId, offsetof(Sprite, animator));
    const auto ticks = columnAt<double>(world, table, Sprite::kId, offsetof(Sprite, clipTicks));
    const auto speeds = columnAt<float>(world, table, Sprite::kId, offsetof(Sprite, speed));
    const auto paused = columnAt<bool>(world, table, Sprite::kId, offsetof(Sprite, paused));
    for (std::size_t row = 0; row < table.size(); row++)
        if (animators[row] != TextId::Empty && !paused[row]) ticks[row] += speeds[row];
}

void ageEmitters(const World& world, Table& table) {
    const auto playing = columnAt<std::uint32_t>(world, table, Emitters::kId, offsetof(Emitters, playing));
    const auto paused = columnAt<bool>(world, table, Emitters::kId, offsetof(Emitters, paused));
    for (std::size_t emitter = 0; emitter < Emitters::kCapacity; emitter++) {
        const auto ages = columnAt<std::uint32_t>(world, table, Emitters::kId,
                                                  offsetof(Emitters, ages) + emitter * sizeof(std::uint32_t));
        for (std::size_t row = 0; row < table.size(); row++) ages[row] += paused[row] ? 0 : playing[row] >> emitter & 1;
    }
}

} // namespace

void ageSpritesAndEmitters(World& world) {
    for (Table& table : world.tables()) {
        if (table.has(ComponentId::Inactive)) continue;
        if (table.has(Sprite::kId)) ageClips(world, table);
        if (table.has(Emitters::kId)) ageEmitters(world, table);
    }
}

void faceMotion(World& world, const physics::Collision2d& collision) {
    const Query query{.all = {Sprite::kId, collision.components().motion}};
    for (Table& table : world.tables()) {
        if (!table.matches(query)) continue;
        const auto faces = columnAt<FaceMotion>(world, table, Sprite::kId, offsetof(Sprite, faceMotion));
        const auto flipped = columnAt<bool>(world, table, Sprite::kId, offsetof(Sprite, flipX));
        for (std::size_t row = 0; row < table.size(); row++) {
            if (faces[row] == FaceMotion::None) continue;
            const double speed = collision.velocity(world.entityAt(table.slots()[row])).x;
            if (std::abs(speed) > 1e-6) flipped[row] = (speed < 0) == (faces[row] == FaceMotion::Right);
        }
    }
}

} // namespace rondo::sim
