#include "default_controls.hpp"

#include <rondo/core/json_access.hpp>
#include <rondo/core/text.hpp>
#include <rondo/platform/window.hpp>
#include <rondo/sim/game.hpp>

#include <algorithm>
#include <map>

namespace rondo::player {
namespace {

using enum Control::Device;
using Kind = Json::Kind;

/// Null, if the path leads nowhere.
const Json& at(const Json& json, std::convertible_to<std::string_view> auto... path) {
    const Json* value = &json;
    ((value = &child(*value, path)), ...);
    return *value;
}

double numberAt(const Json& object, std::string_view key, double fallback) {
    return object.find(key) ? at(object, key).number : fallback;
}

std::uint8_t indexAt(const Json& object, std::string_view key, int fallback = 0) {
    return static_cast<std::uint8_t>(numberAt(object, key, fallback));
}

/// What a game's entities say of its input.
class Uses {
public:
    explicit Uses(const sim::Game& game) {
        for (const Json& scene : game.scenes()) scan(scene);
        for (const JsonMember& prefab : at(game.document(), "prefabs").members) scan(prefab.value);
    }

    /// For each name that a built-in rule reads, the usual name of that part, such as "left" or "moveX".
    std::map<std::string, std::string> actions, axes;
    bool followCamera = false, orbitCamera = false;

private:
    void scan(const Json& holder) {
        for (const Json& entity : at(holder, "entities").items) {
            const std::string& camera = at(entity, "camera3d", "behavior", "kind").text;
            followCamera = followCamera || camera == "follow";
            orbitCamera = orbitCamera || camera == "orbit";
            if (const Json* character = entity.find("character3d")) {
                note(actions, at(*character, "jumpAction"), "jump");
                note(axes, at(*character, "moveXAxis"), "moveX");
                note(axes, at(*character, "moveZAxis"), "moveZ");
            }
            for (const Json& behavior : at(entity, "behaviors").items) {
                if (at(behavior, "kind").text != "movement") continue;
                for (const char* way : {"left", "right", "up", "down"}) note(actions, at(behavior, way), way);
            }
        }
    }

    static void note(std::map<std::string, std::string>& parts, const Json& name, const char* part) {
        parts.emplace(name.kind == Kind::String ? name.text : part, part);
    }
};

class Reader {
public:
    Reader(const sim::Game& game, Diagnostics& diagnostics)
        : game_(game), given_(at(game.document(), "inputBindings")), uses_(game), diagnostics_(diagnostics) {}

    Controls read() {
        const bool flat = game_.is2d();
        const Family actions{"actions", "inputActions", uses_.actions, defaultActionControls, &Reader::addToAction};
        const Family axes{"axes", "inputAxes", uses_.axes, defaultAxisControls, &Reader::addToAxis};
        Names usualAxes{"moveX", flat ? "moveY" : "moveZ"};
        if (flat && game_.isFromNodeTool()) usualAxes.clear();

        Controls controls{.actions = bind(actions, flat ? Names{"left", "right", "up", "down", "jump", "space", "fire"}
                                                        : Names{"jump", "fire"}),
                          .axes = bind(axes, usualAxes)};
        readLook(given_.find("look") ? at(given_, "look") : usualLook(), controls);
        for (const Json& player : at(given_, "players").items) {
            Controls own{.actions = bindListed(actions, player),
                         .axes = bindListed(axes, player),
                         .gamepad = rondo::numberAt<std::uint8_t>(player, "gamepad")};
            readLook(at(player, "look"), own);
            controls.capturesPointer = controls.capturesPointer || own.capturesPointer;
            controls.players.push_back(std::move(own));
        }
        return controls;
    }

private:
    using Names = std::vector<std::string_view>;

    /// What actions and axes differ in.
    struct Family {
        std::string_view bindingsKey, declarationKey;
        const std::map<std::string, std::string>& parts;
        std::vector<Control> (*defaults)(std::string_view);
        void (Reader::*add)(const Json&, Binding&);
    };

    /// A game that declares no names has the usual ones, and all that it mentions.
    Names namesOf(const Family& family, Names usual) {
        const Json* declared = game_.document().find(family.declarationKey);
        Names names = declared ? Names() : std::move(usual);
        const auto include = [&](std::string_view name) {
            if (!std::ranges::contains(names, name)) names.push_back(name);
        };
        if (declared)
            for (const Json& name : declared->items) include(name.text);
        else
            for (const auto& [name, part] : family.parts) include(name);

        const auto includeBound = [&](const Json& bindings) {
            for (const JsonMember& bound : at(bindings, family.bindingsKey).members) {
                if (!declared) include(bound.key);
                if (std::ranges::contains(names, bound.key)) continue;
                diagnostics_.error("game.undeclared-input",
                                   format("{} does not list {}", quote(family.declarationKey), quote(bound.key)),
                                   game_.locateKey(bound), suggestWord(bound.key, names));
            }
        };
        includeBound(given_);
        for (const Json& player : at(given_, "players").items) includeBound(player);
        return names;
    }

