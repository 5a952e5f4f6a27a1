// Which values a widget's keys can have, and how they are written.
#include <rondo/core/characters.hpp>
#include <rondo/core/text.hpp>
#include <rondo/world/screen.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace rondo {
namespace {

using Type = WidgetKeyInfo::Type;
using Kind = Json::Kind;

constexpr double kLargestColor = UINT32_MAX;

std::string_view nameOf(WidgetKind kind) {
    return kWidgetKindNames[std::to_underlying(kind)];
}

/// A stack has words of its own for `align` and `direction`.
bool offers(WidgetKind kind, std::string_view choice) {
    constexpr std::array<std::string_view, 4> kOfStacks{"start", "end", "vertical", "horizontal"};
    return choice == "center" || std::ranges::contains(kOfStacks, choice) == (kind == WidgetKind::Stack);
}

std::string expectation(WidgetKind kind, const WidgetKeyInfo& info) {
    const std::string range = info.least == -info.most ? format("within ±{:g}", info.most)
                                                       : format("from {:g} to {:g}", info.least, info.most);
    switch (info.type) {
    case Type::Number: return "a number " + range;
    case Type::Positive: return format("a number above 0 and up to {:g}", info.most);
    case Type::Whole: return "a whole number " + range;
    case Type::Flag: return "true or false";
    case Type::Color: return "a colour, as '#rrggbb' or '#rrggbbaa'";
    case Type::Entity: return "an entity";
    case Type::Text:
    case Type::Name: return format("a string of at most {:g} characters", info.most);
    case Type::Point: return "{x, y} or [x, y], each " + range;
    case Type::Place: return "{x, y, z} or [x, y, z], each " + range;
    case Type::Choice: break;
    }
    std::string words;
    for (const std::string_view choice : info.choices)
        if (offers(kind, choice)) words += (words.empty() ? "one of " : ", ") + quote(choice);
    return words;
}

std::unexpected<Error> badValue(WidgetKind kind, const WidgetKeyInfo& info, std::string_view found) {
    return fail("hud.bad-value", format("{} must be {}, not {}", quote(info.name), expectation(kind, info), found));
}

std::unexpected<Error> wrongKind(WidgetKind kind, const WidgetKeyInfo& info) {
    std::vector<std::string_view> takers;
    for (std::size_t i = 0; i < kWidgetKindNames.size(); i++) {
        const auto taker = static_cast<WidgetKind>(i);
        if (info.isFor(taker) && (taker != WidgetKind::Label || takers.empty())) takers.push_back(nameOf(taker));
    }
    std::string list;
    for (std::size_t i = 0; i < takers.size(); i++) {
        list += i == 0 ? "" : i + 1 == takers.size() ? " or " : ", ";
        list += format("{} {}", takers[i] == "image" ? "an" : "a", takers[i]);
    }
    return fail("hud.unknown-key",
                format("{} is for {}, and not the kind {}", quote(info.name), list, quote(nameOf(kind))));
}

std::unexpected<Error> unknownKey(WidgetKind kind, std::string_view name) {
    std::vector<std::string_view> known;
    for (const WidgetKey key : kWidgetKeys)
        if (infoOf(key).isFor(kind)) known.push_back(infoOf(key).name);
    return fail("hud.unknown-key", format("the kind {} has no key {}", quote(nameOf(kind)), quote(name)), {},
                suggestWord(name, known));
}

bool fits(WidgetKind kind, const WidgetKeyInfo& info, const WidgetChange& change) {
    const auto within = [&](double number) { return number >= info.least && number <= info.most; };
    const auto& [x, y, z] = change.numbers;
    const bool isWhole = x >= 0 && x == std::trunc(x);
    switch (info.type) {
    case Type::Positive: return x > 0 && within(x);
    case Type::Whole:
    case Type::Entity: return isWhole && within(x);
    case Type::Flag: return x == 0 || x == 1;
    case Type::Color: return isWhole && x <= kLargestColor;
    case Type::Choice:
        return isWhole && x < static_cast<double>(info.choices.size()) &&
               offers(kind, info.choices[static_cast<std::size_t>(x)]);
    case Type::Text:
    case Type::Name: // Bytes that continue no character count too.
        return within(static_cast<double>(std::max(countCharacters(change.text), change.text.size() / 4)));
    default: return within(x) && within(y) && within(z);
    }
}

std::optional<double> parseColor(const Json& value) {
    if (value.kind == Kind::Number) return value.number * 256 + 255;
    const std::string& text = value.text;
    std::uint32_t digits = 0;
    const char* end = text.data() + text.size();
    if ((text.size() != 7 && text.size() != 9) || text[0] != '#' ||
        std::from_chars(text.data() + 1, end, digits, 16).ptr != end)
        return std::nullopt;
    return text.size() == 7 ? digits << 8 | 0xff : digits;
}

/// A place may leave out its z, as in a 2D game.
std::optional<Vec3> parsePoint(const Json& value, std::size_t most) {
    constexpr std::array<std::string_view, 3> kAxes{"x", "y", "z"};
    const std::size_t count = value.items.size() + value.members.size();
    if (count < 2 || count > most) return std::nullopt;
    std::array<double, 3> numbers{};
    for (std::size_t i = 0; i < count; i++) {
        const Json* part = value.kind == Kind::Array ? &value.items[i] : value.find(kAxes[i]);
        if (!part || part->kind != Kind::Number) return std::nullopt;
        numbers[i] = part->number;
    }
    return Vec3{numbers[0], numbers[1], numbers[2]};
}

std::optional<Vec3> parseNumbers(const WidgetKeyInfo& info, const Json& value) {
    const auto given = [&](Kind kind, double number) {
        return value.kind == kind ? std::optional(Vec3{number}) : std::nullopt;
    };
    switch (info.type) {
    case Type::Flag: return given(Kind::Boolean, value.boolean);
    case Type::Color: return parseColor(value).transform([](double color) { return Vec3{color}; });
    case Type::Choice:
        return given(Kind::String,
                     static_cast<double>(std::ranges::find(info.choices, value.text) - info.choices.begin()));
    case Type::Text:
    case Type::Name: return given(Kind::String, 0);
    case Type::Point: return parsePoint(value, 2);
    case Type::Place: return parsePoint(value, 3);
    default: return given(Kind::Number, value.number);
    }
}

std::string show(const Json& value) {
    if (value.kind == Kind::String) return "the string " + quote(value.text);
    if (value.kind == Kind::Number) return format("{}", value.number);
    const std::string written = value.dump();
    return written.size() <= 40 ? written : std::string(value.kindName());
}

Status checkAsset(const ScreenDesign& design, const WidgetChange& change, std::string_view mediaKind) {
    const auto isOfKind = [&](const ScreenDesign::Asset& it) {
        return it.mediaKind.empty() || it.mediaKind == mediaKind;
    };
    const auto found = design.assets.find(change.text);
    if (found != design.assets.end() ? isOfKind(found->second) : change.text.contains('.')) return {};
    std::vector<std::string_view> known;
    for (const auto& [name, asset] : design.assets)
        if (isOfKind(asset)) known.emplace_back(name);
    return fail("hud.missing-reference",
                format("{} must be {} {} under 'assets', or a path: there is no {} asset {}",
                       quote(infoOf(change.key).name), mediaKind == "image" ? "an" : "a", mediaKind, mediaKind,
                       quote(change.text)),
                {}, suggestWord(change.text, known));
}

Status checkReference(const ScreenDesign& design, const WidgetChange& change) {
    if (change.text.empty()) return {};
    if (change.key == WidgetKey::FontId) return checkAsset(design, change, "font");
    if (change.key == WidgetKey::AssetId) return checkAsset(design, change, "image");
    if (change.key != WidgetKey::Action || !design.actions || std::ranges::contains(*design.actions, change.text))
        return {};
    const std::vector<std::string_view> known(design.actions->begin(), design.actions->end());
    return fail("hud.missing-reference", format("there is no input action {}", quote(change.text)), {},
                suggestWord(change.text, known));
}

} // namespace

