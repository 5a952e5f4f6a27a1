#include <rondo/world/widget.hpp>

#include <algorithm>
#include <bit>

namespace rondo {
namespace {

using Type = WidgetKeyInfo::Type;

constexpr std::uint8_t kPanel = 1, kImage = 2, kText = 4, kBar = 8, kButton = 16, kStack = 32, kGrid = 64, kLabel = 128;
constexpr std::uint8_t kAll = 255, kNodes = kAll - kLabel, kLists = kStack | kGrid, kHolders = kPanel | kLists;
constexpr std::uint8_t kWritten = kText | kButton | kLabel, kBoxes = kHolders | kBar | kButton;

constexpr std::array<std::string_view, 5> kAligns{"left", "center", "right", "start", "end"};
constexpr std::array<std::string_view, 6> kDirections{"leftToRight", "rightToLeft", "bottomToTop",
                                                      "topToBottom", "vertical",    "horizontal"};

/// In the order of `WidgetKey`.
constexpr auto kKeys = std::to_array<WidgetKeyInfo>({
    {"text", Type::Text, kWritten, 0, 4096},
    {"x", Type::Number, kLabel, -1e15, 1e15},
    {"y", Type::Number, kLabel, -1e15, 1e15},
    {"size", Type::Positive, kWritten, 0, 256},
    {"color", Type::Color, kAll - kLists},
    {"align", Type::Choice, kWritten | kStack, 0, 0, kAligns},
    {"fontId", Type::Name, kWritten, 0, 1024},
    {"value", Type::Number, kBar, 0, 1e9},
    {"max", Type::Positive, kBar, 0, 1e9},
    {"visible", Type::Flag, kAll},
    {"opacity", Type::Number, kAll, 0, 1},
    {"parent", Type::Name, kNodes, 0, 64},
    {"width", Type::Positive, kAll, 0, 4096},
    {"height", Type::Positive, kNodes, 0, 4096},
    {"stretch", Type::Flag, kNodes},
    {"padding", Type::Number, kHolders | kButton, 0, 4096},
    {"gap", Type::Number, kLists, 0, 4096},
    {"columns", Type::Whole, kGrid, 1, 32},
    {"direction", Type::Choice, kBar | kStack, 0, 0, kDirections},
    {"background", Type::Color, kBoxes - kPanel},
    {"cornerRadius", Type::Number, kBoxes, 0, 256},
    {"border", Type::Number, kBoxes, 0, 256},
    {"borderColor", Type::Color, kBoxes},
    {"bold", Type::Flag, kWritten},
    {"outline", Type::Color, kWritten},
    {"shadow", Type::Flag, kWritten},
    {"assetId", Type::Name, kImage, 0, 1024},
    {"action", Type::Name, kButton, 0, 1024},
    {"enabled", Type::Flag, kButton},
    {"focusNavigation", Type::Flag, kHolders | kButton},
    {"player", Type::Whole, kAll, 0, 7},
    {"entityId", Type::Name, kAll, 0, 1024},
    {"entity", Type::Entity, kAll, 0, 0x1p53},
    {"healthOf", Type::Name, kBar, 0, 1024},
    {"seconds", Type::Positive, kLabel, 0, 1e6},
    {"rise", Type::Number, kLabel, -4096, 4096},
    {"age", Type::Whole, kLabel, 0, 1e15},
    {"anchor", Type::Point, kAll, 0, 1},
    {"pivot", Type::Point, kAll, 0, 1},
    {"offset", Type::Point, kAll, -4096, 4096},
    {"position", Type::Place, kAll, -1e15, 1e15},
});
static_assert(kKeys.size() == kWidgetKeys.size());

} // namespace

const WidgetKeyInfo& infoOf(WidgetKey key) {
    return kKeys[std::to_underlying(key)];
}

std::optional<WidgetKey> findWidgetKey(std::string_view name) {
    const auto* found = std::ranges::find(kKeys, name, &WidgetKeyInfo::name);
    return found == kKeys.end() ? std::nullopt : std::optional(kWidgetKeys[found - kKeys.begin()]);
}

Color Widget::color(WidgetKey key, Color fallback) const {
    if (!has(key)) return fallback;
    Color given = Color::hex(whole(key) >> 8);
    given.a = static_cast<float>(whole(key) & 0xff) / 255;
    return given;
}

WidgetChange Widget::get(WidgetKey key, const TextPool& texts) const {
    if (!has(key)) return {.key = key, .resets = true};
    if (infoOf(key).isText()) return {.key = key, .text = texts[text(key)]};
    return {key, key >= WidgetKey::Anchor ? point(key) : Vec3{number(key)}};
}

void Widget::set(const WidgetChange& change, TextPool& texts) {
    const std::size_t index = std::to_underlying(change.key);
    const WidgetKeyInfo& info = infoOf(change.key);
    const bool resets = change.resets || (info.type == Type::Name && change.text.empty());
    changed_ |= bit(change.key);
    given_ = resets ? given_ & ~bit(change.key) : given_ | bit(change.key);
    if (index >= kNumbers)
        points_[index - kNumbers] = change.numbers;
    else
        numbers_[index] = info.isText() ? std::to_underlying(texts.intern(change.text)) : change.numbers.x;
}

void Widget::take(const Widget& other, std::uint64_t keys) {
    given_ = (given_ & ~keys) | (other.given_ & keys);
    for (; keys != 0; keys &= keys - 1) {
        const auto index = static_cast<std::size_t>(std::countr_zero(keys));
        if (index >= kNumbers)
            points_[index - kNumbers] = other.points_[index - kNumbers];
        else
            numbers_[index] = other.numbers_[index];
    }
}

} // namespace rondo
