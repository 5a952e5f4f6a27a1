#include "command.hpp"
#include "sim/sound_fixture.hpp"

#include <rondo/audio/mixer.hpp>

namespace rondo::cli {
namespace {

using sim::SoundGame;

TEST_F(Command, CaptureWritesWhatAGameSoundsLike) {
    SoundGame::fill(folder, SoundGame::withClass("if (tick === 15) app.playSound('beep', { pan: -1 });"));
    const auto ran = rondo({"capture", ".", "--ticks", "30", "--sound", "mix.wav", "--width", "32", "--height", "32"});
    ASSERT_EQ(ran.status, 0) << ran.err;
    EXPECT_TRUE(ran.err.contains("wrote 0.5 s of sound to mix.wav (peak -6.")) << ran.err;

    audio::Mixer mixer({.offline = true});
    mixer.play(audio::Clip::open(folder.path() + "/mix.wav").value());
    test::Heard before(0.25), after(0.2);
    mixer.render(before.samples);
    mixer.render(after.samples);
    EXPECT_LT(before.level(), 0.001);
    EXPECT_GT(after.at(1000), 0.4);
    EXPECT_LT(after.right(), 0.02);

    EXPECT_TRUE(rondo({"capture", ".", "--ticks", "9000000", "--sound", "mix.wav"}).err.contains("[sound.too-large]"));
}

TEST_F(Command, CheckNamesABrokenSoundWhereTheGameFileDoes) {
    folder.write("g/game.json", R"({"scenes": [{"id": "main", "music": "theme.wav"}]})");
    folder.write("g/theme.wav", sim::toneFile(440, 0.1).substr(0, 999));
    const auto checked = rondo({"check", "g"});
    EXPECT_EQ(checked.status, 1);
    EXPECT_TRUE(checked.err.starts_with("g/game.json:1:37: error: cannot load 'theme.wav': the sound is damaged"))
        << checked.err;
}

} // namespace
} // namespace rondo::cli
