// Commands for particles, sprites and cameras.
#include "command.hpp"

#include <rondo/world/camera.hpp>
#include <rondo/world/camera2d.hpp>
#include <rondo/world/effects.hpp>
#include <rondo/world/seat.hpp>
#include <rondo/world/sprite.hpp>

namespace rondo::behaviors::read {
namespace {

std::optional<std::uint32_t> optionalPlayer(Command& in) {
    return in.optionalNumber("player", wholeFrom(0, kMaxPlayers - 1)).transform([](double player) {
        return static_cast<std::uint32_t>(player);
    });
}

template <class Field>
void change(Field& field, const auto& value) {
    if (value) field = static_cast<Field>(*value);
}

} // namespace

void emitParticles(Command& in) {
    const std::string_view name = in.optionalName("emitter", 64);
    const std::optional<double> count = in.optionalNumber("count", wholeFrom(1, 1024));
    if (!in.done()) return;
    const std::optional<std::size_t> emitter = in.stage.presentation.findEmitter(in.self, name);
    if (!emitter) return;

    in.later([=](Stage& stage, Entity self) {
        rondo::emitParticles(stage.context.world, stage.context.tick.outbox, self, *emitter,
                             static_cast<std::uint32_t>(count.value_or(0)));
    });
}

void stopParticles(Command& in) {
    const std::string_view name = in.optionalName("emitter", 64);
    if (!in.done()) return;
    const std::optional<std::size_t> emitter = in.stage.presentation.findEmitter(in.self, name);
    if (!emitter) return;

    in.later([kept = name.empty() ? 0 : ~(1U << *emitter)](Stage& stage, Entity self) {
        std::optional<Emitters> emitters = stage.context.world.read<Emitters>(self);
        if (!emitters) return;
        emitters->playing &= kept;
        stage.context.world.write(self, *emitters);
    });
}

void burst(Command& in) {
    const std::string_view effect = in.keep(in.name("effect"));
    const std::optional<double> x = in.optionalNumber("x"), y = in.optionalNumber("y"), z = in.optionalNumber("z");
    const Quat turn = Quat::fromAxisAngle({0, 0, 1}, in.optionalNumber("rotation").value_or(0));
    Burst settings{.direction = turn * in.optionalVector("direction").value_or(kUp),
                   .scale = in.optionalNumber("scale", positiveUpTo(1000)).value_or(1),
                   .tint = in.optionalColor("tint").value_or(0xffffff),
                   .count = static_cast<std::uint32_t>(in.optionalNumber("count", wholeFrom(1, 1024)).value_or(0))};
    if (!in.done() || !in.passes(checkEffect(in.context.world, effect))) return;
    if (!in.context.world.alive(in.self) && !(x && y))
        return in.refuse({"behavior.bad-command", "an entity that is gone must give 'x' and 'y'"});
    const Vec3 own = in.context.world.worldPosition(in.self);
    settings.position = {x.value_or(own.x), y.value_or(own.y), z.value_or(own.z)};
    in.later([=](Stage& stage, Entity) {
        return cueBurst(stage.context.world, stage.context.tick.outbox, effect, settings);
    });
}

void shakeCamera(Command& in) {
    const Shake shake{in.optionalNumber("amount", {0, 1e6}).value_or(Shake{}.amount),
                      in.optionalNumber("seconds", {0, 60}).value_or(Shake{}.seconds), optionalPlayer(in)};
    if (in.done()) in.later([=](Stage& stage, Entity) { cueShake(stage.context.tick.outbox, shake); });
}

void setCamera(Command& in) {
    const World& world = in.context.world;
    const std::optional<double> zoom = in.optionalNumber("zoom", {1e-6, 1e6});
    const std::string_view targetId = in.optionalName("targetId");
    const bool snaps = in.optionalFlag("snap").value_or(false);
    const std::optional<std::uint32_t> player = optionalPlayer(in);
    if (!in.done()) return;
    const Entity target = targetId.empty() ? Entity{} : world.findById(targetId);
    if (!targetId.empty() && !target) return in.refuseMissing("targetId", "an entity", targetId);
    const bool isCamera = !player && world.has(in.self, Camera2d::kId);
    const Entity camera = isCamera ? in.self : findCamera(world, player.value_or(playerOf(world, in.self)));
    if (!world.has(camera, Camera2d::kId))
        return in.refuse({"behavior.missing-reference", "the player is not looking through a 'camera2d'"});

    in.later([=](Stage& stage, Entity) {
        std::optional<Camera2d> rig = stage.context.world.read<Camera2d>(camera);
        if (!rig) return;
        rig->zoom = zoom.value_or(rig->zoom);
        if (target) rig->target = target;
        if (snaps) rig->placed = false;
        stage.context.world.write(camera, *rig);
    });
}

void setSprite(Command& in) {
    const std::optional<double> frame = in.optionalNumber("frame", wholeFrom(0, 1e9));
    const std::optional<double> layer = in.optionalNumber("layer", wholeFrom(-32768, 32767));
    const std::optional<double> flash = in.optionalNumber("flash", kUnitRange),
                                glow = in.optionalNumber("glow", {0, 4});
    const std::optional<double> speed = in.optionalNumber("speed", {-1000, 1000});
    const std::optional<bool> visible = in.optionalFlag("visible"), flipY = in.optionalFlag("flipY");
    if (!in.done()) return;
    if (!in.context.world.has(in.self, Sprite::kId)) return in.refuseEntity("have a sprite");

    in.later([=](Stage& stage, Entity self) {
        std::optional<Sprite> sprite = stage.context.world.read<Sprite>(self);
        if (!sprite) return;
        change(sprite->frame, frame);
        change(sprite->layer, layer);
        change(sprite->flash, flash);
        change(sprite->glow, glow);
        change(sprite->speed, speed);
        change(sprite->visible, visible);
        change(sprite->flipY, flipY);
        stage.context.world.write(self, *sprite);
    });
}

void setLight(Command& in) {
    const std::optional<double> intensity = in.optionalNumber("intensity", {0, 4});
    const std::optional<double> radius = in.optionalNumber("radius", {0, 1e12});
    const std::optional<Color> color = in.optionalColor("color").transform(Color::hex);
    if (!in.done()) return;
    if (!in.context.world.has(in.self, Light2d::kId)) return in.refuseEntity("have a 'light2d'");

    in.later([=](Stage& stage, Entity self) {
        std::optional<Light2d> light = stage.context.world.read<Light2d>(self);
        if (!light) return;
        change(light->intensity, intensity);
        change(light->radius, radius);
        change(light->color, color);
        stage.context.world.write(self, *light);
    });
}

} // namespace rondo::behaviors::read
