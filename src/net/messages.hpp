// What peers say to each other in their streams. Each message has a byte for its kind and track, then a length and a
// body.
#pragma once

#include "packets.hpp"

namespace rondo::net {

enum class Say : std::uint8_t {
    SameInput, ///< The track's next tick is like its last. It has neither length nor body.
    Input,
    Ready, ///< The guest has loaded the game, and caught up with it.
    Begin, ///< The guest's track is its own from here on.
    Fingerprint,
    Question,
    Answer,
    Verdict,
    Goodbye,
};

struct Message {
    /// A saved game that is loaded is the largest. A guest's input is far smaller.
    static constexpr std::size_t kMostFromHost = 8 << 20, kMostFromGuest = 1 << 20, kMostInputFromGuest = 4096;
    /// Longer input is always spelled out, so that one byte cannot take much memory.
    static constexpr std::size_t kMostRepeated = 1024;

    Say kind = Say::SameInput;
    std::size_t track = 0;
    std::string_view body;

    void appendTo(std::string& stream) const {
        stream += static_cast<char>(std::to_underlying(kind) << 4 | track);
        if (kind != Say::SameInput) sim::Encoder(stream).text(body);
    }
};

struct Fingerprint {
    Check check;

    static void code(auto& coder, auto& it) {
        coder.whole(it.check.tick);
        coder.fixed(it.check.fingerprint);
    }
};

struct Goodbye {
    static constexpr std::size_t kLongestReason = 512;
    enum class Why : std::uint8_t { Leaving, TickFailed, Dropped, Desync };
    Why why = Why::Leaving;
    std::string reason;

    static void code(auto& coder, auto& it) {
        coder.whole(it.why, std::to_underlying(Why::Desync));
        coder.text(it.reason, kLongestReason);
    }
};

struct Verdict {
    static constexpr std::size_t kLongestText = 256;
    Desync desync;

    static void code(auto& coder, auto& it) {
        coder.whole(it.desync.player, kMaxPlayers - 1);
        coder.whole(it.desync.lastAgreed);
        coder.whole(it.desync.repeats, 1);
        coder.whole(it.desync.found.tick);
        coder.whole(it.desync.found.unlisted);
        coder.length(it.desync.found.fields, sim::Divergence::kMostListed);
        for (auto& field : it.desync.found.fields)
            for (auto* text : {&field.entity, &field.field, &field.first, &field.second})
                coder.text(*text, kLongestText);
    }
};

} // namespace rondo::net
