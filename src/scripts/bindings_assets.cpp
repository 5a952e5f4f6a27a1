// What js/assets/ needs of the files on the shelf, and of the clips that entities play.
#include "bindings.hpp"
#include "model_shapes.hpp"
#include "shape_numbers.hpp"

#include <rondo/assets/shelf.hpp>
#include <rondo/core/text.hpp>
#include <rondo/world/animation.hpp>
#include <rondo/world/model.hpp>

#include <cmath>

namespace rondo::scripts {
namespace {

using assets::Model;

/// A file costs the same whether or not it is there yet, so that a limit does not depend on the disk.
constexpr std::uint64_t kRequestWork = 20'000, kNodeWork = 40, kChangeWork = 10;

JSValue prefetch(const Call& call) {
    const js::Text path(call.context, call[0]);
    if (!call.accept(path, "an asset's path") || !call.charge(kRequestWork)) return JS_EXCEPTION;
    if (assets::Shelf* shelf = call.bridge.director().options().shelf) shelf->prefetch(path.view());
    return JS_UNDEFINED;
}

JSValue warnOfLoad(const Call& call) {
    const js::Text reason(call.context, call[0]);
    if (!reason || !call.charge(kRequestWork)) return JS_EXCEPTION;
    call.bridge.director().context().outbox.report({.code = "scripts.load-failed",
                                                    .message = format("an asset did not load: {}", reason.view()),
                                                    .hint = "to handle this, listen for its 'error' event",
                                                    .severity = Severity::Warning});
    return JS_UNDEFINED;
}

/// Takes the file at the path that is the first argument. If that fails, the result is the reason, as a string.
template <JSValue Body(const Call&, const Model&)>
JSValue onFile(const Call& call) {
    const js::Text path(call.context, call[0]);
    if (!call.accept(path, "an asset's path") || !call.charge(kRequestWork)) return JS_EXCEPTION;
    assets::Shelf* shelf = call.bridge.director().options().shelf;
    const Result<const Model*> model =
        shelf ? shelf->take(path.view()) : fail("file.missing", "this game has no folder to load from");
    if (model) return Body(call, **model);
    return js::newString(call.context, format("{}: {} [{}]", path.view(), model.error().message, model.error().code));
}

JSValue reportWarnings(const Call& call, const Model& model) {
    for (Error warning : model.provenance().warnings) {
        warning.where = {.file = std::string(js::Text(call.context, call[0]).view())};
        warning.severity = Severity::Warning;
        call.bridge.director().context().outbox.report(std::move(warning));
    }
    return JS_UNDEFINED;
}

JSValue newList(const Call& call, const auto& items, auto make) {
    ArrayBuilder list(call.context);
    for (const auto& item : items)
        if (!list.push(make(item))) return JS_EXCEPTION;
    return list.finish();
}

/// Takes over each value.
JSValue newObject(const Call& call, std::initializer_list<std::pair<const char*, JSValue>> members) {
    js::Value object = call.bridge.own(JS_NewObject(call.context));
    bool ok = !object.isException();
    for (const auto& [name, value] : members) {
        js::Value owned = call.bridge.own(value);
        ok = ok && !owned.isException() &&
             JS_DefinePropertyValueStr(call.context, object.get(), name, owned.release(), JS_PROP_C_W_E) > 0;
    }
    return ok ? object.release() : JS_EXCEPTION;
}

JSValue newIndex(const Call& call, std::uint32_t index) {
    return JS_NewInt64(call.context, index == assets::kNone ? -1 : std::int64_t{index});
}

JSValue newBounds(const Call& call, const assets::Bounds& bounds) {
    const auto [low, high] = bounds;
    return newNumbers(call.context, std::array{low.x, low.y, low.z, high.x, high.y, high.z});
}

/// `FileOutline`, in natives.d.ts.
JSValue outlineOf(const Call& call, const Model& model) {
    const assets::Outline& outline = model.outline();
    if (!call.charge(kNodeWork * (outline.nodes.size() + outline.clips.size()))) return JS_EXCEPTION;
    const auto text = [&](std::string_view name) { return js::newString(call.context, name); };
    const auto number = [&](double value) { return JS_NewFloat64(call.context, value); };
    const auto node = [&](const assets::Node& each) {
        const auto [at, turn, size] = each.rest;
        const std::array rest{at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w, size.x, size.y, size.z};
        return newObject(call, {{"name", text(each.name)},
                                {"parent", newIndex(call, each.parent)},
                                {"mesh", newIndex(call, each.mesh)},
                                {"rest", newNumbers(call.context, rest)},
                                {"weights", newList(call, each.weights, number)}});
    };
    const auto clip = [&](const assets::ClipInfo& each) {
        return newObject(call, {{"name", text(each.name)}, {"seconds", number(each.seconds)}});
    };
    const auto targets = [&](const assets::Mesh& mesh) { return newList(call, mesh.targets, text); };
    const bool isCloud = model.contents().cloud.count > 0;
    return newObject(call, {{"type", text(isCloud                 ? "gsplat"
                                          : outline.nodes.empty() ? "texture"
                                                                  : "container")},
                            {"nodes", newList(call, outline.nodes, node)},
                            {"clips", newList(call, outline.clips, clip)},
                            {"targets", newList(call, model.contents().meshes, targets)},
                            {"bounds", newBounds(call, outline.bounds)}});
}

/// The second argument is a mesh, or anything else for the whole model.
Result<assets::TriangleMesh> trianglesAt(const Call& call, const Model& model) {
    const std::uint32_t mesh = call.place(1);
    return mesh < model.contents().meshes.size() ? trianglesOf(model, mesh) : model.outline().surface;
}

JSValue meshBounds(const Call& call, const Model& model) {
    Result<assets::TriangleMesh> triangles = trianglesAt(call, model);
    if (!triangles) return call.bridge.raise(std::move(triangles.error()));
    return call.charge(triangles->indices.size()) ? newBounds(call, boundsOf(triangles->points)) : JS_EXCEPTION;
}

/// (path, mesh, convex, the scale's three)
JSValue meshShape(const Call& call, const Model& model) {
    Result<assets::TriangleMesh> triangles = trianglesAt(call, model);
    if (!triangles) return call.bridge.raise(std::move(triangles.error()));
    if (triangles->indices.empty()) return JS_UNDEFINED;
    if (call.flag(2) && call.place(1) == assets::kNone) triangles->points = model.outline().hull;
    const auto factor = [&](std::size_t index) { return asNumber(call[index]).value_or(NAN); };
    std::vector<double> numbers;
    appendNumbers(shapeOf(*triangles, call.flag(2), {factor(3), factor(4), factor(5)}), numbers);
    return call.charge(numbers.size()) ? newNumbers(call.context, numbers) : JS_EXCEPTION;
}

// Clips. The numbers have been checked.

double numberAt(const Call& call, std::size_t index) {
    return asNumber(call[index]).value_or(0);
}

/// Changes the animation of the entity that is the first argument.
template <bool Body(const Call&, Animation&)>
JSValue onAnimation(const Call& call) {
    const EntityData* data = call.entity(call[0]);
    if (!data || !call.charge(kChangeWork)) return JS_EXCEPTION;
    Animation animation = call.world().read<Animation>(data->entity).value_or(Animation{});
    if (!Body(call, animation)) return JS_EXCEPTION;
    if (call.world().alive(data->entity)) call.world().write(data->entity, animation);
    return JS_UNDEFINED;
}

/// (entity, clip, loop, seconds, rate, ticks of fade)
bool playClip(const Call& call, Animation& animation) {
    const js::Text clip(call.context, call[1]);
    if (!call.accept(clip, "a clip's name", 2 * Call::kMaxName)) return false;
    const std::uint32_t fade = call.place(5);
    animation.play({.clip = call.world().texts().intern(clip.view()),
                    .loop = call.flag(2),
                    .startTick = call.world().gameTick(),
                    .startSeconds = numberAt(call, 3),
                    .rate = numberAt(call, 4)},
                   fade);
    if (fade == 0) animation.previous = {};
    return true;
}

/// (entity, the current clip's, the previous clip's)
bool setClipRates(const Call& call, Animation& animation) {
    animation.current.changeRate(numberAt(call, 1), call.world().gameTick(), call.world().dt());
    animation.previous.changeRate(numberAt(call, 2), call.world().gameTick(), call.world().dt());
    return true;
}

bool seekClip(const Call& call, Animation& animation) {
    animation.current.startTick = call.world().gameTick();
    animation.current.startSeconds = numberAt(call, 1);
    return true;
}

/// How far the current clip and the fade to it have got, as this tick starts.
JSValue clipProgress(const Call& call) {
    const EntityData* data = call.entity(call[0]);
    if (!data) return JS_EXCEPTION;
    const Animation animation = call.world().read<Animation>(data->entity).value_or(Animation{});
    const auto tick = static_cast<double>(call.world().gameTick());
    return newNumbers(call.context,
                      std::array{animation.current.secondsAt(tick, call.world().dt()), animation.fadeAt(tick)});
}

} // namespace

void addAssetBindings(Bindings& bindings) {
    bindings.function<prefetch>("prefetch");
    bindings.function<warnOfLoad>("warnOfLoad");
    bindings.function<onFile<reportWarnings>>("reportWarnings");
    bindings.function<onFile<outlineOf>>("outlineOf");
    bindings.function<onFile<meshBounds>>("meshBounds");
    bindings.function<onFile<meshShape>>("meshShape");
    bindings.function<onAnimation<playClip>>("playClip");
    bindings.function<onAnimation<setClipRates>>("setClipRates");
    bindings.function<onAnimation<seekClip>>("seekClip");
    bindings.function<clipProgress>("clipProgress");
}

} // namespace rondo::scripts
