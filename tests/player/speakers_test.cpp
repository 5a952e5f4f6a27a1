#include "edited_file.hpp"
#include "sim/sound_fixture.hpp"

#include <rondo/player/speakers.hpp>

namespace rondo::player {
namespace {

using sim::SoundGame;
using test::Heard;

constexpr double kBeep = 1000, kHum = 400, kSong = 600;
/// The amplitude on one side of a tone in the middle, and one that counts as none.
constexpr double kFull = 0.3, kNone = 0.01;

const std::string kHumming = R"("sound": {"positional": false, "slots": {"a": {"asset": "beep"},
    "hum": {"asset": "hum", "loop": true, "autoPlay": true}}},)";

struct Listened : SoundGame {
    explicit Listened(const sim::Files& files) : SoundGame(files, {}) { EXPECT_OK(status); }

    /// Three ticks hold a whole number of waves of each tone.
    Heard play(int ticks = 3) {
        Heard heard(ticks / 60.0);
        const std::size_t perTick = heard.samples.size() / ticks;
        for (int i = 0; i < ticks && status; i++) {
            EXPECT_OK(status = simulation.step());
            speakers.hear(simulation.outbox().cues());
            speakers.follow(simulation, player, 1 / 60.0);
            speakers.render(std::span(heard.samples).subspan(i * perTick, perTick));
        }
        return heard;
    }
    /// What is heard from that tick on.
    Heard playFrom(std::uint64_t tick) {
        play(static_cast<int>(tick - simulation.tick()));
        return play();
    }

    Speakers speakers{{.offline = true}};
    std::size_t player = 0;
};

sim::Files withScenes(const std::string& scenes, const std::string& update = "", const std::string& top = "") {
    sim::Files files = SoundGame::withClass(update);
    files["game.json"] = "{" + (SoundGame::kAssets + top) + R"("scenes": [)" + scenes + "]}";
    return files;
}
const std::string kCast = R"("entities": [{"id": "me", "scripts": [{"file": "main.mjs"}]}])";

TEST(Speakers, EachPlayerHearsFromTheirOwnCamera) {
    const sim::Files files = SoundGame::withClass("if (tick === 0) app.playSound('beep', { position: { x: 5, y: 0, z: "
                                                  "0 } }), app.playSound('hum', { player: 1 });",
                                                  "", "",
                                                  R"({"id": "first", "player": 0, "camera3d": {}},
           {"id": "second", "player": 1, "camera3d": {}, "transform3d": {"position": [25, 0, 0]}},)");
    Listened first(files), second(files);
    second.player = 1;
    const Heard near = first.playFrom(1), far = second.playFrom(1);
    EXPECT_GT(near.right(), 20 * near.left());
    EXPECT_NEAR(far.at(kBeep), near.right() * std::sqrt(2) / 2, 0.02);
    EXPECT_NEAR(far.at(kHum), kFull, 0.02);
    EXPECT_LT(near.at(kHum), kNone);
}

TEST(Speakers, AnAudioListenerTakesTheCamerasPlaceAndASlotMovesWithItsEntity) {
    Listened game(
        SoundGame::withClass("entity.setPosition(tick < 10 ? 97 : 103, 0, 0);",
                             R"("sound": {"slots": {"a": {"asset": "hum", "loop": true, "autoPlay": true}}},)", "",
                             R"({"id": "eye", "camera3d": {}},
                                          {"id": "ear", "audiolistener": {}, "transform3d": {"position": [100, 0, 0]}},)"));
    const Heard before = game.playFrom(3), after = game.playFrom(12);
    EXPECT_GT(before.left(), 20 * before.right());
    EXPECT_GT(after.right(), 20 * after.left());
}

TEST(Speakers, AnAudioSourcePansAcrossA2dView) {
    Listened game({{"game.json", sim::gameWith(R"({"id": "eye", "camera2d": {}},
        {"id": "bell", "transform2d": {"x": -5}, "behaviors": [{"kind": "winWhenCollected", "count": 0}],
         "audioSource": {"assetId": "beep", "onEvent": "win", "spatial": true, "minDistance": 2.5}})",
                                               SoundGame::kAssets + std::string(R"("dimension": "2d",)"))}});
    const Heard heard = game.playFrom(1);
    EXPECT_GT(heard.left(), 1.3 * heard.right());
    EXPECT_GT(heard.right(), 0.1 * heard.left());
    EXPECT_NEAR(heard.level(), kFull / 2, 0.02);
}