    std::vector<Binding> bindListed(const Family& family, const Json& bindings) {
        std::vector<Binding> listed;
        for (const JsonMember& bound : at(bindings, family.bindingsKey).members) {
            Binding& binding = listed.emplace_back(bound.key);
            for (const Json& control : bound.value.items) (this->*family.add)(control, binding);
        }
        return listed;
    }

    std::vector<Binding> bind(const Family& family, Names usual) {
        const std::vector<Binding> listed = bindListed(family, given_);
        std::vector<Binding> bindings;
        for (const std::string_view name : namesOf(family, std::move(usual))) {
            const auto given = std::ranges::find(listed, name, &Binding::name);
            bindings.push_back(given != listed.end() ? *given : bindByName(family, std::string(name)));
        }
        return bindings;
    }

    [[nodiscard]] Binding bindByName(const Family& family, const std::string& name) const {
        const auto part = family.parts.find(name);
        const bool isRead = part != family.parts.end();
        const std::string& role = isRead && family.defaults(name).empty() ? part->second : name;
        Binding binding{name, family.defaults(role)};
        // A control on the screen takes room, so a name gets one only if the game is known to use it.
        if (!binding.controls.empty() && (isRead || game_.document().find(family.declarationKey)))
            if (const auto touch = defaultTouchControl(role, family.bindingsKey == "axes"))
                binding.controls.push_back(*touch);
        return binding;
    }

    /// The place of a key's text among `choices`, or 0 after an error.
    std::uint8_t choiceAt(const Json& json, std::string_view key, const Names& choices, std::string_view spelt) {
        const auto found = std::ranges::find(choices, at(json, key).text);
        if (found != choices.end()) return static_cast<std::uint8_t>(found - choices.begin());
        diagnostics_.error("game.bad-value", format("{} must be {}", quote(key), spelt), game_.locate(at(json, key)));
        return 0;
    }

    void addToAction(const Json& json, Binding& action) {
        std::vector<Control>& controls = action.controls;
        const std::string& kind = at(json, "kind").text;
        if (json.kind == Kind::String) controls.push_back(key(json, 1));
        if (kind == "key" && hasKeys(json, {{"code", Kind::String}})) controls.push_back(key(at(json, "code"), 1));
        if ((kind == "mouseButton" || kind == "gamepadButton") && hasKeys(json, {{"button", Kind::Number}}))
            controls.push_back(
                {kind == "mouseButton" ? MouseButton : PadButton, {}, indexAt(json, "button"), 1, kDefaultThreshold});
        if (kind == "gamepadAxis" &&
            hasKeys(json, {{"axis", Kind::Number}, {"direction", Kind::String}}, {"threshold"})) {
            const int way = choiceAt(json, "direction", {"negative", "positive"}, R"("negative" or "positive")");
            controls.push_back({PadAxis,
                                {},
                                indexAt(json, "axis"),
                                way == 0 ? -1.0 : 1.0,
                                numberAt(json, "threshold", kDefaultThreshold)});
        }
        if (kind == "touchButton" && hasKeys(json, {}, {"label"}))
            controls.push_back({TouchButton, json.find("label") ? at(json, "label").text : action.name});
        if (kind == "touchStick" && hasKeys(json, {{"direction", Kind::String}})) {
            const int way =
                choiceAt(json, "direction", {"left", "right", "up", "down"}, R"("left", "right", "up" or "down")");
            controls.push_back(
                {TouchStick, {}, static_cast<std::uint8_t>(way / 2), way % 2 == 0 ? -1.0 : 1.0, kDefaultThreshold});
        }
    }

