// Input written by hand or by a tool, to play a game with no devices.
#pragma once

#include <rondo/core/source.hpp>
#include <rondo/world/input.hpp>

namespace rondo::sim {

class Game;

/// Makes it a frame of `count` players, from 1 up. Any more that the game is for are absent.
void seatPlayers(InputFrame& frame, std::size_t count, const Game& game);

/// A frame for each tick from the first.
class Inputs {
public:
    /// Reads a JSON array of frames. After errors it holds none.
    [[nodiscard]] static Inputs read(const SourceFile& file, Diagnostics& diagnostics);

    /// How many ticks the frames cover. Later ticks get no input.
    [[nodiscard]] std::uint64_t length() const { return runs_.empty() ? 0 : runs_.back().end; }
    [[nodiscard]] InputFrame at(std::uint64_t tick) const;
    /// Where that tick's frame was written, or nowhere.
    [[nodiscard]] SourceLocation locate(std::uint64_t tick) const;

private:
    /// A frame that is held from `begin` until before `end`.
    struct Run {
        std::uint64_t begin, end;
        InputFrame frame;
        SourceLocation where;
    };

    [[nodiscard]] const Run* find(std::uint64_t tick) const;

    std::vector<Run> runs_;
};

} // namespace rondo::sim
