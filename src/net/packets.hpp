// The layout of every packet: its kind, its members, and a signature. docs/netplay.md tells what they mean.
#pragma once

#include "keys.hpp"

#include <rondo/net/match.hpp>
#include <rondo/sim/coding.hpp>

#include <utility>

namespace rondo::net {

enum class PacketKind : std::uint8_t { Hello = 0xA1, Challenge, Request, Welcome, Refusal, ToHost, ToGuest };

/// For a player's number.
inline constexpr std::uint8_t kAnyPlayer = kMaxPlayers, kNoPlayer = kMaxPlayers + 1;

/// It and `Challenge` are the same in every version of the protocol, so that any two can tell that they differ.
struct Hello {
    static constexpr PacketKind kKind = PacketKind::Hello;
    std::uint64_t nonce = 0;
    /// Makes it longer than the answer, which is then of no use for flooding a third party.
    std::string padding = std::string(32, ' ');

    static void code(auto& coder, auto& it) {
        coder.fixed(it.nonce);
        coder.text(it.padding);
        coder.require(it.padding.size() >= 32, "too short");
    }
};

struct Challenge {
    static constexpr PacketKind kKind = PacketKind::Challenge;
    std::uint32_t protocol = kProtocolVersion;
    std::uint64_t cookie = 0; ///< Proves that the guest gets packets at its address. The host need not keep it.

    static void code(auto& coder, auto& it) {
        coder.fixed(it.protocol);
        coder.fixed(it.cookie);
    }
};

struct Request {
    static constexpr PacketKind kKind = PacketKind::Request;
    std::uint64_t nonce = 0, cookie = 0;
    std::uint64_t proof = 0; ///< Of the join code.
    std::uint64_t game = 0;
    std::string engine;
    std::uint8_t player = kAnyPlayer;

    static void code(auto& coder, auto& it) {
        for (auto* number : {&it.nonce, &it.cookie, &it.proof, &it.game}) coder.fixed(*number);
        coder.text(it.engine, 64);
        coder.whole(it.player, kNoPlayer);
    }
};

struct Welcome {
    static constexpr PacketKind kKind = PacketKind::Welcome;
    static constexpr std::size_t kLongestScene = 1024;
    Terms terms;
    std::uint8_t player = kNoPlayer;

    static void code(auto& coder, auto& it) {
        coder.whole(it.terms.players, kMaxPlayers);
        coder.whole(it.terms.inputDelay, kMaxInputDelay);
        coder.whole(it.terms.window, kMaxWindow);
        coder.whole(it.terms.seed);
        coder.text(it.terms.scene, kLongestScene);
        coder.whole(it.terms.keepGoing, 1);
        coder.whole(it.terms.lastTick);
        coder.number(it.terms.speed, 1000);
        coder.whole(it.player, kNoPlayer);
        coder.require(it.terms.players > 0 && it.terms.speed > 0, "there is no game to play");
        coder.require(it.player < it.terms.players || it.player == kNoPlayer, "there is no such player");
    }
};

struct Refusal {
    static constexpr PacketKind kKind = PacketKind::Refusal;
    static constexpr std::size_t kMostFiles = 256;
    enum class Why : std::uint8_t { Code, Engine, Game, Full, NoSuchPlayer, Over };
    Why why = Why::Code;
    std::string engine;
    std::vector<std::uint32_t> files; ///< A short hash of each, by which the guest can tell which of its own differ.

    static void code(auto& coder, auto& it) {
        coder.whole(it.why, std::to_underlying(Why::Over));
        coder.text(it.engine, 64);
        coder.length(it.files, kMostFiles);
        for (auto& file : it.files) coder.fixed(file);
    }
};

/// A piece of one peer's stream to the other, and what keeps the two in step.
struct Piece {
    static constexpr std::size_t kMostBytes = kMaxPacketSize - 64;
    std::uint64_t serial = 0;
    std::uint16_t stamp = 0; ///< The sender's time, in milliseconds.
    std::uint32_t echo = 0;  ///< One more than the last stamp heard plus the time since; 0 if none has been.
    std::uint64_t tick = 0;
    std::uint64_t received = 0; ///< How much of the other's stream the sender has.
    std::uint64_t offset = 0;
    std::string bytes;

    static void code(auto& coder, auto& it) {
        constexpr std::uint64_t kMost = std::uint64_t{1} << 48;
        coder.whole(it.serial, kMost);
        coder.fixed(it.stamp);
        coder.whole(it.echo, 1 << 16);
        coder.whole(it.tick, kMost);
        coder.whole(it.received, kMost);
        coder.whole(it.offset, kMost);
        coder.text(it.bytes, kMostBytes);
    }
};

/// The bytes of anything that has a `code`.
template <class T>
[[nodiscard]] std::string encode(const T& value) {
    std::string bytes;
    sim::Encoder out(bytes);
    T::code(out, value);
    return bytes;
}

/// Nothing unless the bytes are one whole `T`.
template <class T>
[[nodiscard]] std::optional<T> decode(std::string_view bytes) {
    T value;
    sim::Decoder in(bytes);
    T::code(in, value);
    return in.ok() && in.rest().empty() ? std::optional(std::move(value)) : std::nullopt;
}

[[nodiscard]] std::string seal(PacketKind kind, const Key& key, std::string_view body);
/// The body, if the packet is of that kind and was signed with that key.
[[nodiscard]] std::optional<std::string_view> unseal(PacketKind kind, const Key& key, std::string_view packet);

template <class T>
[[nodiscard]] std::string seal(const T& value, const Key& key) {
    return seal(T::kKind, key, encode(value));
}

template <class T>
[[nodiscard]] std::optional<T> unseal(std::string_view packet, const Key& key) {
    return unseal(T::kKind, key, packet).and_then(decode<T>);
}

/// For a guest's first packets. Everyone knows it, so it only catches damage.
inline constexpr Key kOpenKey{};
/// For the answers to those, which nobody who has not seen them can forge.
[[nodiscard]] Key answerKey(std::uint64_t nonce);
/// For all that follows.
[[nodiscard]] Key linkKey(std::string_view code, std::uint64_t nonce, std::uint64_t cookie);
[[nodiscard]] std::uint64_t proofOf(const Key& key);

[[nodiscard]] std::string engineVersion();
[[nodiscard]] std::uint64_t hashOf(const GameDigest& game);
[[nodiscard]] std::uint32_t shortHashOf(const GameDigest::value_type& file);

} // namespace rondo::net
