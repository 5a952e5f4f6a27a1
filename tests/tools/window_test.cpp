// A real `rondo run` in a real window: played with keys, edited, taken back in time, and judged by its pictures.
#include "render/pictures.hpp"
#include "sim/fixture.hpp"
#include "support/background.hpp"
#include "support/x_server.hpp"

#include <rondo/core/text.hpp>
#include <rondo/gpu/device.hpp>
#include <rondo/platform/window.hpp>
#include <rondo/player/player.hpp>
#include <rondo/tools/tools.hpp>

#include <cstring>

namespace rondo::tools {
namespace {

using namespace test;
using render::Image;

constexpr int kWidth = 1280, kHeight = 720;
constexpr gpu::Area kBetweenPanels{212, 6, {775, 436}};

// The hero goes two metres to the right for each press of the key.
constexpr std::string_view kGame = R"({"id": "walk", "scenes": [{"id": "s", "entities": [
    {"id": "eye", "transform3d": {"position": [0, 0, 10]}, "camera3d": {"projection": {"kind": "orthographic", "size": 14.4}}},
    {"id": "hero", "transform3d": {"position": [-6, 1.2, 0]}, "scripts": [{"file": "hero.mjs"}],
     "primitive": {"kind": "box", "material": {"color": "#ff0000", "shading": "unlit"}}}]}]})";

std::string heroScript(std::string_view onPress) {
    return format(R"(import {{ KEY_D, Script }} from 'rondo';
export class Hero extends Script {{
    initialize() {{ console.log('started'); }}
    update() {{
        if (!this.app.keyboard.wasPressed(KEY_D)) return;
        {}
    }}
}})",
                  onPress);
}

/// Xvfb keeps its screen in a file, as an X window dump: big-endian fields, a palette, then blue, green, red and a
/// spare.
Image readScreen(const std::string& path) {
    const std::string dump = readFile(path);
    const auto field = [&](std::size_t index) {
        std::uint32_t value = 0;
        std::memcpy(&value, dump.data() + 4 * index, 4);
        return std::byteswap(value);
    };
    Image image{kWidth, kHeight, std::vector<std::uint8_t>(std::size_t{kWidth} * kHeight * 4)};
    std::uint8_t* pixel = image.pixels.data();
    std::memcpy(pixel, dump.data() + field(0) + 12 * field(19), image.pixels.size());
    for (int left = kWidth * kHeight; left > 0; left--, pixel += 4) {
        std::swap(pixel[0], pixel[2]);
        pixel[3] = 255;
    }
    return image;
}

/// Whether the timeline's bar lies along the bottom, with black around it in place of the scene.
bool showsTools(const Image& screen) {
    return screen.at(kWidth / 2, kHeight - 2) == kBlack && screen.at(kWidth / 2, kHeight - 9) != kBlack;
}

/// The metres from the middle of the picture to that of the hero, if it is in sight.
std::optional<int> heroPlace(const Image& screen) {
    const auto [left, top, size] = showsTools(screen) ? kBetweenPanels : gpu::Area{0, 0, {kWidth, kHeight}};
    const double metre = size.height / 14.4;
    for (int metres = -6; metres <= 6; metres++) {
        const Pixel pixel = screen.at(left + size.width / 2 + static_cast<int>(metres * metre),
                                      top + size.height / 2 - static_cast<int>(1.2 * metre));
        if (pixel[0] > 180 && pixel[1] < 80) return metres;
    }
    return std::nullopt;
}

/// Whether the listing has a red band, as it does at an error.
bool showsAnErrorLine(const Image& screen) {
    for (int y = 500; y < 670; y++)
        if (const Pixel pixel = screen.at(720, y); pixel[0] > 60 && pixel[0] > pixel[2] + 20) return true;
    return false;
}

class WithAKeyboard : public testing::Test {
protected:
    void SetUp() override {
        if (!startXServer({"-screen", "0", format("{}x{}x24", kWidth, kHeight), "-fbdir", display_.path()}))
            GTEST_SKIP() << "Xvfb is not on the PATH, or did not start";
        if (runProcess({"xdotool", "version"}).status != 0)
            GTEST_SKIP() << "xdotool, which presses the keys, is not on the PATH";
        game_.write("game.json", kGame);
    }

    static void act(std::vector<std::string> words) {
        words.insert(words.begin(), "xdotool");
        const ProcessResult result = runProcess(std::move(words));
        EXPECT_EQ(result.status, 0) << result.err;
    }

    TempFolder game_, display_;
};

class RealWindow : public WithAKeyboard {
protected:
    void SetUp() override {
        WithAKeyboard::SetUp();
        if (IsSkipped()) return;
        game_.write("hero.mjs", heroScript("this.entity.translate(2, 0, 0);"));
        rondo_.emplace(std::vector<std::string>{"run", game_.path(), "--record", "run.replay"});
    }

    /// Waits for a screenshot of which it is true.
    [[nodiscard]] testing::AssertionResult sees(const std::string& name,
                                                const std::function<bool(const Image&)>& test) const {
        Image screen;
        testing::AssertionResult found =
            rondo_->eventually([&] { return test(screen = readScreen(display_.path() + "/Xvfb_screen0")); });
        if (const char* kept = std::getenv("RONDO_PICTURES")) {
            EXPECT_OK(writePng(screen, format("{}/{}.png", kept, name)));
        }
        return found << name;
    }
    [[nodiscard]] testing::AssertionResult saves(std::string_view onPress) {
        const std::size_t said = rondo_->read("err").size();
        game_.write("hero.mjs", heroScript(onPress));
        return rondo_->eventually([&] { return rondo_->read("err").substr(said).contains("reloaded"); });
    }
    [[nodiscard]] testing::AssertionResult seesHeroAt(int metres, const std::string& name) const {
        return sees(name, [=](const Image& screen) { return heroPlace(screen) == metres; });
    }

