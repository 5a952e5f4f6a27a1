#include "inquiry.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>

namespace rondo::net {
namespace {

using Topic = Question::Topic;

constexpr std::uint64_t kMostSteps = 64;

std::vector<std::uint64_t> stepsOf(const Question& question) {
    const std::uint64_t stride = (question.to - question.from + kMostSteps - 1) / kMostSteps;
    std::vector<std::uint64_t> ticks;
    for (std::uint64_t tick = question.from; tick < question.to;)
        ticks.push_back(tick = std::min(tick + stride, question.to));
    return ticks;
}

std::size_t groupOf(const sim::NamedValue& value) {
    return hashText(value.entity.empty() ? value.field : value.entity) % Question::kGroups;
}

std::string shortened(const std::string& text) {
    return text.substr(0, Verdict::kLongestText);
}

} // namespace

Answer Witness::answer(const Question& question) {
    if (question.topic == Topic::Values) return valuesOf(question.groups);
    if (question.from > question.to || question.to > rollback_.confirmed()) return {};
    if (question.topic == Topic::CheckedGroups) {
        const Snapshot* state = rollback_.checkedState(question.to);
        if (!state) return {};
        state->restoreInto(simulation_);
        return hashGroups();
    }

    if (!simulation_.seek(question.from)) return {};
    if (question.topic == Topic::Groups) {
        runTo(question.to);
        return hashGroups();
    }
    Answer answer;
    for (const std::uint64_t tick : stepsOf(question)) {
        runTo(tick);
        answer.hashes.push_back(simulation_.fingerprint());
    }
    return answer;
}

void Witness::runTo(std::uint64_t tick) {
    // Not by a seek, which would take a keyframe of the first run.
    while (simulation_.tick() < tick && simulation_.stepAgain()) {
    }
}

Answer Witness::hashGroups() {
    values_ = sim::nameValues(simulation_);
    Answer answer{.hashes = std::vector<std::uint64_t>(Question::kGroups)};
    for (const sim::NamedValue& value : values_) {
        std::uint64_t& hash = answer.hashes[groupOf(value)];
        for (const std::string* text : {&value.entity, &value.field, &value.value})
            hash = hashStep(hash, hashText(*text));
    }
    return answer;
}

Answer Witness::valuesOf(std::span<const std::size_t> groups) const {
    Answer answer;
    std::size_t bytes = 0;
    for (const sim::NamedValue& value : values_) {
        if (!std::ranges::contains(groups, groupOf(value))) continue;
        sim::NamedValue cut{shortened(value.entity), shortened(value.field), shortened(value.value)};
        bytes += cut.entity.size() + cut.field.size() + cut.value.size() + 6;
        if (bytes > Message::kMostFromGuest / 4) break;
        answer.values.push_back(std::move(cut));
    }
    return answer;
}

std::vector<std::size_t> Witness::groupsInOrder() const {
    std::vector<std::size_t> order;
    std::vector<bool> isListed(Question::kGroups);
    const auto list = [&](std::size_t group) {
        if (!isListed[group]) order.push_back(group);
        isListed[group] = true;
    };
    for (const sim::NamedValue& value : values_) list(groupOf(value));
    for (std::size_t group = 0; group < Question::kGroups; group++) list(group);
    return order;
}

Inquiry::Inquiry(Witness witness, std::size_t player, std::uint64_t lastAgreed, std::uint64_t noticed)
    : witness_(std::move(witness)), noticed_(noticed),
      desync_{.player = player, .lastAgreed = lastAgreed, .repeats = noticed == 0, .found = {.tick = noticed}},
      question_(Question{noticed == 0 ? Topic::Groups : Topic::Ticks, lastAgreed, noticed}) {}

void Inquiry::hear(const Answer& theirs) {
    const Answer ours = witness_.answer(*question_);
    if (question_->topic == Topic::Values) {
        compareValues(ours, theirs);
        question_.reset();
    } else if (ours.hashes.empty() || ours.hashes.size() != theirs.hashes.size()) {
        question_.reset();
    } else {
        question_ = question_->topic == Topic::Ticks ? narrowTicks(ours, theirs) : chooseGroups(ours, theirs);
    }
}

Question Inquiry::narrowTicks(const Answer& ours, const Answer& theirs) {
    const std::vector<std::uint64_t> ticks = stepsOf(*question_);
    const std::size_t step = std::ranges::mismatch(ours.hashes, theirs.hashes).in1 - ours.hashes.begin();
    if (step == ticks.size()) return {Topic::CheckedGroups, noticed_, noticed_};
    const std::uint64_t same = step == 0 ? question_->from : ticks[step - 1];
    if (ticks[step] > same + 1) return {Topic::Ticks, same, ticks[step]};
    desync_.repeats = true;
    desync_.lastAgreed = same;
    desync_.found.tick = ticks[step];
    return {Topic::Groups, same, ticks[step]};
}

std::optional<Question> Inquiry::chooseGroups(const Answer& ours, const Answer& theirs) {
    Question next{.topic = Topic::Values};
    for (const std::size_t group : witness_.groupsInOrder()) {
        if (ours.hashes[group] == theirs.hashes[group]) continue;
        if (next.groups.size() < Question::kMostGroupsAsked)
            next.groups.push_back(group);
        else
            desync_.found.unlisted++;
    }
    return next.groups.empty() ? std::nullopt : std::optional(next);
}

void Inquiry::compareValues(const Answer& ours, const Answer& theirs) {
    sim::Divergence& found = desync_.found;
    const auto list = [&](sim::FieldDifference difference) {
        if (found.fields.size() < sim::Divergence::kMostListed)
            found.fields.push_back(std::move(difference));
        else
            found.unlisted++;
    };
    std::map<std::pair<std::string_view, std::string_view>, std::string_view> unmatched;
    for (const auto& [entity, field, value] : theirs.values) unmatched.try_emplace({entity, field}, value);
    for (const auto& [entity, field, value] : ours.values) {
        const auto other = unmatched.extract({entity, field});
        if (!other || other.mapped() != value)
            list({entity, field, value, std::string(other ? other.mapped() : "absent")});
    }
    for (const auto& [entity, field, value] : theirs.values)
        if (unmatched.contains({entity, field})) list({entity, field, "absent", value});
}

Error errorOf(const Desync& desync) {
    const sim::Divergence& found = desync.found;
    Error error{.code = "net.desync",
                .message = format("player {}'s game differs from the host's {}", desync.player,
                                  desync.repeats ? format("at tick {}", found.tick)
                                                 : format("between ticks {} and {}", desync.lastAgreed, found.tick)),
                .hint = desync.repeats ? "it differs each time, so look for a file, a C++ rule or a build that differs"
                                       : "it did not differ when run again, so look for a C++ rule that reads a clock "
                                         "or keeps state outside the world"};
    if (found.fields.empty()) return error;
    const sim::FieldDifference& first = found.fields.front();
    error.message += format(", in {}{}", quote(first.field), first.entity.empty() ? "" : " of " + quote(first.entity));
    return error;
}

} // namespace rondo::net
