#include "run/failures.hpp"

namespace rondo::drift {
namespace {

constexpr std::size_t kLongestTrace = 8;

void addTraceLine(Error& error, const Function& function, Span call) {
    if (error.trace.size() >= kLongestTrace) return;
    const SourceLocation where = function.locate(call);
    std::string line = format("{} ({}:{}:{})", function.nameAt(call), where.file, where.line, where.column);
    if (!std::ranges::contains(error.trace, line)) error.trace.push_back(std::move(line));
}

/// The calls that would be open at `span`, had they not been inlined.
void addInlinedCallers(Error& error, const Function& function, Span span) {
    for (const InlinedSpan* inlined = function.inlinedAt(span); inlined; inlined = function.inlinedAt(inlined->call))
        addTraceLine(error, function, inlined->call);
}

} // namespace

Error outOfWork() {
    return {"drift.work-limit",
            "systems did too much work in one tick",
            {},
            "look for a loop that never ends; if the work is meant, raise limits.systemWork in game.json",
            Severity::Limit};
}

Error outOfStack() {
    return {
        "drift.stack-limit", "calls are nested too deeply", {}, "look for recursion that never ends", Severity::Limit};
}

void placeError(Error& error, const Function& function, Span span) {
    if (error.where.file.empty()) error.where = function.locate(span);
    addInlinedCallers(error, function, span);
}

void addCaller(Error& error, const Function& caller, Span call) {
    addTraceLine(error, caller, call);
    addInlinedCallers(error, caller, call);
}

} // namespace rondo::drift
