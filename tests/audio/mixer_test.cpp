#include "support/listening.hpp"
#include "support/testing.hpp"

#include <rondo/audio/mixer.hpp>

#include <cstdlib>

namespace rondo::audio {
namespace {

using test::Heard;

Clip toneClip(double hertz, double seconds = 1) {
    return Clip::fromSamples(test::tone(hertz, seconds), 1, test::kSoundRate);
}

class Mixing : public testing::Test {
protected:
    Heard listen(double seconds = 0.05) {
        Heard heard(seconds);
        mixer.render(heard.samples);
        return heard;
    }

    /// A tone alone, once it has settled.
    Heard sample(PlayOptions options = {}, double hertz = 400) {
        options.manner.loop = true;
        const VoiceId voice = mixer.play(toneClip(hertz, 0.1), options);
        listen(0.02);
        Heard heard = listen();
        mixer.stop(voice);
        return heard;
    }
    Heard sampleFrom(const Emitter& emitter) { return sample({.manner = {.emitter = emitter}}); }

    Mixer mixer{{.offline = true}};
    const double full = sample().level();
};

TEST_F(Mixing, PansFromLeftToRight) {
    double before = -1;
    for (const float pan : {-1.0F, -0.6F, -0.3F, 0.0F, 0.3F, 0.6F, 1.0F}) {
        const Heard heard = sample({.manner = {.pan = pan}});
        const double share = heard.right() / (heard.left() + heard.right());
        EXPECT_GT(share, before + 0.05) << pan;
        if (std::abs(pan) == 1 || pan == 0) {
            EXPECT_NEAR(share, (pan + 1) / 2, 0.02);
        }
        EXPECT_NEAR(heard.level() / full, 1, 0.25) << pan;
        before = share;
    }
}

TEST_F(Mixing, StereoKeepsItsSides) {
    std::vector<float> samples;
    for (const float sample : test::tone(400, 0.2)) samples.insert(samples.end(), {sample, 0});
    mixer.play(Clip::fromSamples(samples, 2, test::kSoundRate));
    listen(0.02);
    const Heard heard = listen();
    EXPECT_NEAR(heard.at(400), 0.5, 0.01);
    EXPECT_LT(heard.right(), 0.001);
}

TEST_F(Mixing, APlaceIsHeardFromWhereTheListenerFaces) {
    const Emitter east{.position = {1e9 + 5, 0, 0}};
    mixer.setListener({.position = {1e9, 0, 0}});
    EXPECT_GT(sampleFrom(east).right(), 20 * sampleFrom(east).left());
    mixer.setListener({{1e9, 0, 0}, Quat::fromEulerDegrees({0, 180, 0})});
    EXPECT_GT(sampleFrom(east).left(), 20 * sampleFrom(east).right());

    mixer.setListener({.position = {0, 0, 500}, .halfWidth = 10});
    const Heard flat = sampleFrom({.position = {3, 0, 0}});
    EXPECT_GT(flat.right(), 1.3 * flat.left());
    EXPECT_GT(flat.left(), 0.2 * flat.right());
    EXPECT_NEAR(flat.level() / full, 1, 0.1);
}

TEST_F(Mixing, DistanceAndConesTurnItDown) {
    const auto gainAt = [&](DistanceModel model, double distance) {
        return sampleFrom({{0, 0, -distance}, {model, 2, 10, 2}}).level() / full;
    };
    EXPECT_NEAR(gainAt(DistanceModel::Inverse, 1), 1, 0.01);
    EXPECT_NEAR(gainAt(DistanceModel::Inverse, 5), 0.25, 0.01);
    EXPECT_NEAR(gainAt(DistanceModel::Inverse, 500), 1 / 9.0, 0.01);
    EXPECT_NEAR(gainAt(DistanceModel::Linear, 4), 0.5, 0.01);
    EXPECT_NEAR(gainAt(DistanceModel::Linear, 9), 0, 0.01);
    EXPECT_NEAR(gainAt(DistanceModel::Exponential, 4), 0.25, 0.01);

    Emitter horn{.position = {0, 0, -3}, .innerAngle = 60, .outerAngle = 120, .outerGain = 0.2F};
    EXPECT_NEAR(sampleFrom(horn).level() / full, 0.2, 0.01);
    horn.forward = {0, 0, 1};
    EXPECT_NEAR(sampleFrom(horn).level() / full, 1, 0.01);
}

TEST_F(Mixing, PitchAndDopplerMoveTheTone) {
    EXPECT_GT(sample({.manner = {.pitch = 1.5F}}).at(600), 0.25);
    Manner siren{.loop = true, .emitter = Emitter{.position = {0, 0, -100}, .falloff = {.rollOff = 0}, .doppler = 1}};
    const VoiceId voice = mixer.play(toneClip(900), {siren});
    for (int i = 0; i < 200; i++) {
        siren.emitter->position.z += 34.3 * 0.005;
        mixer.change(voice, siren);
        listen(0.005);
    }
    const Heard heard = listen(0.01);
    EXPECT_GT(heard.at(1000), 3 * heard.at(900));
}

TEST_F(Mixing, ACrossFadeKeepsItsPower) {
    const VoiceId first = mixer.play(toneClip(400), {.manner = {.loop = true}});
    listen();
    const double whole = listen().at(400);
    mixer.stop(first, 1);
    mixer.play(toneClip(600), {.manner = {.loop = true}, .fadeIn = 1});
    EXPECT_LT(listen().at(600), 0.1 * whole);
    listen(0.425);
    const Heard halfway = listen();
    EXPECT_NEAR(halfway.at(400) / whole, std::sqrt(0.5), 0.02);
    EXPECT_NEAR(halfway.at(600) / whole, std::sqrt(0.5), 0.02);
    listen(0.5);
    EXPECT_FALSE(mixer.isPlaying(first));
    EXPECT_NEAR(listen().at(600) / whole, 1, 0.01);
}

TEST_F(Mixing, BusesMultiplyDownToTheMaster) {
    Buses& buses = mixer.buses();
    buses.add("steps", "sfx");
    buses.add("sfx", "steps"); // would be a loop
    buses.set("steps", {.volume = 0.5F});
    buses.setLevel("sfx", 0.5F);
    buses.setLevel("master", 0.8F);
    EXPECT_NEAR(sample({.bus = "steps"}).level() / full, 0.2, 0.01);
    EXPECT_NEAR(sample({.bus = "unknown"}).level() / full, 0.4, 0.01);
    EXPECT_NEAR(sample({.bus = "music"}).level() / full, 0.8, 0.01);
}

TEST_F(Mixing, ABusCanMuffleAndEcho) {
    mixer.buses().set("sfx", {.lowpassHz = 800});
    EXPECT_LT(sample({}, 6000).level() / full, 0.1);
    EXPECT_GT(sample({}, 100).level() / full, 0.9);
    listen(0.1);
    EXPECT_LT(listen().level(), 0.0001);
    mixer.buses().set("sfx", {.reverb = 1});
    sample();
    listen(0.1);
    EXPECT_GT(listen().level(), 0.01);
}

TEST_F(Mixing, DuckingLowersABusAndLetsItBackUp) {
    mixer.buses().setDucking({{.bus = "music", .when = "voice", .gain = 0.25F, .attack = 0.05F, .release = 0.1F}});
    mixer.play(toneClip(400), {.manner = {.loop = true}, .bus = "music"});
    listen();
    const double whole = listen().at(400);
    mixer.play(toneClip(1000, 0.3), {.bus = "voice"});
    listen(0.1);
    EXPECT_NEAR(listen().at(400) / whole, 0.25, 0.01);
    listen(0.3);
    EXPECT_NEAR(listen().at(400) / whole, 1, 0.01);

    mixer.buses().duck("music", 0.5F, 0.2);
    listen(0.1);
    EXPECT_NEAR(listen().at(400) / whole, 0.5, 0.01);
    listen(0.4);
    EXPECT_NEAR(listen().at(400) / whole, 1, 0.01);
}

TEST_F(Mixing, AShortLoopHasNoSeamAndAllocatesNothing) {
    mixer.play(toneClip(400, 0.01), {.manner = {.loop = true}});
    listen();
    Heard heard(0.2);
    const std::size_t before = test::allocationCount();
    mixer.render(heard.samples);
    EXPECT_EQ(test::allocationCount(), before);
    EXPECT_GT(heard.at(400), 0.25);
    EXPECT_LT(heard.roughness(400), 0.001);
}

TEST_F(Mixing, APauseHoldsASoundWhereItIs) {
    const VoiceId voice = mixer.play(toneClip(400, 0.2));
    listen(0.1);
    mixer.pause(true);
    listen();
    EXPECT_LT(listen(1).level(), 0.0001);
    mixer.pause(false);
    EXPECT_GT(listen().level(), 0.8 * full);
    listen(0.08);
    EXPECT_FALSE(mixer.isPlaying(voice));
}

TEST_F(Mixing, ASwarmOfEqualSoundsNeitherClipsNorTakesEveryVoice) {
    const Clip hit = toneClip(400, 0.5);
    for (int i = 0; i < 500; i++) mixer.play(hit);
    EXPECT_EQ(mixer.playingCount(), 1);
    listen(0.02);
    EXPECT_NEAR(listen().level() / full, 1.5, 0.05);

    for (int tick = 0; tick < 30; tick++) {
        for (int i = 0; i < 500; i++) {
            const Emitter place{.position = {i % 21 - 10.0, 0, i % 13 - 6.0}};
            mixer.play(hit, {.manner = {.pitch = 1 + static_cast<float>(i % 7) / 10, .emitter = place}});
        }
        EXPECT_LE(mixer.playingCount(), MixerOptions{}.voicesPerClip);
        const Heard heard = listen(1 / 60.0);
        EXPECT_LE(heard.peak(), 1.0001);
        EXPECT_GT(heard.level(), full / 2);
    }
}

TEST(Mixer, TheLeastNoticeableSoundGivesUpItsVoice) {
    Mixer mixer({.offline = true, .voices = 3});
    const auto play = [&](float volume, bool essential = false) {
        return mixer.play(toneClip(400), {.manner = {.volume = volume}, .essential = essential});
    };
    const VoiceId music = play(0.01F, true), loud = play(1), quiet = play(0.2F);
    EXPECT_EQ(play(0.1F), VoiceId::None);
    EXPECT_NE(play(0.5F), VoiceId::None);
    EXPECT_FALSE(mixer.isPlaying(quiet));
    mixer.stop(quiet); // not the sound that has its voice now
    EXPECT_EQ(mixer.playingCount(), 3);
    EXPECT_TRUE(mixer.isPlaying(music) && mixer.isPlaying(loud));
}

TEST_F(Mixing, WildNumbersDoNoHarm) {
    for (const float wild : {NAN, INFINITY, -INFINITY, -1.0F, 0.0F}) {
        mixer.play(toneClip(400), {{wild, wild, wild, true}, {wild, wild, wild}, "sfx", wild});
        mixer.play(toneClip(400),
                   {.manner = {.emitter = Emitter{{wild, 0, 0}, {{}, wild, wild, wild}, {}, wild, wild, wild, wild}}});
        mixer.update(wild);
        EXPECT_TRUE(std::isfinite(listen().level())) << wild;
    }
}

TEST(MixerDeathTest, WithNoDeviceItIsSilentAndSaysNothing) {
    // OpenAL reads its settings once, so this takes a process of its own.
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const auto play = [] {
        const test::TempFolder folder;
        setenv("ALSOFT_DRIVERS", "alsa", 1);
        setenv("ALSA_CONFIG_PATH", (folder.path() + "/none.conf").c_str(), 1);
        Mixer mixer;
        mixer.update(1);
        return mixer.hasOutput() || mixer.play(toneClip(400)) != VoiceId::None ? 1 : 0;
    };
    EXPECT_EXIT(std::exit(play()), testing::ExitedWithCode(0), "^$");
}

} // namespace
} // namespace rondo::audio
