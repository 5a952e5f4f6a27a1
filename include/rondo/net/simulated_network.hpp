// A bad network inside one program, for tests. The same seed and calls give the same fate to every packet.
//
//     net::SimulatedNetwork network({.latency = 0.15, .loss = 0.2});
//     net::Transport &ours = network.addPeer(), &theirs = network.addPeer();
//     network.setTime(seconds);
#pragma once

#include <rondo/net/transport.hpp>
#include <rondo/world/random.hpp>

namespace rondo::net {

struct Conditions {
    double latency = 0;               ///< One way, in seconds.
    double jitter = 0;                ///< A packet takes up to this much more or less, and so may overtake another.
    double loss = 0, duplication = 0; ///< Each a share of the packets.
};

class SimulatedNetwork {
public:
    explicit SimulatedNetwork(const Conditions& conditions = {}, std::uint64_t seed = 1);
    SimulatedNetwork(const SimulatedNetwork&) = delete;
    SimulatedNetwork& operator=(const SimulatedNetwork&) = delete;
    ~SimulatedNetwork();

    /// It lasts as long as the network.
    [[nodiscard]] Transport& addPeer();
    void setConditions(const Conditions& conditions) { conditions_ = conditions; }
    /// In seconds. A packet can be received once its time has come.
    void setTime(double now) { now_ = now; }
    /// Sends a packet that says that it is from anyone.
    void carry(const Address& from, const Address& to, std::string_view bytes);

private:
    class Peer;

    Conditions conditions_;
    Random random_;
    double now_ = 0;
    std::vector<std::unique_ptr<Peer>> peers_;
};

} // namespace rondo::net
