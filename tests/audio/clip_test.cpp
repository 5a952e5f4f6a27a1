#include "support/listening.hpp"
#include "support/testing.hpp"

#include <rondo/audio/mixer.hpp>

#include <sndfile.h>

#include <random>

namespace rondo::audio {
namespace {

using test::Heard;
using test::outcome;

struct Format {
    const char* name;
    int code;
    double mostRoughness; ///< What the codec itself leaves.
};

std::string encode(int format, std::span<const float> samples, int channels = 1, int rate = test::kSoundRate) {
    const test::TempFolder folder;
    const std::string path = folder.path() + "/sound";
    SF_INFO info{.samplerate = rate, .channels = channels, .format = format};
    SNDFILE* file = sf_open(path.c_str(), SFM_WRITE, &info);
    EXPECT_TRUE(file) << sf_strerror(nullptr);
    sf_write_float(file, samples.data(), std::ssize(samples));
    sf_close(file);
    return test::readFile(path);
}

Result<Clip> load(std::string bytes) {
    return Clip::load(std::make_shared<const std::string>(std::move(bytes)));
}

Heard listen(Mixer& mixer, double seconds) {
    Heard heard(seconds);
    mixer.render(heard.samples);
    return heard;
}

class Formats : public testing::TestWithParam<Format> {};

TEST_P(Formats, HaveTheirExactLengthAndPitch) {
    const std::string file = encode(GetParam().code, test::tone(440, 0.7));
    EXPECT_EQ(assets::soundMicroseconds(file).value_or(0), 700'000);
    const Result<Clip> clip = load(file);
    ASSERT_OK(clip);
    EXPECT_FALSE(clip->isStreamed());
    EXPECT_EQ(clip->seconds(), 0.7);

    Mixer mixer({.offline = true});
    const VoiceId voice = mixer.play(*clip);
    const Heard heard = listen(mixer, 0.6);
    EXPECT_GT(heard.at(440), 0.25);
    EXPECT_LT(heard.at(660), 0.01);
    EXPECT_TRUE(mixer.isPlaying(voice));
    listen(mixer, 0.15);
    EXPECT_FALSE(mixer.isPlaying(voice));
}

TEST_P(Formats, StreamAndLoopWithNoSeam) {
    const Result<Clip> clip = load(encode(GetParam().code, test::tone(220, 4.5)));
    ASSERT_OK(clip);
    ASSERT_TRUE(clip->isStreamed());
    Mixer mixer({.offline = true});
    mixer.play(*clip, {.manner = {.loop = true}, .passage = {.start = 3.7, .loopStart = 1, .end = 4}});
    listen(mixer, 0.1);
    const Heard across = listen(mixer, 0.5);
    EXPECT_GT(across.at(220), 0.25);
    EXPECT_LT(across.roughness(220), GetParam().mostRoughness);
}

TEST_P(Formats, NeverCrashWhenDamaged) {
    const std::string whole = encode(GetParam().code, test::tone(440, 0.1));
    std::mt19937 random(7);             // NOLINT(bugprone-random-generator-seed): repeatable
    testing::internal::CaptureStderr(); // libsndfile's MP3 decoder remarks on what it skips
    for (int i = 0; i < 60; i++) {
        std::string file = whole;
        file[random() % (i % 2 == 0 ? 64 : file.size())] = static_cast<char>(random());
        if (const Result<Clip> clip = load(file); !clip) {
            EXPECT_TRUE(clip.error().code.starts_with("sound."));
        }
    }
    testing::internal::GetCapturedStderr();
}

INSTANTIATE_TEST_SUITE_P(Clip, Formats,
                         testing::Values(Format{"wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, 0.001},
                                         Format{"wide", SF_FORMAT_WAVEX | SF_FORMAT_FLOAT, 0.001},
                                         Format{"flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_16, 0.001},
                                         Format{"ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS, 0.01},
                                         Format{"opus", SF_FORMAT_OGG | SF_FORMAT_OPUS, 0.02},
                                         Format{"mp3", SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III, 0.01}),
                         [](const auto& named) { return named.param.name; });

TEST(Clip, RefusesWhatIsCutShortOrIsNoSound) {
    const std::vector<float> samples = test::tone(440, 1);
    for (const int format : {SF_FORMAT_WAV | SF_FORMAT_PCM_16, SF_FORMAT_OGG | SF_FORMAT_VORBIS,
                             SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III, SF_FORMAT_FLAC | SF_FORMAT_PCM_16}) {
        const std::string file = encode(format, samples);
        for (const std::size_t size : {std::size_t{20}, file.size() / 2, file.size() * 7 / 8})
            EXPECT_EQ(outcome(load(file.substr(0, size))), "sound.damaged") << format << " " << size;
    }
    std::string ogg = encode(SF_FORMAT_OGG | SF_FORMAT_VORBIS, samples);
    EXPECT_EQ(outcome(load(ogg + ogg)), "sound.unsupported");
    const std::string mp3 = encode(SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III, samples);
    EXPECT_EQ(outcome(load(mp3 + "TAG" + std::string(125, ' ') + mp3)), "sound.unsupported");
    ogg[ogg.size() - 9] ^= 1;
    EXPECT_EQ(outcome(load(ogg)), "sound.damaged");
    EXPECT_EQ(outcome(load("")), "sound.unknown-format");
    EXPECT_EQ(outcome(load("<html>")), "sound.unknown-format");
    EXPECT_EQ(outcome(load(encodeWav({}, 1, 8000))), "sound.damaged");
    EXPECT_EQ(outcome(load(encodeWav(samples, 6, 8000))), "sound.unsupported");
    EXPECT_EQ(outcome(load(encodeWav(samples, 1, 0))), "sound.unsupported");
    EXPECT_EQ(outcome(load(encodeWav(std::vector<float>(3'601'000), 1, 1000))), "sound.too-large");
    EXPECT_EQ(outcome(Clip::open("no/such.ogg")), "file.missing");
}

TEST(Clip, AnMp3MayHaveTagsAndAnyRate) {
    const std::string file = encode(SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III, test::tone(440, 0.46), 2, 22'050);
    test::TempFolder folder;
    const Result<Clip> clip =
        Clip::open(folder.write("a b.mp3", std::string("ID3\4\0\0\0\0\1\0", 10) + std::string(128, '\0') + file +
                                               "TAG" + std::string(125, ' ')));
    ASSERT_OK(clip);
    EXPECT_EQ(clip->outline().channels, 2);
    EXPECT_EQ(clip->outline().frames, 11'040);
}

} // namespace
} // namespace rondo::audio
