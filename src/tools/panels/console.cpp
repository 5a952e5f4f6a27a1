#include "panels/console.hpp"

#include "gui/widgets.hpp"
#include "wording.hpp"

#include <rondo/core/text.hpp>

namespace rondo::tools {
namespace {

using Level = Journal::Level;

/// In the order of `Level`.
constexpr std::array kColors{kPlain, kWarning, kBad, kAccent};

void drawLine(Desk& desk, const Journal::Line& line) {
    text(format("{:6}", line.tick), kDim);
    ImGui::SameLine(0, 10);
    if (line.repeats > 1) {
        text(format("{}×", line.repeats), kAccent);
        ImGui::SameLine();
    }
    const bool clicked = row(line.text, false, kColors[static_cast<std::size_t>(line.level)]);
    if (ImGui::IsItemHovered() && ImGui::CalcTextSize(line.text.c_str()).x > ImGui::GetItemRectSize().x) tip(line.text);
    if (clicked && !line.where.file.empty()) desk.show(Spot{line.where, line.text, true});
}

} // namespace

bool Console::passes(const Journal::Line& line) const {
    return (!onlyProblems_ || line.level == Level::Warning || line.level == Level::Error) &&
           mentions(line.text, search_);
}

void Console::draw(Desk& desk) {
    searchField("Filter", search_, 200);
    ImGui::SameLine();
    toggle("Problems", onlyProblems_, "Only warnings and errors");
    ImGui::SameLine();
    const bool copies = button("Copy", "The lines that pass the filter");
    ImGui::SameLine();
    if (button("Clear")) desk.journal.clear();

    shown_.clear();
    for (const Journal::Line& line : desk.journal.lines())
        if (passes(line)) shown_.push_back(&line);
    if (copies) {
        std::string all;
        for (const Journal::Line* line : shown_) (all += line->text) += '\n';
        ImGui::SetClipboardText(all.c_str());
    }
    if (ImGui::BeginChild("lines")) {
        const CodeFont font;
        ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, 2);
        eachVisibleRow(shown_.size(), [&](std::size_t index) { drawLine(desk, *shown_[index]); });
        ImGui::PopStyleVar();
        if (ImGui::GetScrollY() >= ImGui::GetScrollMaxY()) ImGui::SetScrollHereY(1);
    }
    ImGui::EndChild();
}

} // namespace rondo::tools
