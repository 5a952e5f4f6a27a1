// Whole programs: the C++ example, and a game in a real window.
#include "display.hpp"
#include "screening.hpp"
#include "sim/fixture.hpp"

#include <rondo/core/text.hpp>
#include <rondo/platform/program.hpp>
#include <rondo/player/player.hpp>
#include <rondo/render/renderer.hpp>
#include <rondo/sim/simulation.hpp>

#include <algorithm>
#include <csignal>

namespace rondo::player {
namespace {

using namespace test;

TEST(SpinningBox, WithNoDisplayWritesAPictureAndSaysWhere) {
    TempFolder folder;
    const ProcessResult run =
        runProcess({programPath("spinning_box")}, {folder.path(),
                                                   {"DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "VK_DRIVER_FILES",
                                                    "RONDO_ENV", "PATH=", "HOME=" + folder.path() + "/no/home"}});
    EXPECT_EQ(run.status, 0);
    EXPECT_EQ(run.err, "");
    EXPECT_TRUE(run.out.starts_with("Drawing with Vulkan on ")) << run.out;
    EXPECT_TRUE(run.out.contains("spinning_box.png")) << run.out;
    EXPECT_TRUE(readFile(folder.path() + "/spinning_box.png").starts_with("\x89PNG"));
}

TEST(SpinningBox, WithNoDriverSaysSo) {
    TempFolder folder;
    const ProcessResult run = runProcess(
        {programPath("spinning_box")},
        {folder.path(),
         {"DISPLAY", "WAYLAND_DISPLAY", "VK_LOADER_DRIVERS_DISABLE=*", "__EGL_VENDOR_LIBRARY_FILENAMES=none"}});
    EXPECT_EQ(run.status, 1);
    EXPECT_TRUE(run.err.contains("gpu.no-adapter")) << run.err;
}

class InAWindow : public testing::Test {
protected:
    void SetUp() override {
        if (!useDisplay()) GTEST_SKIP() << "Xvfb is not on the PATH, or did not start";
        ASSERT_TRUE(hasDisplay());
    }

    /// Plays a game of one script, and says how far it got.
    static std::string playScript(
        std::string_view update, std::optional<std::uint64_t> ticks,
        const std::function<void(const sim::Simulation&)>& watch = [](const sim::Simulation&) {}) {
        SourceFiles files;
        files.add("main.mjs", format("import {{ Script }} from 'rondo';\n"
                                     "export class Main extends Script {{ n = 0; update() {{ {} }} }}",
                                     update));
        Diagnostics diagnostics;
        sim::Game game(std::move(files), "main.mjs", diagnostics);
        sim::Simulation simulation(game);
        if (!simulation.load(diagnostics) || !simulation.start()) return "did not start";

        int steps = 0;
        bool failed = false;
        const auto afterTick = [&](const sim::Simulation&, const InputFrame&, const Status& status) {
            failed = !status;
            steps++;
            watch(simulation);
        };
        EXPECT_OK(play(simulation, {.window = {.width = 160, .height = 120}, .ticks = ticks, .afterTick = afterTick}));
        EXPECT_EQ(simulation.history().inputAt(0).events.at(0),
                  (InputEvent{.kind = InputEvent::Kind::Resize, .x = 160, .y = 120}));
        return format("{} steps, {} ticks{}", steps, simulation.tick(), failed ? ", failed" : "");
    }
};

TEST_F(InAWindow, AGameEndsAfterItsTicksAFailureOrASignal) {
    EXPECT_EQ(playScript("", 5), "5 steps, 5 ticks");
    EXPECT_EQ(playScript("if (++this.n === 3) throw new Error('no');", 100), "3 steps, 2 ticks, failed");
    const auto interrupt = [](const sim::Simulation& simulation) {
        if (simulation.tick() == 4) std::raise(SIGINT);
    };
    EXPECT_EQ(playScript("", std::nullopt, interrupt), "4 steps, 4 ticks");
}

TEST_F(InAWindow, RealPressesReachTheGameOnceEach) {
    if (runProcess({"xdotool", "version"}).status != 0) GTEST_SKIP() << "xdotool is not on the PATH";
    std::string heard;
    playScript("", 3600, [&](const sim::Simulation& simulation) {
        if (simulation.tick() == 1) // the window is in the middle of the screen
            runProcess({"xdotool", "mousemove", "320", "240", "key", "a", "a", "space", "click", "3"});
        for (const InputEvent& event : simulation.history().inputAt(simulation.tick() - 1).events) {
            if (event.kind == InputEvent::Kind::KeyDown) heard += "+" + event.code;
            if (event.kind == InputEvent::Kind::KeyUp) heard += "-" + event.code;
            if (event.kind != InputEvent::Kind::PointerUp) continue;
            heard += format(" button {} at {},{}", event.index, event.x, event.y);
            std::raise(SIGINT);
        }
    });
    EXPECT_EQ(heard, "+KeyA-KeyA+KeyA-KeyA+Space-Space button 2 at 80,60");
}

TEST_F(InAWindow, AClickGivesTheMouseToTheViewUntilEscape) {
    if (runProcess({"xdotool", "version"}).status != 0) GTEST_SKIP() << "xdotool is not on the PATH";
    Diagnostics diagnostics;
    sim::Game game(sourcePath("examples/isles"), diagnostics);
    sim::Simulation simulation(game);
    ASSERT_TRUE(simulation.load(diagnostics) && simulation.start());

    // Each step ends with a key, whose arrival shows that the step is over.
    const std::vector<std::vector<std::string>> steps{
        {"xdotool", "mousemove", "320", "240", "mousemove_relative", "9", "0", "key", "n"},
        {"xdotool", "click", "1", "key", "n"},
        {"xdotool", "mousemove_relative", "9", "0", "mousemove_relative", "9", "0", "sleep", "0.1", "key", "n"},
        {"xdotool", "key", "Escape", "sleep", "0.1", "key", "n"},
        {"xdotool", "mousemove_relative", "9", "0", "key", "n"}};
    std::vector<double> turns;
    const auto beforeTick = [&](InputFrame& frame) {
        if (!turns.empty()) turns.back() += frame.lookX;
        const bool stepIsOver = std::ranges::contains(frame.events, InputEvent{InputEvent::Kind::KeyUp, "KeyN"});
        if (!stepIsOver && simulation.tick() != 1) return;
        if (turns.size() == steps.size()) return void(std::raise(SIGINT));
        runProcess(steps[turns.size()]);
        turns.push_back(0);
    };
    EXPECT_OK(play(simulation, {.window = {.width = 160, .height = 120, .controls = readControls(game, diagnostics)},
                                .ticks = 3600,
                                .beforeTick = beforeTick}));
    ASSERT_EQ(turns.size(), steps.size());
    EXPECT_EQ(turns[0], 0);
    EXPECT_LT(turns[2], 0);
    EXPECT_EQ(turns[4], 0);
}

TEST_F(InAWindow, SavesOutliveTheGameAndHeadlessRunsLeaveThemAlone) {
    TempFolder folder;
    folder.write("game.json", R"js({"id": "counter", "scenes": [{"id": "s", "entities": [
        {"id": "e", "behaviors": [{"kind": "script", "file": "count.js"}]}]}]})js");
    folder.write("count.js", R"js(({
        onStart: () => ({commands: [{kind: 'load', slot: 'runs'}]}),
        onUpdate({loaded}) {
            if (!loaded) return;
            const n = (loaded[0].data?.n ?? 0) + 1;
            return {commands: [{kind: 'log', message: `run ${n}`}, {kind: 'save', slot: 'runs', data: {n}}]};
        },
    }))js");
    const auto rondo = [&](const char* verb) {
        return runProcess({programPath("rondo"), verb, ".", "--ticks", "2"},
                          {folder.path(), {"XDG_DATA_HOME=" + folder.path() + "/data"}})
            .out;
    };
    EXPECT_EQ(rondo("run"), "run 1\n");
    EXPECT_EQ(rondo("run"), "run 2\n");
    EXPECT_EQ(rondo("simulate"), "run 1\n");
    EXPECT_TRUE(
        readFile(folder.path() + "/data/rondo/saves/counter/progress/runs.json").contains(R"({"data":{"n":2}})"));
}

