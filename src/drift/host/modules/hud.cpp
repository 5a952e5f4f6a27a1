// `drift/hud`: labels and widgets, and the numbers in their texts.
#include "host/modules/binding.hpp"
#include "host/modules/modules.hpp"

#include <rondo/core/text.hpp>
#include <rondo/world/screen.hpp>

#include <charconv>
#include <cmath>

namespace rondo::drift {
namespace {

using Key = WidgetKey;

constexpr std::int64_t kCallWork = 100;
constexpr std::size_t kLongestText = 4096;

/// The screen stores texts, which moves the world's. So a call works on copies, whose memory is kept for the next.
struct Scratch {
    std::string id, name;
    Json value;
};
thread_local Scratch scratch;

std::string_view copied(Ecs& ecs, TextId text, std::string& room) {
    room = ecs.world().texts()[text];
    ecs.work() -= std::ssize(room);
    return room;
}

/// Calls `use(screen, id)`, unless there is no screen, as between ticks.
Status onScreen(Ecs& ecs, TextId id, const auto& use) {
    const TickContext* tick = ecs.runtime().tick;
    if (!tick || !tick->screen) return {};
    Screen& screen = *tick->screen;
    ecs.work() -= kCallWork + std::ssize(screen.widgets()) + std::ssize(screen.labels());
    return use(screen, copied(ecs, id, scratch.id));
}

Status change(Ecs& ecs, TextId id, std::initializer_list<WidgetChange> changes) {
    return onScreen(ecs, id, [&](Screen& screen, std::string_view name) { return screen.change(name, changes); });
}

Status setLabel(Ecs& ecs, TextId id, TextId text, WidgetChange first, WidgetChange second) {
    return onScreen(ecs, id, [&](Screen& screen, std::string_view name) {
        return screen.setLabel(name, {{{Key::Text, {}, copied(ecs, text, scratch.value.text)}, first, second}});
    });
}

const Json& written(Ecs& ecs, TextId text) {
    scratch.value.kind = Json::Kind::String;
    copied(ecs, text, scratch.value.text);
    return scratch.value;
}

Status setString(Ecs& ecs, TextId id, std::string_view key, TextId value) {
    return onScreen(ecs, id, [&](Screen& screen, std::string_view name) {
        return screen.require(name)
            .and_then(
                [&](const Widget* widget) { return screen.design().read(widget->kind, key, written(ecs, value)); })
            .and_then([&](const WidgetChange& read) { return screen.change(name, {&read, 1}); });
    });
}

/// `numbers` has `count` of them.
Status setNumbers(Ecs& ecs, TextId id, TextId key, Vec3 numbers, int count) {
    using enum WidgetKeyInfo::Type;
    const std::string_view name = ecs.world().texts()[key];
    const auto takesThem = [count](Key it) {
        const auto type = infoOf(it).type;
        return count == 1 ? type == Number || type == Positive || type == Whole || type == Flag : it >= Key::Anchor;
    };
    if (const std::optional<Key> known = findWidgetKey(name); known && takesThem(*known))
        return change(ecs, id, {{*known, numbers}});
    std::vector<std::string_view> takers;
    for (const Key it : kWidgetKeys)
        if (takesThem(it)) takers.push_back(infoOf(it).name);
    return fail("hud.unknown-key",
                format("there is no key {} that takes {}", quote(name), count == 1 ? "a number" : "a point"), {},
                suggestWord(name, takers));
}

/// Puts `write(text, spec)` in the place of the pattern's first `{spec}`.
Result<TextId> fillIn(Ecs& ecs, TextId pattern, const auto& write) {
    const std::string_view whole = ecs.world().texts()[pattern];
    const std::size_t open = whole.find('{'), close = whole.find('}', open);
    std::string& text = scratch.value.text;
    text = whole.substr(0, open);
    if (close == std::string_view::npos || !write(text, whole.substr(open + 1, close - open - 1))) {
        return fail("hud.bad-pattern", format("the pattern {} has no place for the value", quote(whole)), {},
                    "write {} where it goes; for a number, {.2} gives two decimals and {03} three digits");
    }
    text += whole.substr(close + 1);
    if (text.size() > kLongestText)
        return fail("hud.bad-value", format("a text can have at most {} bytes", kLongestText));
    ecs.work() -= kCallWork + std::ssize(text);
    return ecs.world().texts().intern(text);
}

/// `spec` is the least number of whole digits after a 0, and then the number of decimals after a dot; each one digit.
bool writeNumber(std::string& text, std::string_view spec, double number) {
    const auto take = [&](char mark) {
        if (spec.size() < 2 || spec[0] != mark || spec[1] < '0' || spec[1] > '9') return 0;
        return std::exchange(spec, spec.substr(2))[1] - '0';
    };
    const int digits = take('0'), decimals = take('.');
    std::array<char, 330> room; // Enough for the largest.
    const char* end = std::to_chars(room.begin(), room.end(), std::abs(number), std::chars_format::fixed, decimals).ptr;
    const std::string_view size(room.begin(), end);
    if (number < 0 && size.find_first_not_of("0.") != std::string_view::npos) text += '-';
    text.append(std::max<std::ptrdiff_t>(digits - std::ssize(size.substr(0, size.find('.'))), 0), '0') += size;
    return spec.empty();
}

void addTexts(ModuleBuilder& module) {
    using enum Effect;
    module.add("format", {"pattern number", HudWrite, "With the number in its first `{}`, `{.2}` or `{03}`."},
               [](Ecs& ecs, TextId pattern, Real number) {
                   return fillIn(ecs, pattern, [&](std::string& text, std::string_view spec) {
                       return writeNumber(text, spec, number.value);
                   });
               });
    module.add("formatInt", {"pattern number", HudWrite, "The same for a whole number."},
               [](Ecs& ecs, TextId pattern, std::int32_t number) {
                   return fillIn(ecs, pattern, [&](std::string& text, std::string_view spec) {
                       return writeNumber(text, spec, number);
                   });
               });
    module.add("formatText", {"pattern text", HudWrite, "With the text in its first `{}`."},
               [](Ecs& ecs, TextId pattern, TextId inner) {
                   return fillIn(ecs, pattern, [&](std::string& text, std::string_view spec) {
                       text += ecs.world().texts()[inner];
                       return spec.empty();
                   });
               });
}

void addLabels(ModuleBuilder& module) {
    using enum Effect;
    module.add("label", {"id text x y", HudWrite, "Replaces the label with that id. Empty text removes it."},
               [](Ecs& ecs, TextId id, TextId text, float x, float y) {
                   return setLabel(ecs, id, text, {Key::X, {x}}, {Key::Y, {y}});
               });
    module.add("tag", {"id text entity height", HudWrite, "A label so far above an entity, for as long as that lives."},
               [](Ecs& ecs, TextId id, TextId text, Entity entity, float height) {
                   return setLabel(ecs, id, text, {Key::Entity, {static_cast<double>(entity.number())}},
                                   {Key::Position, {0, height, 0}});
               });
    module.add("popup", {"text x y z size color", HudWrite, "Text that rises from a place in the world, and fades."},
               [](Ecs& ecs, TextId text, Vec3 place, float size, TextId color) {
                   return onScreen(ecs, text, [&](Screen& screen, std::string_view shown) {
                       return screen.design()
                           .read(WidgetKind::Label, "color", written(ecs, color))
                           .and_then([&](const WidgetChange& tint) {
                               return screen.popup(
                                   {{{Key::Text, {}, shown}, {Key::Position, place}, {Key::Size, {size}}, tint}});
                           });
                   });
               });
    module.add("remove", {"id", HudWrite, "Removes a label, if there is one."}, [](Ecs& ecs, TextId id) {
        return onScreen(ecs, id, [](Screen& screen, std::string_view name) { return screen.remove(name); });
    });
}

void addChanges(ModuleBuilder& module) {
    using enum Effect;
    module.add("setText", {"id text", HudWrite, "Of a widget or a label. These all trap if there is none with the id."},
               [](Ecs& ecs, TextId id, TextId text) { return setString(ecs, id, "text", text); });
    module.add("setBar", {"id value max", HudWrite, "A value below 0 counts as 0."},
               [](Ecs& ecs, TextId id, float value, float max) {
                   return change(ecs, id, {{Key::Value, {std::min(atLeastZero(value), 1e9)}}, {Key::Max, {max}}});
               });
    module.add(
        "show", {"id visible", HudWrite, "Shows or hides it, with its children."},
        [](Ecs& ecs, TextId id, bool visible) { return change(ecs, id, {{Key::Visible, {visible ? 1.0 : 0.0}}}); });
    module.add("setString",
               {"id key value", HudWrite, "A key that is a string, such as `color`, `assetId` or `align`."},
               [](Ecs& ecs, TextId id, TextId key, TextId value) {
                   return setString(ecs, id, copied(ecs, key, scratch.name), value);
               });
    module.add("setNumber", {"id key value", HudWrite, "One such as `opacity`, `size` or `player`. A flag is 0 or 1."},
               [](Ecs& ecs, TextId id, TextId key, float value) { return setNumbers(ecs, id, key, {value}, 1); });
    module.add("setPoint", {"id key x y", HudWrite, "Its `anchor`, `pivot` or `offset`."},
               [](Ecs& ecs, TextId id, TextId key, float x, float y) { return setNumbers(ecs, id, key, {x, y}, 2); });
    module.add("follow", {"id entity height", HudWrite, "Keeps it so far above an entity."},
               [](Ecs& ecs, TextId id, Entity entity, float height) {
                   return change(
                       ecs, id,
                       {{Key::Entity, {static_cast<double>(entity.number())}}, {Key::Position, {0, height, 0}}});
               });
}

} // namespace

void addHudModule(std::vector<HostFunction>& table) {
    ModuleBuilder module("drift/hud", table);
    addLabels(module);
    addChanges(module);
    addTexts(module);
}

} // namespace rondo::drift
