// What has been made of the JSON that components hold, so that each text is read once.
#pragma once

#include <rondo/core/json.hpp>
#include <rondo/world/texts.hpp>

#include <map>
#include <memory>

namespace rondo::player {

/// `Parsed` is made from a `Json`, which is null if the text is not JSON.
template <class Parsed>
class ParsedTexts {
public:
    [[nodiscard]] const std::shared_ptr<Parsed>& of(const TextPool& texts, TextId text) {
        // A text's id can change from tick to tick, and its hash cannot.
        Entry& entry = entries_[texts.hashOf(text)];
        if (!entry.parsed) entry.parsed = std::make_shared<Parsed>(parseJson(texts[text]).value_or(Json{}));
        entry.lastRound = round_;
        return entry.parsed;
    }

    /// Once a frame or a tick. It forgets what has not been asked for in a while.
    void sweep() {
        if (++round_ % kRoundsKept != 0) return;
        std::erase_if(entries_, [this](const auto& entry) { return entry.second.lastRound + kRoundsKept < round_; });
    }

private:
    static constexpr std::uint64_t kRoundsKept = 1024;

    struct Entry {
        std::shared_ptr<Parsed> parsed;
        std::uint64_t lastRound = 0;
    };

    std::map<std::uint64_t, Entry> entries_;
    std::uint64_t round_ = 0;
};

} // namespace rondo::player
