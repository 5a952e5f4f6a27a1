// What came of routes: for people, as JSON, and as JUnit XML.
#pragma once

#include "route_run.hpp"

namespace rondo::cli {

/// One line, and under it the details of a route that did not pass.
[[nodiscard]] std::string reportOn(const RouteRun& run);
/// The last lines of a report.
[[nodiscard]] std::string summaryOf(std::span<const RouteRun> runs);

/// "passed", "failed", "errors" and "routes".
void describeRuns(std::span<const RouteRun> runs, Visitor& visitor);

/// A suite for each game, and a case for each route.
[[nodiscard]] std::string junitOf(std::span<const RouteRun> runs);

} // namespace rondo::cli
