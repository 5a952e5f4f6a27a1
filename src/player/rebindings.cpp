#include "rebindings.hpp"

#include "default_controls.hpp"

#include <rondo/core/files.hpp>
#include <rondo/core/json.hpp>
#include <rondo/core/text.hpp>
#include <rondo/platform/window.hpp>
#include <rondo/world/input.hpp>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <utility>

namespace rondo::player {
namespace {

namespace fs = std::filesystem;
using enum Control::Device;

constexpr std::string_view kMouseLabels[] = {"Left mouse", "Middle mouse", "Right mouse"};
constexpr std::string_view kButtonLabels[] = {"A",      "B",        "X",        "Y",         "LB",   "RB",
                                              "LT",     "RT",       "Back",     "Start",     "L3",   "R3",
                                              "Pad up", "Pad down", "Pad left", "Pad right", "Guide"};
constexpr std::string_view kStickLabels[] = {"Left stick left", "Left stick right", "Left stick up",
                                             "Left stick down", "Right stick left", "Right stick right",
                                             "Right stick up",  "Right stick down"};

bool isOnDesk(const Control& control) {
    return control.device == Key || control.device == MouseButton;
}

/// How the file spells it.
std::string spell(const Control& control) {
    switch (control.device) {
    case MouseButton: return format("Mouse{}", control.index);
    case PadButton: return format("Button{}", control.index);
    case PadAxis: return format("Axis{}{}", control.index, control.scale < 0 ? '-' : '+');
    default: return control.key;
    }
}

std::optional<Control> parseControl(const std::string& text) {
    if (std::ranges::contains(platform::keyNames(), text)) return Control{.key = text};
    for (std::uint8_t index = 0; index < 32; index++) {
        for (const auto& [device, scale] : {std::pair(MouseButton, 1.0), {PadButton, 1}, {PadAxis, -1}, {PadAxis, 1}})
            if (Control control{device, {}, index, scale}; spell(control) == text) return control;
    }
    return std::nullopt;
}

std::string labelOf(const Control& control) {
    const auto among = [&](std::span<const std::string_view> labels, std::size_t index) {
        return index < labels.size() ? std::string(labels[index]) : spell(control);
    };
    switch (control.device) {
    case MouseButton: return among(kMouseLabels, control.index);
    case PadButton: return among(kButtonLabels, control.index);
    case PadAxis: return among(kStickLabels, 2 * control.index + (control.scale > 0 ? 1 : 0));
    default: return platform::keyLabel(control.key);
    }
}

/// The binding that a name means, and which half of it: -1 or 1, or 0 for an action.
auto findBinding(auto& controls, std::string_view name) -> std::pair<decltype(controls.actions.data()), double> {
    if (const auto action = std::ranges::find(controls.actions, name, &Binding::name); action != controls.actions.end())
        return {&*action, 0};
    if (!name.ends_with('-') && !name.ends_with('+')) return {};
    const auto axis = std::ranges::find(controls.axes, name.substr(0, name.size() - 1), &Binding::name);
    return {axis == controls.axes.end() ? nullptr : &*axis, name.ends_with('-') ? -1 : 1};
}

/// A stick serves both halves of an axis.
bool serves(const Control& control, double half) {
    return half == 0 || control.device == PadAxis || control.scale * half > 0;
}

void rebind(Controls& controls, std::string_view name, std::span<const Control> choices) {
    const auto [binding, half] = findBinding(controls, name);
    if (!binding) return;
    for (const Control& chosen : choices) {
        std::erase_if(binding->controls, [&](const Control& old) {
            return (chosen.isOfPad() ? old.isOfPad() : isOnDesk(old)) && serves(old, half);
        });
    }
    for (Control chosen : choices) {
        if (half != 0) chosen.scale *= half;
        chosen.threshold = half == 0 ? kDefaultThreshold : kDefaultDeadZone;
        binding->controls.push_back(std::move(chosen));
    }
}

std::vector<std::string> seatNames() {
    std::vector<std::string> names{Rebindings::seatOf(0, 1)};
    for (std::size_t player = 0; player < kMaxPlayers; player++)
        names.push_back(Rebindings::seatOf(player, kMaxPlayers));
    return names;
}

} // namespace

std::vector<std::string> rebindableNames(const Controls& controls) {
    std::vector<std::string> names;
    names.reserve(controls.actions.size() + 2 * controls.axes.size());
    for (const Binding& action : controls.actions) names.push_back(action.name);
    for (const Binding& axis : controls.axes) names.insert(names.end(), {axis.name + '-', axis.name + '+'});
    return names;
}

std::string labelOf(const Controls& controls, std::string_view name, bool onPad) {
    const auto [binding, half] = findBinding(controls, name);
    if (!binding) return {};
    for (const bool pad : {onPad, !onPad}) {
        for (Control control : binding->controls) {
            if (!(pad ? control.isOfPad() : isOnDesk(control)) || !serves(control, half)) continue;
            if (half != 0) control.scale *= half;
            return labelOf(control);
        }
    }
    return {};
}

Rebindings::Rebindings(std::string path, const Controls& controls, Diagnostics& diagnostics) : path_(std::move(path)) {
    std::error_code ignored;
    if (!fs::exists(path_, ignored)) return;
    const auto warn = [&](std::string message, SourceLocation where) {
        isFaulty_ = true;
        where.file = path_;
        diagnostics.warning("controls.bad-file", std::move(message), std::move(where),
                            R"(it should be like {"alone": {"jump": ["KeyK", "Button3"]}}; mend it or delete it)");
    };
    SourceFiles folder(fs::path(path_).parent_path().string());
    const Result<const SourceFile*> file = folder.read(fs::path(path_).filename().string());
    const Result<Json> json = file.and_then([](const SourceFile* read) { return parseJson(*read); });
    if (!json) {
        warn(json.error().message, json.error().where);
        return;
    }
    const auto expect = [&](const Json& value, bool holds, std::string_view what) {
        if (!holds) warn(format("this is not {}", what), (*file)->locate(value.offset, value.size));
        return holds;
    };
    const auto expectKey = [&](const JsonMember& member, const std::vector<std::string>& known, std::string_view what) {
        if (std::ranges::contains(known, member.key)) return;
        isFaulty_ = true;
        SourceLocation where = (*file)->locate(member.keyOffset, member.keySize);
        where.file = path_;
        diagnostics.warning("controls.bad-file", format("there is no {} {}", what, quote(member.key)), std::move(where),
                            suggestWord(member.key, std::vector<std::string_view>(known.begin(), known.end())));
    };
    const std::vector<std::string> seats = seatNames(), names = rebindableNames(controls);
    expect(*json, json->kind == Json::Kind::Object, "an object");
    for (const JsonMember& seat : json->members) {
        expectKey(seat, seats, "player");
        expect(seat.value, seat.value.kind == Json::Kind::Object, "an object");
        for (const JsonMember& name : seat.value.members) {
            expectKey(name, names, "action or half of an axis");
            expect(name.value, name.value.kind == Json::Kind::Array, "a list of controls");
            for (const Json& item : name.value.items)
                if (const auto control = parseControl(item.text); expect(item, control.has_value(), "a control"))
                    seats_[seat.key][name.key].push_back(*control);
        }
    }
}

std::string Rebindings::seatOf(std::size_t player, std::size_t count) {
    return count == 1 ? "alone" : format("player{}", player);
}

void Rebindings::applyTo(Controls& controls, const std::string& seat) const {
    const auto chosen = seats_.find(seat);
    if (chosen == seats_.end()) return;
    for (const auto& [name, list] : chosen->second) rebind(controls, name, list);
}

Status Rebindings::choose(const std::string& seat, const std::string& name, const Control& control) {
    auto& names = seats_[seat];
    // An older choice for the other half would otherwise push out a stick, or be pushed out, by the order of names.
    if (const char sign = name.back(); control.isOfPad() && (sign == '-' || sign == '+')) {
        const auto other = names.find(name.substr(0, name.size() - 1) + (sign == '-' ? '+' : '-'));
        if (other != names.end()) {
            std::erase_if(other->second, [&](const Control& old) {
                return old.isOfPad() && (old.device == PadAxis || control.device == PadAxis);
            });
        }
    }
    std::erase_if(names[name], [&](const Control& old) { return old.isOfPad() == control.isOfPad(); });
    names[name].push_back(control);
    return write();
}

Status Rebindings::forget(const std::string& seat) {
    return seats_.erase(seat) > 0 ? write() : Status();
}

Status Rebindings::write() {
    if (path_.empty()) return {};
    JsonWriter json;
    json.beginObject({});
    for (const auto& [seat, names] : seats_) {
        json.beginObject(seat);
        for (const auto& [name, controls] : names) {
            json.beginList(name);
            for (const Control& control : controls) json.text({}, spell(control));
            json.end();
        }
        json.end();
    }
    json.end();

    std::error_code error;
    fs::create_directories(fs::path(path_).parent_path(), error);
    if (!error && std::exchange(isFaulty_, false)) fs::rename(path_, path_ + ".faulty", error);
    if (!error) error = replaceFile(path_, json.json() + '\n');
    if (!error) return {};
    return fail("controls.unwritable", format("the chosen controls cannot be kept: {}", error.message()), {path_},
                "they last until the game ends");
}

} // namespace rondo::player
