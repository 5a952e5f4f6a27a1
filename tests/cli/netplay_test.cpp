// `rondo host` and `rondo join`, as real processes on loopback.
#include "command.hpp"
#include "support/background.hpp"

#include <rondo/core/text.hpp>

#include <filesystem>

namespace rondo::cli {
namespace {

using Words = std::vector<std::string>;

Words operator+(Words first, const Words& second) {
    first.append_range(second);
    return first;
}

/// What follows `start`, up to the next comma or the end of the line.
std::string after(const std::string& text, std::string_view start) {
    const std::size_t found = text.find(start);
    if (found == std::string::npos) return {};
    const std::size_t from = found + start.size();
    return text.substr(from, text.find_first_of(",\n", from) - from);
}

class Peer : public test::BackgroundRondo {
public:
    explicit Peer(const Words& arguments) : BackgroundRondo(arguments + Words{"--headless", "--json"}) {}

    [[nodiscard]] testing::AssertionResult says(std::string_view text) const {
        return eventually([&] { return read("err").contains(text); });
    }
    /// Of a host.
    [[nodiscard]] std::string address() const { return says("127.0.0.1:") ? after(read("err"), " at ") : ""; }
    /// Waits for the end.
    [[nodiscard]] Json report(int expectedStatus = 0) {
        EXPECT_EQ(wait(), expectedStatus) << read("err");
        return parseJson(read("out")).value();
    }
};

class Netplay : public Command {
protected:
    static Words hosting(const std::string& game) { return {"host", game, "--listen", "127.0.0.1:0"}; }

    /// A frame for about every second of one player's game.
    static std::string frameOf(std::size_t player, std::size_t second) {
        const std::size_t turn = second * (player + 2);
        return format(R"("axes": {{"moveX": {}, "moveZ": {}}}, "pressed": [{}])", turn % 3 == 0 ? 1 : -1,
                      turn % 5 < 2 ? 1 : 0, turn % 4 == 1 ? R"("jump")" : "");
    }

    /// An input file for `players` in that order.
    std::string writeInputs(const std::string& name, std::initializer_list<std::size_t> players) {
        std::string text = "[";
        for (std::size_t second = 0; second < 200; second++) {
            text += format(R"({{"ticks": 50, {}, "others": [)", frameOf(*players.begin(), second));
            for (const std::size_t other : std::span(players).subspan(1))
                text += format("{{{}}},", frameOf(other, second));
            text += "]},";
        }
        return folder.write(name, text + "]");
    }

