#include "reporter.hpp"

#include <rondo/core/text.hpp>

#include <cstdio>
#include <utility>

namespace rondo::cli {

void Reporter::useFiles(const SourceFiles& files) {
    if (std::exchange(files_, &files) != &files) seen_.clear();
}

void Reporter::report(const Error& error, const SourceFiles& files) {
    const SourceLocation& where = error.where;
    if (error.severity != Severity::Warning) errors_++;
    if (!seen_.insert(format("{}:{}:{} {} {}", where.file, where.line, where.column, error.entity, error.message))
             .second) {
        if (error.tick) repeats_++;
        return;
    }
    auto& [printed, text] = notices_.emplace_back(error, formatError(error, &files));
    if (!where.file.empty()) printed.where.file = files.displayPath(where.file);
    if (!firstError_ && error.severity != Severity::Warning) firstError_ = printed;
    if (fateOfLogs_ == Logs::Silent) return;
    std::fflush(stdout); // so that what was logged before the error appears before it
    std::fputs(text.c_str(), stderr);
}

void Reporter::report(const Diagnostics& diagnostics) {
    std::size_t unlisted = diagnostics.errorCount();
    for (const Error& error : diagnostics.all()) {
        report(error);
        if (error.severity != Severity::Warning) unlisted--;
    }
    if (unlisted > 0 && fateOfLogs_ != Logs::Silent)
        fmt::print(stderr, "rondo: and {} more error{}\n", unlisted, unlisted == 1 ? "" : "s");
}

bool Reporter::expect(const Status& status) {
    if (!status) report(status.error());
    return status.has_value();
}

void Reporter::drain(const Outbox& outbox) {
    for (std::size_t i = 0; i < outbox.lineCount(); i++) {
        const std::string_view text = outbox.line(i).text;
        if (fateOfLogs_ == Logs::Kept) {
            logs_.emplace_back(text);
        } else if (fateOfLogs_ == Logs::Printed) {
            std::fwrite(text.data(), 1, text.size(), stdout);
            std::fputc('\n', stdout);
        }
    }
    if (outbox.droppedLines() > 0) {
        report({.code = "log.dropped",
                .message = format("one tick logged more than {} lines or {} MiB, and the rest was dropped",
                                  Outbox::kMostLines, Outbox::kMostBytes >> 20),
                .severity = Severity::Warning});
    }
    for (const Error& error : outbox.reports()) report(error);
}

ExitStatus Reporter::finish() const {
    if (repeats_ > 0)
        fmt::print(stderr, "rondo: the same happened {} more time{}\n", repeats_, repeats_ == 1 ? "" : "s");
    return failed() ? ExitStatus::Failure : ExitStatus::Success;
}

void Reporter::describeLogs(Visitor& visitor) const {
    visitor.beginList("logs");
    for (const std::string& line : logs_) visitor.text({}, line);
    visitor.end();
}

void Reporter::describeErrors(Visitor& visitor) const {
    if (firstError_) describe("error", *firstError_, visitor);
    visitor.beginList("diagnostics");
    for (const Notice& notice : notices_) describe({}, notice.error, visitor);
    visitor.end();
}

void Reporter::describe(std::string_view name, const Error& error, Visitor& visitor) {
    const auto text = [&](std::string_view key, std::string_view value) {
        value.empty() ? visitor.null(key) : visitor.text(key, value);
    };
    const auto number = [&](std::string_view key, bool known, std::uint64_t value) {
        known ? visitor.unsignedInteger(key, value) : visitor.null(key);
    };
    visitor.beginObject(name);
    visitor.text("message", error.message);
    text("file", error.where.file);
    number("line", error.where.line > 0, error.where.line);
    number("column", error.where.column > 0, error.where.column);
    text("entity", error.entity);
    number("tick", error.tick.has_value(), error.tick.value_or(0));
    text("rule", error.rule);
    text("hint", error.hint);
    visitor.text("code", error.code);
    visitor.text("severity", error.severity == Severity::Warning ? "warning" : "error");
    visitor.end();
}

} // namespace rondo::cli
