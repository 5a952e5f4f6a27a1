#include "escaping.hpp"
#include "route_report.hpp"

#include <rondo/core/text.hpp>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>

namespace rondo::cli {
namespace {

/// Makes its folder too.
Status writeFile(const std::string& path, std::string_view bytes) {
    std::error_code ignored; // opening the file then says what is wrong
    std::filesystem::create_directories(std::filesystem::path(path).parent_path(), ignored);
    std::FILE* file = std::fopen(path.c_str(), "wb");
    const bool written = file && std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
    if (file && std::fclose(file) == 0 && written) return {};
    return fail("file.unwritable", format("cannot write {}: {}", quote(path), std::strerror(errno)));
}

std::vector<RouteRun> playAll(std::span<const Route> routes, const Arguments& arguments) {
    std::vector<RouteRun> runs;
    for (const Route& route : routes) {
        runs.push_back(playRoute(route, arguments));
        if (arguments.json) continue;
        std::fputs(reportOn(runs.back()).c_str(), stdout);
        std::fflush(stdout);
    }
    return runs;
}

} // namespace

ExitStatus testRoutes(const Arguments& arguments) {
    const SourceFiles noFiles;
    Reporter reporter(noFiles, Reporter::Logs::Dropped); // for errors that are no route's
    Result<std::vector<Route>> routes = findRoutes(arguments.game);
    const bool foundAny = routes.has_value();
    if (foundAny) routes = selectRoutes(std::move(*routes), arguments.routes);
    if (!routes) reporter.report(routes.error());

    std::vector<RouteRun> runs;
    if (routes && arguments.list) {
        for (const Route& route : *routes) std::puts(visibleLine(route.name).c_str());
    } else if (routes) {
        runs = playAll(*routes, arguments);
        if (!arguments.json) std::fputs(summaryOf(runs).c_str(), stdout);
    }
    // Even with nothing to tell, so that an earlier report cannot pass for this one.
    if (!arguments.junit.empty()) reporter.expect(writeFile(arguments.junit, junitOf(runs)));

    const auto passed = [](const RouteRun& run) { return run.verdict == RouteRun::Verdict::Passed; };
    const bool ok = !reporter.failed() && std::ranges::all_of(runs, passed);
    if (arguments.json) {
        JsonWriter json;
        json.beginObject({});
        json.boolean("ok", ok);
        reporter.describeErrors(json);
        describeRuns(runs, json);
        json.end();
        std::puts(json.json().c_str());
    }
    if (foundAny && !routes) return ExitStatus::WrongCall;
    return ok ? ExitStatus::Success : ExitStatus::Failure;
}

} // namespace rondo::cli
