// What the user is told: a game's log lines on standard output, and its errors on standard error.
#pragma once

#include <rondo/cli/cli.hpp>
#include <rondo/core/source.hpp>
#include <rondo/core/state.hpp>
#include <rondo/world/outbox.hpp>

#include <set>

namespace rondo::cli {

class Reporter {
public:
    /// What becomes of the game's log lines. Those that are kept are for `describeLogs`. `Silent` drops them, and
    /// prints no error either: its caller shows `notices`.
    enum class Logs : std::uint8_t { Printed, Kept, Dropped, Silent };

    struct Notice {
        Error error; ///< With a path as the user would open it.
        std::string text;
    };

    Reporter(const SourceFiles& files, Logs logs) : files_(&files), fateOfLogs_(logs) {}

    /// The game's files are these from now on. If they are others, what was said of the old ones may be said again.
    void useFiles(const SourceFiles& files);

    /// Prints it, unless the same thing has gone wrong in the same place before.
    void report(const Error& error) { report(error, *files_); }
    /// For an error in a file that is not the game's.
    void report(const Error& error, const SourceFiles& files);
    void report(const Diagnostics& diagnostics);
    /// Returns whether `status` is good.
    bool expect(const Status& status);
    void drain(const Outbox& outbox);

    /// Lets the errors so far make no difference to the exit status.
    void forgive() { firstError_.reset(); }
    [[nodiscard]] bool failed() const { return firstError_.has_value(); }
    [[nodiscard]] const std::optional<Error>& firstError() const { return firstError_; }
    /// How many errors there have been, repeats included.
    [[nodiscard]] std::size_t errorCount() const { return errors_; }
    /// The errors and warnings, without repeats.
    [[nodiscard]] const std::vector<Notice>& notices() const { return notices_; }
    /// Says how often errors were repeated, and gives the command's exit status.
    [[nodiscard]] ExitStatus finish() const;

    void describeLogs(Visitor& visitor) const;
    /// "error", the first, if there was one; and "diagnostics", all that were printed.
    void describeErrors(Visitor& visitor) const;
    static void describe(std::string_view name, const Error& error, Visitor& visitor);

private:
    const SourceFiles* files_;
    Logs fateOfLogs_;
    std::vector<std::string> logs_;
    std::vector<Notice> notices_;
    std::optional<Error> firstError_;
    std::set<std::string> seen_;
    std::size_t errors_ = 0, repeats_ = 0;
};

} // namespace rondo::cli
