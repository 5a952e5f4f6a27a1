#include "screen.hpp"

#include "rgb.hpp"

#include <algorithm>
#include <utility>

namespace rondo::behaviors {
namespace {

/// Each of these saves or restores, as the stream does.
void transferSize(SnapshotWriter& out, const auto& list) {
    out.value(list.size());
}

void transferSize(SnapshotReader& in, auto& list) {
    std::size_t size = 0;
    in.value(size);
    list.resize(size);
}

void transferText(SnapshotWriter& out, const std::optional<std::string>& text) {
    out.value(text.has_value());
    if (text) out.list(*text);
}

void transferText(SnapshotReader& in, std::optional<std::string>& text) {
    bool present = false;
    in.value(present);
    text.reset();
    if (present) in.list(text.emplace());
}

void describeLabel(const HudLabel& label, Visitor& visitor) {
    visitor.beginObject({});
    visitor.text("id", label.id);
    visitor.text("text", label.text);
    visitor.number("x", label.x);
    visitor.number("y", label.y);
    if (label.size) visitor.number("size", *label.size);
    if (label.color) visitor.text("color", formatRgb(*label.color));
    if (label.align) visitor.text("align", kAlignNames[std::to_underlying(*label.align)]);
    if (!label.fontId.empty()) visitor.text("fontId", label.fontId);
    visitor.end();
}

} // namespace

void Screen::clear() {
    labels_.clear();
    labelHashes_.clear();
    widgets_.clear();
}

Status Screen::setLabel(const HudLabel& label) {
    const std::uint64_t hash = hashText(label.id);
    std::size_t index = 0;
    while (index < labels_.size() && (labelHashes_[index] != hash || labels_[index].id != label.id)) index++;

    if (index < labels_.size() && label.text.empty()) {
        labels_.erase(labels_.begin() + index);
        labelHashes_.erase(labelHashes_.begin() + index);
    } else if (index < labels_.size()) {
        labels_[index] = label;
    } else if (!label.text.empty()) {
        if (labels_.size() == Presentation::kMaxLabels) {
            return std::unexpected(Error{.code = "behavior.command-limit",
                                         .message = format("there can be at most {} labels", Presentation::kMaxLabels),
                                         .hint = "use the same 'id' again, or delete a label by giving it empty text",
                                         .severity = Severity::Limit});
        }
        labels_.push_back(label);
        labelHashes_.push_back(hash);
    }
    return {};
}

WidgetOverride& Screen::change(std::string_view id) {
    const auto found = std::ranges::find(widgets_, id, &Changed::id);
    return (found != widgets_.end() ? *found : widgets_.emplace_back(std::string(id))).changes;
}

WidgetOverride Screen::changesOf(std::string_view id) const {
    const auto found = std::ranges::find(widgets_, id, &Changed::id);
    return found != widgets_.end() ? found->changes : WidgetOverride{};
}

void Screen::transfer(this auto& self, auto& stream) {
    const auto values = [&](auto&... each) { (stream.value(each), ...); };
    stream.list(self.labelHashes_);
    transferSize(stream, self.labels_);
    for (auto& label : self.labels_) {
        for (auto* text : {&label.id, &label.text, &label.fontId}) stream.list(*text);
        values(label.x, label.y, label.size, label.color, label.align);
    }
    transferSize(stream, self.widgets_);
    for (auto& [id, changes] : self.widgets_) {
        stream.list(id);
        transferText(stream, changes.text);
        values(changes.value, changes.max, changes.visible);
    }
}

void Screen::save(SnapshotWriter& out) const {
    transfer(out);
}

void Screen::restore(SnapshotReader& in) {
    transfer(in);
}

void Screen::hash(Hasher& hasher) const {
    HashingVisitor visitor(hasher);
    describe(visitor);
}

void Screen::describe(Visitor& visitor) const {
    visitor.beginList("hud");
    for (const HudLabel& label : labels_) describeLabel(label, visitor);
    visitor.end();

    if (widgets_.empty()) return;
    visitor.beginObject("ui");
    for (const auto& [id, changes] : widgets_) {
        visitor.beginObject(id);
        if (changes.text) visitor.text("text", *changes.text);
        if (changes.value) visitor.number("value", *changes.value);
        if (changes.max) visitor.number("max", *changes.max);
        if (changes.visible) visitor.boolean("visible", *changes.visible);
        visitor.end();
    }
    visitor.end();
}

} // namespace rondo::behaviors
