// What rules and scenes do to the screen.
#include <rondo/core/characters.hpp>
#include <rondo/core/text.hpp>
#include <rondo/world/screen.hpp>
#include <rondo/world/world.hpp>

#include <algorithm>

namespace rondo {
namespace {

using Key = WidgetKey;

auto* findIn(auto& list, TextId id) {
    const auto found = std::ranges::find(list, id, &Widget::id);
    return found != list.end() ? &*found : nullptr;
}

Status checkId(std::string_view id) {
    if (!id.empty() && std::max(countCharacters(id), id.size() / 4) <= Screen::kLongestId) return {};
    return fail("hud.bad-value",
                format("an id must have 1 to {} characters, unlike {}", Screen::kLongestId, quote(id)));
}

std::unexpected<Error> tooMany(std::size_t most, std::string_view what, std::string hint) {
    return std::unexpected(Error{.code = "hud.limit",
                                 .message = format("there can be at most {} {}", most, what),
                                 .hint = std::move(hint),
                                 .severity = Severity::Limit});
}

} // namespace

Screen::Screen(World& world, ScreenDesign design) : world_(world), design_(std::move(design)) {
    world_.texts().addHolder(*this);
}

Screen::~Screen() {
    world_.texts().removeHolder(*this);
}

Result<Widget> Screen::make(std::string_view id, WidgetKind kind, Changes keys) {
    Widget widget;
    widget.id = world_.texts().intern(id);
    widget.kind = kind;
    for (const WidgetChange& key : keys) {
        RONDO_TRY(design_.check(kind, key));
        widget.set(key, world_.texts());
    }
    return widget;
}

Status Screen::setLabel(std::string_view id, Changes keys) {
    RONDO_TRY(checkId(id));
    const Result<Widget> label = make(id, WidgetKind::Label, keys);
    RONDO_TRY(label);
    Widget* old = findIn(labels_, label->id);
    if (label->text(Key::Text) == TextId::Empty) {
        if (old) labels_.erase(labels_.begin() + (old - labels_.data()));
    } else if (old) {
        *old = *label;
    } else if (labels_.size() < kMaxLabels) {
        labels_.push_back(*label);
    } else {
        return tooMany(kMaxLabels, "labels", "use the same 'id' again, or delete a label by giving it empty text");
    }
    return {};
}

Status Screen::popup(Changes keys) {
    Result<Widget> label = make({}, WidgetKind::Label, keys);
    RONDO_TRY(label);
    if (popups_.size() == kMaxPopups) return {};
    TextPool& texts = world_.texts();
    // It outlasts the entity, which has often just been hit.
    if (const Entity entity = label->entity()) {
        const Vec3 place = world_.worldPosition(entity) + label->point(Key::Position);
        if (!design_.check(WidgetKind::Label, {Key::Position, place})) return {};
        label->set({Key::Position, place}, texts);
        label->set({.key = Key::Entity, .resets = true}, texts);
    }
    if (!label->has(Key::Seconds)) label->set({Key::Seconds, {0.8}}, texts);
    if (!label->has(Key::Rise)) label->set({Key::Rise, {48}}, texts);
    popups_.push_back(*label);
    return {};
}

Status Screen::checkParent(const Widget& widget) const {
    if (!widget.has(Key::Parent)) return {};
    const Widget* parent = findIn(widgets_, widget.text(Key::Parent));
    if (parent && holdsChildren(parent->kind)) return {};
    return fail("hud.missing-reference", format("'parent' must be the id of a panel, a stack or a grid, not {}",
                                                quote(world_.texts()[widget.text(Key::Parent)])));
}

Status Screen::add(std::string_view id, WidgetKind kind, Changes keys) {
    if (kind == WidgetKind::Label) return setLabel(id, keys);
    RONDO_TRY(checkId(id));
    const Result<Widget> widget = make(id, kind, keys);
    RONDO_TRY(widget);
    RONDO_TRY(checkParent(*widget));
    if (findIn(widgets_, widget->id))
        return fail("hud.bad-value", format("there is a widget with the id {} already", quote(id)));
    if (widgets_.size() == kMaxWidgets) return tooMany(kMaxWidgets, "widgets", "remove those that are done with");
    widgets_.push_back(*widget);
    return {};
}

Status Screen::change(std::string_view id, Changes changes) {
    const Result<const Widget*> found = require(id);
    RONDO_TRY(found);
    for (const WidgetChange& change : changes) {
        RONDO_TRY(design_.check((*found)->kind, change));
        if (change.key == Key::Parent) return fail("hud.bad-value", "a widget's 'parent' cannot change");
    }
    Widget& widget = *findIn((*found)->kind == WidgetKind::Label ? labels_ : widgets_, (*found)->id);
    for (const WidgetChange& change : changes) widget.set(change, world_.texts());
    return {};
}

Status Screen::remove(std::string_view id) {
    const Widget* found = find(id);
    if (!found) return {};
    if (found->authored) {
        return fail("hud.bad-value", format("the widget {} is the game file's, and cannot be removed", quote(id)), {},
                    "set its 'visible' to false");
    }
    const bool hadChildren = holdsChildren(found->kind);
    std::vector<Widget>& list = found->kind == WidgetKind::Label ? labels_ : widgets_;
    list.erase(list.begin() + (found - list.data()));
    if (hadChildren) dropOrphans();
    return {};
}

void Screen::dropOrphans() {
    std::size_t kept = 0;
    for (const Widget& widget : widgets_) {
        const std::span earlier(widgets_.data(), kept);
        const Widget* parent = widget.has(Key::Parent) ? findIn(earlier, widget.text(Key::Parent)) : nullptr;
        if (!widget.has(Key::Parent) || (parent && holdsChildren(parent->kind))) widgets_[kept++] = widget;
    }
    widgets_.resize(kept);
}

const Widget* Screen::find(std::string_view id) const {
    const Widget* widget = findIn(widgets_, world_.texts().find(id));
    return widget ? widget : findLabel(id);
}

const Widget* Screen::findLabel(std::string_view id) const {
    return findIn(labels_, world_.texts().find(id));
}

Result<const Widget*> Screen::require(std::string_view id) const {
    if (const Widget* found = find(id)) return found;
    std::vector<std::string_view> ids;
    for (const std::vector<Widget>* list : {&widgets_, &labels_})
        for (const Widget& widget : *list) ids.push_back(world_.texts()[widget.id]);
    return fail("hud.missing-reference", format("there is no widget or label {}", quote(id)), {}, suggestWord(id, ids));
}

Widget Screen::styled(Widget widget) const {
    for (const Widget& style : styles_)
        if (style.kind == widget.kind) widget.fallBackOn(style);
    return widget;
}

void Screen::adopt(std::vector<Widget> authored) {
    const auto styles =
        std::ranges::stable_partition(authored, [](const Widget& it) { return it.id != TextId::Empty; });
    styles_.assign(styles.begin(), styles.end());
    authored.resize(authored.size() - styles_.size());
    widgets_ = std::move(authored);
}

void Screen::begin(std::vector<Widget> authored) {
    adopt(std::move(authored));
    labels_.clear();
    popups_.clear();
}

void Screen::revise(std::vector<Widget> authored) {
    const std::vector<Widget> before = std::move(widgets_);
    adopt(std::move(authored));
    for (const Widget& old : before) {
        Widget* now = findIn(widgets_, old.id);
        if (now && now->kind == old.kind && old.authored) now->keepChangesOf(old);
        if (!now && !old.authored && widgets_.size() < kMaxWidgets) widgets_.push_back(old);
    }
    dropOrphans();
}

void Screen::endTick() {
    const auto isOver = [this](const Widget& widget) {
        if (widget.entity() && !widget.authored && !world_.alive(widget.entity())) return true;
        return widget.has(Key::Seconds) &&
               widget.number(Key::Age) > widget.number(Key::Seconds) * world_.ticksPerSecond();
    };
    for (std::vector<Widget>* list : {&labels_, &popups_}) {
        for (Widget& label : *list)
            if (label.has(Key::Seconds)) label.set({Key::Age, {label.number(Key::Age) + 1}}, world_.texts());
        std::erase_if(*list, isOver);
    }
    if (std::erase_if(widgets_, isOver) > 0) dropOrphans();
}

void Screen::markTexts() {
    for (const std::vector<Widget>* list : {&widgets_, &labels_, &popups_, &styles_}) {
        for (const Widget& widget : *list) {
            world_.texts().mark(widget.id);
            for (const Key key : kWidgetKeys)
                if (widget.has(key) && infoOf(key).isText()) world_.texts().mark(widget.text(key));
        }
    }
}

} // namespace rondo
