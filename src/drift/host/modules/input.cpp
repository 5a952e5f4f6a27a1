// `drift/input`: the tick's input frame.
#include "host/modules/binding.hpp"
#include "host/modules/modules.hpp"

#include <rondo/core/text.hpp>
#include <rondo/world/aim.hpp>
#include <rondo/world/player_cues.hpp>
#include <rondo/world/seat.hpp>

namespace rondo::drift {
namespace {

/// Finding a camera and looking through it; or passing an ancestor.
constexpr std::int64_t kAimWork = 200, kSeatWork = 20;

struct Actions {
    static constexpr std::string_view kType = "Actions";
    static constexpr Type kPart = Type::U32;
    std::uint32_t player = 0;
};
struct Touch : Resource {
    static constexpr std::string_view kType = "Touch";
};

const InputFrame& frameOf(const Ecs& ecs, Actions actions) {
    return inputOf(ecs).player(actions.player);
}

/// The stick that the input frame's axes and actions make under this name, each coordinate from -1 to 1.
Vec3 stickOf(Ecs& ecs, Actions actions, TextId action) {
    const std::string_view name = ecs.world().texts()[action];
    const InputFrame& input = frameOf(ecs, actions);
    Vec3 stick;
    for (const InputAxis& axis : input.axes) {
        if (!axis.name.starts_with(name)) continue;
        const std::string_view rest = std::string_view(axis.name).substr(name.size());
        if (rest.empty() || rest == "X") stick.x += axis.value;
        if (rest == "Y") stick.y -= axis.value;
        if (rest == "Z") stick.y += axis.value;
    }

    struct Way {
        std::string_view suffix, plain;
        Vec3 push;
    };
    static constexpr Way kWays[] = {
        {"Left", "left", {-1, 0}}, {"Right", "right", {1, 0}}, {"Up", "up", {0, -1}}, {"Down", "down", {0, 1}}};
    // A gamepad's stick gives both, and its axes say more.
    for (const Way& way : stick == Vec3{} ? std::span<const Way>(kWays) : std::span<const Way>()) {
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

bool rumble(Ecs& ecs, Actions actions, double milliseconds, double strong, double weak) {
    return send(ecs, cues::rumble(actions.player, atLeastZero(milliseconds) / 1000, share(strong), share(weak)));
}

Vec3 aimOf(Ecs& ecs, Actions actions, float height) {
    ecs.work() -= kAimWork + std::ssize(ecs.world().tables());
    return findAim(ecs.world(), inputOf(ecs), actions.player, height).value_or(Vec3{});
}

std::uint32_t playerOfEntity(Ecs& ecs, Entity entity) {
    for (Entity above = entity; above; above = ecs.world().parent(above)) ecs.work() -= kSeatWork;
    return static_cast<std::uint32_t>(playerOf(ecs.world(), entity));
}

Status seat(Ecs& ecs, Entity entity, std::uint32_t player) {
    if (player >= kMaxPlayers)
        return fail("drift.bad-player", format("there is no player {}", player), {}, "players count from 0 to 7");
    ecs.work() -= kSeatWork;
    ecs.world().write(entity, Seat{static_cast<std::uint8_t>(player)});
    return {};
}

void addActions(ModuleBuilder& module) {
    using enum Effect;
    module.add("down", {"actions action", InputRead, "Whether it is held.", Callers::Any},
               [](Ecs& ecs, Actions actions, TextId action) {
                   return frameOf(ecs, actions).isPressed(ecs.world().texts()[action]);
               });
    module.add("pressed", {"actions action", InputRead, "Whether it began on this tick.", Callers::Any},
               [](Ecs& ecs, Actions actions, TextId action) {
                   return frameOf(ecs, actions).wasJustPressed(ecs.world().texts()[action]);
               });
    module.addVector(
        {"axisX", "axisY"}, {"actions stick", InputRead, "A stick, no longer than 1.", Callers::Any},
        [](Ecs& ecs, Actions actions, TextId name) { return withinUnitCircle(stickOf(ecs, actions, name)); });
    module.addVector({"rawAxisX", "rawAxisY"},
                     {"actions stick", InputRead, "A stick, each way from -1 to 1.", Callers::Any},
                     [](Ecs& ecs, Actions actions, TextId name) { return stickOf(ecs, actions, name); });
    module.add("axisValue", {"actions axis", InputRead, "One axis by its whole name, from -1 to 1.", Callers::Any},
               [](Ecs& ecs, Actions actions, TextId name) {
                   return static_cast<float>(frameOf(ecs, actions).axis(ecs.world().texts()[name]));
               });
    module.addVector(
        {"lookX", "lookY"},
        {"actions", InputRead, "How far the view was turned, in pixels to the left and up.", Callers::Any},
        [](Ecs& ecs, Actions actions) { return Vec3{frameOf(ecs, actions).lookX, frameOf(ecs, actions).lookY}; });
    module.add("hasPointer",
               {"actions", InputRead, "Whether the player points, with a mouse or a finger.", Callers::Any},
               [](Ecs& ecs, Actions actions) { return frameOf(ecs, actions).pointer.has_value(); });
    module.addVector(
        {"aimX", "aimY", "aimZ"},
        {"actions height", SceneRead, "The point under the pointer: in 3D, at that height. Zero if there is none."},
        [](Ecs& ecs, Actions actions, float height) { return aimOf(ecs, actions, height); });
}

void addPlayers(ModuleBuilder& module) {
    using enum Effect;
    module.add("player", {"actions index", Pure, "That player's. What a system `uses` is player 0's.", Callers::Any},
               [](Ecs&, Actions, std::uint32_t index) { return Actions{index}; });
    module.add("playerCount", {"actions", InputRead, "Those who are absent count too.", Callers::Any},
               [](Ecs& ecs, Actions) { return static_cast<std::uint32_t>(inputOf(ecs).playerCount()); });
    module.add("present", {"actions", InputRead, "False for one who has left, or has yet to join.", Callers::Any},
               [](Ecs& ecs, Actions actions) { return !frameOf(ecs, actions).absent; });
    module.add("playerOf", {"entity", SceneRead, "Its `player`, else its nearest ancestor's, else 0."},
               [](Ecs& ecs, Entity entity) { return playerOfEntity(ecs, entity); });
    module.add("setPlayer", {"entity index", SceneWrite, "Traps past 7."},
               [](Ecs& ecs, Entity entity, std::uint32_t index) { return seat(ecs, entity, index); });
}

void addDevices(ModuleBuilder& module) {
    using enum Effect;
    module.add("canRumble", {"actions", InputRead, "Always true.", Callers::Any}, [](Ecs&, Actions) { return true; });
    module.add("rumble", {"actions milliseconds strong weak", Host, "Cues the two motors, each from 0 to 1. True."},
               [](Ecs& ecs, Actions actions, float milliseconds, float strong, float weak) {
                   return rumble(ecs, actions, milliseconds, strong, weak);
               });
    module.add("stopRumble", {"actions", Host, "Cues a rumble of nothing. True."},
               [](Ecs& ecs, Actions actions) { return rumble(ecs, actions, 0, 0, 0); });
    module.add(
        "capturePointer", {"actions captured", Host, "Cues the mouse to be captured or freed."},
        [](Ecs& ecs, Actions actions, bool captured) { send(ecs, cues::capturePointer(actions.player, captured)); });
    module.add("rebind", {"actions name", Host, "Cues the next control that is pressed to become that action's."},
               [](Ecs& ecs, Actions actions, TextId name) {
                   send(ecs, cues::rebind(actions.player, ecs.world().texts()[name]));
               });
    module.add("resetControls", {"actions", Host, "Cues a return to the game's own controls."},
               [](Ecs& ecs, Actions actions) { send(ecs, cues::resetControls(actions.player)); });
    module.add("labelControls", {"actions", Host, "Cues a `controlLabel` event for each action."},
               [](Ecs& ecs, Actions actions) { send(ecs, cues::labelControls(actions.player)); });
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
    addPlayers(module);
    addDevices(module);
    addTouch(module);
}

} // namespace rondo::drift
