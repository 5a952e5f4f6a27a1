#include "panels/scripts.hpp"

#include "gui/widgets.hpp"
#include "panels/costs.hpp"
#include "panels/listing.hpp"

#include <algorithm>

namespace rondo::tools {
namespace {

constexpr float kFilesWidth = 130;

} // namespace

void Scripts::forgetError() {
    spot_ = {{spot_.where.file}};
}

void Scripts::draw(Desk& desk) {
    const SourceFiles& files = desk.simulation().game().files();
    if (desk.wantedSpot) {
        spot_ = std::exchange(desk.wantedSpot, std::nullopt).value();
        if (files.hasFolder()) saved_ = SourceFiles(files.displayPath("."));
        scrolls_ = true;
    }
    if (spot_.where.file.empty()) spot_.where.file = desk.simulation().game().entry().path();

    if (ImGui::BeginChild("files", {kFilesWidth, 0}, ImGuiChildFlags_ResizeX)) drawChooser(files);
    ImGui::EndChild();
    ImGui::SameLine();
    // An error needs the room more than the limits do.
    const bool showsLimits = spot_.message.empty() || ImGui::GetContentRegionAvail().x > 4 * kLimitsWidth;
    if (ImGui::BeginChild("source", {showsLimits ? -kLimitsWidth : 0, 0})) {
        if (const SourceFile* file = shownFile(files))
            drawListing(*file, spot_, std::exchange(scrolls_, false));
        else
            wrappedText(spot_.message.empty() ? "The game no longer has this file." : spot_.message, kBad);
    }
    ImGui::EndChild();
    if (!showsLimits) return;
    ImGui::SameLine();
    if (ImGui::BeginChild("limits")) {
        if (desk.profile.tickCount() == 0)
            wrappedText("Work is measured in the ticks that run while the tools are open.", kDim);
        drawLimits(desk.profile, false);
    }
    ImGui::EndChild();
}

void Scripts::drawChooser(const SourceFiles& files) {
    std::vector<std::string_view> paths;
    for (const SourceFile* file : files.held()) paths.emplace_back(file->path());
    std::ranges::sort(paths);
    eachVisibleRow(paths.size(), [&](std::size_t index) {
        const bool isShown = paths[index] == spot_.where.file;
        const bool clicked = row(paths[index], isShown, isShown && !spot_.message.empty() ? kBad : kPlain);
        tip(paths[index]);
        if (!clicked) return;
        spot_ = {{std::string(paths[index])}};
        scrolls_ = true;
    });
}

const SourceFile* Scripts::shownFile(const SourceFiles& files) {
    if (!spot_.isOnDisk || !files.hasFolder()) return files.find(spot_.where.file);
    return saved_.read(spot_.where.file).value_or(nullptr);
}

} // namespace rondo::tools
