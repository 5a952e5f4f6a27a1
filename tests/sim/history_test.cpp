#include "support/testing.hpp"

#include <rondo/sim/difference.hpp>
#include <rondo/sim/history.hpp>

#include <cmath>

namespace rondo::sim {
namespace {

struct Numbers final : State {
    void save(SnapshotWriter& out) const override { out.list(values); }
    void restore(SnapshotReader& in) override { in.list(values); }
    void hash(Hasher& hasher) const override {
        HashingVisitor visitor(hasher);
        describe(visitor);
    }
    void describe(Visitor& visitor) const override {
        visitor.beginList("values");
        for (const double value : values) visitor.number({}, value);
        visitor.end();
    }

    std::vector<double> values;
};

/// Records ticks up to `last`, each with a state of 100 KB that holds its tick.
void recordUpTo(History& history, std::uint64_t last) {
    Numbers state;
    state.values.resize(12'500);
    if (history.keyframeCount() == 0) history.begin(state);
    for (std::uint64_t tick = history.lastTick(); tick < last; tick++) {
        state.values.front() = state.values.back() = static_cast<double>(tick + 1);
        history.record(tick, {}, state);
    }
}

TEST(History, ThinsOldKeyframesToStayUnderItsCap) {
    constexpr std::size_t kCap = 4 << 20;
    History history({.keyframeInterval = 10, .memoryCap = kCap});
    recordUpTo(history, 10'000);
    EXPECT_LE(history.memoryUsed(), kCap);
    EXPECT_GE(history.keyframeCount(), 30U);

    Numbers state;
    for (std::uint64_t tick = 0; tick <= 10'000; tick += 25) {
        const std::uint64_t keyframe = history.keyframeBefore(tick);
        EXPECT_LE(tick - keyframe, 10 + (10'000 - tick) / 2) << "the way back grows only with age";
        history.restoreBefore(tick, state);
        EXPECT_EQ(state.values.front(), keyframe);
        EXPECT_EQ(state.values.back(), keyframe);
    }
}

TEST(History, KeepsEveryRecentKeyframe) {
    History history({.keyframeInterval = 200, .memoryCap = 4 << 20});
    for (const std::uint64_t last : {8000, 30'003, 216'000}) {
        recordUpTo(history, last);
        for (std::uint64_t tick = last - 3600; tick <= last; tick++)
            ASSERT_LT(tick - history.keyframeBefore(tick), 200U);
    }
}

TEST(History, LogsAHeldActionOnce) {
    History history;
    const Numbers state;
    const InputFrame held{.pressed = {"left"}};
    history.begin(state);
    history.record(0, held, state);
    const std::size_t before = test::allocationCount();
    for (std::uint64_t tick = 1; tick < 50; tick++) history.record(tick, held, state);
    EXPECT_EQ(test::allocationCount(), before);
    history.record(50, {.pressed = {"left"}, .lookX = -0.0}, state);
    EXPECT_EQ(history.inputAt(49), held);
    EXPECT_TRUE(std::signbit(history.inputAt(50).lookX));
    EXPECT_EQ(history.inputAt(51), InputFrame{});
}

/// Another for each tick and `take`, with something in every member, and some longer than a page.
InputFrame busyFrame(std::uint64_t tick, int take = 0) {
    const double number = static_cast<double>(tick) / 7 + take;
    InputFrame frame{.events = {{InputEvent::Kind::TouchMove, "KeyW", number, -1e300, 0.1, 200, 7}},
                     .pressed = {"left", "fire"},
                     .justPressed = {"fire"},
                     .axes = {{"moveX", 1 / (number + 1)}},
                     .lookX = HUGE_VAL,
                     .lookY = 5e-324,
                     .loaded = {{"progress", "best", std::string(tick % 1000 == 500 ? 100'000 : 2, 'x')}},
                     .saves = SaveProgress::Failed,
                     .edits = {"{}"},
                     .pointer = ViewPoint{number, -1},
                     .labels = {{"fire", "F"}}};
    frame.addPlayer(2) = {.pressed = {"up"}, .absent = true};
    return frame;
}

TEST(History, GivesBackEveryFrameExactlyWhereverItsLogWasCut) {
    History history;
    const Numbers state;
    history.begin(state);
    std::vector<InputFrame> expected;
    for (int take = 0; const std::uint64_t from : {0, 1999, 1500, 1501, 700, 1, 0}) {
        expected.resize(from);
        take++;
        for (std::uint64_t tick = from; tick < 2000; tick++)
            history.record(tick, expected.emplace_back(tick % 10 < 7 ? busyFrame(tick, take) : InputFrame{}), state);
        for (std::uint64_t tick = 0; tick < 2000; tick++) ASSERT_EQ(history.inputAt(tick), expected[tick]) << tick;
    }
}

TEST(History, CountsItsLogOfInputAgainstItsCap) {
    constexpr std::size_t kCap = 4 << 20;
    History history({.keyframeInterval = 10, .memoryCap = kCap});
    Numbers state;
    state.values.resize(12'500);
    history.begin(state);
    std::uint64_t tick = 0;
    for (; tick < 5000; tick++) {
        history.record(tick, busyFrame(tick), state);
        ASSERT_LE(history.memoryUsed(), kCap) << tick;
    }
    for (; tick < 30'000; tick++) history.record(tick, busyFrame(tick), state);
    EXPECT_GT(history.memoryUsed(), kCap);
    EXPECT_GE(history.keyframeCount(), 15U) << "keyframes keep half";

    history.begin(state);
    EXPECT_LT(history.memoryUsed(), 200'000U);
}

TEST(History, KeepsTheFirstAndNewestKeyframesWhateverTheCap) {
    History history({.keyframeInterval = 10, .memoryCap = 0});
    recordUpTo(history, 95);
    EXPECT_EQ(history.keyframeCount(), 2U);
    EXPECT_EQ(history.keyframeBefore(89), 0U);
    EXPECT_EQ(history.keyframeBefore(95), 90U);
}

TEST(History, RecordingFromThePastReplacesTheFuture) {
    History history({.keyframeInterval = 2});
    const Numbers state;
    const InputFrame jump{{{.code = "Space"}}};
    history.begin(state);
    for (std::uint64_t tick = 0; tick < 9; tick++) history.record(tick, jump, state);
    history.record(2, {}, state);
    EXPECT_EQ(history.lastTick(), 3U);
    EXPECT_EQ(history.keyframeBefore(9), 2U);
    EXPECT_EQ(history.inputAt(1), jump);
    EXPECT_EQ(history.inputAt(2), InputFrame{});
    EXPECT_EQ(history.inputAt(3), InputFrame{});
}

TEST(Difference, NamesTheFirstValueThatDiffers) {
    const auto between = [](std::string_view first, std::string_view second) -> std::string {
        const auto found = firstDifference(*parseJson(first), *parseJson(second));
        return found ? found->path + " " + found->first + " " + found->second : "same";
    };
    EXPECT_EQ(between(R"({"a": 1, "b": 2})", R"({"b": 2, "a": 1})"), "same");
    EXPECT_EQ(between(R"({"e": [{"id": "ball", "y": 1, "z": 1}]})", R"({"e": [{"id": "ball", "y": 2, "z": 2}]})"),
              "e[ball].y 1 2");
    EXPECT_EQ(between(R"({"e": [true]})", R"({"e": [true, "x"]})"), "e[1] absent 'x'");
    EXPECT_EQ(between(R"({})", R"({"new": null})"), "new absent null");
}

TEST(Difference, ComparesNumbersAsFingerprintsDo) {
    Numbers first, second;
    first.values = {0.0, NAN, NAN};
    second.values = {-0.0, -NAN, INFINITY};
    EXPECT_EQ(firstDifference(describeState(first), describeState(second))->path, "values[2]");
}

} // namespace
} // namespace rondo::sim
