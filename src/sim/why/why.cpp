// Plays to the tick in question, noting only which ticks leave the field changed. Then it goes back, and traces those.
#include "fields.hpp"
#include "watch.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>
#include <ranges>

namespace rondo::sim {
namespace {

/// A recorded game, from its start.
struct Showing {
    Showing(const Replay& replay, const SimulationOptions& options)
        : game(recordedGame(replay, diagnostics)), player(replay, game, options) {}

    Status load() {
        if (player.load(diagnostics)) return {};
        return std::unexpected(*diagnostics.firstError());
    }

    Diagnostics diagnostics;
    Game game;
    ReplayPlayer player;
};

/// What one pass with no tracing finds out.
struct Survey {
    std::vector<Entity> bearers;
    std::uint64_t lastAlive = 0;
    bool hasField = false; ///< At any tick.
    FieldText value;
    std::deque<std::uint64_t> changes; ///< The last ticks that left the field changed.
    std::uint64_t fingerprint = 0;
};

class Inquiry {
public:
    Inquiry(const Replay& replay, const Question& question, const SimulationOptions& options, bool marksScripts)
        : replay_(replay), question_(question), options_(options), watch_(marksScripts), showing_(replay, options),
          simulation_(showing_.player.simulation()), answer_{.field = question.field} {}

    Result<Answer> run() {
        RONDO_TRY(showing_.load());
        RONDO_TRY(showing_.player.start());
        RONDO_TRY(survey());
        RONDO_TRY(settleField());
        answer_.value = survey_.value;
        watch_.aim(answer_.field, survey_.bearers);
        RONDO_TRY(traceTicks());
        if (wanted() > 0) RONDO_TRY(traceStart());
        if (const std::optional<Error>& mismatch = showing_.player.mismatch()) {
            answer_.warnings.push_back(*mismatch);
            answer_.warnings.back().severity = Severity::Warning;
        }
        return std::move(answer_);
    }

    [[nodiscard]] bool playedAsRecorded() const { return !showing_.player.mismatch() && !strayed_; }

private:
    [[nodiscard]] std::size_t wanted() const { return question_.most - answer_.writes.size(); }

    Status survey() {
        const World& world = simulation_.world();
        survey_ = {};
        Entity bearer;
        for (std::uint64_t searchedAt = 0;;) {
            const std::uint64_t tick = simulation_.tick();
            if (!world.alive(bearer) && std::exchange(searchedAt, world.layoutVersion()) != world.layoutVersion()) {
                bearer = findByLabel(world, question_.entity);
                if (bearer) survey_.bearers.push_back(bearer);
            }
            if (world.alive(bearer)) survey_.lastAlive = tick;
            FieldText value = readField(simulation_, bearer, answer_.field);
            if (tick > 0 && value != survey_.value) survey_.changes.push_back(tick);
            if (survey_.changes.size() > question_.most) survey_.changes.pop_front();
            survey_.hasField |= value.has_value();
            survey_.value = std::move(value);
            if (tick == question_.tick) break;
            RONDO_TRY(showing_.player.step());
        }
        survey_.fingerprint = simulation_.fingerprint();
        return {};
    }

    /// A name that was never there may be short for one that was.
    Status settleField() {
        if (survey_.bearers.empty()) {
            return fail("why.unknown-entity",
                        format("there is no entity {} up to tick {}", quote(question_.entity), question_.tick), {},
                        suggestEntity(simulation_.world(), question_.entity));
        }
        if (survey_.hasField) return {};
        RONDO_TRY(simulation_.seek(survey_.lastAlive));
        Result<std::string> field = completeField(simulation_, survey_.bearers.back(), question_.field);
        RONDO_TRY(field);
        answer_.field = std::move(*field);
        RONDO_TRY(simulation_.seek(0));
        return survey();
    }

    /// The latest first.
    [[nodiscard]] std::vector<std::uint64_t> ticksToTrace() const {
        std::vector<std::uint64_t> ticks;
        for (std::uint64_t tick = question_.tick; tick > 0 && ticks.size() < Question::kCloseTicks; tick--)
            ticks.push_back(tick);
        for (const std::uint64_t tick : std::views::reverse(survey_.changes))
            if (tick < ticks.back()) ticks.push_back(tick);
        return ticks;
    }

