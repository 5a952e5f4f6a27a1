// What js/flat/ needs for sprites, particles and 2D cameras.
#include "bindings.hpp"

#include <rondo/assets/shelf.hpp>
#include <rondo/world/appearance.hpp>
#include <rondo/world/effects.hpp>

namespace rondo::scripts {
namespace {

constexpr std::uint64_t kCueWork = 40, kPictureWork = 200;

double numberAt(const Call& call, std::size_t argument) {
    return asNumber(call[argument]).value_or(0);
}

Outbox& outboxOf(const Call& call) {
    return call.bridge.director().context().outbox;
}

JSValue flatIds(const Call& call) {
    const auto number = [](ComponentId id) { return static_cast<double>(std::to_underlying(id)); };
    using enum ComponentId;
    return newNumbers(call.context, std::array{number(Sprite), number(Emitters), number(Camera2d), number(Light2d)});
}

/// (entity, component): whether it has it, or is drawn as an entity that has.
JSValue shows(const Call& call) {
    const EntityData* data = call.entity(call[0]);
    if (!data) return JS_EXCEPTION;
    const World& world = call.world();
    const auto component = static_cast<ComponentId>(call.place(1));
    return JS_NewBool(call.context,
                      world.has(data->entity, component) ||
                          world.has(world.read<DrawnAs>(data->entity).value_or(DrawnAs{}).source, component));
}

/// (path): the width and the height, or zeros.
JSValue pictureSize(const Call& call) {
    const js::Text path(call.context, call[0]);
    if (!call.accept(path, "an asset's path") || !call.charge(kPictureWork)) return JS_EXCEPTION;
    assets::Shelf* shelf = call.bridge.director().options().shelf;
    const assets::Model* model = shelf ? shelf->take(path.view()).value_or(nullptr) : nullptr;
    const PixelSize size =
        model && !model->contents().textures.empty() ? model->contents().textures[0].size : PixelSize{};
    return newNumbers(call.context, std::array<double, 2>{1.0 * size.width, 1.0 * size.height});
}

/// (effect, x, y, z, the direction's three, scale, tint, count)
JSValue burst(const Call& call) {
    const js::Text effect(call.context, call[0]);
    if (!call.accept(effect, "an effect's name") || !call.charge(kCueWork)) return JS_EXCEPTION;
    const auto vectorAt = [&](std::size_t first) {
        return Vec3{numberAt(call, first), numberAt(call, first + 1), numberAt(call, first + 2)};
    };
    const Status cued = cueBurst(call.world(), outboxOf(call), effect.view(),
                                 {vectorAt(1), vectorAt(4), numberAt(call, 7), call.place(8), call.place(9)});
    return cued ? JS_UNDEFINED
                : throwError(call.context, ErrorKind::Range, cued.error().message + "; " + cued.error().hint);
}

/// (amount, seconds, player or undefined)
JSValue shake(const Call& call) {
    if (!call.charge(kCueWork)) return JS_EXCEPTION;
    cueShake(outboxOf(call), {numberAt(call, 0), numberAt(call, 1),
                              JS_IsUndefined(call[2]) ? std::nullopt : std::optional(call.place(2))});
    return JS_UNDEFINED;
}

/// (entity, emitter, count)
JSValue emitParticlesOf(const Call& call) {
    const EntityData* data = call.entity(call[0]);
    if (!data || !call.charge(kCueWork)) return JS_EXCEPTION;
    emitParticles(call.world(), outboxOf(call), data->entity, call.place(1), call.place(2));
    return JS_UNDEFINED;
}

} // namespace

void addFlatBindings(Bindings& bindings) {
    bindings.function<flatIds>("flatIds");
    bindings.function<shows>("shows");
    bindings.function<pictureSize>("pictureSize");
    bindings.function<burst>("burst");
    bindings.function<shake>("shake");
    bindings.function<emitParticlesOf>("emitParticles");
}

} // namespace rondo::scripts
