// The only way out of the simulation. Effects wait here until whoever runs the game collects them.
#pragma once

#include <rondo/core/error.hpp>

#include <span>

namespace rondo {

enum class LogLevel : std::uint8_t { Log, Warning, Error };

class Outbox {
public:
    /// Past either limit, a tick's further lines are counted and dropped.
    static constexpr std::size_t kMostLines = 100'000, kMostBytes = 16 << 20;

    struct Line {
        LogLevel level;
        std::string_view text;
    };

    void log(LogLevel level, std::string_view text);
    /// A warning, or an error that the game kept going after.
    void report(Error error);

    [[nodiscard]] std::size_t lineCount() const { return lines_.size(); }
    [[nodiscard]] Line line(std::size_t index) const;
    [[nodiscard]] std::size_t droppedLines() const { return dropped_; }
    [[nodiscard]] std::span<const Error> reports() const { return reports_; }

    void clear();
    /// A tick that runs again has already had its effects.
    void setMuted(bool muted) { muted_ = muted; }

private:
    struct Record {
        LogLevel level;
        std::size_t offset, size;
    };

    std::string text_;
    std::vector<Record> lines_;
    std::vector<Error> reports_;
    std::size_t dropped_ = 0;
    bool muted_ = false;
};

} // namespace rondo