    /// Each stretch costs a seek, so they grow; but never across a gap that costs more to play than to seek over.
    Status traceTicks() {
        const std::vector<std::uint64_t> ticks = ticksToTrace();
        std::size_t first = 0;
        for (std::size_t size = question_.most; first < ticks.size() && wanted() > 0; size += first) {
            std::size_t end = first + 1;
            while (end < ticks.size() && end - first < size &&
                   ticks[end - 1] - ticks[end] <= options_.history.keyframeInterval)
                end++;
            RONDO_TRY(traceStretch(std::span(ticks).subspan(first, end - first)));
            first = end;
            size = std::min(size, ticks.size());
        }
        return {};
    }

    Status traceStretch(std::span<const std::uint64_t> ticks) {
        const auto step = [this] { return showing_.player.step(); };
        RONDO_TRY(simulation_.seek(ticks.back() - 1));
        std::deque<Write> found;
        for (const std::uint64_t tick : std::views::reverse(ticks)) {
            while (simulation_.tick() + 1 < tick) RONDO_TRY(step());
            Result<std::deque<Write>> writes = watch_.trace(simulation_, tick, wanted(), step);
            RONDO_TRY(writes);
            found.append_range(*writes);
            while (found.size() > wanted()) found.pop_front();
        }
        answer_.writes.append_range(std::views::reverse(found));
        strayed_ = ticks.front() == question_.tick && simulation_.fingerprint() != survey_.fingerprint;
        if (!strayed_) return {};
        return fail("sim.diverged", "the game came out differently when it was traced", {},
                    "a C++ rule may be keeping state outside its own fields, or reading a clock");
    }

    /// History begins after the start, so that takes a game of its own.
    Status traceStart() {
        Showing again(replay_, options_);
        RONDO_TRY(again.load());
        const Simulation& simulation = again.player.simulation();
        // Whatever scripts do as they start again, a saved game's values replace it.
        const bool resumes = replay_.header.savedGame.has_value();
        if (resumes) RONDO_TRY(again.player.start());
        Result<std::deque<Write>> writes = watch_.trace(
            simulation, 0, wanted(), [&] { return resumes ? Status() : again.player.start(); },
            resumes ? Cause{"a saved game"} : findFirstValue(simulation, question_.entity, answer_.field));
        RONDO_TRY(writes);
        answer_.writes.append_range(std::views::reverse(*writes));
        return {};
    }

    const Replay& replay_;
    const Question& question_;
    const SimulationOptions& options_;
    Watch watch_;
    Showing showing_;
    Simulation& simulation_;
    Survey survey_;
    Answer answer_;
    bool strayed_ = false;
};

Status checkTick(const Replay& replay, std::uint64_t tick) {
    if (replay.checkpoints.empty()) {
        return fail("why.unknown-tick", "the recorded game failed to start, so it has no ticks", {},
                    "'rondo replay' shows the error");
    }
    if (tick <= replay.ticks()) return {};
    return fail("why.unknown-tick", format("the replay ends at tick {}, before tick {}", replay.ticks(), tick), {},
                replay.failure ? format("the next tick failed and was undone; ask about tick {}", replay.ticks()) : "");
}

} // namespace

Result<Answer> askWhy(const Replay& replay, const Question& question, SimulationOptions options) {
    RONDO_CHECK(question.most > 0);
    RONDO_TRY(checkTick(replay, question.tick));
    options.threads = 1;
    options.verifyRewind = false;

    struct Attempt {
        Result<Answer> answer;
        bool faithful;
    };
    const auto attempt = [&](bool marksScripts) {
        Inquiry inquiry(replay, question, options, marksScripts);
        Result<Answer> answer = inquiry.run();
        const bool faithful = inquiry.playedAsRecorded() && (answer || answer.error().code.starts_with("why."));
        return Attempt{std::move(answer), faithful};
    };
    Attempt marked = attempt(true);
    if (marked.faithful) return std::move(marked.answer);

    // Marks show in a function's own text, and take a little of the heap, so a game can tell them if it tries.
    Attempt plain = attempt(false);
    if (!plain.faithful && marked.answer) return std::move(marked.answer);
    if (plain.answer) {
        plain.answer->warnings.push_back(
            {.code = "why.no-lines",
             .message = "the game plays differently with its JavaScript traced, so its writes are shown by script only",
             .hint = "a script may be reading the text of a function, or be very near a limit",
             .severity = Severity::Warning});
    }
    return std::move(plain.answer);
}

} // namespace rondo::sim
