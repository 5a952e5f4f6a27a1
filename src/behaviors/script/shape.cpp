#include "shape.hpp"

#include "converter.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>

namespace rondo::behaviors::script {
namespace {

constexpr const char* kCode = "behavior.bad-script";
/// An instance of a class has its hooks on prototypes. A proxy can claim to have no end of them.
constexpr int kMostPrototypes = 16;

bool looksLikeHook(std::string_view name) {
    return name.size() > 2 && name.starts_with("on") && name[2] >= 'A' && name[2] <= 'Z';
}

} // namespace

ShapeReader::ShapeReader(js::Runtime& runtime) : runtime_(runtime), context_(runtime.context()) {
    std::ranges::transform(kHookNames, atoms_.begin(),
                           [this](std::string_view name) { return JS_NewAtomLen(context_, name.data(), name.size()); });
    std::ranges::transform(std::array{"(async function () {})", "(function* () {})", "(async function* () {})"},
                           suspending_.begin(),
                           [&](const char* sample) { return JS_GetClassID(runtime.evaluate(sample)->get()); });
}

Status ShapeReader::checkPlain(JSValueConst function, std::string_view name) const {
    if (!std::ranges::contains(suspending_, JS_GetClassID(function))) return {};
    return fail(kCode, format("{} cannot be an async function or a generator", name), {},
                "a call ends within its tick: keep its progress in 'state', or use a timer");
}

Status ShapeReader::checkKeys(JSValueConst object) const {
    js::Value holder(context_, JS_DupValue(context_, object));
    for (int depth = 0; depth < kMostPrototypes && JS_IsObject(holder.get()); depth++) {
        const OwnKeys keys(context_, holder.get());
        if (!keys) return std::unexpected(runtime_.takeError());
        for (const JSPropertyEnum& key : keys.all()) {
            const js::Value string(context_, JS_AtomToString(context_, key.atom));
            const js::Text name(context_, string.get());
            if (looksLikeHook(name.view()) && !std::ranges::contains(atoms_, key.atom))
                return fail(kCode, format("there is no hook named {}", quote(name.view())), {},
                            suggestWord(name.view(), kHookNames));
        }
        holder = {context_, JS_GetPrototype(context_, holder.get())};
    }
    return holder.isException() ? std::unexpected(runtime_.takeError()) : Status();
}

Result<Shape> ShapeReader::read(JSValueConst script) const {
    Shape shape;
    if (JS_IsFunction(context_, script)) return checkPlain(script, "a script").transform([&] { return shape; });
    if (!JS_IsObject(script)) {
        return fail(
            kCode,
            format("a script must be a function or an object with hooks, but this is {}", kindName(context_, script)),
            {}, "write input => ({state: null, commands: []}), or {onUpdate(input) {}}");
    }
    RONDO_TRY(checkKeys(script));
    for (std::size_t hook = 0; hook < kHookNames.size(); hook++) {
        const int present = JS_HasProperty(context_, script, atoms_[hook]);
        if (present == 0) continue;
        const js::Value function(context_, present < 0 ? JS_EXCEPTION : JS_GetProperty(context_, script, atoms_[hook]));
        if (function.isException()) return std::unexpected(runtime_.takeError());
        if (!JS_IsFunction(context_, function.get()))
            return fail(kCode, format("{} must be a function, but is {}", kHookNames[hook],
                                      kindName(context_, function.get())));
        RONDO_TRY(checkPlain(function.get(), kHookNames[hook]));
        shape.hooks |= 1U << hook;
    }
    if (shape.has(Hook::Update) && shape.has(Hook::FixedUpdate))
        return fail(kCode, "onUpdate and onFixedUpdate are two names for one hook", {}, "keep one of them");
    if (!shape.isLifecycle())
        return fail(kCode, "this script is an object with no hooks", {}, "give it one, such as onUpdate(input)");
    return shape;
}

std::string_view kindName(JSContext* context, JSValueConst value) {
    if (JS_IsUndefined(value)) return "undefined";
    if (JS_IsNull(value)) return "null";
    if (JS_IsBool(value)) return "a boolean";
    if (JS_IsNumber(value)) return "a number";
    if (JS_IsString(value)) return "a string";
    if (JS_IsSymbol(value)) return "a symbol";
    if (JS_IsFunction(context, value)) return "a function";
    return JS_IsObject(value) ? "an object" : "a BigInt";
}

} // namespace rondo::behaviors::script
