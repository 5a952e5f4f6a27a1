#include "panels/inspector.hpp"

#include "gui/widgets.hpp"
#include "panels/fields.hpp"
#include "panels/hierarchy.hpp"
#include "wording.hpp"

#include <rondo/core/plural.hpp>
#include <rondo/core/text.hpp>

#include <algorithm>
#include <ranges>

namespace rondo::tools {
namespace {

using Kind = sim::Property::Kind;

constexpr float kNameShare = 0.38F;
constexpr std::size_t kMostListed = 20;

auto isSameValueAs(const sim::Edit& edit) {
    return [&edit](const sim::Edit& other) { return other.entity == edit.entity && other.path == edit.path; };
}

/// These only sort the game's own groups, which get a heading each.
bool isCategory(const sim::Property& group) {
    return group.name == "scripts" || group.name == "behaviors" || group.name == "components";
}

} // namespace

void Inspector::draw(Desk& desk) {
    if (std::exchange(entity_, desk.selected) != desk.selected) throttle_.hurry();
    throttle_.run(desk.revision, [&] { properties_ = sim::inspect(desk.simulation(), entity_); });

    drawHeading(desk);
    if (ImGui::BeginChild("properties", {0, -footerHeight_}) && desk.world().alive(entity_)) {
        here_ = {desk.world().label(entity_)};
        const Id id(hashText(here_.entity));
        drawChildren(desk, properties_, 0);
    }
    ImGui::EndChild();
    const float footerTop = ImGui::GetCursorPosY();
    drawFooter(desk);
    footerHeight_ = ImGui::GetCursorPosY() - footerTop;
    if (ImGui::IsKeyPressed(ImGuiKey_Escape)) {
        draft_.reset();
        throttle_.hurry();
    }
    if (draft_ && !ImGui::GetIO().WantTextInput) submit(desk);
}

void Inspector::drawHeading(const Desk& desk) const {
    const World& world = desk.world();
    text("Inspector", kDim);
    if (!world.alive(entity_)) {
        return wrappedText(entity_ ? "The entity does not exist at this tick."
                                   : "Click an entity, in the view or in the hierarchy.",
                           kDim);
    }
    const std::string title = titleOf(desk.simulation(), entity_), label = world.label(entity_);
    if (entity_ != World::root() && label != title) trailingText(label);
    ImGui::PushFont(nullptr, 18);
    text(title);
    ImGui::PopFont();
    std::string tags;
    for (const std::string_view tag : world.tags(entity_)) (tags += tags.empty() ? "tags: " : ", ") += tag;
    if (!tags.empty()) wrappedText(tags, kDim);
}

void Inspector::drawChildren(Desk& desk, sim::Property& group, int depth) {
    for (sim::Property& property : group.children) {
        const Id id(hashText(property.name));
        here_.path.push_back(property.name);
        if (property.kind != Kind::Group)
            drawValue(desk, property);
        else if (here_.path.size() == 1 && isCategory(property))
            drawChildren(desk, property, depth);
        else
            drawGroup(desk, property, depth);
        here_.path.pop_back();
    }
}

void Inspector::drawGroup(Desk& desk, sim::Property& group, int depth) {
    std::string_view title = group.name, note = group.note;
    if (here_.path.size() == 2 && depth == 0) {
        const std::string_view category = here_.path.front();
        if (category == "behaviors") title = group.note;
        note = category.substr(0, category.size() - 1);
    }
    if (!branch(title, note, depth == 0, depth == 0)) return;
    if (depth == 0) ImGui::Unindent();
    drawChildren(desk, group, depth + 1);
    if (depth == 0) ImGui::Indent();
    ImGui::TreePop();
}

void Inspector::drawValue(Desk& desk, sim::Property& property) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float split = ImGui::GetWindowPos().x + std::floor(ImGui::GetWindowWidth() * kNameShare);
    ImGui::PushClipRect({corner.x, corner.y}, {split - 4, corner.y + ImGui::GetFrameHeight()}, true);
    ImGui::AlignTextToFramePadding();
    text(property.name, std::ranges::any_of(unwritten_, isSameValueAs(here_)) ? kWarning : kPlain);
    ImGui::PopClipRect();
    if (ImGui::IsItemHovered())
        tip(property.note.empty() ? property.name : format("{}: {}", property.name, property.note));
    if (ImGui::BeginPopupContextItem("menu")) {
        drawMenu(desk, {here_.entity, here_.path, property.value});
        ImGui::EndPopup();
    }

    ImGui::SameLine();
    ImGui::SetCursorScreenPos({split, corner.y});
    ImGui::BeginDisabled(!desk.playing->canSteer());
    std::optional<Json> value = drawField(property);
    ImGui::EndDisabled();
    if (!value) return;
    if (draft_ && !isSameValueAs(here_)(*draft_)) submit(desk);
    // A drag goes on from here, even if no tick runs before the next frame.
    property.value = *value;
    draft_ = {here_.entity, here_.path, std::move(*value)};
}

void Inspector::drawMenu(Desk& desk, const sim::Edit& present) {
    const Status place = sim::checkPlaceInGameFile(desk.simulation(), present);
    if (!place) {
        text(format("It cannot be written: {}.", place.error().message), kDim);
    } else if (menuItem("Write to the game file")) {
        write(desk, {present});
    }
    if (menuItem("Copy the value")) ImGui::SetClipboardText(present.value.dump().c_str());
}

void Inspector::drawFooter(Desk& desk) {
    if (!outcome_.empty()) wrappedText(outcome_, writingFailed_ ? kBad : kGood);
    if (unwritten_.empty()) return;
    std::string list;
    for (const sim::Edit& edit : unwritten_ | std::views::take(kMostListed))
        list += format("{}{}: {} = {}", list.empty() ? "" : "\n", edit.entity, edit.pathText(), edit.value.dump());
    if (button(format("Write {} to the game file", counted(unwritten_.size(), "value")).c_str(), list))
        write(desk, std::vector(unwritten_));
    ImGui::SameLine();
    if (button("Forget", "The game keeps these values, and the file its own.")) unwritten_.clear();
}

void Inspector::submit(Desk& desk) {
    sim::Edit edit = std::exchange(draft_, std::nullopt).value();
    desk.playing->edit(edit.text());
    outcome_.clear();
    std::erase_if(unwritten_, isSameValueAs(edit));
    if (sim::checkPlaceInGameFile(desk.simulation(), edit)) unwritten_.push_back(std::move(edit));
}

void Inspector::write(Desk& desk, const std::vector<sim::Edit>& edits) {
    const Status written = sim::writeToGameFile(desk.simulation(), edits);
    writingFailed_ = !written;
    outcome_ = written
                   ? format("Wrote {} to {}.", counted(edits.size(), "value"), desk.simulation().game().entry().path())
                   : format("Nothing was written. {}", summaryOf(written.error()));
    desk.journal.add(written ? Journal::Level::Note : Journal::Level::Error, outcome_, desk.simulation().tick());
    if (!written) return;
    for (const sim::Edit& edit : edits) std::erase_if(unwritten_, isSameValueAs(edit));
}

} // namespace rondo::tools
