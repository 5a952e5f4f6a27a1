#include "panels/notice.hpp"

#include "gui/widgets.hpp"
#include "wording.hpp"

#include <rondo/core/text.hpp>

namespace rondo::tools {
namespace {

constexpr std::size_t kLongestSummary = 300;

bool needsReset(const Error& refusal) {
    return refusal.hint.starts_with("restart the game") || refusal.hint.starts_with("reset the game");
}

} // namespace

bool hasNotice(const Desk& desk, bool toolsAreOpen) {
    // A match that is held says why in its own notice, and no key plays it on.
    const bool isPaused = desk.playing->isHeld() && desk.playing->canSteer();
    return desk.playing->failure() || desk.playing->refusal() || (isPaused && !toolsAreOpen);
}

bool drawNotice(Desk& desk) {
    player::Playing& playing = *desk.playing;
    const std::string tick = withCommas(desk.simulation().tick());
    // A refusal is the newer of the two: it is of an edit that was meant to mend the failure.
    const Error* refusal = playing.refusal();
    const Error* error = refusal ? refusal : playing.failure();
    if (!error) {
        text(format("Paused at tick {}. F5 plays on, and F1 opens the tools.", tick));
        return false;
    }
    if (refusal)
        text(needsReset(*refusal) ? "That change needs a reset" : "The edit was refused, and the old code plays on",
             kWarning);
    else
        text(format("Tick {} failed, and was undone", tick), kBad);
    wrappedText(summaryOf(*error).substr(0, kLongestSummary));

    if (playing.canSteer()) {
        if (button("Reset (F8)", "Starts again from tick 0, with the files as they are now")) playing.reset();
        ImGui::SameLine();
    }
    const bool showsLine = !error->where.file.empty() && button("Show the line");
    if (showsLine) desk.show(spotOf(*error, refusal != nullptr));
    if (!refusal && playing.canSteer()) {
        if (!error->where.file.empty()) ImGui::SameLine();
        text("Save a fix or edit a value to try it again.", kDim);
    }
    return showsLine;
}

} // namespace rondo::tools
