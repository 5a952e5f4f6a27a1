// `drift/input`: the tick's input frame.
#include "host/modules/binding.hpp"
#include "host/modules/modules.hpp"

namespace rondo::drift {
namespace {

struct Actions : Resource {
    static constexpr std::string_view kType = "Actions";
};
struct Touch : Resource {
    static constexpr std::string_view kType = "Touch";
};

/// The stick that the input frame's axes and actions make under this name, each coordinate from -1 to 1.
Vec3 stickOf(Ecs& ecs, TextId action) {
    const std::string_view name = ecs.world().texts()[action];
    const InputFrame& input = inputOf(ecs);
    Vec3 stick;
    for (const InputAxis& axis : input.axes) {
        if (!axis.name.starts_with(name)) continue;
        const std::string_view rest = std::string_view(axis.name).substr(name.size());
        if (rest.empty() || rest == "X") stick.x += axis.value;
        if (rest == "Y" || rest == "Z") stick.y += axis.value;
    }

    struct Way {
        std::string_view suffix, plain;
        Vec3 push;
    };
    static constexpr Way kWays[] = {
        {"Left", "left", {-1, 0}}, {"Right", "right", {1, 0}}, {"Up", "up", {0, -1}}, {"Down", "down", {0, 1}}};
    for (const Way& way : kWays) {
        const auto steers = [&](std::string_view held) {
            return (held.starts_with(name) && held.substr(name.size()) == way.suffix) ||
                   (name == "move" && held == way.plain);
        };
        if (std::ranges::any_of(input.pressed, steers)) stick += way.push;
    }
    return {std::clamp(stick.x, -1.0, 1.0), std::clamp(stick.y, -1.0, 1.0)};
}

Vec3 withinUnitCircle(Vec3 stick) {
    return stick / std::max(length(stick), 1.0);
}

bool rumble(Ecs& ecs, double milliseconds, double strong, double weak) {
    return cue(ecs, "rumble",
               {{"seconds", atLeastZero(milliseconds) / 1000}, {"strong", share(strong)}, {"weak", share(weak)}});
}

void addActions(ModuleBuilder& module) {
    using enum Effect;
    module.add("down", {"actions action", InputRead, "Whether it is held.", Callers::Any},
               [](Ecs& ecs, Actions, TextId action) { return inputOf(ecs).isPressed(ecs.world().texts()[action]); });
    module.add(
        "pressed", {"actions action", InputRead, "Whether it began on this tick.", Callers::Any},
        [](Ecs& ecs, Actions, TextId action) { return inputOf(ecs).wasJustPressed(ecs.world().texts()[action]); });
    module.addVector({"axisX", "axisY"}, {"actions stick", InputRead, "A stick, no longer than 1.", Callers::Any},
                     [](Ecs& ecs, Actions, TextId name) { return withinUnitCircle(stickOf(ecs, name)); });
    module.addVector({"rawAxisX", "rawAxisY"},
                     {"actions stick", InputRead, "A stick, each way from -1 to 1.", Callers::Any},
                     [](Ecs& ecs, Actions, TextId name) { return stickOf(ecs, name); });
    module.add("canRumble", {"actions", InputRead, "Always true.", Callers::Any}, [](Ecs&, Actions) { return true; });
    module.add("rumble", {"actions milliseconds strong weak", Host, "Cues the two motors, each from 0 to 1. True."},
               [](Ecs& ecs, Actions, float milliseconds, float strong, float weak) {
                   return rumble(ecs, milliseconds, strong, weak);
               });
    module.add("stopRumble", {"actions", Host, "Cues a rumble of nothing. True."},
               [](Ecs& ecs, Actions) { return rumble(ecs, 0, 0, 0); });
}

void addTouch(ModuleBuilder& module) {
    using enum Effect;
    module.addVector({"touchX", "touchY"},
                     {"touch", InputRead, "The drag from where the press began: 1 at 64 pixels or more.", Callers::Any},
                     [](Ecs& ecs, Touch) { return withinUnitCircle(libraryOf(ecs).touch.drag()); });
    module.add("touchHeld", {"touch", InputRead, "Whether there is a press.", Callers::Any},
               [](Ecs& ecs, Touch) { return libraryOf(ecs).touch.isHeld(); });
    module.add("touchSlide", {"touch", InputRead, "Whether it has strayed more than 12 pixels.", Callers::Any},
               [](Ecs& ecs, Touch) { return libraryOf(ecs).touch.isSliding(); });
    module.add("touchTap", {"touch", InputRead, "True once for a press that ended within 0.25 s and did not slide."},
               [](Ecs& ecs, Touch) { return libraryOf(ecs).touch.takeTap(); });
}

} // namespace

void addInputModule(std::vector<HostFunction>& table) {
    ModuleBuilder module("drift/input", table);
    addActions(module);
    addTouch(module);
}

} // namespace rondo::drift
