#include <rondo/net/simulated_network.hpp>

#include <map>

namespace rondo::net {

class SimulatedNetwork::Peer final : public Transport {
public:
    Peer(SimulatedNetwork& network, const Address& address) : network_(network), address_(address) {}

    void send(const Address& to, std::string_view bytes) override { network_.carry(address_, to, bytes); }

    std::optional<Datagram> receive() override {
        if (coming_.empty() || coming_.begin()->first > network_.now_) return std::nullopt;
        last_ = std::move(coming_.extract(coming_.begin()).mapped());
        return Datagram{last_.from, last_.bytes};
    }

    [[nodiscard]] Address address() const override { return address_; }

    void expect(double time, const Address& from, std::string_view bytes) {
        coming_.emplace(time, Packet{from, std::string(bytes)});
    }

private:
    struct Packet {
        Address from;
        std::string bytes;
    };

    SimulatedNetwork& network_;
    Address address_;
    std::multimap<double, Packet> coming_; ///< By the time of arrival.
    Packet last_;
};

SimulatedNetwork::SimulatedNetwork(const Conditions& conditions, std::uint64_t seed)
    : conditions_(conditions), random_(seed) {}

SimulatedNetwork::~SimulatedNetwork() = default;

Transport& SimulatedNetwork::addPeer() {
    // 192.0.2.1 is set aside for examples.
    const Address address{{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff, 192, 0, 2, 1},
                          static_cast<std::uint16_t>(peers_.size() + 1)};
    return *peers_.emplace_back(std::make_unique<Peer>(*this, address));
}

void SimulatedNetwork::carry(const Address& from, const Address& to, std::string_view bytes) {
    if (to.port == 0 || to.port > peers_.size() || random_.next() < conditions_.loss) return;
    for (int copies = random_.next() < conditions_.duplication ? 2 : 1; copies > 0; copies--) {
        const double delay = conditions_.latency + conditions_.jitter * (2 * random_.next() - 1);
        peers_[to.port - 1]->expect(now_ + delay, from, bytes);
    }
}

} // namespace rondo::net
