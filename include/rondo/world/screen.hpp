// What the HUD shows: a tree of widgets, and labels on top. It is simulation state, which every kind of rule writes
// and `player::Hud` draws. See docs/hud.md.
//
//     RONDO_TRY(screen.setLabel("lives", {{{.key = WidgetKey::Text, .text = "3 lives"}, {WidgetKey::X, {16}}}}));
//     RONDO_TRY(screen.change("fuel", {{{WidgetKey::Value, {0.5}}}}));
//
// An error's code is "hud.bad-value", "hud.unknown-key", "hud.missing-reference" or "hud.limit", and it changes
// nothing.
#pragma once

#include <rondo/core/json.hpp>
#include <rondo/world/widget.hpp>

#include <map>

namespace rondo {

class SaveReader;
class SaveWriter;
class World;

/// What the game file fixes for the whole game.
struct ScreenDesign {
    struct Asset {
        std::string path;
        std::string mediaKind; ///< Empty if the game does not say.
    };

    double width = 1280, height = 720; ///< Places and sizes are in pixels of a screen this big.
    double textSize = 24, gap = 8;     ///< The defaults of `size` and `gap`.
    bool showsScore = false;           ///< The game has something to collect.
    std::map<std::string, Asset, std::less<>> assets;
    std::optional<std::vector<std::string>> actions; ///< Nothing in a game that takes any.

    /// Of a font or an image, which is named as in `assets` or else by its path.
    [[nodiscard]] std::string_view pathOf(std::string_view name) const;

    /// Whether a widget of this kind can take the change.
    [[nodiscard]] Status check(WidgetKind kind, const WidgetChange& change) const;
    /// A change that passes `check`, whose text lasts as `value` does. Null resets the key.
    [[nodiscard]] Result<WidgetChange> read(WidgetKind kind, std::string_view key, const Json& value) const;
};

class Screen final : public State, private TextHolder {
public:
    using Changes = std::span<const WidgetChange>;
    static constexpr std::size_t kMaxWidgets = 1024, kMaxLabels = 4096, kMaxPopups = 512, kLongestId = 64;

    /// `world` must outlive the screen, and be restored whenever it is.
    explicit Screen(World& world, ScreenDesign design = {});
    Screen(const Screen&) = delete;
    Screen& operator=(const Screen&) = delete;
    ~Screen() override;

    // For rules. No text that they are given may be a view of `World::texts()`.

    /// Replaces any label with this id. Without text there is then none.
    Status setLabel(std::string_view id, Changes keys);
    /// A label with no id, which rises from where it starts and fades. Past `kMaxPopups` at once it is not shown.
    Status popup(Changes keys);
    /// Appends a widget to the tree.
    Status add(std::string_view id, WidgetKind kind, Changes keys);
    /// Of the widget with this id, else the label.
    Status change(std::string_view id, Changes changes);
    /// A widget that a rule has added, with its descendants; else a label, if there is one.
    Status remove(std::string_view id);

    // Pointers and spans last until the next change.

    /// The widget with this id, else the label, else null.
    [[nodiscard]] const Widget* find(std::string_view id) const;
    [[nodiscard]] const Widget* findLabel(std::string_view id) const;
    /// Like `find`, with an error in place of null.
    [[nodiscard]] Result<const Widget*> require(std::string_view id) const;
    /// The game's, the scene's, then those that rules have added. A parent comes before its children.
    [[nodiscard]] std::span<const Widget> widgets() const { return widgets_; }
    /// In the order in which they first appeared.
    [[nodiscard]] std::span<const Widget> labels() const { return labels_; }
    [[nodiscard]] std::span<const Widget> popups() const { return popups_; }
    /// As it is to be shown: with the keys that it lacks taken from the styles of its kind.
    [[nodiscard]] Widget styled(Widget widget) const;
    [[nodiscard]] const ScreenDesign& design() const { return design_; }

    // For the simulation

    /// Starts a scene with these widgets, and nothing else. Any that have no id are styles, the strongest first.
    void begin(std::vector<Widget> authored);
    /// Replaces the game file's widgets after an edit, and keeps what rules have done.
    void revise(std::vector<Widget> authored);
    /// Ages labels. What has had its time, or followed an entity that is gone, goes.
    void endTick();

    void store(SaveWriter& out) const;
    /// After `begin`. What the game can no longer show is left out.
    void resume(SaveReader& in);

    void save(SnapshotWriter& out) const override;
    void restore(SnapshotReader& in) override;
    void hash(Hasher& hasher) const override;
    /// Visits `hud`, `ui` and `popups`, each only if rules have put something there.
    void describe(Visitor& visitor) const override;

private:
    [[nodiscard]] Result<Widget> make(std::string_view id, WidgetKind kind, Changes keys);
    [[nodiscard]] Status checkParent(const Widget& widget) const;
    void dropOrphans();
    void adopt(std::vector<Widget> authored);
    void markTexts() override;

    World& world_;
    ScreenDesign design_;
    std::vector<Widget> widgets_, labels_, popups_, styles_;
};

} // namespace rondo
