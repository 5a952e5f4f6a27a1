// `drift/effects`: bursts of particles and shakes, which leave as cues, and the 2D camera.
#include "host/modules/binding.hpp"
#include "host/modules/modules.hpp"

#include <rondo/world/camera.hpp>
#include <rondo/world/camera2d.hpp>
#include <rondo/world/effects.hpp>

namespace rondo::drift {
namespace {

constexpr std::int64_t kEffectWork = 500;

Status burst(Ecs& ecs, TextId effect, const Burst& settings) {
    ecs.work() -= kEffectWork;
    TickContext* tick = ecs.runtime().tick;
    return tick ? cueBurst(ecs.world(), tick->outbox, ecs.world().texts()[effect], settings) : Status();
}

bool changeCamera(Ecs& ecs, std::uint32_t player, const auto& change) {
    ecs.work() -= kEffectWork;
    const Entity camera = findCamera(ecs.world(), player);
    std::optional<Camera2d> rig = ecs.world().read<Camera2d>(camera);
    if (!rig) return false;
    change(*rig);
    ecs.world().write(camera, *rig);
    return true;
}

} // namespace

void addEffectsModule(std::vector<HostFunction>& table) {
    using enum Effect;
    ModuleBuilder module("drift/effects", table);
    module.add("burst",
               {"effect x y z", EffectsWrite, "Plays one of the game's `effects` there. An unknown one traps."},
               [](Ecs& ecs, TextId effect, Real x, Real y, Real z) {
                   return burst(ecs, effect, {.position = {x.value, y.value, z.value}});
               });
    module.add("burstWith",
               {"effect x y z dx dy dz scale rgb", EffectsWrite,
                "The same, with its +Y turned to a direction, scaled, and tinted `0xRRGGBB`."},
               [](Ecs& ecs, TextId effect, Real x, Real y, Real z, Vec3 direction, float scale, std::uint32_t rgb) {
                   return burst(ecs, effect, {{x.value, y.value, z.value}, direction, scale, rgb & 0xffffff});
               });
    module.add("shake", {"amount seconds", EffectsWrite, "Shakes every player's view, by so many units at first."},
               [](Ecs& ecs, float amount, float seconds) {
                   ecs.work() -= kEffectWork;
                   if (TickContext* tick = ecs.runtime().tick) cueShake(tick->outbox, {amount, seconds});
               });
    module.add("zoom", {"player zoom", SceneWrite, "Sets the zoom of a player's `camera2d`. False if there is none."},
               [](Ecs& ecs, std::uint32_t player, float zoom) {
                   return changeCamera(ecs, player, [&](Camera2d& rig) { rig.zoom = atLeastZero(zoom); });
               });
    module.add("follow", {"player entity", SceneWrite, "Gives that camera another target."},
               [](Ecs& ecs, std::uint32_t player, Entity target) {
                   return changeCamera(ecs, player, [&](Camera2d& rig) { rig.target = target; });
               });
}

} // namespace rondo::drift
