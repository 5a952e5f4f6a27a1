// What a run must come to: `--assertions`, `--expect-score` and `--expect-win`.
#pragma once

#include "session.hpp"

#include <rondo/sim/assertions.hpp>

namespace rondo::cli {

/// What an assertion file says before the game is opened: nothing, if it has errors, which `Expectations` reports.
struct Plan {
    sim::Assertions::Setup setup;
    std::uint64_t lastAssertedTick = 0;

    [[nodiscard]] static Plan of(const std::string& path);
    /// Takes the seed and the length, unless flags gave them. Failing both, the seed is that of a recorded input.
    [[nodiscard]] Arguments applyTo(Arguments arguments) const;
};

/// "tick", "path", "expected" and "actual", in an object that the caller has begun.
void describeFailure(const sim::Mismatch& failure, Visitor& visitor);

/// Reports each mismatch as an error, and lets the game go on.
class Expectations {
public:
    /// Before the session loads its game, whose scene the assertion file may choose. Both must outlive this.
    Expectations(Session& session, const Arguments& arguments);

    /// At the start, and after each tick.
    void checkTick();
    /// After the last tick, if it was reached.
    void checkEnd();

    /// With the assertion file.
    [[nodiscard]] const std::vector<sim::Mismatch>& failures() const { return failures_; }
    /// Such as "; 3 expectations met", or nothing if there were none.
    [[nodiscard]] std::string summary() const;
    /// "assertions", "failures" and "replay".
    void describe(Visitor& visitor) const;

private:
    [[nodiscard]] bool scoreIsMet() const;
    [[nodiscard]] bool winIsMet() const;

    Session& session_;
    const Arguments& arguments_;
    sim::Assertions assertions_;
    const SourceFiles* folder_;
    std::vector<sim::Mismatch> failures_; ///< Of the assertion file.
    bool finished_ = false;
};

} // namespace rondo::cli
