// The game as a whole: time, events, prefabs, and what the game file says.
#include "bindings.hpp"

#include <rondo/core/text.hpp>
#include <rondo/js/attributes.hpp>

#include <algorithm>

namespace rondo::scripts {
namespace {

constexpr std::size_t kMaxPayload = 1 << 20;
constexpr std::uint64_t kEventWork = 20, kInstantiateWork = 30, kTemplateWork = 50, kLocateWork = 500;

std::uint64_t idSearchWork(const Call& call) {
    return call.world().count({.all = {ComponentId::Id}, .none = {}}) / 32;
}

JSValue connect(const Call& call) {
    return call.result(call.bridge.connect(call[0]));
}

JSValue root(const Call& call) {
    return call.bridge.wrap(World::root());
}

JSValue now(const Call& call) {
    return JS_NewFloat64(call.context, static_cast<double>(call.bridge.director().now()));
}

JSValue ticksPerSecond(const Call& call) {
    return JS_NewUint32(call.context, call.world().ticksPerSecond());
}

JSValue setNextDue(const Call& call) {
    call.bridge.setNextDue(asNumber(call[0]).value_or(0));
    return JS_UNDEFINED;
}

JSValue emit(const Call& call) {
    const js::Text name(call.context, call[0]), payload(call.context, call[1]);
    if (!name || !payload) return JS_EXCEPTION;
    // What is too large to cross still reaches the listeners among classes.
    if (name.view().size() > Call::kMaxName || payload.view().size() > kMaxPayload) return JS_UNDEFINED;
    if (!call.charge(kEventWork + (name.view().size() + payload.view().size()) / 4)) return JS_EXCEPTION;
    const InstanceId sender = call.bridge.director().running();
    call.world().emit(RuleKind::ScriptClass, name.view(), payload.view(),
                      sender == InstanceId::None ? Entity{} : call.lifecycle().entityOf(sender));
    return JS_UNDEFINED;
}

/// A template is switched off, and its copy is not.
JSValue copyTemplate(const Call& call, Entity original) {
    const Entity copy = call.bridge.director().clone(original);
    if (!copy) return call.bridge.raise();
    js::Value entity = call.bridge.own(call.bridge.wrap(copy));
    if (entity.isException()) return JS_EXCEPTION;
    call.world().setEnabledFlag(copy, true);
    return call.lifecycle().addChild(World::root(), copy) ? entity.release() : call.bridge.raise();
}

JSValue instantiate(const Call& call) {
    const js::Text name(call.context, call[0]);
    if (!call.accept(name, "a prefab's name") || !call.charge(kInstantiateWork)) return JS_EXCEPTION;
    if (const auto& spawn = call.bridge.director().options().spawn) {
        Result<Entity> instance = spawn(name.view());
        if (!instance) return call.bridge.raise(std::move(instance.error()));
        if (*instance) return call.bridge.wrap(*instance);
    }
    const auto& make = call.bridge.director().options().instantiate;
    Result<Entity> made =
        make ? make(name.view()) : fail("scripts.unknown-prefab", format("there is no prefab {}", quote(name.view())));
    if (made) {
        const Entity parent = call.world().parent(*made);
        return call.bridge.updateChildren(parent, *made, Entry::ChildAdded) ? call.bridge.wrap(*made) : JS_EXCEPTION;
    }
    if (!call.charge(kTemplateWork + idSearchWork(call))) return JS_EXCEPTION;
    const Entity original = made.error().severity == Severity::Limit ? Entity{} : call.world().findById(name.view());
    return original ? copyTemplate(call, original) : call.bridge.raise(std::move(made.error()));
}

JSValue findById(const Call& call) {
    const js::Text id(call.context, call[0]);
    Director& director = call.bridge.director();
    if (!id || !call.charge(director.finder() ? 1 : idSearchWork(call))) return JS_EXCEPTION;
    return call.bridge.wrap(director.findById(id.view()));
}

/// Every id in the scene, for a hint.
JSValue entityIds(const Call& call) {
    std::vector<Entity> entities;
    call.world().collect({.all = {ComponentId::Id}, .none = {}}, entities);
    ArrayBuilder ids(call.context);
    for (const Entity entity : entities)
        if (!call.charge(2) || !ids.push(js::newString(call.context, call.world().id(entity)))) return JS_EXCEPTION;
    return ids.finish();
}

/// Names and paths, in turn.
JSValue assets(const Call& call) {
    ArrayBuilder list(call.context);
    for (const auto& [name, path] : call.bridge.director().options().assets)
        if (!list.push(js::newString(call.context, name)) || !list.push(js::newString(call.context, path)))
            return JS_EXCEPTION;
    return list.finish();
}

/// Ids and names, in turn.
JSValue scenes(const Call& call) {
    ArrayBuilder list(call.context);
    for (const auto& [id, name] : call.bridge.director().options().scenes)
        if (!list.push(js::newString(call.context, id)) || !list.push(js::newString(call.context, name)))
            return JS_EXCEPTION;
    return list.finish();
}

JSValue changeScene(const Call& call) {
    const Options& options = call.bridge.director().options();
    if (const std::uint32_t index = call.place(0); index < options.scenes.size()) options.changeScene(index);
    return JS_UNDEFINED;
}

JSValue callerFile(const Call& call) {
    if (!call.charge(kLocateWork)) return JS_EXCEPTION;
    return js::newString(call.context, call.bridge.runtime().currentLocation().file);
}

/// The class, the field and the comment of each attribute in a file, in turn.
JSValue attributeComments(const Call& call) {
    const js::Text path(call.context, call[0]);
    if (!path) return JS_EXCEPTION;
    ArrayBuilder list(call.context);
    const SourceFile* file = call.bridge.director().files().find(path.view());
    if (!file) return list.finish();
    for (const js::AttributeComment& attribute : js::findAttributes(*file))
        for (const std::string& text : {attribute.className, attribute.field, attribute.comment})
            if (!list.push(js::newString(call.context, text))) return JS_EXCEPTION;
    return list.finish();
}

std::optional<std::vector<std::string>> readStrings(const Call& call, JSValueConst array) {
    std::vector<std::string> strings;
    for (std::uint32_t index = 0;; index++) {
        const js::Value item = call.bridge.own(JS_GetPropertyUint32(call.context, array, index));
        if (JS_IsUndefined(item.get())) return strings;
        const js::Text text(call.context, item.get());
        if (item.isException() || !text || !call.charge(10 + text.view().size())) return std::nullopt;
        strings.emplace_back(text.view());
    }
}

/// (word, candidates, onlyIfNear): a hint, or an empty string.
JSValue suggest(const Call& call) {
    const js::Text word(call.context, call[0]);
    const auto strings = word ? readStrings(call, call[1]) : std::nullopt;
    if (!strings) return JS_EXCEPTION;
    const std::vector<std::string_view> candidates(strings->begin(), strings->end());
    const bool silent = call.flag(2) && !nearestWord(word.view(), candidates);
    return js::newString(call.context, silent ? "" : suggestWord(word.view(), candidates));
}

/// Where the attachment's attributes have the value at `path`, or its key.
SourceLocation locate(const Attachment& attachment, std::span<const std::string> path, bool key) {
    if (path.empty() || !attachment.attributes || !attachment.gameFile)
        return attachment.nameWhere.file.empty() ? attachment.fileWhere : attachment.nameWhere;
    const Json* value = attachment.attributes;
    for (const std::string& step : path) {
        const auto member = std::ranges::find(value->members, step, &JsonMember::key);
        if (member != value->members.end() && key)
            return attachment.gameFile->locate(member->keyOffset, member->keySize);
        const std::size_t index = std::strtoull(step.c_str(), nullptr, 10);
        if (member != value->members.end())
            value = &member->value;
        else if (index < value->items.size())
            value = &value->items[index];
    }
    return attachment.gameFile->locate(value->offset, value->size);
}

/// (code, message, hint, path): an error or a warning about the attachment that is being made.
template <Severity Level>
JSValue report(const Call& call) {
    const js::Text code(call.context, call[0]), message(call.context, call[1]), hint(call.context, call[2]);
    const auto path = code && message && hint ? readStrings(call, call[3]) : std::nullopt;
    if (!path) return JS_EXCEPTION;
    RONDO_CHECK(call.bridge.attaching());
    Error error{.code = std::string(code.view()),
                .message = std::string(message.view()),
                .where = locate(*call.bridge.attaching(), *path, Level == Severity::Warning),
                .hint = std::string(hint.view()),
                .severity = Level};
    return call.bridge.report(std::move(error));
}

} // namespace

void addAppBindings(Bindings& bindings) {
    bindings.function<connect>("connect");
    bindings.function<root>("root");
    bindings.function<now>("now");
    bindings.function<ticksPerSecond>("ticksPerSecond");
    bindings.function<setNextDue>("setNextDue");
    bindings.function<emit>("emit");
    bindings.function<instantiate>("instantiate");
    bindings.function<findById>("findById");
    bindings.function<entityIds>("entityIds");
    bindings.function<assets>("assets");
    bindings.function<scenes>("scenes");
    bindings.function<changeScene>("changeScene");
    bindings.function<callerFile>("callerFile");
    bindings.function<attributeComments>("attributeComments");
    bindings.function<suggest>("suggest");
    bindings.function<report<Severity::Error>>("refuse");
    bindings.function<report<Severity::Warning>>("warn");
}

} // namespace rondo::scripts