std::string_view ScreenDesign::pathOf(std::string_view name) const {
    const auto found = assets.find(name);
    return found != assets.end() ? found->second.path : name;
}

Status ScreenDesign::check(WidgetKind kind, const WidgetChange& change) const {
    const WidgetKeyInfo& info = infoOf(change.key);
    if (!info.isFor(kind)) return wrongKind(kind, info);
    if (change.resets) return {};
    if (fits(kind, info, change)) return checkReference(*this, change);
    const auto& [x, y, z] = change.numbers;
    if (change.key >= WidgetKey::Anchor) return badValue(kind, info, format("[{}, {}, {}]", x, y, z));
    return badValue(kind, info, info.isText() ? quote(change.text) : format("{}", x));
}

Result<WidgetChange> ScreenDesign::read(WidgetKind kind, std::string_view key, const Json& value) const {
    const std::optional<WidgetKey> known = findWidgetKey(key);
    if (!known) return unknownKey(kind, key);
    const WidgetKeyInfo& info = infoOf(*known);
    if (!info.isFor(kind)) return wrongKind(kind, info);
    if (value.kind == Kind::Null) return WidgetChange{.key = *known, .resets = true};

    const std::optional<Vec3> numbers = parseNumbers(info, value);
    const WidgetChange change{*known, numbers.value_or(Vec3{}), info.isText() ? value.text : std::string_view()};
    if (!numbers || !fits(kind, info, change)) return badValue(kind, info, show(value));
    RONDO_TRY(checkReference(*this, change));
    return change;
}

} // namespace rondo
