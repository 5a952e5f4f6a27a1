// One thing on the screen: a node of a widget tree, or a label. It is a kind and the keys that it has been given, and
// one table of keys serves the game file and every kind of rule. See docs/hud.md.
#pragma once

#include <rondo/core/color.hpp>
#include <rondo/core/math.hpp>
#include <rondo/world/entity.hpp>
#include <rondo/world/texts.hpp>

#include <array>
#include <utility>

namespace rondo {

enum class WidgetKind : std::uint8_t { Panel, Image, Text, Bar, Button, Stack, Grid, Label };
inline constexpr std::array<std::string_view, 8> kWidgetKindNames{"panel",  "image", "text", "bar",
                                                                  "button", "stack", "grid", "label"};

[[nodiscard]] constexpr bool holdsChildren(WidgetKind kind) {
    return kind == WidgetKind::Panel || kind == WidgetKind::Stack || kind == WidgetKind::Grid;
}

/// In the order in which they are described.
enum class WidgetKey : std::uint8_t {
    Text,
    X,
    Y,
    Size,
    Color,
    Align,
    FontId,
    Value,
    Max,
    Visible,
    Opacity,
    Parent,
    Width,
    Height,
    Stretch,
    Padding,
    Gap,
    Columns,
    Direction,
    Background,
    CornerRadius,
    Border,
    BorderColor,
    Bold,
    Outline,
    Shadow,
    AssetId,
    Action,
    Enabled,
    FocusNavigation,
    Player,
    EntityId, ///< What it follows, as the game file names it.
    Entity,   ///< What it follows, as a rule does.
    HealthOf,
    Seconds,
    Rise,
    Age, ///< In ticks, of a label that has `seconds`.
    // The rest have more than one number.
    Anchor,
    Pivot,
    Offset,
    Position,
    Count,
};

enum class WidgetAlign : std::uint8_t { Left, Center, Right, Start, End };
enum class WidgetDirection : std::uint8_t { LeftToRight, RightToLeft, BottomToTop, TopToBottom, Vertical, Horizontal };

struct WidgetKeyInfo {
    /// A `Name` is a text that refers to something. A `Point` has two numbers, and a `Place` three.
    enum class Type : std::uint8_t { Number, Positive, Whole, Flag, Color, Choice, Entity, Text, Name, Point, Place };

    std::string_view name;
    Type type;
    std::uint8_t kinds;         ///< A bit for each kind that takes it.
    double least = 0, most = 0; ///< Of a number, or of a text's length.
    std::span<const std::string_view> choices;

    [[nodiscard]] bool isFor(WidgetKind kind) const { return (kinds >> std::to_underlying(kind) & 1) != 0; }
    [[nodiscard]] bool isText() const { return type == Type::Text || type == Type::Name; }
};

[[nodiscard]] const WidgetKeyInfo& infoOf(WidgetKey key);
[[nodiscard]] std::optional<WidgetKey> findWidgetKey(std::string_view name);

/// A new value for a key.
struct WidgetChange {
    WidgetKey key{};
    /// In `x`, a flag is 0 or 1, a colour `0xRRGGBBAA`, a choice its place, and an entity its `number`.
    Vec3 numbers;
    std::string_view text;
    bool resets = false; ///< The key goes back to its default.
};

/// Plain data. Its texts are in `World::texts()`.
class Widget {
public:
    TextId id{};
    WidgetKind kind{};
    bool authored = false; ///< It comes from the game file.

    [[nodiscard]] bool has(WidgetKey key) const { return (given_ & bit(key)) != 0; }
    /// Whether a rule has set the key, or reset it.
    [[nodiscard]] bool hasChanged(WidgetKey key) const { return (changed_ & bit(key)) != 0; }
    [[nodiscard]] bool hasChanged() const { return changed_ != 0; }

    // Each is for keys of its type, and gives the fallback for one that has not been given.

    [[nodiscard]] double number(WidgetKey key, double fallback = 0) const {
        return has(key) ? numbers_[std::to_underlying(key)] : fallback;
    }
    [[nodiscard]] bool flag(WidgetKey key, bool fallback = false) const { return number(key, fallback) != 0; }
    [[nodiscard]] TextId text(WidgetKey key) const { return TextId{whole(key)}; }
    [[nodiscard]] Color color(WidgetKey key, Color fallback) const;
    template <class Enum>
    [[nodiscard]] Enum choice(WidgetKey key, Enum fallback) const {
        return has(key) ? static_cast<Enum>(whole(key)) : fallback;
    }
    [[nodiscard]] Vec3 point(WidgetKey key, Vec3 fallback = {}) const {
        return has(key) ? points_[std::to_underlying(key) - kNumbers] : fallback;
    }
    [[nodiscard]] Entity entity() const {
        return Entity::fromNumber(static_cast<std::uint64_t>(number(WidgetKey::Entity)));
    }

    /// The change that would give the key its present value. Its text lasts until the next is stored.
    [[nodiscard]] WidgetChange get(WidgetKey key, const TextPool& texts) const;
    /// Checks nothing.
    void set(const WidgetChange& change, TextPool& texts);
    /// Takes over the keys that rules have changed in `other`.
    void keepChangesOf(const Widget& other) { take(other, other.changed_), changed_ |= other.changed_; }
    /// Takes the keys that it has not been given from `style`.
    void fallBackOn(const Widget& style) { take(style, style.given_ & ~given_); }
    void forgetChanges() { changed_ = 0; }

private:
    static constexpr std::size_t kNumbers = std::to_underlying(WidgetKey::Anchor);

    static constexpr std::uint64_t bit(WidgetKey key) { return std::uint64_t{1} << std::to_underlying(key); }
    void take(const Widget& other, std::uint64_t keys);
    [[nodiscard]] std::uint32_t whole(WidgetKey key) const { return static_cast<std::uint32_t>(number(key)); }

    std::uint64_t given_ = 0, changed_ = 0;
    std::array<double, kNumbers> numbers_{};
    std::array<Vec3, std::to_underlying(WidgetKey::Count) - kNumbers> points_{};
};

inline constexpr auto kWidgetKeys = [] {
    std::array<WidgetKey, std::to_underlying(WidgetKey::Count)> keys{};
    for (std::size_t i = 0; i < keys.size(); i++) keys[i] = static_cast<WidgetKey>(i);
    return keys;
}();

} // namespace rondo
