// Commands that change what is shown.
#include "command.hpp"

#include <rondo/core/text.hpp>
#include <rondo/physics/entity_bodies.hpp>

#include <cmath>

namespace rondo::behaviors::read {
namespace {

constexpr Range kScaleRange = positiveUpTo(1e15);

} // namespace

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

} // namespace rondo::behaviors::read
