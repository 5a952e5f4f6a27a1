// The only code of netplay that names asio.
#include <rondo/core/text.hpp>
#include <rondo/net/transport.hpp>

#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>
#include <asio/ip/v6_only.hpp>

#include <algorithm>
#include <charconv>

namespace rondo::net {
namespace {

using Udp = asio::ip::udp;

Address addressOf(const Udp::endpoint& endpoint) {
    const asio::ip::address ip = endpoint.address();
    return {(ip.is_v4() ? asio::ip::make_address_v6(asio::ip::v4_mapped, ip.to_v4()) : ip.to_v6()).to_bytes(),
            endpoint.port()};
}

Udp::endpoint endpointOf(const Address& address, bool asV6 = false) {
    const asio::ip::address_v6 ip(address.ip);
    if (asV6 || !ip.is_v4_mapped()) return {ip, address.port};
    return {asio::ip::make_address_v4(asio::ip::v4_mapped, ip), address.port};
}

class UdpTransport final : public Transport {
public:
    [[nodiscard]] std::error_code open(const Udp::endpoint& local) {
        isV6_ = local.address().is_v6();
        std::error_code error;
        std::ignore = socket_.open(local.protocol(), error);
        if (!error && isV6_) std::ignore = socket_.set_option(asio::ip::v6_only(false), error);
        if (!error) std::ignore = socket_.non_blocking(true, error);
        if (!error) std::ignore = socket_.bind(local, error);
        return error;
    }

    void send(const Address& to, std::string_view bytes) override {
        std::error_code lost; // as any packet may be
        socket_.send_to(asio::buffer(bytes), endpointOf(to, isV6_), 0, lost);
    }

    std::optional<Datagram> receive() override {
        Udp::endpoint from;
        std::error_code error;
        const std::size_t size = socket_.receive_from(asio::buffer(buffer_), from, 0, error);
        if (error) return std::nullopt;
        return Datagram{addressOf(from), {buffer_.data(), size}};
    }

    [[nodiscard]] Address address() const override {
        std::error_code ignored;
        return addressOf(socket_.local_endpoint(ignored));
    }

private:
    asio::io_context context_;
    Udp::socket socket_{context_};
    bool isV6_ = false;
    std::array<char, kMaxPacketSize + 1> buffer_{}; ///< With room to tell that a packet was too long.
};

/// The host, and the port if there is one.
std::pair<std::string_view, std::optional<std::string_view>> split(std::string_view text) {
    if (const std::size_t close = text.find(']'); text.starts_with('[') && close != std::string_view::npos) {
        if (close + 1 == text.size()) return {text.substr(1, close - 1), std::nullopt};
        if (text[close + 1] == ':') return {text.substr(1, close - 1), text.substr(close + 2)};
    }
    if (std::ranges::count(text, ':') != 1) return {text, std::nullopt};
    return {text.substr(0, text.find(':')), text.substr(text.find(':') + 1)};
}

} // namespace

std::string Address::text() const {
    const asio::ip::address number = endpointOf(*this).address();
    return number.is_v4() ? format("{}:{}", number.to_string(), port) : format("[{}]:{}", number.to_string(), port);
}

Result<Address> resolve(std::string_view text) {
    const auto refuse = [&](std::string_view why) {
        return fail("net.address", format("{} is not an address: {}", quote(text), why), {},
                    "write a name or a number, and any port after it: 192.0.2.1:7420, [::1]:7420");
    };
    const auto [host, digits] = split(text);
    std::uint16_t port = kDefaultPort;
    if (digits) {
        const auto [end, error] = std::from_chars(digits->begin(), digits->end(), port);
        if (error != std::errc() || end != digits->end()) return refuse("a port is a number up to 65535");
    }
    if (host.empty()) return refuse("it has no host");

    std::error_code error;
    if (const asio::ip::address ip = asio::ip::make_address(std::string(host), error); !error)
        return addressOf({ip, port});
    asio::io_context context;
    const auto found = Udp::resolver(context).resolve(host, "0", error);
    if (error || found.empty()) return refuse("no host of that name was found");
    // A host listens on IPv4 unless it was told otherwise.
    const auto v4 =
        std::find_if(found.begin(), found.end(), [](const auto& it) { return it.endpoint().address().is_v4(); });
    return addressOf({(v4 == found.end() ? found.begin() : v4)->endpoint().address(), port});
}

Result<std::unique_ptr<Transport>> listenAt(const Address& local) {
    auto transport = std::make_unique<UdpTransport>();
    if (const std::error_code error = transport->open(endpointOf(local)))
        return fail("net.listen", format("cannot listen at {}: {}", local.text(), error.message()), {},
                    "choose another address or port");
    return transport;
}

Result<std::unique_ptr<Transport>> openToward(const Address& remote) {
    const Udp::endpoint far = endpointOf(remote);
    // A game on this machine needs no socket that others can reach.
    return listenAt(
        addressOf(far.address().is_loopback() ? Udp::endpoint(far.address(), 0) : Udp::endpoint(far.protocol(), 0)));
}

} // namespace rondo::net
