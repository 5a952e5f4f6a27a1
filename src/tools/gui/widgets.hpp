// What panels are made of. ImGui reads '%' and "##" in what it is given, so a game's text goes only through these.
#pragma once

#include "gui/theme.hpp"

#include <string>
#include <string_view>

namespace rondo::tools {

/// One line, cut short if it is very long.
void text(std::string_view words, ImU32 color = kPlain);
void wrappedText(std::string_view words, ImU32 color = kPlain);
/// After the last item, against the right edge.
void trailingText(std::string_view words, ImU32 color = kDim);
/// For the last item.
void tip(std::string_view words);

/// A line of a list, as wide as there is room for. Whether it was clicked. Give it an `Id`.
bool row(std::string_view words, bool selected, ImU32 color = kPlain);
/// A line that opens and closes. If it is open, follow its contents with `ImGui::TreePop`. Give it an `Id`.
bool branch(std::string_view words, std::string_view note, bool startsOpen, bool isHeading = false);
/// A bar that is `share` full, and turns amber and then red.
void meter(std::string_view name, std::string_view amount, double share);
bool searchField(const char* hint, std::string& typed, float width = -1);

// The labels of these are the engine's own.

bool button(const char* label, std::string_view help = {});
bool menuItem(const char* label);
/// A button that stays down.
void toggle(const char* label, bool& on, std::string_view help);
enum class Icon : std::uint8_t { Reset, StepBack, Play, Pause, Step };
bool iconButton(Icon icon, const char* name, std::string_view shortcut);

/// Tells the items within its life from their siblings.
class Id {
public:
    explicit Id(std::size_t number) { ImGui::PushID(static_cast<int>(number)); }
    Id(const Id&) = delete;
    Id& operator=(const Id&) = delete;
    ~Id() { ImGui::PopID(); }
};

/// Calls `draw(index)` for those of `count` lines of one height that can be seen.
void eachVisibleRow(std::size_t count, const auto& draw) {
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(count));
    while (clipper.Step()) {
        for (auto index = static_cast<std::size_t>(clipper.DisplayStart); index < std::size_t(clipper.DisplayEnd);
             index++) {
            const Id id(index);
            draw(index);
        }
    }
}

} // namespace rondo::tools
