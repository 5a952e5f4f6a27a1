// Packets that are damaged, repeated, made up, or from a guest that breaks the rules.
#include "door.hpp"
#include "inquiry.hpp"
#include "knock.hpp"
#include "link.hpp"
#include "party.hpp"

#include <malloc.h>

namespace rondo::net {
namespace {

std::string randomBytes(Random& random, std::size_t size) {
    std::string bytes(size, '\0');
    for (char& byte : bytes) byte = static_cast<char>(random.below(256));
    return bytes;
}

/// Keeps a copy of all that passes.
class Tap final : public Transport {
public:
    explicit Tap(Transport& line) : line_(line) {}

    void send(const Address& to, std::string_view bytes) override { line_.send(to, sent.emplace_back(bytes)); }
    std::optional<Datagram> receive() override {
        const std::optional<Datagram> datagram = line_.receive();
        if (datagram && isListening) received.emplace_back(datagram->bytes);
        return datagram;
    }
    [[nodiscard]] Address address() const override { return line_.address(); }

    std::vector<std::string> sent, received;
    bool isListening = true;

private:
    Transport& line_;
};

TEST(BadPackets, ChangeNothingAndHoldNoMemory) {
    Party party({}, yardFiles());
    TestPeer &host = party.host({.terms = {.players = 3, .lastTick = 240}, .startWith = 2}), &guest = party.add();
    Tap tap(guest.transport);
    const Address hosts = host.transport.address(), guests = tap.address(), strangers{.port = 99};
    guest.match = join(tap, {.host = hosts, .game = guest.digest()});
    party.runFor(2);
    tap.isListening = false;
    tap.sent.reserve(100'000);
    const std::size_t sentEarly = tap.sent.size();

    // Time stands still, so that the game itself takes no memory.
    Random random(3);
    const auto pester = [&](const Address& from, const Address& to, const std::string& real) {
        std::string flipped = real;
        flipped[random.below(real.size())] ^= static_cast<char>(1 << random.below(8));
        for (const std::string& bytes :
             {real, flipped, real.substr(0, random.below(real.size())),
              real + randomBytes(random, 1 + random.below(3000)),
              real.substr(0, 1) + randomBytes(random, random.below(1300)), randomBytes(random, random.below(64))})
            for (const Address& sender : {from, strangers}) party.network.carry(sender, to, bytes);
        for (TestPeer& peer : party.peers) peer.update(party.now);
    };
    const auto flood = [&](int rounds) {
        for (int round = 0; round < rounds; round++) {
            pester(guests, hosts, tap.sent[round % sentEarly]);
            pester(hosts, guests, tap.received[round % tap.received.size()]);
            pester(guests, hosts, tap.received[round % tap.received.size()]); // sent back to where it came from
        }
    };
    flood(500); // fills the caches of the allocator, which count as used
    const std::size_t before = mallinfo2().uordblks;
    flood(1500);
    EXPECT_LT(mallinfo2().uordblks, before + 65'536);
    EXPECT_GT(host.match->status().packetsDropped, 30'000U);
    EXPECT_EQ(host.match->status().links.size(), 1U);

    ASSERT_TRUE(party.finish());
    EXPECT_EQ(stretchesOf(host.presence), "xx-");
    for (TestPeer& peer : party.peers) EXPECT_EQ(peer.simulation().fingerprint(), party.offline(host.presence));
}

TEST(BadPackets, ACopyOfTheRequestOfAGuestWhoHasLeftLetsNobodyIn) {
    Party party({});
    TestPeer &host = party.host({.startWith = 1}), &guest = party.add();
    Tap tap(guest.transport);
    guest.match = join(tap, {.host = host.transport.address(), .game = guest.digest(), .lastTick = 60});
    for (const double wait : {4, 30}) {
        party.runFor(wait);
        ASSERT_TRUE(guest.match->isOver());
        for (const std::string& packet : tap.sent) guest.transport.send(host.transport.address(), packet);
        party.frame();
        EXPECT_TRUE(host.match->status().links.empty());
    }
}

/// Gets in with the right code, says `stream`, and returns the host's last word to it.
std::optional<Goodbye> misbehave(Party& party, std::string_view stream) {
    Transport& line = party.network.addPeer();
    const JoinOptions options{.host = party.peers.front().transport.address(), .game = party.peers.front().digest()};
    Knock knock(line, options);
    std::optional<Link> link;
    for (int frame = 0; frame < 60; frame++) {
        party.frame();
        while (const std::optional<Datagram> datagram = line.receive())
            link ? link->receive(*datagram, party.now) : knock.receive(*datagram);
        knock.update(party.now);
        if (!link && knock.result())
            link.emplace(Link::End::Guest, options.host, knock.key(), party.now).say({Say::Ready});
        if (!link) continue;
        while (const std::optional<Message> message = link->read()) {
            if (message->kind == Say::Begin) link->write(stream);
            if (message->kind == Say::Goodbye) return decode<Goodbye>(message->body);
        }
        link->send(line, 0, party.now, 1.0 / 60);
    }
    return std::nullopt;
}

std::string streamOf(const Message& message, int times = 1) {
    std::string stream;
    while (times-- > 0) message.appendTo(stream);
    return stream;
}

TEST(BadPackets, AGuestThatBreaksTheRulesIsDroppedAndTheGameGoesOn) {
    Party party({});
    TestPeer& host = party.host({.startWith = 1});
    const std::string idle(1, '\0'), early = encode(Fingerprint{{5, 0}}), far = encode(Fingerprint{{1'000'000, 0}});
    for (const std::string& stream :
         {streamOf({Say::Input, 0, idle}), streamOf({Say::Input, 2, idle}),
          streamOf({Say::Input, 1, std::string(40, '\xff')}), streamOf({Say::SameInput, 1}, 5000),
          streamOf({Say::Ready}), streamOf({Say::Begin}), streamOf({Say::Answer}), streamOf({Say::Verdict}),
          streamOf({Say::Fingerprint, 0, early}, 2), streamOf({Say::Fingerprint, 0, far}), std::string("\xf0\x00", 2),
          std::string("\x11\xff\xff\xff\x7f"), std::string(30, '\x81')}) {
        const std::optional<Goodbye> goodbye = misbehave(party, stream);
        ASSERT_TRUE(goodbye) << quote(stream);
        EXPECT_EQ(goodbye->why, Goodbye::Why::Dropped);
    }
    const std::uint64_t tick = host.simulation().tick();
    party.runFor(1);
    EXPECT_GE(host.simulation().tick(), tick + 59);
}

/// Lets a guest in, says `stream` to it, and returns how its match stands a second later.
std::string misleadGuest(std::string_view stream) {
    Party party({});
    Transport& line = party.network.addPeer();
    TestPeer& guest = party.add();
    const HostOptions options{.game = guest.digest()};
    guest.match = join(guest.transport, {.host = line.address(), .game = options.game});
    Door door(line, options);
    std::optional<Link> link;
    for (int frame = 0; frame < 60; frame++) {
        party.frame();
        std::optional<Door::Visitor> visitor;
        while (const std::optional<Datagram> datagram = line.receive())
            link ? link->receive(*datagram, party.now) : door.receive(*datagram, party.now, visitor);
        if (visitor) {
            link.emplace(Link::End::Host, visitor->address, visitor->key, party.now).write(stream);
            door.welcome(*visitor, 1);
        }
        if (link) link->send(line, 0, party.now, 1.0 / 60);
    }
    return test::outcome(guest.match->outcome());
}

TEST(BadPackets, AHostCannotTakeMuchOfAGuestsMemoryOrTimeWithFewBytes) {
    std::string large;
    testPacking().pack({.loaded = {{"progress", "big", '"' + std::string(5000, 'a') + '"'}}}, large);
    EXPECT_EQ(misleadGuest(streamOf({Say::Input, 2, large}, 2)), "ok");
    EXPECT_EQ(misleadGuest(streamOf({Say::Input, 2, large}) + streamOf({Say::SameInput, 2}, 100)), "net.garbled");

    const std::string question = encode(Question{Question::Topic::Groups});
    EXPECT_EQ(misleadGuest(streamOf({Say::Question, 0, question}, 5)), "ok");
    EXPECT_EQ(misleadGuest(streamOf({Say::Question, 0, question}, 100)), "net.garbled");
}

TEST(Stream, ArrivesWholeAndInOrderWhateverTheLine) {
    for (std::uint64_t seed = 1; seed <= 6; seed++) {
        SimulatedNetwork network(
            {.latency = 0.1, .jitter = 0.09, .loss = 0.1 * static_cast<double>(seed), .duplication = 0.3}, seed);
        Transport &near = network.addPeer(), &far = network.addPeer();
        Link writer(Link::End::Host, far.address(), {}, 0), reader(Link::End::Guest, near.address(), {}, 0);
        Random random(seed);
        std::vector<std::string> said, heard;
        for (int frame = 0; frame < 20'000 && (frame < 200 || !writer.isDelivered()); frame++) {
            const double now = frame / 60.0;
            network.setTime(now);
            if (frame < 200)
                writer.say(
                    {Say::Input, 0, said.emplace_back(randomBytes(random, random.below(frame == 50 ? 200'000 : 30)))});
            for (const auto& [link, line] : {std::pair(&writer, &near), {&reader, &far}}) {
                while (const std::optional<Datagram> datagram = line->receive()) link->receive(*datagram, now);
                link->send(*line, 0, now, 1.0 / 60);
            }
            while (const std::optional<Message> message = reader.read()) heard.emplace_back(message->body);
        }
        EXPECT_TRUE(heard == said) << seed;
    }
}

} // namespace
} // namespace rondo::net
