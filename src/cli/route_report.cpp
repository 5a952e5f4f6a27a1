#include "route_report.hpp"

#include "escaping.hpp"
#include "expectations.hpp"

#include <rondo/core/plural.hpp>

#include <algorithm>
#include <array>

namespace rondo::cli {
namespace {

using Verdict = RouteRun::Verdict;
using Runs = std::span<const RouteRun>;

constexpr std::size_t kMostNoticesShown = 10;

std::size_t countOf(Runs runs, Verdict verdict) {
    return std::ranges::count(runs, verdict, &RouteRun::verdict);
}

std::string headlineOf(const RouteRun& run) {
    constexpr std::array kLabels{"pass ", "FAIL ", "ERROR"};
    std::string how = !run.fingerprint         ? "did not start"
                      : run.ticks < run.length ? format("stopped after {} of {} ticks", run.ticks, run.length)
                                               : format("{}, {:.2f} s", counted(run.ticks, "tick"), run.seconds);
    if (run.verdict == Verdict::Passed && !run.notices.empty()) how += ", " + counted(run.notices.size(), "warning");
    return format("{} {} ({})\n", kLabels[static_cast<std::size_t>(run.verdict)], visibleLine(run.route.name), how);
}

/// The first few errors, and always the one that stopped the game. Warnings take what room is left.
std::string noticesOf(const RouteRun& run) {
    std::vector<const Reporter::Notice*> ranked;
    for (const bool warnings : {false, true})
        for (const Reporter::Notice& notice : run.notices)
            if ((notice.error.severity == Severity::Warning) == warnings) ranked.push_back(&notice);
    const Error* cause = run.cause();
    std::string text;
    std::size_t left = 0;
    for (std::size_t i = 0; i < ranked.size(); i++) {
        if (i < kMostNoticesShown || &ranked[i]->error == cause)
            text += visible(ranked[i]->text);
        else
            left++;
    }
    return left == 0 ? text : text + format("and {} more\n", left);
}

std::string logOf(const RouteRun& run) {
    std::string text;
    for (const RouteRun::LogLine& line : run.log) text += format("{:>8} | {}\n", line.tick, visibleLine(line.text));
    return text;
}

std::string detailsOf(const RouteRun& run) {
    std::string text = noticesOf(run);
    if (!run.log.empty()) text += "the log until then, by tick:\n" + logOf(run);
    if (!run.command.empty()) text += format("to run it again: {}\n", run.command);
    if (!run.picture.empty()) text += format("to see that tick: {}\n", run.picture);
    return text;
}

void describeMismatch(const sim::Mismatch& mismatch, const Route& route, Visitor& visitor) {
    visitor.beginObject({});
    describeFailure(mismatch, visitor);
    visitor.text("file", route.assertions);
    visitor.unsignedInteger("line", mismatch.where.line);
    visitor.unsignedInteger("column", mismatch.where.column);
    visitor.end();
}

void describeRun(const RouteRun& run, Visitor& visitor) {
    constexpr std::array kNames{"passed", "failed", "error"};
    const auto text = [&](std::string_view key, const std::string& value) {
        value.empty() ? visitor.null(key) : visitor.text(key, value);
    };
    visitor.beginObject({});
    visitor.text("name", run.route.name);
    text("game", run.route.game);
    visitor.text("status", kNames[static_cast<std::size_t>(run.verdict)]);
    visitor.unsignedInteger("ticks", run.ticks);
    visitor.unsignedInteger("seed", run.seed);
    text("fingerprint", run.fingerprint ? format("{:016x}", *run.fingerprint) : "");
    visitor.number("seconds", run.seconds);
    text("command", run.command);
    if (const Error* cause = run.cause()) Reporter::describe("error", *cause, visitor);

    visitor.beginList("failures");
    for (const sim::Mismatch& mismatch : run.mismatches) describeMismatch(mismatch, run.route, visitor);
    visitor.end();
    visitor.beginList("diagnostics");
    for (const Reporter::Notice& notice : run.notices) Reporter::describe({}, notice.error, visitor);
    visitor.end();
    visitor.beginList("logs");
    for (const RouteRun::LogLine& line : run.log) visitor.text({}, line.text);
    visitor.end();
    visitor.end();
}

std::string junitTotals(Runs runs) {
    double seconds = 0;
    for (const RouteRun& run : runs) seconds += run.seconds;
    return format(R"(tests="{}" failures="{}" errors="{}" time="{:.3f}")", runs.size(), countOf(runs, Verdict::Failed),
                  countOf(runs, Verdict::Error), seconds);
}

std::string junitCase(const RouteRun& run) {
    std::string xml = format("    <testcase name=\"{}\" classname=\"{}\" time=\"{:.3f}\">\n",
                             xmlAttribute(run.route.name), xmlAttribute(run.route.game), run.seconds);
    if (const Error* cause = run.cause()) {
        xml += format("      <{0} type=\"{1}\" message=\"{2}\">{3}</{0}>\n",
                      run.verdict == Verdict::Failed ? "failure" : "error", xmlAttribute(cause->code),
                      xmlAttribute(cause->message), xmlText(detailsOf(run)));
    }
    if (!run.log.empty()) xml += format("      <system-out>{}</system-out>\n", xmlText(logOf(run)));
    return xml + "    </testcase>\n";
}

} // namespace

std::string reportOn(const RouteRun& run) {
    return run.verdict == Verdict::Passed ? headlineOf(run) : headlineOf(run) + detailsOf(run) + "\n";
}

std::string summaryOf(Runs runs) {
    std::string text = format("{}: {} passed", counted(runs.size(), "route"), countOf(runs, Verdict::Passed));
    if (const std::size_t failed = countOf(runs, Verdict::Failed)) text += format(", {} failed", failed);
    if (const std::size_t errors = countOf(runs, Verdict::Error)) text += format(", {} had an error", errors);
    text += '\n';
    for (const RouteRun& run : runs)
        if (runs.size() > 1 && run.verdict != Verdict::Passed) text += "  " + headlineOf(run);
    return text;
}

void describeRuns(Runs runs, Visitor& visitor) {
    visitor.unsignedInteger("passed", countOf(runs, Verdict::Passed));
    visitor.unsignedInteger("failed", countOf(runs, Verdict::Failed));
    visitor.unsignedInteger("errors", countOf(runs, Verdict::Error));
    visitor.beginList("routes");
    for (const RouteRun& run : runs) describeRun(run, visitor);
    visitor.end();
}

std::string junitOf(Runs runs) {
    std::string xml =
        format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"rondo\" {}>\n", junitTotals(runs));
    while (!runs.empty()) {
        const std::string& game = runs.front().route.game;
        const auto end = std::ranges::find_if(runs, [&](const RouteRun& run) { return run.route.game != game; });
        const Runs suite(runs.begin(), end);
        xml += format("  <testsuite name=\"{}\" {}>\n", xmlAttribute(game), junitTotals(suite));
        for (const RouteRun& run : suite) xml += junitCase(run);
        xml += "  </testsuite>\n";
        runs = runs.subspan(suite.size());
    }
    return xml + "</testsuites>\n";
}

} // namespace rondo::cli