    std::optional<BackgroundRondo> rondo_;
};

TEST_F(RealWindow, AGameIsPlayedEditedScrubbedBackAndMended) {
    ASSERT_TRUE(seesHeroAt(-6, "start"));
    act({"mousemove", "640", "100", "key", "d"}); // With no window manager, keys go to the window under the pointer.
    ASSERT_TRUE(seesHeroAt(-4, "walked"));

    ASSERT_TRUE(saves("this.entity.translate(5, 0, 0);"));
    act({"key", "d"});
    ASSERT_TRUE(
        sees("walked-further", [](const Image& screen) { return heroPlace(screen) == 1 && !showsTools(screen); }));

    // Dragging the timeline to its start goes back before both steps, and dragging it to its end comes back.
    act({"key", "F1"});
    ASSERT_TRUE(sees("opened", showsTools));
    act({"mousemove", "400", "696", "mousedown", "1", "mousemove", "10", "696"});
    ASSERT_TRUE(seesHeroAt(-6, "scrubbed-back"));
    act({"mousemove", "1270", "696"});
    ASSERT_TRUE(seesHeroAt(1, "scrubbed-on"));
    act({"mousemove", "10", "696"});
    ASSERT_TRUE(seesHeroAt(-6, "scrubbed-back"));

    // Playing on from the past runs the newest code.
    act({"mouseup", "1", "mousemove", "640", "100", "key", "F1"});
    ASSERT_TRUE(sees("paused", [](const Image& screen) { return !showsTools(screen); }));
    act({"key", "F5", "key", "d"});
    ASSERT_TRUE(seesHeroAt(-1, "played-on"));

    ASSERT_TRUE(saves("this.entity.stumble();"));
    act({"key", "d"});
    ASSERT_TRUE(sees("failed", [](const Image& screen) { return showsTools(screen) && showsAnErrorLine(screen); }));
    game_.write("hero.mjs", heroScript("this.entity.translate(4, 0, 0);"));
    ASSERT_TRUE(
        sees("mended", [](const Image& screen) { return heroPlace(screen) == 3 && !showsAnErrorLine(screen); }));

    rondo_->quit();
    const ProcessResult replay = runProcess({programPath("rondo"), "replay", "run.replay"}, {rondo_->folder.path()});
    EXPECT_EQ(replay.status, 0) << replay.err;
}

TEST_F(WithAKeyboard, AHostsKeyPressReachesAGuest) {
    game_.write("hero.mjs", R"(import { KEY_D, Script } from 'rondo';
export class Hero extends Script {
    ticks = 0;
    update() {
        if (++this.ticks === 1) console.log('playing');
        if (!this.app.keyboard.wasPressed(KEY_D)) return;
        this.entity.translate(2, 0, 0);
        console.log('walked to', this.entity.getPosition().x);
    }
})");
    const auto lineFrom = [](const BackgroundRondo& peer, std::string_view start) {
        const std::string said = peer.read("err");
        const std::size_t at = std::min(said.find(start), said.size());
        return said.substr(at, said.find_first_of(",\n", at) - at);
    };
    BackgroundRondo host({"host", game_.path(), "--listen", "127.0.0.1:0", "--tools", "--width", "640", "--height",
                          "360", "--ticks", "180", "--timeout", "60s"});
    ASSERT_TRUE(host.eventually([&] { return !lineFrom(host, "127.0.0.1:").empty(); }));
    BackgroundRondo guest({"join", game_.path(), lineFrom(host, "127.0.0.1:"), "--headless", "--timeout", "60s"});
    ASSERT_TRUE(guest.eventually([&] { return guest.read("out").contains("playing"); }));

    // The host stalls meanwhile, so the match cannot end before the press.
    const pid_t guests = std::stoi(guest.read("pid"));
    kill(guests, SIGSTOP);
    act({"mousemove", "620", "220", "key", "d"});
    kill(guests, SIGCONT);

    for (BackgroundRondo* peer : {&host, &guest}) {
        EXPECT_EQ(peer->wait(), 0) << peer->read("err");
        EXPECT_EQ(peer->read("out"), "playing\nwalked to -4\n");
        EXPECT_TRUE(peer->read("err").contains("played 180 ticks; fingerprint ")) << peer->read("err");
    }
    EXPECT_EQ(lineFrom(guest, "fingerprint"), lineFrom(host, "fingerprint"));
}

TEST(ToolsInAWindow, OutlastAReset) {
    if (!startXServer({"-screen", "0", "640x480x24"})) GTEST_SKIP() << "Xvfb is not on the PATH, or did not start";
    const sim::Files files{{"game.json", sim::gameWith("")}};
    sim::Running first(files), second(files);
    bool isTold = false;
    const auto read = [&](const Caption& caption) {
        if (caption.text == "The game was reset." && !std::exchange(isTold, true)) std::raise(SIGINT);
    };
    Tools tools({.startOpen = true, .onCaption = read});
    const auto pressF8 = [&](const sim::Simulation& simulation, const InputFrame&, const Status&) {
        if (&simulation == &first.simulation) tools.take({platform::Event::Kind::KeyDown, "F8"});
    };
    const auto restart = [&](player::PlayOptions&) -> Result<sim::Simulation*> { return &second.simulation; };
    EXPECT_OK(player::play(first.simulation, {.window = {.width = 640, .height = 480, .overlay = &tools},
                                              .ticks = 600,
                                              .afterTick = pressF8,
                                              .restart = restart}));
    EXPECT_TRUE(isTold);
}

} // namespace
} // namespace rondo::tools