TEST(Speakers, ScenesCrossFadeTheirMusicAndShareItWithNoBreak) {
    Listened game(
        withScenes(R"({"id": "a", "music": "song",)" + kCast + R"(},
           {"id": "b", "music": {"assetId": "song", "fadeOutTicks": 30},)" +
                       kCast + R"(},
           {"id": "c", "music": {"assetId": "hum", "fadeInTicks": 30, "volume": 0.5},)" +
                       kCast + R"(},
           {"id": "d"})",
                   "const next = { 20: 'b', 130: 'c', 200: 'd' }[app.frame]; if (next) app.scenes.changeScene(next);"));
    game.play(3);
    const Heard across = game.play(123); // the change of scene, and the end of the file
    EXPECT_NEAR(across.at(kSong), kFull, 0.02);
    EXPECT_LT(across.roughness(kSong), 0.001);
    const Heard halfway = game.playFrom(144);
    EXPECT_NEAR(halfway.at(kSong), kFull * 0.7, 0.03);
    EXPECT_NEAR(halfway.at(kHum), kFull * 0.35, 0.03);
    EXPECT_LT(game.playFrom(170).at(kSong), kNone);
    EXPECT_LT(game.playFrom(205).level(), kNone);
}

TEST(Speakers, FadersSnapshotsAndTheGameFileSetABusesVolume) {
    Listened game(withScenes(
        R"({"id": "a", "music": "song",)" + kCast + "}", R"(
        if (tick === 10) app.systems.sound.volume = 0.5;
        if (tick === 20) app.fire('dive');
        if (tick === 30) app.systems.sound.setBusVolume('music', 0, 1);)",
        R"("audio": {"mixer": {"buses": {"music": {"volume": 0.8}}, "snapshots": {"deep": {"buses": {"music": {"volume": 0.4}}}},
           "transitions": [{"on": {"kind": "trigger", "event": "dive"}, "snapshot": "deep", "fadeTicks": 2}]}},)"));
    const double whole = game.playFrom(3).at(kSong) / 0.8;
    EXPECT_NEAR(whole, kFull, 0.02);
    EXPECT_NEAR(game.playFrom(13).at(kSong) / whole, 0.4, 0.01);
    EXPECT_NEAR(game.playFrom(25).at(kSong) / whole, 0.2, 0.01);
    EXPECT_NEAR(game.playFrom(58).at(kSong) / whole, 0.1, 0.01);
    EXPECT_LT(game.playFrom(95).level(), 0.001);
    ASSERT_OK(game.simulation.seek(3));
    game.speakers.jumped();
    EXPECT_NEAR(game.playFrom(6).at(kSong) / whole, 0.8, 0.01);
}

TEST(Speakers, ASeekRepeatsNoSoundAndWhatLastsFollowsTheState) {
    Listened game(SoundGame::withClass(R"(
        if (tick === 5) app.playSound('beep'), sound.play('a');
        if (tick === 30) sound.stop('hum'), app.playMusic('song');)",
                                       kHumming));
    EXPECT_GT(game.playFrom(7).at(kBeep), kFull);
    const Heard late = game.playFrom(40);
    EXPECT_LT(late.at(kHum), kNone);
    EXPECT_NEAR(late.at(kSong), kFull, 0.02);

    ASSERT_OK(game.simulation.seek(6));
    game.speakers.hear(game.simulation.outbox().cues());
    game.speakers.jumped();
    const Heard early = game.playFrom(8);
    EXPECT_LT(early.at(kBeep), kNone);
    EXPECT_LT(early.at(kSong), kNone);
    EXPECT_NEAR(early.at(kHum), kFull, 0.02);
}

TEST(Speakers, ARollbackInEveryFrameCannotBeHeard) {
    const sim::Files files = SoundGame::withClass(R"(
        if (tick === 5) app.playSound('hum', { pitch: 2 }), sound.play('a'), app.playMusic('song', { fade: 0.2 });)",
                                                  kHumming);
    Listened steady(files), rolled(files);
    for (std::uint64_t tick = 1; tick < 30; tick++) {
        ASSERT_EQ(steady.play(1).samples, rolled.play(1).samples) << tick;
        ASSERT_OK(rolled.simulation.seek(tick - std::min<std::uint64_t>(tick, 4)));
        ASSERT_OK(rolled.simulation.seek(tick));
    }
}

