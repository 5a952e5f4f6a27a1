// Where each widget of the tree goes. Sizes are found from the leaves up, and then places from the roots down.
#pragma once

#include "sheet.hpp"

namespace rondo::player {

struct PlacedWidget {
    const Widget* widget;
    ui::Box box;
    double wrapWidth = 0; ///< Of its text.
    // These come from its ancestors too.
    double opacity = 1;
    bool isInMenu = false; ///< Keys and gamepads can move the focus to it.
    std::uint32_t player = 0;
};

/// Between a widget's edge and what it holds, in the window's pixels.
[[nodiscard]] Point paddingOf(const Sheet& sheet, const Widget& widget);

class Layout {
public:
    /// Those that show, each before its children. The result lasts until the next call.
    std::span<const PlacedWidget> arrange(const Sheet& sheet);

private:
    static constexpr std::uint32_t kNone = UINT32_MAX;

    struct Node {
        const Widget* widget;
        std::uint32_t parent = kNone, firstChild = kNone, next = kNone; ///< Among those that show.
        bool shows = false;
        ui::Extent size;
        double wrapWidth = 0;
    };
    /// What a node's children come to.
    struct Children {
        int count = 0;
        ui::Extent largest, total;
    };

    void link();
    [[nodiscard]] Children childrenOf(const Node& node) const;
    [[nodiscard]] double wrapWidthOf(const Node& node) const;
    [[nodiscard]] ui::Extent naturalSize(const Node& node) const;
    [[nodiscard]] ui::Box anchored(const Node& node, const ui::Box& room) const;
    void place(const Node& node, const ui::Box& box, const PlacedWidget& parent = {});
    /// The box of a stack's child that starts `along` from the start of `room`.
    [[nodiscard]] ui::Box stacked(const Widget& stack, const Node& child, const ui::Box& room, double along) const;

    const Sheet* sheet_ = nullptr;
    std::vector<Widget> styled_;
    std::vector<Node> nodes_;
    std::vector<PlacedWidget> placed_;
};

} // namespace rondo::player
