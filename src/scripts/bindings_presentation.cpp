// What the render, camera and light components, the stand-in page and the stand-ins for lacking API need.
#include "bindings.hpp"
#include "lacking.hpp"

#include <rondo/core/text.hpp>
#include <rondo/world/appearance.hpp>
#include <rondo/world/model.hpp>
#include <rondo/world/sprite.hpp>

#include <cmath>

namespace rondo::scripts {
namespace {

constexpr std::uint64_t kPaintWork = 6, kLookUpWork = 100;

JSValue appearanceIds(const Call& call) {
    ArrayBuilder ids(call.context);
    using enum ComponentId;
    for (const ComponentId id :
         {Primitive, Camera, Light, Scene, Surface, Model, ModelNode, Repaint, Morphs, Animation, Sky, Fog, Imaging})
        if (!ids.push(JS_NewInt32(call.context, std::to_underlying(id)))) return JS_EXCEPTION;
    return ids.finish();
}

/// An entity that is drawn as another gets a copy, since a script may now change it.
JSValue ownAppearance(const Call& call) {
    const EntityData* data = call.entity(call[0]);
    if (!data) return JS_EXCEPTION;
    World& world = call.world();
    const std::optional<DrawnAs> shared = world.read<DrawnAs>(data->entity);
    if (!shared || !world.alive(shared->source)) return JS_UNDEFINED;
    if (!call.charge(4 * kPaintWork)) return JS_EXCEPTION;
    const auto copy = [&]<class Component>(const std::optional<Component>& source) {
        if (source && !world.has(data->entity, Component::kId)) world.write(data->entity, *source);
    };
    copy(world.read<Primitive>(shared->source));
    copy(world.read<Surface>(shared->source));
    copy(world.read<Sprite>(shared->source));
    copy(world.read<Light2d>(shared->source));
    copy(world.read<ModelComponent>(shared->source));
    copy(world.read<Repaint>(shared->source));
    copy(world.read<MorphWeights>(shared->source));
    world.remove(data->entity, DrawnAs::kId);
    return JS_UNDEFINED;
}

/// (entity, red, green, blue, opacity, the emissive three, metalness, roughness): false if it has no primitive.
JSValue paint(const Call& call) {
    const EntityData* data = call.entity(call[0]);
    if (!data || !call.charge(kPaintWork)) return JS_EXCEPTION;
    std::array<float, 9> values{};
    for (std::size_t i = 0; i < values.size(); i++) {
        values[i] = static_cast<float>(asNumber(call[i + 1]).value_or(NAN));
        if (!std::isfinite(values[i])) return call.typeError("a material's colours and amounts must be finite numbers");
    }
    std::optional<Primitive> primitive = call.world().read<Primitive>(data->entity);
    if (!primitive) return JS_FALSE;
    primitive->color = {values[0], values[1], values[2], values[3]};
    primitive->emissive = {values[4], values[5], values[6]};
    primitive->metalness = values[7];
    primitive->roughness = values[8];
    call.world().write(data->entity, *primitive);
    return JS_TRUE;
}

template <bool Test(std::string_view)>
JSValue lookUp(const Call& call) {
    const js::Text name(call.context, call[0]);
    if (!name || !call.charge(kLookUpWork + name.view().size())) return JS_EXCEPTION;
    return JS_NewBool(call.context, Test(name.view()));
}

JSValue lacks(const Call& call) {
    const js::Text what(call.context, call[0]);
    return call.accept(what, "a name") ? throwError(call.context, ErrorKind::Plain, lackingMessage(what.view()))
                                       : JS_EXCEPTION;
}

/// Runs one of the engine's modules now. Those that few games use wait for this, to keep the heap and start-up small.
JSValue load(const Call& call) {
    const js::Text path(call.context, call[0]);
    return path && call.bridge.runtime().runBuiltin(path.view()) ? JS_UNDEFINED : JS_EXCEPTION;
}

} // namespace

void addPresentationBindings(Bindings& bindings) {
    bindings.function<appearanceIds>("appearanceIds");
    bindings.function<ownAppearance>("ownAppearance");
    bindings.function<paint>("paint");
    bindings.function<lookUp<isLackingExport>>("isLackingExport");
    bindings.function<lookUp<isLackingComponent>>("isLackingComponent");
    bindings.function<lacks>("lacks");
    bindings.function<load>("load");
}

} // namespace rondo::scripts
