#include "panels/listing.hpp"

#include "gui/gui.hpp"
#include "gui/widgets.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>
#include <ranges>

namespace rondo::tools {
namespace {

constexpr std::size_t kLongestLine = 400;
constexpr ImU32 kKeyword = ink(0xc79bf2), kLiteral = ink(0xf0b482), kString = ink(0xa5d98f);

/// Those of JavaScript, DriftScript and JSON together, each between spaces.
constexpr std::string_view kKeywords =
    " async await break case catch class component const continue default else enum event export extends false fn for"
    " from function if import in let match new null of prefab query return static super switch system task this throw"
    " true try typeof uses var while yield ";

bool isWordy(char c) {
    return c == '_' || c == '$' || (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') ||
           (c & 0x80) != 0;
}

/// How long the first token is, and its colour. It knows nothing of the lines before.
std::pair<std::size_t, ImU32> firstToken(std::string_view line, bool startsLine) {
    if (line.starts_with("//") || (startsLine && line.starts_with('*'))) return {line.size(), kDim};
    if (line.starts_with("/*")) return {std::min(line.find("*/", 2), line.size() - 2) + 2, kDim};
    if (std::string_view("\"'`").contains(line[0])) {
        std::size_t end = 1;
        while (end < line.size() && line[end] != line[0]) end += line[end] == '\\' ? 2 : 1;
        return {std::min(end + 1, line.size()), kString};
    }
    const auto size = static_cast<std::size_t>(std::ranges::find_if_not(line, isWordy) - line.begin());
    if (size == 0) return {1, kPlain};
    if (line[0] >= '0' && line[0] <= '9') return {size, kLiteral};
    return {size, kKeywords.contains(format(" {} ", line.substr(0, size))) ? kKeyword : kPlain};
}

void drawCode(std::string_view line) {
    const ImVec2 start = ImGui::GetCursorScreenPos();
    Gui::announce(line, {start.x, start.y + ImGui::GetTextLineHeight() / 2});
    ImVec2 place = start;
    line = line.substr(0, kLongestLine);
    for (bool startsLine = true; !line.empty();) {
        const auto [size, color] = firstToken(line, startsLine);
        ImGui::GetWindowDrawList()->AddText(place, color, line.data(), line.data() + size);
        place.x += ImGui::CalcTextSize(line.data(), line.data() + size).x;
        startsLine = startsLine && (line[0] == ' ' || line[0] == '\t');
        line.remove_prefix(size);
    }
    ImGui::Dummy({place.x - start.x, ImGui::GetTextLineHeight()});
}

void shadeLine(ImU32 color) {
    const float top = ImGui::GetCursorScreenPos().y - 1, left = ImGui::GetWindowPos().x;
    ImGui::GetWindowDrawList()->AddRectFilled(
        {left, top}, {left + ImGui::GetWindowWidth(), top + ImGui::GetTextLineHeightWithSpacing()}, color);
}

void underline(const SourceLocation& where) {
    const ImVec2 start = ImGui::GetCursorScreenPos();
    const float letter = ImGui::CalcTextSize("m").x, left = start.x + letter * static_cast<float>(where.column - 1);
    const float bottom = start.y + ImGui::GetTextLineHeight();
    ImGui::GetWindowDrawList()->AddRectFilled({left, bottom - 1},
                                              {left + letter * static_cast<float>(where.length), bottom + 1}, kBad);
}

} // namespace

void drawListing(const SourceFile& file, const Spot& spot, bool scrollsToSpot) {
    const CodeFont font;
    ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, 2);
    const std::size_t lineCount = file.locate(file.text().size()).line;
    const std::size_t marked = std::min<std::size_t>(spot.where.line, lineCount);
    std::vector<std::string_view> notes;
    for (const auto note : std::views::split(spot.message, '\n')) notes.emplace_back(note);

    // The size is given beforehand, since a window cannot scroll past what it had in the last frame.
    const float lineHeight = ImGui::GetTextLineHeightWithSpacing();
    ImGui::SetNextWindowContentSize({0, lineHeight * static_cast<float>(lineCount + notes.size())});
    if (scrollsToSpot) ImGui::SetNextWindowScroll({0, std::max(lineHeight * (static_cast<float>(marked) - 5), 0.0F)});
    ImGui::PushStyleColor(ImGuiCol_ChildBg, ink(0x0f1218));
    if (ImGui::BeginChild("listing", {}, ImGuiChildFlags_None, ImGuiWindowFlags_HorizontalScrollbar)) {
        eachVisibleRow(lineCount + notes.size(), [&](std::size_t index) {
            const bool isNote = index >= marked && index < marked + notes.size();
            const std::size_t number = index < marked ? index + 1 : index + 1 - notes.size();
            const bool isMarked = index + 1 == marked;
            if (isNote || isMarked) shadeLine(ink(0xff5560, isMarked ? 0x40 : 0x1c));
            text(isNote ? "     " : format("{:5}", number), isMarked ? kBad : kDim);
            ImGui::SameLine(0, 12);
            if (isNote) return text(notes[index - marked], kBad);
            if (isMarked && spot.where.column > 0) underline(spot.where);
            drawCode(file.line(static_cast<std::uint32_t>(number)));
        });
    }
    ImGui::EndChild();
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
}

} // namespace rondo::tools
