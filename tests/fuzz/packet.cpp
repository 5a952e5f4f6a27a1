// Any bytes, as a packet or as what a peer with the right code says, harm neither a host nor a guest.
#include "door.hpp"
#include "knock.hpp"
#include "link.hpp"

#include <rondo/net/simulated_network.hpp>

using namespace rondo;
using namespace rondo::net;

namespace {

constexpr int kFrames = 16;

struct Victim {
    Victim() {
        const bool started = simulation.load(diagnostics) && simulation.start();
        RONDO_CHECK(started);
    }

    static SourceFiles files() {
        SourceFiles files;
        files.add("game.json", R"({"scenes": [{"id": "s", "entities": [{"id": "e", "transform3d": {}}]}]})");
        return files;
    }

    void update(double now) {
        if (match->terms() && !std::exchange(isPlaying, true)) match->play(simulation, {{"jump"}, {"moveX"}}, {});
        match->update(now);
    }

    Diagnostics diagnostics;
    sim::Game game{files(), "game.json", diagnostics};
    sim::Simulation simulation{game, {.history = {.memoryCap = 0}}};
    std::unique_ptr<Match> match;
    bool isPlaying = false;
};

/// Sends the bytes as they are, and as the body of every kind of packet.
void sendAsPackets(Transport& line, const Address& to, const Key& key, std::string_view bytes) {
    line.send(to, bytes);
    for (auto kind = std::to_underlying(PacketKind::Hello); kind <= std::to_underlying(PacketKind::ToGuest); kind++)
        for (const Key& signer : {kOpenKey, key}) line.send(to, seal(PacketKind{kind}, signer, bytes));
}

void tryOnHost(std::string_view bytes, bool asStream) {
    SimulatedNetwork network;
    Transport &theirs = network.addPeer(), &ours = network.addPeer();
    Victim victim;
    victim.match = host(theirs, {}).value();
    const JoinOptions options{.host = theirs.address()};
    Knock knock(ours, options);
    std::optional<Link> link;
    for (int frame = 0; frame < kFrames; frame++) {
        const double now = frame / 30.0;
        while (const std::optional<Datagram> datagram = ours.receive())
            link ? link->receive(*datagram, now) : knock.receive(*datagram);
        knock.update(now);
        if (!link && knock.result()) link.emplace(Link::End::Guest, options.host, knock.key(), now).say({Say::Ready});
        if (frame == 5) asStream ? link->write(bytes) : sendAsPackets(ours, options.host, knock.key(), bytes);
        if (link) link->send(ours, 0, now, 1.0 / 30);
        victim.update(now);
    }
}

void tryOnGuest(std::string_view bytes, bool asStream) {
    SimulatedNetwork network;
    Transport &theirs = network.addPeer(), &ours = network.addPeer();
    Victim victim;
    victim.match = join(theirs, {.host = ours.address()});
    const HostOptions options;
    Door door(ours, options);
    std::optional<Link> link;
    for (int frame = 0; frame < kFrames; frame++) {
        const double now = frame / 30.0;
        victim.update(now);
        std::optional<Door::Visitor> visitor;
        while (const std::optional<Datagram> datagram = ours.receive())
            link ? link->receive(*datagram, now) : door.receive(*datagram, now, visitor);
        if (visitor) {
            link.emplace(Link::End::Host, visitor->address, visitor->key, now);
            asStream ? link->write(bytes) : sendAsPackets(ours, visitor->address, visitor->key, bytes);
            door.welcome(*visitor, 1);
        }
        if (frame == 5 && !asStream) sendAsPackets(ours, theirs.address(), link->key(), bytes);
        if (link) link->send(ours, frame, now, 1.0 / 30);
    }
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    if (size == 0) return 0;
    const std::string_view bytes(reinterpret_cast<const char*>(data) + 1, size - 1);
    (data[0] & 1 ? tryOnHost : tryOnGuest)(bytes, (data[0] & 2) != 0);
    return 0;
}