    const std::string yard = test::sourcePath("tests/net/yard");
};

TEST_F(Netplay, TwoProcessesEndWhereAnOfflineGameDoes) {
    Peer host(hosting(yard) + Words{"--ticks", "10000", "--speed", "100", "--window", "60", "--code", "sesame",
                                    "--inputs", writeInputs("0.json", {0})});
    Peer guest({"join", yard, host.address(), "--code", "sesame", "--inputs", writeInputs("1.json", {1})});
    const Json offline = parse(rondo({"simulate", yard, "--players", "2", "--ticks", "10000", "--inputs",
                                      writeInputs("both.json", {0, 1}), "--json"}));

    double rollbacks = 0;
    for (Peer* peer : {&host, &guest}) {
        const Json report = peer->report();
        EXPECT_EQ(report.find("ticks")->number, 10000);
        EXPECT_EQ(report.find("fingerprint")->text, offline.find("fingerprint")->text);
        EXPECT_EQ(report.find("net")->find("player")->number, peer == &guest ? 1 : 0);
        rollbacks += report.find("net")->find("rollbacks")->number;
    }
    EXPECT_GT(rollbacks, 0);
}

TEST_F(Netplay, OneThatIsKilledRejoinsAndAllEndWhereTheirReplayDoes) {
    const std::string replay = folder.path() + "/match.replay";
    Peer host(hosting(yard) + Words{"--players", "3", "--ticks", "10000", "--speed", "20", "--window", "60", "--seed",
                                    "7", "--timeout", "20s", "--random-input", "--record", replay});
    const Words joining{"join", yard, host.address(), "--random-input", "--timeout", "20s"};
    Peer stays(joining + Words{"--player", "1"});
    const std::string first = folder.path() + "/first.replay";
    Peer dies(joining + Words{"--player", "2", "--record", first});
    ASSERT_TRUE(
        dies.eventually([&] { return std::filesystem::exists(first) && std::filesystem::file_size(first) > 0; }));
    ASSERT_TRUE(dies.says("joined as player 2"));
    const std::uintmax_t atStart = std::filesystem::file_size(first);
    ASSERT_TRUE(dies.eventually([&] { return std::filesystem::file_size(first) > atStart + 500; }));
    EXPECT_EQ(dies.quit(SIGKILL), 128 + SIGKILL);

    Peer again(joining + Words{"--player", "2"}), watcher(joining + Words{"--spectate"});
    const Json hosts = host.report();
    EXPECT_EQ(hosts.find("ticks")->number, 10000);
    for (Peer* peer : {&stays, &again, &watcher})
        EXPECT_EQ(peer->report().find("fingerprint")->text, hosts.find("fingerprint")->text);
    for (const std::string_view news : {"player 2 is absent from tick ", "player 2 is in the game from tick "}) {
        EXPECT_NE(after(host.read("err"), news), "") << host.read("err");
        EXPECT_EQ(after(stays.read("err"), news), after(host.read("err"), news));
    }
    const Json offline = parse(rondo({"simulate", yard, "--inputs", replay, "--json"}));
    EXPECT_EQ(offline.find("fingerprint")->text, hosts.find("fingerprint")->text);
}

TEST_F(Netplay, ARecordingGivesItsInputAndNotItsScene) {
    folder.write("g/game.json", R"({"scenes": [{"id": "a", "entities": []}, {"id": "b", "entities": [{"id": "e"}]}]})");
    const std::string game = folder.path() + "/g", replay = folder.path() + "/b.replay";
    ASSERT_EQ(rondo({"simulate", game, "--scene", "b", "--record", replay}).status, 0);
    Peer host(hosting(game) + Words{"--ticks", "10"});
    Peer guest({"join", game, host.address(), "--inputs", replay});
    EXPECT_EQ(guest.report().find("fingerprint")->text, host.report().find("fingerprint")->text);
}

TEST_F(Netplay, AStrangerIsToldWhatWasWrong) {
    writeClass("");
    folder.write("other/a.mjs", test::readFile(folder.path() + "/g/a.mjs") + "// edited");
    Peer host(hosting(folder.path() + "/g/a.mjs") + Words{"--code", "sesame"});
    const auto refusalOf = [&](const std::string& game, const std::string& code) {
        const test::ProcessResult result = rondo({"join", game, host.address(), "--code", code, "--headless"});
        EXPECT_EQ(result.status, 1);
        return result.err;
    };
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "join code", refusalOf("g/a.mjs", "barley"));
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "a.mjs", refusalOf("other/a.mjs", "sesame"));
    EXPECT_EQ(host.quit(), 0);
}

TEST_F(Netplay, ADesyncNamesItsCauseAndLeavesReplaysForDiffAndWhy) {
    // A file that is first read in the middle of the game is not in the handshake's digest.
    for (const auto& [game, height] : {std::pair("ours", 0.0), {"theirs", 2.5}}) {
        folder.write(format("{}/game.json", game), R"({"scenes": [{"id": "s", "entities": [
            {"id": "crate", "transform3d": {}, "scripts": [{"file": "lift.mjs"}]}]}]})");
        folder.write(format("{}/lift.mjs", game), R"(import { Script } from 'rondo';
            export class Lift extends Script {
                ticks = 0;
                update() {
                    if (++this.ticks === 100) import(`./late${1}.mjs`).then((it) => { this.height = it.height; });
                    if (this.ticks === 137) this.entity.setPosition(0, this.height(), 0);
                }
            })");
        folder.write(format("{}/late1.mjs", game), format("export const height = () => {};", height));
    }
    Peer host(hosting(folder.path() + "/ours") + Words{"--speed", "10"});
    Peer guest({"join", folder.path() + "/theirs", host.address()});

    Words replays;
    for (Peer* peer : {&host, &guest}) {
        const Json report = peer->report(1);
        EXPECT_EQ(report.find("error")->find("message")->text,
                  "player 1's game differs from the host's at tick 137, in 'transform.position.y' of 'crate'");
        EXPECT_EQ(report.find("net")->find("desync")->find("tick")->number, 137);
        replays.push_back(peer->folder.path() + "/" + report.find("net")->find("desync")->find("replay")->text);
    }
    const test::ProcessResult diff = rondo({"diff", replays[0], replays[1]});
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "tick 137", diff.out + diff.err);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "crate: transform.position.y: 0 -> 2.5", diff.out + diff.err);
    const test::ProcessResult why =
        rondo({"why", replays[1], "--tick", "137", "--entity", "crate", "--field", "transform.position.y"});
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "lift.mjs:6", why.out + why.err);
}

} // namespace
} // namespace rondo::cli
