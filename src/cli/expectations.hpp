// What a run must come to: `--assertions`, `--expect-score` and `--expect-win`.
#pragma once

#include "session.hpp"

#include <rondo/sim/assertions.hpp>

namespace rondo::cli {

/// Reports each mismatch as an error, and lets the game go on.
class Expectations {
public:
    /// Before the session loads its game. Both must outlive this.
    Expectations(Session& session, const Arguments& arguments);

    /// At the start, and after each tick.
    void checkTick();
    /// After the last tick, if it was reached.
    void checkEnd();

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
