// Keeps a tick that runs again from repeating its sounds and particles, even if they move a little in time or place.
#pragma once

#include <rondo/world/outbox.hpp>

namespace rondo::net {

class CueLedger {
public:
    /// What was shown from this tick on is now to be expected again.
    void goBack(std::uint64_t tick);
    void add(std::uint64_t tick, std::span<const Cue> cues);
    /// Those that have been added since the last call and were not shown before. Good until the next call.
    [[nodiscard]] std::span<const Cue> takeNew();
    /// No tick before this one will run again.
    void confirm(std::uint64_t tick);

private:
    struct Entry {
        std::uint64_t tick;
        std::uint64_t exact, likeness; ///< Hashes of all of it, and of all but its numbers.
        bool isMatched = false;
    };

    /// Pairs added cues with expected ones that have the same key, earliest with earliest.
    void match(std::uint64_t Entry::* key);

    std::vector<Entry> shown_, expected_, added_;
    std::vector<Cue> cues_; ///< One for each of `added_`.
    std::vector<Cue> taken_;
};

} // namespace rondo::net
