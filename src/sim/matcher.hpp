// Compares the values that an assertion file expects with those that a game has.
#pragma once

#include <rondo/core/json_making.hpp>
#include <rondo/sim/assertions.hpp>

namespace rondo::sim {

/// Whether this expected value is `{"$min": a, "$max": b}`, or has one of the two.
[[nodiscard]] bool isRange(const Json& expected);
/// Whether it is `{"$absent": true}`.
[[nodiscard]] bool isAbsence(const Json& expected);
/// Reports the ranges and absences in `expected`, at any depth, that make no sense.
void checkPatterns(const Json& expected, const SourceFile& file, Diagnostics& diagnostics);

/// A null `actual` is a value that the game does not have.
class Matcher {
public:
    Matcher(std::uint64_t tick, const SourceFile& file, double tolerance)
        : tick_(tick), file_(file), tolerance_(tolerance) {}

    /// Objects may have members that were not expected. Notes every difference.
    void matchPart(const std::string& path, const Json& expected, const Json* actual);
    /// They may not. Notes the first difference alone, since one missing item shifts all that follow.
    void matchWhole(const std::string& path, const Json& expected, const Json& actual);
    void note(const std::string& path, const Json* expected, const Json* actual, const Json& place,
              std::string hint = {});

    [[nodiscard]] std::vector<Mismatch> take() { return std::move(found_); }

private:
    [[nodiscard]] bool fits(const Json& expected, const Json* actual) const;
    /// `owner` is the place to blame for a value that was not expected.
    bool same(const std::string& path, const Json* expected, const Json* actual, const Json& owner);
    bool sameItems(const std::string& path, const Json& expected, const Json& actual);
    bool sameMembers(const std::string& path, const Json& expected, const Json& actual);

    std::uint64_t tick_;
    const SourceFile& file_;
    double tolerance_;
    std::vector<Mismatch> found_;
};

} // namespace rondo::sim
