#include "bindings.hpp"

#include "call.hpp"

#include <rondo/js/lazy.hpp>

#include <algorithm>

namespace rondo::behaviors::script {
namespace {

template <InputKey key>
JSValue lazy(JSContext* context) {
    return Realm::callOf(context).readInput(key);
}

const js::LazyProperty kBeforeRandom[] = {{"tick", lazy<InputKey::Tick>}, {"state", lazy<InputKey::State>}};
const js::LazyProperty kAfterRandom[] = {{"pressed", lazy<InputKey::Pressed>},
                                         {"justPressed", lazy<InputKey::JustPressed>},
                                         {"events", lazy<InputKey::Events>},
                                         {"entity", lazy<InputKey::Entity>},
                                         {"world", lazy<InputKey::World>}};
const js::LazyProperty kOnly3d[] = {{"contractVersion", lazy<InputKey::ContractVersion>},
                                    {"axes", lazy<InputKey::Axes>},
                                    {"look", lazy<InputKey::Look>},
                                    {"camera", lazy<InputKey::Camera>},
                                    {"queries", lazy<InputKey::Queries>}};
const js::LazyProperty kOnly2d[] = {{"axes", lazy<InputKey::Axes>}, {"look", lazy<InputKey::Look>}};
const js::LazyProperty kOfPlayers[] = {{"pointer", lazy<InputKey::Pointer>}, {"aim", lazy<InputKey::Aim>},
                                       {"player", lazy<InputKey::Player>},   {"players", lazy<InputKey::Players>},
                                       {"paused", lazy<InputKey::Paused>},   {"sceneId", lazy<InputKey::SceneId>},
                                       {"score", lazy<InputKey::Score>},     {"won", lazy<InputKey::Won>}};
const js::LazyProperty kParams("params", lazy<InputKey::Params>), kLoaded("loaded", lazy<InputKey::Loaded>);

JSValue draw(JSContext* context, JSValueConst, int, JSValueConst*) {
    return JS_NewFloat64(context, js::Runtime::of(context).host().random());
}

// QuickJS pads the arguments with undefined, up to a function's `length`.

JSValue worldGet(JSContext* context, JSValueConst, int, JSValueConst* arguments) {
    return Realm::callOf(context).worldGet(arguments[0]);
}

JSValue worldQuery(JSContext* context, JSValueConst, int, JSValueConst* arguments) {
    return Realm::callOf(context).worldQuery(arguments[0]);
}

template <bool repeats>
JSValue setTimer(JSContext* context, JSValueConst, int, JSValueConst* arguments) {
    return Realm::callOf(context).setTimer(arguments[0], arguments[1], repeats);
}

JSValue cancelTimer(JSContext* context, JSValueConst, int, JSValueConst* arguments) {
    return Realm::callOf(context).cancelTimer(arguments[0]);
}

void defineFunction(JSContext* context, JSValueConst object, const char* name, JSCFunction* function, int length) {
    JS_DefinePropertyValueStr(context, object, name, JS_NewCFunction(context, function, name, length), JS_PROP_C_W_E);
}

} // namespace

JSValue makeInput(JSContext* context, bool is3d, bool isFromNodeTool) {
    const JSValue input = JS_NewObject(context);
    const auto defineAll = [&](std::span<const js::LazyProperty> properties) {
        for (const js::LazyProperty& property : properties) property.defineOn(context, input);
    };
    defineAll(kBeforeRandom);
    defineFunction(context, input, "random", draw, 0);
    defineAll(kAfterRandom);
    if (is3d) defineAll(kOnly3d);
    if (isFromNodeTool) return input;
    if (!is3d) defineAll(kOnly2d);
    defineAll(kOfPlayers);
    return input;
}

void extendInput(JSContext* context, JSValueConst input, bool hasParams, bool hasLoads) {
    if (hasParams) kParams.defineOn(context, input);
    if (hasLoads) kLoaded.defineOn(context, input);
}

JSValue makeWorld(JSContext* context) {
    const JSValue globals = JS_NewObject(context), world = JS_NewObject(context);
    defineFunction(context, world, "get", worldGet, 1);
    defineFunction(context, world, "query", worldQuery, 1);
    JS_DefinePropertyValueStr(context, globals, "world", world, JS_PROP_C_W_E);
    return globals;
}

JSValue makeTimers(JSContext* context) {
    const JSValue globals = JS_NewObject(context);
    defineFunction(context, globals, "after", setTimer<false>, 2);
    defineFunction(context, globals, "every", setTimer<true>, 2);
    defineFunction(context, globals, "cancel", cancelTimer, 1);
    return globals;
}

bool defineGlobals(JSContext* context, JSValueConst globals) {
    const js::Value global(context, JS_GetGlobalObject(context));
    const OwnKeys keys(context, globals);
    return keys && std::ranges::all_of(keys.all(), [&](const JSPropertyEnum& key) {
               return JS_DefinePropertyValue(context, global.get(), key.atom,
                                             JS_GetProperty(context, globals, key.atom),
                                             JS_PROP_WRITABLE | JS_PROP_CONFIGURABLE) >= 0;
           });
}

} // namespace rondo::behaviors::script
