// Plays one route, and keeps what its report needs.
#pragma once

#include "reporter.hpp"
#include "routes.hpp"
#include "verbs.hpp"

#include <rondo/sim/assertions.hpp>

#include <deque>

namespace rondo::cli {

struct RouteRun {
    static constexpr std::uint64_t kMostTicks = 10'000'000;
    static constexpr std::size_t kLogLines = 10, kLogLineBytes = 1000;

    enum class Verdict : std::uint8_t {
        Passed,
        Failed, ///< It played to its end, and an assertion did not hold.
        Error,  ///< A file was bad, or a tick failed.
    };

    struct LogLine {
        std::uint64_t tick; ///< As assertions count: the first after which it had been logged.
        std::string text;
    };

    Route route;
    Verdict verdict = Verdict::Error;
    std::uint64_t seed = 1, length = 0;
    std::uint64_t ticks = 0;                  ///< Those completed.
    std::optional<std::uint64_t> fingerprint; ///< None if the game did not start.
    double seconds = 0;
    std::vector<Reporter::Notice> notices;
    std::vector<sim::Mismatch> mismatches;
    std::deque<LogLine> log; ///< The last lines up to the first thing that went wrong.
    std::string command;     ///< One that does the same again.
    std::string picture;     ///< One that draws the game as it was when it first went wrong.

    /// The error that decided the verdict, or null.
    [[nodiscard]] const Error* cause() const;
};

/// `flags` are those of `rondo test`. It prints nothing.
[[nodiscard]] RouteRun playRoute(const Route& route, const Arguments& flags);

} // namespace rondo::cli
