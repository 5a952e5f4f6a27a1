#include "packets.hpp"
#include "party.hpp"

namespace rondo::net {
namespace {

std::string refusalOf(Party& party, const JoinOptions& wishes) {
    const TestPeer& guest = party.join(wishes);
    EXPECT_TRUE(party.runUntil([&] { return guest.match->isOver() || guest.match->terms(); }, 10));
    const Status& outcome = guest.match->outcome();
    return outcome ? "ok" : outcome.error().code + ": " + outcome.error().message;
}

TEST(Handshake, ARefusalSaysWhatWasWrong) {
    Party party(kBadLine, {{"game.json", sim::gameWith("", R"("systems": ["a.drs"],)")}, {"a.drs", "// one"}});
    party.host({.code = "sesame", .terms = {.seed = 7, .scene = "main"}});
    EXPECT_EQ(refusalOf(party, {}), "net.code: the host wants a join code");
    EXPECT_EQ(refusalOf(party, {.code = "Sesame"}), "net.code: the join code is wrong");
    EXPECT_EQ(refusalOf(party, {.code = "sesame", .player = 2}), "net.player: the host's game has no player 2");
    EXPECT_EQ(refusalOf(party, {.code = "sesame", .player = 0}), "net.full: someone is already player 0");

    party.files["a.drs"] = "// two";
    EXPECT_EQ(refusalOf(party, {}), "net.code: the host wants a join code");
    EXPECT_EQ(refusalOf(party, {.code = "sesame"}),
              "net.game: the host has another game, or another version of it: 'a.drs' differs");

    party.files["a.drs"] = "// one";
    EXPECT_EQ(refusalOf(party, {.code = "sesame"}), "ok");
    EXPECT_EQ(party.peers.back().match->terms()->seed, 7U);
    EXPECT_EQ(party.peers.back().match->terms()->scene, "main");
    EXPECT_EQ(refusalOf(party, {.code = "sesame"}), "net.full: the game is full");
}

TEST(Handshake, AGuestMayTakeLongerToLoadThanTheTimeout) {
    Party party({});
    TestPeer &host = party.host({.terms = {.lastTick = 30}}), &guest = party.join();
    ASSERT_TRUE(party.runUntil([&] { return guest.match->terms() != nullptr; }));
    guest.isFrozen = true;
    party.runFor(10);
    guest.isFrozen = false;
    party.runFor(0.1);
    for (const TestPeer& peer : party.peers) {
        ASSERT_EQ(peer.match->status().links.size(), 1U);
        EXPECT_LT(peer.match->status().links[0].roundTrip, 0.1); // the wait was not the line's
    }
    ASSERT_TRUE(party.finish(5));
    EXPECT_EQ(stretchesOf(host.presence), "xx");
}

TEST(Handshake, AnotherVersionOfTheProtocolIsNamed) {
    SimulatedNetwork network;
    Transport &future = network.addPeer(), &ours = network.addPeer();
    const auto match = join(ours, {.host = future.address()});
    match->update(0);
    const Hello hello = unseal<Hello>(future.receive()->bytes, kOpenKey).value();
    future.send(ours.address(), seal(Challenge{.protocol = 9}, answerKey(hello.nonce)));
    match->update(0.1);
    ASSERT_EQ(test::outcome(match->outcome()), "net.protocol");
    EXPECT_EQ(match->outcome().error().message,
              "the host speaks version 9 of the protocol, and this program version 1");
}

TEST(Handshake, NobodyThereIsAnErrorInTheEnd) {
    SimulatedNetwork network;
    const auto match = join(network.addPeer(), {.host = network.addPeer().address(), .timeout = 2});
    for (int frame = 0; frame < 150; frame++) match->update(frame / 60.0);
    EXPECT_EQ(test::outcome(match->outcome()), "net.no-answer");
}

TEST(Handshake, TermsOutOfRangeAreRefused) {
    SimulatedNetwork network;
    for (const Terms& terms : {Terms{.players = 0}, Terms{.players = 9}, Terms{.window = 61}, Terms{.speed = 0}})
        EXPECT_EQ(test::outcome(host(network.addPeer(), {.terms = terms})), "net.terms");
    EXPECT_EQ(test::outcome(host(network.addPeer(), {.startWith = 3})), "net.terms");
}

TEST(Address, IsReadInEveryForm) {
    EXPECT_EQ(resolve("127.0.0.1")->text(), "127.0.0.1:7420");
    EXPECT_EQ(resolve("127.0.0.1:0")->text(), "127.0.0.1:0");
    EXPECT_EQ(resolve("::1")->text(), "[::1]:7420");
    EXPECT_EQ(resolve("[::1]")->text(), "[::1]:7420");
    EXPECT_EQ(resolve("[::1]:80")->text(), "[::1]:80");
    for (const char* text : {"", ":80", "127.0.0.1:", "127.0.0.1:65536", "127.0.0.1:-1", "127.0.0.1:80x"})
        EXPECT_EQ(test::outcome(resolve(text)), "net.address") << text;
}

TEST(Address, OneThatIsTakenIsAnError) {
    const auto first = listenAt(*resolve("127.0.0.1:0"));
    ASSERT_OK(first);
    EXPECT_EQ(test::outcome(listenAt((*first)->address())), "net.listen");
}

} // namespace
} // namespace rondo::net