/// Runs no ticks, and is held when the test says so.
struct Holdable final : Screening {
    using Screening::draw;
    using Screening::Screening;
    using Screening::takeInput;

    [[nodiscard]] bool canSteer() const override { return true; }
    [[nodiscard]] bool isHeld() const override { return stands; }
    void hold(bool held) override { stands = held; }
    void stepOnce() override {}
    void seek(std::uint64_t) override {}
    void reset() override {}
    void edit(std::string) override {}

    bool stands = false;
};

TEST_F(InAWindow, AButtonThatIsLetGoWhileTheGameIsHeldDoesNotStayDown) {
    using Kind = platform::Event::Kind;
    const std::string ui = R"("ui": {"nodes": [{"kind": "button", "id": "b", "action": "jump", "stretch": true}]},)";
    sim::Running game(sim::Files{{"game.json", sim::gameWith("", ui)}});
    ASSERT_OK(game.status);
    const WindowOptions options{.width = 160, .height = 120};
    Result<Theatre> theatre = Theatre::open(options);
    ASSERT_OK(theatre);
    Holdable screening(game.simulation, options, *theatre, 0, 1);
    ASSERT_OK(screening.draw(1));

    screening.receive({.kind = Kind::PointerDown, .x = 80, .y = 60});
    EXPECT_TRUE(screening.takeInput().isPressed("jump"));
    screening.hold(true);
    screening.receive({.kind = Kind::PointerUp, .x = 80, .y = 60});
    screening.hold(false);
    EXPECT_FALSE(screening.takeInput().isPressed("jump"));
}

/// A real window whose size, as the renderer is told it, the test decides.
struct Restless final : Canvas {
    explicit Restless(const platform::Window& real) : window(real) {}
    [[nodiscard]] NativeWindow native() const override { return window.native(); }
    [[nodiscard]] PixelSize visibleSize() const override { return size; }

    const platform::Window& window;
    PixelSize size;
};

TEST_F(InAWindow, DrawingSurvivesResizingAndMinimising) {
    const auto window = platform::Window::open({.size = {160, 120}});
    ASSERT_OK(window);
    Restless canvas(**window);
    Result<render::Renderer> renderer =
        render::Renderer::create({.window = &canvas, .quality = render::Quality::high()});
    ASSERT_OK(renderer);
    const render::Mesh box = *renderer->createMesh(render::MeshBuilder().box().build());

    const auto callsAt = [&](PixelSize size) {
        canvas.size = size;
        renderer->beginFrame();
        renderer->bind({.position = {0, 0, 3}}, {});
        renderer->draw(box, {});
        EXPECT_OK(renderer->endFrame());
        return renderer->stats().drawCalls;
    };
    EXPECT_EQ(callsAt({160, 120}), 1U);
    EXPECT_EQ(callsAt({}), 0U);
    for (int frame = 0; frame < 3; frame++) callsAt({100, 90}); // out of step with the window, as during a drag
    EXPECT_EQ(callsAt({160, 120}), 1U);
    EXPECT_EQ(outcome(renderer->readImage()), "render.no-picture");
}

} // namespace
} // namespace rondo::player