    void addToAxis(const Json& json, Binding& axis) {
        std::vector<Control>& controls = axis.controls;
        const double sign = at(json, "invert").boolean ? -1 : 1;
        const std::string& kind = at(json, "kind").text;
        if (kind == "keys" && hasKeys(json, {{"negative", Kind::Array}, {"positive", Kind::Array}})) {
            for (const Json& code : at(json, "negative").items) controls.push_back(key(code, -1));
            for (const Json& code : at(json, "positive").items) controls.push_back(key(code, 1));
        }
        if (kind == "gamepadButtons" && hasKeys(json, {{"negative", Kind::Number}, {"positive", Kind::Number}})) {
            controls.push_back({PadButton, {}, indexAt(json, "negative"), -1});
            controls.push_back({PadButton, {}, indexAt(json, "positive"), 1});
        }
        if (kind == "gamepadAxis" && hasKeys(json, {{"axis", Kind::Number}}, {"deadZone", "invert"})) {
            controls.push_back(
                {PadAxis, {}, indexAt(json, "axis"), sign, numberAt(json, "deadZone", kDefaultDeadZone)});
        }
        if (kind == "touchStick" && hasKeys(json, {{"axis", Kind::String}}, {"invert"}))
            controls.push_back(
                {TouchStick, {}, choiceAt(json, "axis", {"x", "y"}, R"("x" or "y")"), sign, kDefaultDeadZone});
    }

    [[nodiscard]] Json usualLook() const {
        // Script classes may want the pointer for themselves. A NodeTool game has none, and may read `look` anywhere.
        const bool captures = uses_.followCamera || (game_.isFromNodeTool() && !game_.is2d());
        if (!captures && !uses_.orbitCamera) return {};
        return parseJson(format(R"([{}{{"kind": "mouseDrag"}}, {{"kind": "gamepadStick"}}, {{"kind": "touchDrag"}}])",
                                captures ? R"({"kind": "mouse"}, )" : ""))
            .value();
    }

    void readLook(const Json& list, Controls& controls) {
        for (const Json& json : list.items) {
            // A positive `look` turns left and up.
            const auto add = [&](Control::Device device, std::uint8_t x, std::uint8_t y, double scale,
                                 double deadZone) {
                controls.lookX.push_back({device, {}, x, -scale, deadZone});
                controls.lookY.push_back({device, {}, y, at(json, "invertY").boolean ? scale : -scale, deadZone});
            };
            const std::string& kind = at(json, "kind").text;
            for (const auto& [name, device] :
                 {std::pair("mouse", MouseMotion), {"mouseDrag", MouseDrag}, {"touchDrag", TouchDrag}})
                if (kind == name && hasKeys(json, {}, {"sensitivity", "invertY"}))
                    add(device, 0, 1, numberAt(json, "sensitivity", 1), 0);
            controls.capturesPointer = controls.capturesPointer || kind == "mouse";
            if (kind == "gamepadStick" && hasKeys(json, {}, {"xAxis", "yAxis", "deadZone", "speed", "invertY"})) {
                add(PadAxis, indexAt(json, "xAxis", 2), indexAt(json, "yAxis", 3), numberAt(json, "speed", 10),
                    numberAt(json, "deadZone", kDefaultDeadZone));
            }
        }
    }

    Control key(const Json& code, double scale) {
        if (!std::ranges::contains(platform::keyNames(), code.text)) {
            const std::vector<Control> meant = defaultActionControls(code.text);
            diagnostics_.warning("game.unknown-control", format("there is no key {}", quote(code.text)),
                                 game_.locate(code),
                                 suggestWord(meant.empty() ? code.text : meant[0].key, platform::keyNames()));
        }
        return {.key = code.text, .scale = scale};
    }

    /// The schema knows the keys of all kinds of control together. This holds a control to those of its own.
    bool hasKeys(const Json& json, std::initializer_list<std::pair<std::string_view, Kind>> needed,
                 Names allowed = {}) {
        const std::size_t errorsBefore = diagnostics_.errorCount();
        const std::string subject = format("a {} control", quote(at(json, "kind").text));
        for (const auto& [name, kind] : needed) {
            allowed.push_back(name);
            if (at(json, name).kind == kind) continue;
            diagnostics_.error(json.find(name) ? "game.bad-value" : "game.missing-key",
                               format("{} needs {} as its {}", subject, Json{.kind = kind}.kindName(), quote(name)),
                               game_.locate(json.find(name) ? at(json, name) : json));
        }
        for (const JsonMember& member : json.members) {
            if (member.key == "kind" || std::ranges::contains(allowed, member.key)) continue;
            diagnostics_.error("game.unknown-key", format("{} has no key {}", subject, quote(member.key)),
                               game_.locateKey(member), suggestWord(member.key, allowed));
        }
        return diagnostics_.errorCount() == errorsBefore;
    }

    const sim::Game& game_;
    const Json& given_;
    Uses uses_;
    Diagnostics& diagnostics_;
};

} // namespace

Controls readControls(const sim::Game& game, Diagnostics& diagnostics) {
    return Reader(game, diagnostics).read();
}

} // namespace rondo::player
