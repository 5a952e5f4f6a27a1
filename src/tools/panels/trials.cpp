#include "panels/trials.hpp"

#include "gui/widgets.hpp"
#include "panels/costs.hpp"
#include "wording.hpp"

#include <rondo/core/plural.hpp>
#include <rondo/core/text.hpp>

namespace rondo::tools {
namespace {

void drawProblem(Desk& desk, const Error& problem) {
    const std::string summary = (problem.tick ? format("tick {}: ", *problem.tick) : "") + summaryOf(problem);
    if (row(summary, false, problem.severity == Severity::Warning ? kWarning : kBad) && !problem.where.file.empty())
        desk.show(spotOf(problem, true));
    tip(summary);
}

} // namespace

void Trials::start(Desk& desk) {
    desk.show(Tab::Trial);
    if (!isRunning()) trial_.emplace(desk.simulation(), trial_ ? trial_->seed() + 1 : 1);
}

void Trials::draw(Desk& desk) {
    const Trial::Outcome* outcome = trial_ ? trial_->outcome() : nullptr;
    bool starts = false;
    if (ImGui::BeginChild("outcome", {-kLimitsWidth, 0})) {
        ImGui::BeginDisabled(isRunning());
        starts = button(trial_ ? "Run again" : "Run now", "F9");
        ImGui::EndDisabled();
        ImGui::SameLine();
        if (!trial_) {
            wrappedText("Plays a copy of this scene for ten seconds on random input, and reports its errors and its "
                        "costs. The game here goes on undisturbed.",
                        kDim);
        } else if (!outcome) {
            ImGui::ProgressBar(static_cast<float>(trial_->progress()));
        } else {
            drawOutcome(desk, *outcome);
        }
    }
    ImGui::EndChild();
    ImGui::SameLine();
    if (ImGui::BeginChild("limits") && outcome) drawLimits(outcome->profile, true);
    ImGui::EndChild();
    if (starts) start(desk);
}

void Trials::drawOutcome(Desk& desk, const Trial::Outcome& outcome) const {
    text(outcome.failed ? "It went wrong" : "No errors", outcome.failed ? kBad : kGood);
    std::string story = format("Played {} from the scene {}, with the seed {}", counted(outcome.ticks, "tick"),
                               quote(trial_->scene()), trial_->seed());
    if (outcome.ticks > 0 && outcome.lastScene != trial_->scene())
        story += format(", reached {}", quote(outcome.lastScene));
    if (outcome.score != 0) story += format(", scored {}", outcome.score);
    story += outcome.won ? ", and won." : ".";
    if (outcome.ticks > 0) story += format(" The slowest tick took {:.2f} ms.", outcome.profile.whole().slowest);
    wrappedText(story);
    for (std::size_t index = 0; index < outcome.problems.size(); index++) {
        const Id id(index);
        drawProblem(desk, outcome.problems[index]);
    }
    if (!outcome.failed || outcome.profile.tickCount() == 0) return;
    wrappedText(
        format("To see it again: rondo simulate GAME --random-input --keep-going --seed {} --ticks {} --scene {}",
               trial_->seed(), outcome.profile.tickCount(), quote(trial_->scene())),
        kDim);
}

} // namespace rondo::tools
