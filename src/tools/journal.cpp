#include "journal.hpp"

#include "wording.hpp"

#include <rondo/core/text.hpp>

#include <ranges>

namespace rondo::tools {

void Journal::add(const Outbox& outbox, std::uint64_t tick) {
    for (std::size_t i = outbox.lineCount() - std::min(outbox.lineCount(), kMostLines); i < outbox.lineCount(); i++)
        add(static_cast<Level>(outbox.line(i).level), outbox.line(i).text, tick);
    if (outbox.droppedLines() > 0)
        add(Level::Warning, format("{} more lines were dropped", outbox.droppedLines()), tick);
    for (const Error& report : outbox.reports()) add(report, tick);
}

void Journal::add(const Error& error, std::uint64_t tick) {
    add(error.severity == Severity::Warning ? Level::Warning : Level::Error,
        error.hint.empty() ? summaryOf(error) : format("{}; {}", summaryOf(error), error.hint), tick, error.where);
}

void Journal::add(Level level, std::string_view text, std::uint64_t tick, const SourceLocation& where) {
    for (const auto part : std::views::split(text, '\n') | std::views::take(kMostLines)) {
        const std::string_view words = std::string_view(part).substr(0, kLongestLine);
        if (!lines_.empty() && lines_.back().text == words && lines_.back().level == level) {
            lines_.back().repeats++;
            lines_.back().tick = tick;
            continue;
        }
        if (lines_.size() == kMostLines) lines_.pop_front();
        lines_.push_back({std::string(words), level, tick, 1, where});
    }
}

} // namespace rondo::tools
