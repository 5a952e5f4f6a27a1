#include "escaping.hpp"
#include "playback.hpp"

#include <rondo/core/text.hpp>

namespace rondo::cli {
namespace {

struct Comparison {
    std::uint64_t ticks = 0; ///< How many both completed.
    std::optional<sim::Divergence> divergence;
    std::optional<std::uint64_t> inputsDifferAt;
};

Comparison compare(sim::ReplayPlayer& first, sim::ReplayPlayer& second) {
    Comparison result;
    // A failure is compared like any other outcome.
    std::ignore = first.start();
    std::ignore = second.start();
    while (!(result.divergence = sim::findDivergence(first, second)) && !first.finished() && !second.finished()) {
        if (!result.inputsDifferAt && first.nextInput() != second.nextInput())
            result.inputsDifferAt = first.simulation().tick();
        std::ignore = first.step();
        std::ignore = second.step();
    }
    result.ticks = std::min(first.simulation().tick(), second.simulation().tick());
    return result;
}

void print(const Comparison& result, const sim::ReplayPlayer& first, const sim::ReplayPlayer& second,
           const Arguments& arguments) {
    const std::string a = visibleLine(arguments.first), b = visibleLine(arguments.second);
    if (result.divergence) {
        fmt::print("The first difference is at tick {} ({} -> {}):\n{}", result.divergence->tick, a, b,
                   listFields(*result.divergence));
    } else {
        fmt::print("There is no difference in {}.\n", countTicks(result.ticks));
        if (first.failure()) fmt::print("Both then fail, with {}.\n", quote(first.failure()->message));
        if (first.finished() != second.finished()) fmt::print("{} goes on after that.\n", first.finished() ? b : a);
    }
    if (const auto ours = first.replay().header.seed, theirs = second.replay().header.seed; ours != theirs)
        fmt::print("The seeds are {} and {}.\n", ours, theirs);
    if (result.inputsDifferAt) fmt::print("The inputs first differ in tick {}.\n", *result.inputsDifferAt);
}

void printJson(const std::optional<Comparison>& result, const Reporter& reporter) {
    JsonWriter json;
    json.beginObject({});
    json.boolean("ok", result && !result->divergence);
    if (result) {
        json.unsignedInteger("ticks", result->ticks);
        describeDivergence(result->divergence, json);
        result->inputsDifferAt ? json.unsignedInteger("inputsDifferAt", *result->inputsDifferAt)
                               : json.null("inputsDifferAt");
    }
    reporter.describeErrors(json);
    json.end();
    std::puts(json.json().c_str());
}

ExitStatus compareSides(const sim::Replay& ours, const sim::Replay& theirs, const Arguments& arguments) {
    Playback first(ours, namesGame(arguments.first) ? arguments.first : "", arguments);
    Playback second(theirs, namesGame(arguments.second) ? arguments.second : "", arguments);
    const SourceFiles none;
    Reporter reporter(none, Reporter::Logs::Dropped);
    reportWarnings(ours, reporter);
    reportWarnings(theirs, reporter);

    Diagnostics ignored;
    const sim::Game recorded = sim::recordedGame(ours, ignored);
    std::optional<Comparison> result;
    if (first.loadAsVersionOf(recorded, reporter) && second.loadAsVersionOf(recorded, reporter))
        result = compare(first.player(), second.player());
    for (const auto& [side, path] : {std::pair(&first, arguments.first), {&second, arguments.second}}) {
        if (const std::optional<Error>& mismatch = side->player().mismatch(); mismatch && !namesGame(path))
            reporter.report({mismatch->code, mismatch->message, {path}, {}, Severity::Warning});
    }

    if (arguments.json)
        printJson(result, reporter);
    else if (result)
        print(*result, first.player(), second.player(), arguments);
    return result && !result->divergence ? ExitStatus::Success : ExitStatus::Failure;
}

} // namespace

ExitStatus diff(const Arguments& arguments) {
    const bool firstIsGame = namesGame(arguments.first), secondIsGame = namesGame(arguments.second);
    if ((firstIsGame && secondIsGame) == arguments.replay.empty()) {
        fmt::print(stderr, "rondo: {}\nSee 'rondo diff --help'.\n",
                   arguments.replay.empty() ? "two games need a --replay to play" : "--replay is for two games");
        return ExitStatus::WrongCall;
    }
    const std::string& path = !firstIsGame ? arguments.first : !secondIsGame ? arguments.second : arguments.replay;
    const Result<sim::Replay> first = sim::loadReplay(path);
    if (!first) return refuse(first.error(), arguments);
    if (firstIsGame || secondIsGame) return compareSides(*first, *first, arguments);
    const Result<sim::Replay> second = sim::loadReplay(arguments.second);
    return second ? compareSides(*first, *second, arguments) : refuse(second.error(), arguments);
}

} // namespace rondo::cli
