// Input frames as bytes: one by one for packets, and as a stream for replays.
#include "replay/input_coding.hpp"
#include "support/testing.hpp"

#include <rondo/sim/input_packing.hpp>
#include <rondo/world/random.hpp>

namespace rondo::sim {
namespace {

const InputPacking kPacking({"jump", "fire"}, {"moveX", "moveZ"});

std::string packed(const InputFrame& frame) {
    std::string bytes;
    kPacking.pack(frame, bytes);
    return bytes;
}

/// Each part is there once in `rarity` times.
InputFrame randomFrame(Random& random, std::uint32_t rarity) {
    const auto maybe = [&] { return random.below(rarity) == 0; };
    const auto within = [&](double most) { return (2 * random.next() - 1) * most; };
    InputFrame frame;
    for (const char* name : {"fire", "jump", "unlisted"}) {
        if (maybe()) frame.pressed.emplace_back(name);
        if (maybe()) frame.justPressed.emplace_back(name);
    }
    for (const char* name : {"moveX", "turn"})
        if (maybe()) frame.axes.push_back({name, within(1)});
    if (maybe()) frame.lookX = within(50);
    if (maybe()) frame.pointer = {within(2), within(1)};
    if (maybe())
        frame.events.push_back(
            {static_cast<InputEvent::Kind>(random.below(16)), "KeyW", within(900), 0, within(1), 3, 7});
    if (maybe()) frame.labels.push_back({"jump", "Space"});
    if (maybe()) frame.loaded.push_back({"progress", "best", R"({"score":3})"});
    if (maybe()) frame.edits.emplace_back(R"({"entity":"crate"})");
    if (maybe()) frame.saves = SaveProgress::Failed;
    frame.absent = maybe();
    return frame;
}

TEST(InputPacking, CommonFramesAreSmall) {
    EXPECT_EQ(packed({}).size(), 1U);
    EXPECT_EQ(packed({.absent = true}).size(), 1U);
    EXPECT_LE(packed({.pressed = {"fire"}, .justPressed = {"fire"}, .axes = {{"moveX", 0.707}, {"moveZ", -1}}}).size(),
              10U);
}

TEST(InputPacking, AQuantizedFrameComesBackExactly) {
    Random random(1);
    for (int i = 0; i < 2000; i++) {
        const InputFrame given = randomFrame(random, 3);
        InputFrame exact = given;
        kPacking.quantize(exact);
        ASSERT_EQ(kPacking.unpack(packed(given)), exact);
        ASSERT_EQ(packed(exact), packed(given));
        ASSERT_NEAR(exact.axis("moveX"), given.axis("moveX"), 0.01);
        ASSERT_EQ(exact.loaded, given.loaded);
        ASSERT_TRUE(exact.edits.empty());
    }
    EXPECT_EQ(kPacking.unpack(packed({.events = {{InputEvent::Kind::Drop, "/a/file"}}, .axes = {{"moveX", NAN}}})),
              InputFrame{});
}

TEST(InputPacking, DamagedBytesGiveNothingOrAFrameThatAReplayCanHold) {
    Random random(2);
    int accepted = 0;
    for (int i = 0; i < 5000; i++) {
        std::string bytes = packed(randomFrame(random, 3));
        ASSERT_FALSE(kPacking.unpack(bytes.substr(0, bytes.size() - 1)));
        ASSERT_FALSE(kPacking.unpack(bytes + '\0'));
        bytes[random.below(static_cast<std::uint32_t>(bytes.size()))] = static_cast<char>(random.below(256));
        const std::optional<InputFrame> frame = kPacking.unpack(bytes);
        if (!frame) continue;
        accepted++;
        ASSERT_EQ(kPacking.unpack(packed(*frame)), frame);
        ASSERT_EQ(InputEncoder().add(*frame), "");
    }
    EXPECT_GT(accepted, 500);
}

TEST(InputCoding, EveryPlayersFrameComesBackAsPlayersComeAndGo) {
    for (const std::uint32_t rarity : {2, 20, 400}) {
        Random random(rarity);
        std::vector<InputFrame> frames;
        InputEncoder encoder;
        for (std::size_t others = 0; frames.size() < 1000;) {
            if (random.below(50) == 0) others = random.below(kMaxPlayers);
            InputFrame& frame = frames.emplace_back(randomFrame(random, rarity));
            while (frame.others.size() < others) frame.others.push_back(randomFrame(random, rarity));
            ASSERT_EQ(encoder.add(frame), "");
        }
        std::string bytes;
        encoder.moveTo(bytes);
        InputDecoder decoder(bytes);
        for (const InputFrame& frame : frames) {
            decoder.next();
            ASSERT_EQ(decoder.frame(), frame);
        }
        EXPECT_TRUE(decoder.ok() && decoder.exhausted());
    }
}

TEST(InputCoding, PlayersWhoHoldStillCostNothing) {
    InputEncoder encoder;
    const InputFrame frame{.others = std::vector<InputFrame>(7, {.axes = {{"moveX", 1}}})};
    for (int tick = 0; tick < 1000; tick++) ASSERT_EQ(encoder.add(frame), "");
    std::string bytes;
    encoder.moveTo(bytes);
    EXPECT_LT(bytes.size(), 70U);
}

} // namespace
} // namespace rondo::sim
