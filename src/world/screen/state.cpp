// The screen in snapshots, descriptions and saved games. Only what rules have done is described or stored, so a later
// edit to the game file shows.
#include <rondo/core/text.hpp>
#include <rondo/world/archive.hpp>
#include <rondo/world/screen.hpp>

#include <algorithm>

namespace rondo {
namespace {

using Type = WidgetKeyInfo::Type;

class Describer {
public:
    enum class Entities : std::uint8_t { ByLabel, ByNumber };

    Describer(const World& world, Visitor& visitor, Entities entities)
        : world_(world), visitor_(visitor), entities_(entities) {}

    void list(std::string_view name, std::span<const Widget> widgets) const {
        if (std::ranges::none_of(widgets, isRules)) return;
        visitor_.beginList(name);
        for (const Widget& widget : widgets)
            if (isRules(widget)) object({}, widget);
        visitor_.end();
    }

    void byId(std::string_view name, std::span<const Widget> widgets) const {
        if (std::ranges::none_of(widgets, isRules)) return;
        visitor_.beginObject(name);
        for (const Widget& widget : widgets)
            if (isRules(widget)) object(world_.texts()[widget.id], widget);
        visitor_.end();
    }

private:
    static bool isRules(const Widget& widget) { return !widget.authored || widget.hasChanged(); }

    void object(std::string_view name, const Widget& widget) const {
        visitor_.beginObject(name);
        if (name.empty() && widget.id != TextId::Empty) visitor_.text("id", world_.texts()[widget.id]);
        if (!widget.authored && widget.kind != WidgetKind::Label)
            visitor_.text("kind", kWidgetKindNames[std::to_underlying(widget.kind)]);
        for (const WidgetKey key : kWidgetKeys)
            if (widget.authored ? widget.hasChanged(key) : widget.has(key)) value(widget.get(key, world_.texts()));
        visitor_.end();
    }

    void value(const WidgetChange& given) const {
        const WidgetKeyInfo& info = infoOf(given.key);
        const double number = given.numbers.x;
        if (given.resets) return visitor_.null(info.name);
        switch (info.type) {
        case Type::Flag: return visitor_.boolean(info.name, number != 0);
        case Type::Color: return color(info.name, static_cast<std::uint32_t>(number));
        case Type::Choice: return visitor_.text(info.name, info.choices[static_cast<std::size_t>(number)]);
        case Type::Entity: return entity(info.name, Entity::fromNumber(static_cast<std::uint64_t>(number)));
        case Type::Text:
        case Type::Name: return visitor_.text(info.name, given.text);
        case Type::Point:
        case Type::Place:
            visitor_.beginObject(info.name);
            visitor_.number("x", number);
            visitor_.number("y", given.numbers.y);
            if (info.type == Type::Place) visitor_.number("z", given.numbers.z);
            return visitor_.end();
        default: return visitor_.number(info.name, number);
        }
    }

    void color(std::string_view name, std::uint32_t rgba) const {
        visitor_.text(name, (rgba & 0xff) == 0xff ? format("#{:06x}", rgba >> 8) : format("#{:08x}", rgba));
    }

    void entity(std::string_view name, Entity followed) const {
        if (entities_ == Entities::ByNumber) return visitor_.unsignedInteger(name, followed.number());
        visitor_.text(name, world_.alive(followed) ? world_.label(followed) : "");
    }

    const World& world_;
    Visitor& visitor_;
    Entities entities_;
};

/// Those keys of a saved widget that it can still take.
std::vector<WidgetChange> savedKeys(const ScreenDesign& design, WidgetKind kind, const Json& saved) {
    std::vector<WidgetChange> keys;
    for (const JsonMember& member : saved.members)
        if (const Result<WidgetChange> key = design.read(kind, member.key, member.value)) keys.push_back(*key);
    return keys;
}

} // namespace

void Screen::store(SaveWriter& out) const {
    const Describer describer(world_, out.json, Describer::Entities::ByNumber);
    describer.list("widgets", widgets_);
    describer.list("labels", labels_);
    describer.list("popups", popups_);
}

void Screen::resume(SaveReader& in) {
    in.each("widgets", [&] {
        const auto id = in.get<std::string>("id");
        if (in.find("kind")) {
            WidgetKind kind{};
            in.choice("kind", kind, kWidgetKindNames);
            std::ignore = add(id, kind, savedKeys(design_, kind, in.current()));
        } else if (const Widget* widget = find(id)) {
            std::ignore = change(id, savedKeys(design_, widget->kind, in.current()));
        }
    });
    in.each("labels", [&] {
        in.require(setLabel(in.get<std::string>("id"), savedKeys(design_, WidgetKind::Label, in.current())));
    });
    in.each("popups", [&] { in.require(popup(savedKeys(design_, WidgetKind::Label, in.current()))); });
}

void Screen::save(SnapshotWriter& out) const {
    for (const std::vector<Widget>* list : {&widgets_, &labels_, &popups_, &styles_}) out.list(*list);
}

void Screen::restore(SnapshotReader& in) {
    for (std::vector<Widget>* list : {&widgets_, &labels_, &popups_, &styles_}) in.list(*list);
}

void Screen::hash(Hasher& hasher) const {
    HashingVisitor visitor(hasher);
    describe(visitor);
}

void Screen::describe(Visitor& visitor) const {
    const Describer describer(world_, visitor, Describer::Entities::ByLabel);
    describer.list("hud", labels_);
    describer.byId("ui", widgets_);
    describer.list("popups", popups_);
}

} // namespace rondo
