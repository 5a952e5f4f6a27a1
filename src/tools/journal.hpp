// What a game has logged and reported, for the console.
#pragma once

#include <rondo/world/outbox.hpp>

#include <deque>

namespace rondo::tools {

class Journal {
public:
    static constexpr std::size_t kMostLines = 5000, kLongestLine = 2000;

    enum class Level : std::uint8_t { Log, Warning, Error, Note };
    struct Line {
        std::string text;
        Level level = Level::Log;
        std::uint64_t tick = 0, repeats = 1; ///< The tick is that of the last repeat.
        SourceLocation where;
    };

    void add(const Outbox& outbox, std::uint64_t tick);
    void add(const Error& error, std::uint64_t tick);
    /// Each of its lines by itself. The oldest go to make room.
    void add(Level level, std::string_view text, std::uint64_t tick, const SourceLocation& where = {});
    void clear() { lines_.clear(); }

    [[nodiscard]] const std::deque<Line>& lines() const { return lines_; }

private:
    std::deque<Line> lines_;
};

} // namespace rondo::tools
