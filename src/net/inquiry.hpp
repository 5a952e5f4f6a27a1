// Finds where two peers' games parted. The host asks a question, both answer it from their own game, and the host
// compares the answers: first over ticks, then over groups of entities, then over values.
#pragma once

#include "messages.hpp"

namespace rondo::net {

/// How long each waits for the other. Answering can take a large game longer than the timeout.
inline constexpr double kSecondsToAnswer = 60;

struct Question {
    static constexpr std::size_t kGroups = 1024, kMostGroupsAsked = 16;
    enum class Topic : std::uint8_t {
        Ticks,         ///< Fingerprints at even steps, running from `from` to `to` again.
        Groups,        ///< A hash of each group of entities, after that run.
        CheckedGroups, ///< The same of the state that was checked at `to`.
        Values,        ///< Those of some groups, in the state of the last question.
    };

    Topic topic = Topic::Ticks;
    std::uint64_t from = 0, to = 0;
    std::vector<std::size_t> groups;

    static void code(auto& coder, auto& it) {
        coder.whole(it.topic, std::to_underlying(Topic::Values));
        coder.whole(it.from);
        coder.whole(it.to);
        coder.length(it.groups, kMostGroupsAsked);
        for (auto& group : it.groups) coder.whole(group, kGroups - 1);
    }
};

struct Answer {
    static constexpr std::size_t kMostValues = 65'536;
    std::vector<std::uint64_t> hashes;
    std::vector<sim::NamedValue> values;

    static void code(auto& coder, auto& it) {
        coder.length(it.hashes, Question::kGroups);
        for (auto& hash : it.hashes) coder.fixed(hash);
        coder.length(it.values, kMostValues);
        for (auto& value : it.values)
            for (auto* text : {&value.entity, &value.field, &value.value}) coder.text(*text, Verdict::kLongestText);
    }
};

/// Answers from one peer's game, which it moves about in time.
class Witness {
public:
    Witness(sim::Simulation& simulation, const Rollback& rollback) : simulation_(simulation), rollback_(rollback) {}

    /// It is empty for ticks that are not confirmed, or a state that is no longer kept.
    [[nodiscard]] Answer answer(const Question& question);
    /// The groups in the state of the last question, in the order of their first values.
    [[nodiscard]] std::vector<std::size_t> groupsInOrder() const;

private:
    void runTo(std::uint64_t tick);
    [[nodiscard]] Answer hashGroups();
    [[nodiscard]] Answer valuesOf(std::span<const std::size_t> groups) const;

    sim::Simulation& simulation_;
    const Rollback& rollback_;
    std::vector<sim::NamedValue> values_;
};

/// The host's side.
class Inquiry {
public:
    /// The games were the same at `lastAgreed`, unless that is `noticed`.
    Inquiry(Witness witness, std::size_t player, std::uint64_t lastAgreed, std::uint64_t noticed);

    /// None once there is no more to ask.
    [[nodiscard]] const std::optional<Question>& question() const { return question_; }
    void hear(const Answer& theirs);
    /// As far as it is known.
    [[nodiscard]] const Desync& desync() const { return desync_; }

private:
    [[nodiscard]] Question narrowTicks(const Answer& ours, const Answer& theirs);
    [[nodiscard]] std::optional<Question> chooseGroups(const Answer& ours, const Answer& theirs);
    void compareValues(const Answer& ours, const Answer& theirs);

    Witness witness_;
    std::uint64_t noticed_;
    Desync desync_;
    std::optional<Question> question_;
};

/// Names the tick, and the first entity and field.
[[nodiscard]] Error errorOf(const Desync& desync);

} // namespace rondo::net
