#include <rondo/world/appearance.hpp>
#include <rondo/world/camera.hpp>

#include <tuple>

namespace rondo {

Entity findCamera(const World& world) {
    const Entity chosen = world.read<SceneSettings>(World::root()).value_or(SceneSettings{}).camera;
    const auto rank = [&](Entity entity) {
        return std::tuple(-world.read<CameraComponent>(entity)->priority, entity != chosen, world.serial(entity));
    };
    Entity best;
    for (const Table& table : world.tables()) {
        if (!table.matches({.all = {ComponentId::Camera}})) continue;
        for (const std::uint32_t slot : table.slots()) {
            const Entity entity = world.entityAt(slot);
            if (world.read<CameraComponent>(entity)->enabled && (!best || rank(entity) < rank(best))) best = entity;
        }
    }
    return best;
}

} // namespace rondo
