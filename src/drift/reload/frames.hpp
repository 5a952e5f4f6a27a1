// Where a suspended task carries on in a new program, and with what in its variables.
#pragma once

#include "reload/values.hpp"

namespace rondo::drift {

/// How the tasks that wait at one of the old program's awaits move.
struct Passage {
    enum class Fate : std::uint8_t { Moves, Ends, Refused };

    Fate fate = Fate::Moves;
    std::uint32_t await = 0;                           ///< In the new program.
    std::vector<std::optional<std::uint32_t>> sources; ///< By member of its frame: the old frame's of that name.
};

/// Reports a refusal, and what a user should know of a move. Only the `enter` of a state can end.
[[nodiscard]] Passage planPassage(const TypeMatch& types, const Await& from, Diagnostics& diagnostics);
/// The new frame, which is complete once `values` has finished.
[[nodiscard]] Result<Ref> moveFrame(const TypeMatch& types, const Heap& old, Ref frame, const Passage& passage,
                                    ValueMover& values, Heap& heap);

} // namespace rondo::drift
