// The host's side of the handshake. It keeps nothing for a stranger.
#pragma once

#include "packets.hpp"

namespace rondo::net {

class Door {
public:
    /// Someone with the right code and game.
    struct Visitor {
        Address address;
        std::uint64_t nonce;
        Key key;
        std::uint8_t player; ///< The one that was asked for.
    };

    /// Both must outlive it.
    Door(Transport& transport, const HostOptions& options) : transport_(transport), options_(options) {}

    /// Answers a packet of the handshake, and returns whether it was one. `visitor` is set if it is for the host to
    /// `welcome` or `refuse`.
    bool receive(const Datagram& datagram, double now, std::optional<Visitor>& visitor);
    void welcome(const Visitor& visitor, std::optional<std::size_t> player);
    void refuse(const Visitor& visitor, Refusal::Why why);

private:
    [[nodiscard]] std::uint64_t cookieFor(const Address& address, std::uint64_t nonce, double now) const;

    Transport& transport_;
    const HostOptions& options_;
    Key secret_ = keyOf({}, {secretNumber(), secretNumber()});
    std::uint64_t game_ = hashOf(options_.game);
};

/// A cookie is good for between one and two of these, in seconds.
inline constexpr double kCookieSpell = 10;

} // namespace rondo::net
