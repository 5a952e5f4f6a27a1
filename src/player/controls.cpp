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
    bool followCamera = false;

private:
    void scan(const Json& holder) {
        for (const Json& entity : at(holder, "entities").items) {
            followCamera = followCamera || at(entity, "camera3d", "behavior", "kind").text == "follow";
            note(actions, at(entity, "character3d", "jumpAction"), "jump");
            note(axes, at(entity, "character3d", "moveXAxis"), "moveX");
            note(axes, at(entity, "character3d", "moveZAxis"), "moveZ");
            for (const Json& behavior : at(entity, "behaviors").items)
                for (const char* way : {"left", "right", "up", "down"}) note(actions, at(behavior, way), way);
        }
    }

    static void note(std::map<std::string, std::string>& parts, const Json& name, const char* part) {
        if (name.kind == Kind::String) parts.emplace(name.text, part);
    }
};

class Reader {
public:
    Reader(const sim::Game& game, Diagnostics& diagnostics)
        : game_(game), given_(at(game.document(), "inputBindings")), uses_(game), diagnostics_(diagnostics) {}

    Controls read() {
        Controls controls;
        const bool flat = game_.is2d();
        controls.actions =
            bind({"actions", "inputActions", uses_.actions, defaultActionControls, &Reader::addToAction},
                 flat ? Names{"left", "right", "up", "down", "jump", "space", "fire"} : Names{"jump", "fire"});
        if (flat) {
            for (const JsonMember& member : given_.members) {
                if (member.key == "actions" || (member.value.members.empty() && member.value.items.empty())) continue;
                diagnostics_.error("game.wrong-dimension", format("{} is for 3D games", quote(member.key)),
                                   game_.locateKey(member), "a 2D game's input is its actions");
            }
            return controls;
        }
        controls.axes =
            bind({"axes", "inputAxes", uses_.axes, defaultAxisControls, &Reader::addToAxis}, {"moveX", "moveZ"});
        readLook(controls);
        return controls;
    }

private:
    using Names = std::vector<std::string_view>;

    /// What actions and axes differ in.
    struct Family {
        std::string_view bindingsKey, declarationKey;
        const std::map<std::string, std::string>& parts;
        std::vector<Control> (*defaults)(std::string_view);
        void (Reader::*add)(const Json&, std::vector<Control>&);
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

        for (const JsonMember& bound : at(given_, family.bindingsKey).members) {
            if (!declared) include(bound.key);
            if (std::ranges::contains(names, bound.key)) continue;
            diagnostics_.error("game.undeclared-input",
                               format("{} does not list {}", quote(family.declarationKey), quote(bound.key)),
                               game_.locateKey(bound), suggestWord(bound.key, names));
        }
        return names;
    }

    std::vector<Binding> bind(const Family& family, Names usual) {
        std::vector<Binding> bindings;
        for (const std::string_view name : namesOf(family, std::move(usual))) {
            Binding& binding = bindings.emplace_back(std::string(name));
            if (const Json* list = at(given_, family.bindingsKey).find(name)) {
                for (const Json& control : list->items) (this->*family.add)(control, binding.controls);
                continue;
            }
            binding.controls = family.defaults(name);
            if (const auto part = family.parts.find(binding.name);
                binding.controls.empty() && part != family.parts.end())
                binding.controls = family.defaults(part->second);
        }
        return bindings;
    }

    // Controls of kinds that are not named below are for touch screens, which a desktop window lacks.

    void addToAction(const Json& json, std::vector<Control>& controls) {
        const std::string& kind = at(json, "kind").text;
        if (json.kind == Kind::String) controls.push_back(key(json, 1));
        if (kind == "key" && hasKeys(json, {{"code", Kind::String}})) controls.push_back(key(at(json, "code"), 1));
        if ((kind == "mouseButton" || kind == "gamepadButton") && hasKeys(json, {{"button", Kind::Number}}))
            controls.push_back(
                {kind == "mouseButton" ? MouseButton : PadButton, {}, indexAt(json, "button"), 1, kDefaultThreshold});
        if (kind == "gamepadAxis" &&
            hasKeys(json, {{"axis", Kind::Number}, {"direction", Kind::String}}, {"threshold"})) {
            const Json& direction = at(json, "direction");
            if (direction.text != "negative" && direction.text != "positive")
                diagnostics_.error("game.bad-value", R"('direction' must be "negative" or "positive")",
                                   game_.locate(direction));
            controls.push_back({PadAxis,
                                {},
                                indexAt(json, "axis"),
                                direction.text == "negative" ? -1.0 : 1.0,
                                numberAt(json, "threshold", kDefaultThreshold)});
        }
    }

    void addToAxis(const Json& json, std::vector<Control>& controls) {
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
            controls.push_back({PadAxis,
                                {},
                                indexAt(json, "axis"),
                                at(json, "invert").boolean ? -1.0 : 1.0,
                                numberAt(json, "deadZone", kDefaultDeadZone)});
        }
    }

    void readLook(Controls& controls) {
        static const Json kUsualLook = parseJson(R"([{"kind": "mouse"}, {"kind": "gamepadStick"}])").value();
        const Json* given = given_.find("look");
        // Script classes may want the pointer for themselves. A NodeTool game has none, and may read `look` anywhere.
        if (!given && !uses_.followCamera && !game_.isFromNodeTool()) return;

        for (const Json& json : (given ? *given : kUsualLook).items) {
            // A positive `look` turns left and up.
            const auto add = [&](Control::Device device, std::uint8_t x, std::uint8_t y, double scale,
                                 double deadZone) {
                controls.lookX.push_back({device, {}, x, -scale, deadZone});
                controls.lookY.push_back({device, {}, y, at(json, "invertY").boolean ? scale : -scale, deadZone});
            };
            const std::string& kind = at(json, "kind").text;
            if (kind == "mouse" && hasKeys(json, {}, {"sensitivity", "invertY"})) {
                add(MouseMotion, 0, 1, numberAt(json, "sensitivity", 1), 0);
                controls.capturesPointer = true;
            }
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
