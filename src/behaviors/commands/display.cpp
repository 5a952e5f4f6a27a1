// Commands that change what is shown.
#include "command.hpp"
#include "presentation/screen.hpp"

#include <rondo/core/text.hpp>
#include <rondo/physics/entity_bodies.hpp>
#include <rondo/world/effects.hpp>

#include <cmath>

namespace rondo::behaviors::read {
namespace {

constexpr std::size_t kLongestScreenId = 64, kLongestScreenText = 256;
constexpr Range kScaleRange = positiveUpTo(1e15);

void refuseWidgetId(Command& in, std::string_view id) {
    std::vector<std::string_view> ids;
    for (const Widget& widget : in.stage.presentation.widgets()) ids.emplace_back(widget.node->find("id")->text);
    in.refuseMissing("id", "a node of the game's or the scene's 'ui'", id, ids);
}

} // namespace

void hud(Command& in) {
    const std::string_view id = in.keep(in.name("id", kLongestScreenId));
    const std::string_view text = in.keep(in.text("text", kLongestScreenText));
    const double x = in.number("x"), y = in.number("y");
    const std::optional<double> size = in.optionalNumber("size", positiveUpTo(256));
    const std::optional<Rgb> color = in.optionalColor("color");
    const std::optional<std::size_t> align = in.optionalChoice("align", kAlignNames);
    const std::string_view font = in.keep(in.optionalName("fontId"));
    if (!in.done()) return;
    if (!font.empty() && !hasAsset(in.context.document, font, "font"))
        return in.refuseMissing("fontId", "a font under 'assets'", font);

    in.later([=](Stage& stage, Entity) {
        HudLabel& label = stage.label;
        label.id = id;
        label.text = text;
        label.x = x;
        label.y = y;
        label.size = size;
        label.color = color;
        label.align = align.transform([](std::size_t index) { return static_cast<TextAlign>(index); });
        label.fontId = font;
        return stage.presentation.setLabel(label);
    });
}

void ui(Command& in) {
    const std::string_view id = in.keep(in.name("id", kLongestScreenId));
    const auto text =
        in.optionalText("text", kLongestScreenText).transform([&](std::string_view given) { return in.keep(given); });
    const std::optional<double> value = in.optionalNumber("value", {0, 1e9});
    const std::optional<double> max = in.optionalNumber("max", positiveUpTo(1e9));
    const std::optional<bool> visible = in.optionalFlag("visible");
    if (!in.done()) return;

    const Json* node = in.stage.presentation.findWidget(id);
    if (!node) return refuseWidgetId(in, id);
    const std::string& kind = node->find("kind")->text;
    const auto misfit = [&](std::string_view key, std::string_view takers) {
        in.refuse({"behavior.bad-command",
                   format("{} is for {}, but {} is of the kind {}", quote(key), takers, quote(id), quote(kind))});
    };
    if (text && kind != "text" && kind != "button") return misfit("text", "a text or a button");
    if ((value || max) && kind != "bar") return misfit(value ? "value" : "max", "a bar");

    in.later([=](Stage& stage, Entity) {
        WidgetOverride& changes = stage.presentation.changeWidget(id);
        if (text) changes.text = *text;
        if (value) changes.value = value;
        if (max) changes.max = max;
        if (visible) changes.visible = visible;
    });
}

void setVisual2d(Command& in) {
    const VisualOverride changes{in.optionalColor("tint"),
                                 in.optionalNumber("opacity", kUnitRange),
                                 in.optionalNumber("rotation"),
                                 in.optionalNumber("scaleX", kScaleRange),
                                 in.optionalNumber("scaleY", kScaleRange),
                                 in.optionalFlag("flipX")};
    if (in.done()) in.later([=](Stage& stage, Entity self) { stage.presentation.setVisual(self, changes); });
}

void setVisual3d(Command& in) {
    const std::optional<Quat> rotation = in.optionalRotation("rotation");
    const std::optional<Vec3> scale = in.optionalVector("scale", kScaleRange);
    const std::optional<double> opacity = in.optionalNumber("opacity", kUnitRange);
    if (!in.done()) return;
    if (const physics::Bodies& bodies = *in.context.bodies; bodies.body(in.self) || bodies.collider(in.self))
        return in.refuseEntity("have no body or collider", "put what is drawn, and this script, on a child");

    in.later([=](Stage& stage, Entity self) {
        if (rotation) stage.context.world.setLocalRotation(self, normalized(*rotation));
        if (scale) stage.context.world.setLocalScale(self, *scale);
        if (opacity) stage.presentation.setVisual(self, {.opacity = opacity});
    });
}

void playAnimation(Command& in) {
    const std::string_view clip = in.keep(in.name("clip"));
    if (in.done() && in.passes(in.stage.presentation.checkClip(in.self, clip)))
        in.later([=](Stage& stage, Entity self) { stage.presentation.playClip(self, clip); });
}

void setAnimParam(Command& in) {
    constexpr std::string_view kExpected = "true, false or a number within ±1e6";
    const std::string_view name = in.keep(in.name("name"));
    const Json* json = in.value("value", kExpected);
    const bool isNumber = json && json->kind == Json::Kind::Number;
    if (json && (isNumber ? std::abs(json->number) > 1e6 : json->kind != Json::Kind::Boolean))
        in.expect("value", kExpected, json);
    if (!in.done() || !in.passes(in.stage.presentation.checkParameter(in.self, name, isNumber))) return;
    const double value = isNumber ? json->number : json->boolean;
    in.later([=](Stage& stage, Entity self) { stage.presentation.setParameter(self, name, value); });
}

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

} // namespace rondo::behaviors::read
