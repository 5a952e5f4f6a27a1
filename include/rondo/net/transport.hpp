// What carries a match's packets. They may be lost, repeated or put out of order on the way.
#pragma once

#include <rondo/core/error.hpp>

#include <array>
#include <memory>
#include <string_view>

namespace rondo::net {

/// No packet is longer, so none has to be cut up on the way.
inline constexpr std::size_t kMaxPacketSize = 1200;
inline constexpr std::uint16_t kDefaultPort = 7420;

struct Address {
    std::array<std::uint8_t, 16> ip{}; ///< IPv6, or IPv4 mapped into it.
    std::uint16_t port = 0;

    /// "192.0.2.1:7420", "[2001:db8::1]:7420".
    [[nodiscard]] std::string text() const;
    auto operator<=>(const Address&) const = default;
};

struct Datagram {
    Address from;
    std::string_view bytes;
};

/// Neither call waits.
class Transport {
public:
    virtual ~Transport() = default;

    virtual void send(const Address& to, std::string_view bytes) = 0;
    /// The next that has arrived, good until the next call.
    [[nodiscard]] virtual std::optional<Datagram> receive() = 0;
    /// Its own.
    [[nodiscard]] virtual Address address() const = 0;
};

/// A name or a number, with or without a port: "localhost", "192.0.2.1:7420", "[::1]:7420". It may wait for DNS.
[[nodiscard]] Result<Address> resolve(std::string_view text);
/// A UDP socket at `local`. The port 0 stands for any that is free.
[[nodiscard]] Result<std::unique_ptr<Transport>> listenAt(const Address& local);
/// A UDP socket from which `remote` can be reached.
[[nodiscard]] Result<std::unique_ptr<Transport>> openToward(const Address& remote);

} // namespace rondo::net