TEST(Speakers, APauseHoldsEffectsButNotMenusOrMusic) {
    Listened game(SoundGame::withClass(R"(
        if (tick === 0) app.playSound('beep'), app.playMusic('song', { volume: 0.5 });
        if (tick === 3) app.paused = true;
        if (tick === 30) app.playSound('beep', { pitch: 2 });
        if (tick === 60) app.paused = false;)",
                                       kHumming));
    const Heard paused = game.playFrom(31);
    EXPECT_LT(paused.at(kBeep), kNone);
    EXPECT_LT(paused.at(kHum), kNone);
    EXPECT_GT(paused.at(2 * kBeep), 0.2);
    EXPECT_GT(paused.at(kSong), 0.1);
    const Heard resumed = game.playFrom(63);
    EXPECT_GT(resumed.at(kBeep), 0.2);
    EXPECT_GT(resumed.at(kHum), 0.2);

    game.speakers.pause(true);
    game.play();
    EXPECT_LT(game.play().level(), 0.001);
}

TEST(Speakers, TicksThatAreSteppedThroughAreNotHeardAfterwards) {
    Listened game(SoundGame::withClass("if (tick === 5) app.playSound('beep');", kHumming));
    game.play();
    game.speakers.pause(true);
    game.play(6);
    game.speakers.pause(false);
    const Heard resumed = game.playFrom(10);
    EXPECT_LT(resumed.at(kBeep), kNone);
    EXPECT_NEAR(resumed.at(kHum), kFull, 0.02);
}

TEST(Speakers, WhatOverlapsOutlivesItsEntityAndALoopDoesNot) {
    for (const std::string end : {"1", "3", "99"}) {
        Listened game(SoundGame::withClass("if (tick === 1) sound.slot('a').overlap = true, sound.play('a');"
                                           "if (tick === " +
                                               end + ") entity.destroy();",
                                           kHumming));
        const Heard heard = game.playFrom(6);
        EXPECT_NEAR(heard.at(kBeep), kFull, 0.02) << end;
        EXPECT_NEAR(heard.at(kHum), end == "99" ? kFull : 0, 0.02) << end;
    }
}

TEST(Speakers, EditsToTheGameFileAndToASoundAreHeardAtOnce) {
    const auto file = [](const char* volume) {
        return sim::gameWith(format(R"({{"id": "a", "sound": {{"slots": {{"hum":
            {{"asset": "hum", "loop": true, "autoPlay": true, "volume": {}}}}}}}}})",
                                    volume),
                             SoundGame::kAssets);
    };
    Listened game({{"game.json", file("1")}});
    EXPECT_NEAR(game.playFrom(3).at(kHum), kFull, 0.02);
    game.folder.write("game.json", file("0.5"));
    ASSERT_TRUE(game.simulation.reload().accepted);
    EXPECT_NEAR(game.playFrom(9).at(kHum), kFull / 2, 0.02);

    game.folder.write("hum.wav", sim::toneFile(800, 0.1));
    ASSERT_TRUE(takeEditOf(game.simulation.shelf(), "hum.wav"));
    const Heard edited = game.playFrom(15);
    EXPECT_LT(edited.at(kHum), kNone);
    EXPECT_NEAR(edited.at(800), kFull / 2, 0.02);
}

TEST(Speakers, OfACrowdTheNearestAreHeardAndAFrameAllocatesNothing) {
    std::string crowd;
    for (int i = 0; i < 300; i++) {
        crowd +=
            format(R"({{"id": "e{}", "transform3d": {{"position": [{}, 0, 0]}}, "sound": {{"distanceModel": "inverse",
            "slots": {{"a": {{"asset": "hum", "loop": true, "autoPlay": true}}}}}}}},)",
                   i, i == 250 ? -1 : 500 + i);
    }
    Listened game({{"game.json", sim::gameWith(crowd, SoundGame::kAssets)}});
    const Heard heard = game.playFrom(3);
    EXPECT_GT(heard.left(), 10 * heard.right());
    const std::size_t before = test::allocationCount();
    game.speakers.follow(game.simulation, 0, 1 / 60.0);
    EXPECT_EQ(test::allocationCount(), before);
}

} // namespace
} // namespace rondo::player
