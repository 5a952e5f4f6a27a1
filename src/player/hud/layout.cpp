#include "layout.hpp"

#include <algorithm>
#include <ranges>

namespace rondo::player {
namespace {

using Key = WidgetKey;
using Kind = WidgetKind;

// In the design's pixels.
constexpr double kPadding = 20, kImageSide = 32;
constexpr ui::Extent kBar{200, 16};

bool isVertical(const Widget& stack) {
    return stack.choice(Key::Direction, WidgetDirection::Vertical) == WidgetDirection::Vertical;
}

double gapOf(const Sheet& sheet, const Widget& list) {
    return sheet.pixels(list, Key::Gap, sheet.screen.design().gap);
}

/// The buttons of a menu look best if they are all as wide.
bool fillsCell(const Widget& widget) {
    return widget.flag(Key::Stretch, widget.kind == Kind::Button);
}

/// A size that has been given stays.
ui::Extent stretched(const Widget& widget, ui::Extent size, ui::Extent room) {
    return {widget.has(Key::Width) ? size.width : room.width, widget.has(Key::Height) ? size.height : room.height};
}

} // namespace

Point paddingOf(const Sheet& sheet, const Widget& widget) {
    if (widget.kind == Kind::Button && !widget.has(Key::Padding)) {
        const double size = sheet.pixels(widget, Key::Size, sheet.screen.design().textSize);
        return {widget.has(Key::Width) ? size / 4 : size, size * 0.4};
    }
    const bool isSized = widget.flag(Key::Stretch) || (widget.has(Key::Width) && widget.has(Key::Height));
    const bool hugs = widget.kind == Kind::Panel ? !isSized : holdsChildren(widget.kind) && widget.has(Key::Background);
    const double padding = sheet.pixels(widget, Key::Padding, hugs ? kPadding : 0);
    return {padding, padding};
}

void Layout::link() {
    nodes_.clear();
    styled_.clear();
    for (const Widget& widget : sheet_->screen.widgets()) styled_.push_back(sheet_->screen.styled(widget));
    for (const Widget& widget : styled_) {
        Node node{.widget = &widget, .shows = sheet_->shows(widget)};
        if (widget.has(Key::Parent)) {
            node.parent = nodes_.size() - 1;
            while (nodes_[node.parent].widget->id != widget.text(Key::Parent)) node.parent--;
            node.shows = node.shows && nodes_[node.parent].shows;
        }
        nodes_.push_back(node);
    }
    for (std::uint32_t index = nodes_.size(); index-- > 0;)
        if (Node& node = nodes_[index]; node.shows && node.parent != kNone)
            node.next = std::exchange(nodes_[node.parent].firstChild, index);
}

Layout::Children Layout::childrenOf(const Node& node) const {
    Children children;
    for (std::uint32_t index = node.firstChild; index != kNone; index = nodes_[index].next) {
        const auto [width, height] = nodes_[index].size;
        children.count++;
        children.largest = {std::max(children.largest.width, width), std::max(children.largest.height, height)};
        children.total = {children.total.width + width, children.total.height + height};
    }
    return children;
}

double Layout::wrapWidthOf(const Node& node) const {
    const Node* bound = &node;
    double paddings = 2 * paddingOf(*sheet_, *node.widget).x;
    while (!bound->widget->has(Key::Width)) {
        if (!bound->widget->flag(Key::Stretch)) return 0;
        if (bound->parent == kNone) return sheet_->window.width - paddings;
        bound = &nodes_[bound->parent];
        paddings += 2 * paddingOf(*sheet_, *bound->widget).x;
    }
    return std::max(sheet_->pixels(*bound->widget, Key::Width) - paddings, 1.0);
}

/// Without its padding.
ui::Extent Layout::naturalSize(const Node& node) const {
    const Widget& widget = *node.widget;
    const auto [count, largest, total] = childrenOf(node);
    const auto gaps = [&](int between) { return gapOf(*sheet_, widget) * std::max(between - 1, 0); };
    switch (widget.kind) {
    case Kind::Panel: return largest;
    case Kind::Bar: return {kBar.width * sheet_->scale, kBar.height * sheet_->scale};
    case Kind::Image: {
        const double side = sheet_->pixels(widget, Key::Width, widget.number(Key::Height, kImageSide));
        return {side, side};
    }
    case Kind::Stack:
        if (isVertical(widget)) return {largest.width, total.height + gaps(count)};
        return {total.width + gaps(count), largest.height};
    case Kind::Grid: {
        const int most = static_cast<int>(widget.number(Key::Columns, 1));
        const int columns = std::min(most, count), rows = (count + most - 1) / most;
        return {columns * largest.width + gaps(columns), rows * largest.height + gaps(rows)};
    }
    default: break;
    }
    ui::TextStyle style = sheet_->textStyle(widget);
    style.wrapWidth = node.wrapWidth;
    return sheet_->painter.measure(sheet_->text(widget), style);
}

ui::Box Layout::anchored(const Node& node, const ui::Box& room) const {
    const Widget& widget = *node.widget;
    const Vec3 anchor = widget.point(Key::Anchor);
    const ui::Extent size =
        widget.flag(Key::Stretch) ? stretched(widget, node.size, {room.width, room.height}) : node.size;
    return sheet_->pin(widget, size, {room.x + anchor.x * room.width, room.y + anchor.y * room.height}, anchor);
}

ui::Box Layout::stacked(const Widget& stack, const Node& child, const ui::Box& room, double along) const {
    const WidgetAlign align = stack.choice(Key::Align, WidgetAlign::Start);
    const double share = align == WidgetAlign::Start ? 0 : align == WidgetAlign::Center ? 0.5 : 1;
    ui::Extent size = child.size;
    const ui::Extent filled =
        fillsCell(*child.widget) ? stretched(*child.widget, size, {room.width, room.height}) : size;
    Point corner;
    if (isVertical(stack)) {
        size.width = filled.width;
        corner = {room.x + (room.width - size.width) * share, room.y + along};
    } else {
        size.height = filled.height;
        corner = {room.x + along, room.y + (room.height - size.height) * share};
    }
    const Vec3 offset = child.widget->point(Key::Offset) * sheet_->scale;
    return {corner.x + offset.x, corner.y + offset.y, size.width, size.height};
}

void Layout::place(const Node& node, const ui::Box& box, const PlacedWidget& parent) {
    const Widget& widget = *node.widget;
    const PlacedWidget placed{.widget = &widget,
                              .box = box,
                              .wrapWidth = node.wrapWidth,
                              .opacity = parent.opacity * widget.number(Key::Opacity, 1),
                              .isInMenu = widget.flag(Key::FocusNavigation, parent.isInMenu),
                              .player = static_cast<std::uint32_t>(widget.number(Key::Player, parent.player))};
    placed_.push_back(placed);

    const ui::Box room = box.inset(paddingOf(*sheet_, widget).x);
    const ui::Extent cell = childrenOf(node).largest;
    const double gap = gapOf(*sheet_, widget);
    const int columns = static_cast<int>(widget.number(Key::Columns, 1));
    double along = 0;
    int count = 0;
    for (std::uint32_t index = node.firstChild; index != kNone; index = nodes_[index].next, count++) {
        const Node& child = nodes_[index];
        ui::Box slot;
        if (widget.kind == Kind::Stack) {
            slot = stacked(widget, child, room, along);
            along += (isVertical(widget) ? slot.height : slot.width) + gap;
        } else if (widget.kind == Kind::Grid) {
            const int column = count % columns, row = count / columns;
            const ui::Extent size = fillsCell(*child.widget) ? stretched(*child.widget, child.size, cell) : child.size;
            const Vec3 offset = child.widget->point(Key::Offset) * sheet_->scale;
            slot = {room.x + column * (cell.width + gap) + offset.x, room.y + row * (cell.height + gap) + offset.y,
                    size.width, size.height};
        } else {
            slot = anchored(child, room);
        }
        place(child, slot, placed);
    }
}

std::span<const PlacedWidget> Layout::arrange(const Sheet& sheet) {
    sheet_ = &sheet;
    link();
    for (Node& node : std::views::reverse(nodes_)) {
        if (!node.shows) continue;
        const Widget& widget = *node.widget;
        if (widget.has(Key::Text)) node.wrapWidth = wrapWidthOf(node);
        const ui::Extent natural = naturalSize(node);
        const Point padding = paddingOf(sheet, widget);
        node.size = stretched(widget, {sheet.pixels(widget, Key::Width), sheet.pixels(widget, Key::Height)},
                              {natural.width + 2 * padding.x, natural.height + 2 * padding.y});
    }

    placed_.clear();
    // What is in the world lies under the rest.
    for (const bool inWorld : {true, false}) {
        for (const Node& node : nodes_) {
            if (!node.shows || node.parent != kNone || Sheet::isInWorld(*node.widget) != inWorld) continue;
            if (!inWorld)
                place(node, anchored(node, sheet.window));
            else if (const std::optional<Point> point = sheet.project(*node.widget))
                place(node, sheet.pin(*node.widget, node.size, *point, kStanding));
        }
    }
    return placed_;
}

} // namespace rondo::player
