#include "everywhere.hpp"

#include <cmath>

namespace rondo::drift {
namespace {

struct Mode {
    const char* name;
    Backend backend;
    std::uint32_t threads = 1;
};

/// The first is the reference, except for work, which the second sets.
constexpr Mode kModes[] = {{"row by row", Backend::RowByRow},
                           {"interpreter", Backend::Interpreter},
                           {"interpreter on 2 threads", Backend::Interpreter, 2},
                           {"interpreter on 4 threads", Backend::Interpreter, 4},
                           {"native", Backend::Auto},
                           {"native on 2 threads", Backend::Auto, 2},
                           {"native on 4 threads", Backend::Auto, 4}};

/// What one tick must agree on. After a limit the tick is undone, so only the limit's name counts.
struct Outcome {
    std::string error;
    std::uint64_t world = 0, systems = 0, work = 0;

    bool operator==(const Outcome&) const = default;
};

/// Lists every value on a line of its own, to find the first that differs.
class Lister final : public Visitor {
public:
    void null(std::string_view name) override { add(name, "null"); }
    void boolean(std::string_view name, bool value) override { add(name, value); }
    void integer(std::string_view name, std::int64_t value) override { add(name, value); }
    void unsignedInteger(std::string_view name, std::uint64_t value) override { add(name, value); }
    void number(std::string_view name, double value) override {
        add(name, std::isnan(value) ? "nan" : format("{}", value));
    }
    void text(std::string_view name, std::string_view value) override { add(name, value); }
    void beginObject(std::string_view name) override { path_.push_back(format("{}{}.", path_.back(), name)); }
    void beginList(std::string_view name) override { beginObject(name); }
    void end() override { path_.pop_back(); }

    std::vector<std::string> lines;

private:
    void add(std::string_view name, const auto& value) {
        lines.push_back(format("{}{} = {}", path_.back(), name, value));
    }

    std::vector<std::string> path_{""};
};

class Run {
public:
    Run(const Performance& performance, const Mode& mode)
        : edits_(performance.edits), game_(performance.files, {.limits = {.work = performance.work},
                                                               .backend = mode.backend,
                                                               .threads = mode.threads,
                                                               .parallelThreshold = 0}) {
        if (game_.systems && performance.prepare) performance.prepare(game_);
    }

    [[nodiscard]] const Game& game() const { return game_; }
    [[nodiscard]] const Status& status() const { return status_; }
    [[nodiscard]] bool stopped() const { return !status_ && status_.error().severity == Severity::Limit; }

    Outcome tick() {
        if (const auto edit = edits_.find(static_cast<std::uint32_t>(game_.world.tick())); edit != edits_.end()) {
            EXPECT_TRUE(game_.reload(edit->second, edit->first + 1)) << game_.messages();
        }
        status_ = game_.tick();
        if (stopped()) return {status_.error().code};
        return {status_ ? "" : formatError(status_.error()), fingerprint(game_.world), fingerprint(*game_.systems),
                game_.systems->workDone()};
    }
    void save() {
        world_.take(game_.world);
        systems_.take(*game_.systems);
    }
    void rewind() {
        world_.restoreInto(game_.world);
        systems_.restoreInto(*game_.systems);
    }
    [[nodiscard]] std::vector<std::string> values() const {
        Lister lister;
        game_.world.describe(lister);
        game_.systems->describe(lister);
        return std::move(lister.lines);
    }

private:
    const decltype(Performance::edits)& edits_;
    Game game_;
    Status status_;
    Snapshot world_, systems_;
};

/// Runs the reference again up to the tick in question, to have its values.
std::string explainDifference(const Performance& performance, std::size_t tick, const Outcome& wanted,
                              const Outcome& got, const Run& run) {
    if (got.error != wanted.error) return format("it ends with\n{}\nand not with\n{}", got.error, wanted.error);
    if (got.world == wanted.world && got.systems == wanted.systems)
        return format("its work is {}, and not {}", got.work, wanted.work);
    Run reference(performance, kModes[0]);
    for (std::size_t i = 0; i <= tick; i++) reference.tick();
    const std::vector<std::string> ours = run.values(), theirs = reference.values();
    const auto [our, their] = std::ranges::mismatch(ours, theirs);
    return format("it has {}, and not {}", our == ours.end() ? "no more values" : *our,
                  their == theirs.end() ? "no more values" : *their);
}

} // namespace

testing::AssertionResult playEverywhere(const Performance& performance) {
    Run reference(performance, kModes[0]);
    if (!reference.game().systems) return testing::AssertionFailure() << reference.game().messages();
    std::vector<Outcome> story;
    for (int tick = 1; tick <= performance.ticks && !reference.stopped(); tick++) {
        story.push_back(reference.tick());
        if (performance.observe) performance.observe(reference.game(), tick, reference.status());
    }

    for (const Mode& mode : std::span(kModes).subspan(1)) {
        Run run(performance, mode);
        if (!run.game().systems) return testing::AssertionFailure() << mode.name << ": " << run.game().messages();
        const std::size_t middle = story.size() / 2;
        for (const bool rewound : {false, true}) {
            if (rewound) run.rewind();
            for (std::size_t tick = rewound ? middle : 0; tick < story.size(); tick++) {
                if (tick == middle && !rewound) run.save();
                const Outcome outcome = run.tick();
                if (&mode == &kModes[1] && !rewound) story[tick].work = outcome.work;
                if (outcome != story[tick])
                    return testing::AssertionFailure()
                           << format("{}, tick {}{}: {}", mode.name, tick, rewound ? " after a rewind" : "",
                                     explainDifference(performance, tick, story[tick], outcome, run));
            }
        }
    }
    return testing::AssertionSuccess();
}

} // namespace rondo::drift
