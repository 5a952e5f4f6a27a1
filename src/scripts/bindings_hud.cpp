// What js/hud/hud.mjs needs. Keys and their values come in turn, after a function's other arguments.
#include "bindings.hpp"

#include <rondo/core/text.hpp>
#include <rondo/world/screen.hpp>

#include <algorithm>

namespace rondo::scripts {
namespace {

using Type = WidgetKeyInfo::Type;

constexpr std::size_t kLongestText = 16 << 10;

/// Null once it has thrown. The charge is for finding one thing on it.
Screen* screenOf(const Call& call) {
    Screen* screen = call.bridge.director().context().screen;
    if (!screen) throwError(call.context, ErrorKind::Plain, "these scripts run with no screen, so there is no HUD");
    return screen && call.charge(20 + (screen->widgets().size() + screen->labels().size()) / 8) ? screen : nullptr;
}

JSValue resultOf(const Call& call, Status status) {
    return status ? JS_UNDEFINED : call.bridge.raise(std::move(status.error()));
}

/// An array must be one of the engine's own making, so that reading it runs no script.
bool convert(const Call& call, JSValueConst value, Json& out) {
    using enum Json::Kind;
    const std::optional<double> number = asNumber(value);
    const EntityData* data = entityData(value);
    out.kind = number || data       ? Number
               : JS_IsString(value) ? String
               : JS_IsBool(value)   ? Boolean
               : JS_IsObject(value) ? Array
                                    : Null;
    out.number = data ? static_cast<double>(data->entity.number()) : number.value_or(0);
    out.boolean = JS_ToBool(call.context, value) > 0;
    out.text.clear();
    out.items.clear();
    if (out.kind == String) {
        const js::Text text(call.context, value);
        if (!call.accept(text, "a text on the HUD", kLongestText)) return false;
        out.text = text.view();
    }
    for (std::uint32_t i = 0; out.kind == Array && i < 4; i++) {
        const js::Value item = call.bridge.own(JS_GetPropertyUint32(call.context, value, i));
        if (const std::optional<double> part = asNumber(item.get()))
            out.items.push_back({.kind = Number, .number = *part});
    }
    return true;
}

/// Passes the keys from argument `first` on to `use`.
JSValue withKeys(const Call& call, const Screen& screen, WidgetKind kind, std::size_t first, const auto& use) {
    // A steady tick allocates nothing, since these keep their memory.
    thread_local std::array<Json, kWidgetKeys.size()> values;
    std::array<WidgetChange, kWidgetKeys.size()> keys;
    std::size_t count = 0;
    for (std::size_t i = first; i + 1 < call.arguments.size() && count < keys.size(); i += 2, count++) {
        const js::Text name(call.context, call[i]);
        if (!call.accept(name, "a key") || !convert(call, call[i + 1], values[count])) return JS_EXCEPTION;
        Result<WidgetChange> key = screen.design().read(kind, name.view(), values[count]);
        if (!key) return call.bridge.raise(std::move(key.error()));
        keys[count] = *key;
    }
    return resultOf(call, use(Screen::Changes(keys).first(count)));
}

/// (id, kind, keys)
JSValue hudAdd(const Call& call) {
    Screen* screen = screenOf(call);
    const js::Text id(call.context, call[0]), name(call.context, call[1]);
    if (!screen || !id || !name) return JS_EXCEPTION;
    const auto* found = std::ranges::find(kWidgetKindNames, name.view());
    if (found == kWidgetKindNames.end()) {
        return call.bridge.raise({"hud.bad-value",
                                  format("there is no kind of widget {}", quote(name.view())),
                                  {},
                                  suggestWord(name.view(), kWidgetKindNames)});
    }
    const auto kind = static_cast<WidgetKind>(found - kWidgetKindNames.begin());
    return withKeys(call, *screen, kind, 2, [&](Screen::Changes keys) { return screen->add(id.view(), kind, keys); });
}

/// (keys)
JSValue hudPopup(const Call& call) {
    Screen* screen = screenOf(call);
    if (!screen) return JS_EXCEPTION;
    return withKeys(call, *screen, WidgetKind::Label, 0, [&](Screen::Changes keys) { return screen->popup(keys); });
}

/// Calls `Use(call, screen, id)` with the id that is the first argument.
template <JSValue Use(const Call&, Screen&, std::string_view)>
JSValue byId(const Call& call) {
    Screen* screen = screenOf(call);
    if (!screen) return JS_EXCEPTION;
    const js::Text id(call.context, call[0]);
    return call.accept(id, "an id") ? Use(call, *screen, id.view()) : JS_EXCEPTION;
}

JSValue change(const Call& call, Screen& screen, std::string_view id) {
    Result<const Widget*> widget = screen.require(id);
    if (!widget) return call.bridge.raise(std::move(widget.error()));
    return withKeys(call, screen, (*widget)->kind, 1, [&](Screen::Changes keys) { return screen.change(id, keys); });
}

JSValue remove(const Call& call, Screen& screen, std::string_view id) {
    return resultOf(call, screen.remove(id));
}

JSValue findKind(const Call& call, Screen& screen, std::string_view id) {
    const Widget* widget = screen.find(id);
    return widget ? js::newString(call.context, kWidgetKindNames[std::to_underlying(widget->kind)]) : JS_UNDEFINED;
}

/// (id, the key's place in `hudKeys`). A colour is a number, and a point an array.
JSValue read(const Call& call, Screen& screen, std::string_view id) {
    Result<const Widget*> widget = screen.require(id);
    if (!widget) return call.bridge.raise(std::move(widget.error()));
    if (call.place(1) >= kWidgetKeys.size()) return JS_UNDEFINED;
    const auto [key, numbers, text, isAbsent] = (*widget)->get(kWidgetKeys[call.place(1)], call.world().texts());
    if (isAbsent) return JS_UNDEFINED;
    switch (const WidgetKeyInfo& info = infoOf(key); info.type) {
    case Type::Flag: return JS_NewBool(call.context, numbers.x != 0);
    case Type::Choice: return js::newString(call.context, info.choices[static_cast<std::size_t>(numbers.x)]);
    case Type::Entity: return call.bridge.wrap((*widget)->entity());
    case Type::Text:
    case Type::Name: return js::newString(call.context, text);
    case Type::Point: return newNumbers(call.context, {{numbers.x, numbers.y}});
    case Type::Place: return newNumbers(call.context, {{numbers.x, numbers.y, numbers.z}});
    default: return JS_NewFloat64(call.context, numbers.x);
    }
}

JSValue hudKeys(const Call& call) {
    ArrayBuilder names(call.context);
    for (const WidgetKey key : kWidgetKeys)
        if (!names.push(js::newString(call.context, infoOf(key).name))) return JS_EXCEPTION;
    return names.finish();
}

JSValue hudSize(const Call& call) {
    const Screen* screen = screenOf(call);
    return screen ? newNumbers(call.context, {{screen->design().width, screen->design().height}}) : JS_EXCEPTION;
}

} // namespace

void addHudBindings(Bindings& bindings) {
    bindings.function<hudAdd>("hudAdd");
    bindings.function<hudPopup>("hudPopup");
    bindings.function<byId<change>>("hudChange");
    bindings.function<byId<remove>>("hudRemove");
    bindings.function<byId<findKind>>("hudKind");
    bindings.function<byId<read>>("hudRead");
    bindings.function<hudKeys>("hudKeys");
    bindings.function<hudSize>("hudSize");
}

} // namespace rondo::scripts
