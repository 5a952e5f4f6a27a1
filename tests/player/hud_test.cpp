// Where the HUD puts things, and what its buttons press.
#include "edited_file.hpp"
#include "sim/behavior_fixture.hpp"

#include <rondo/core/text.hpp>
#include <rondo/platform/window.hpp>
#include <rondo/player/hud.hpp>
#include <rondo/player/world_view.hpp>

namespace rondo::player {
namespace {

using Kind = platform::Event::Kind;
using render::Image;

/// A game whose design size is 200 by 100, in a window of another size.
class Showing : public testing::Test {
protected:
    void open(const std::string& nodes, const std::string& entities = "", PixelSize size = {200, 100}) {
        view.reset();
        game.reset();
        files["game.json"] = sim::gameWith(entities, R"("presentation": {"hudWidth": 200, "hudHeight": 100},
                                                        "ui": {)" +
                                                         styles + R"("nodes": [)" + nodes + "]},");
        game.emplace(files, sim::SimulationOptions{.assets = {.folder = folder.path()}});
        ASSERT_OK(game->status);
        renderer = render::Renderer::create({.size = size, .driver = gpu::DriverChoice::Software}).value();
        view.emplace(*renderer, ViewOptions{.onWarning = [this](const Error& error) { warnings += error.code + " "; }});
        draw();
    }

    const Image& draw() {
        EXPECT_OK(view->drawFrame(game->simulation));
        return image = renderer->readImage().value();
    }

    /// "x,y width x height" of the pixels that are mostly of a colour whose channels are each full or empty.
    std::string boxOf(std::uint32_t rgb) const {
        int left = image.width, top = image.height, right = 0, bottom = 0;
        for (int y = 0; y < image.height; y++) {
            for (int x = 0; x < image.width; x++) {
                const auto differs = [&](int c) {
                    return std::abs(image.at(x, y)[c] - int(rgb >> (16 - 8 * c) & 255)) > 60;
                };
                if (differs(0) || differs(1) || differs(2)) continue;
                left = std::min(left, x), right = std::max(right, x + 1);
                top = std::min(top, y), bottom = std::max(bottom, y + 1);
            }
        }
        return right == 0 ? "none" : format("{},{} {}x{}", left, top, right - left, bottom - top);
    }

    bool offer(const platform::Event& event) { return view->hud().offer(event); }
    bool tap(std::string_view key) {
        const bool isTaken = offer({Kind::KeyDown, key});
        return offer({Kind::KeyUp, key}) || isTaken;
    }
    /// The next tick's actions, with a '!' after each that is new.
    std::string pressed() {
        InputFrame frame;
        view->hud().press(frame);
        std::string all;
        for (const std::string& action : frame.pressed) all += action + (frame.wasJustPressed(action) ? "!" : "");
        return all;
    }

    static std::string swatch(const std::string& id, const std::string& color, const std::string& more) {
        return format(R"({{"kind": "panel", "id": "{}", "color": "{}", "cornerRadius": 0, {}}})", id, color, more);
    }

    test::TempFolder folder;
    sim::Files files;
    std::optional<sim::Running> game;
    std::optional<render::Renderer> renderer;
    std::optional<WorldView> view;
    Image image;
    std::string warnings, styles;
};

constexpr std::uint32_t kRed = 0xff0000, kGreen = 0x00ff00, kBlue = 0x0000ff, kWhite = 0xffffff;
const std::string kSmall = R"("width": 20, "height": 10)";

TEST_F(Showing, AnchorsFollowTheWindowAndSizesItsScale) {
    const std::string nodes =
        swatch("a", "#ff0000", R"("anchor": [1, 1], "offset": [-5, -5], "width": 60, "height": 40)") + "," +
        swatch("b", "#00ff00", R"("parent": "a", "anchor": [0.5, 0.5], "pivot": [0, 0], )" + kSmall);
    open(nodes);
    EXPECT_EQ(boxOf(kRed), "135,55 60x40");
    EXPECT_EQ(boxOf(kGreen), "165,75 20x10");
    open(nodes, "", {600, 200});
    EXPECT_EQ(boxOf(kRed), "470,110 120x80");
    EXPECT_EQ(boxOf(kGreen), "530,150 40x20");
}

TEST_F(Showing, StacksAndGridsPlaceTheChildrenThatShow) {
    const std::string children = swatch("a", "#ff0000", R"("parent": "p", "width": 40, "height": 20)") + "," +
                                 swatch("hidden", "#ffffff", R"("parent": "p", "visible": false, )" + kSmall) + "," +
                                 swatch("b", "#00ff00", R"("parent": "p", )" + kSmall) + "," +
                                 swatch("c", "#0000ff", R"("parent": "p", )" + kSmall);
    open(R"({"kind": "stack", "id": "p", "gap": 2, "padding": 5, "align": "end"},)" + children);
    EXPECT_EQ(boxOf(kGreen) + " " + boxOf(kBlue) + " " + boxOf(kWhite), "25,27 20x10 25,39 20x10 none");
    open(R"({"kind": "stack", "id": "p", "direction": "horizontal", "align": "center", "anchor": [1, 0]},)" + children);
    EXPECT_EQ(boxOf(kRed) + " " + boxOf(kBlue), "104,0 40x20 180,5 20x10");
    open(R"({"kind": "grid", "id": "p", "columns": 2, "gap": 4},)" + children);
    EXPECT_EQ(boxOf(kGreen) + " " + boxOf(kBlue), "44,0 20x10 0,24 20x10");
}

TEST_F(Showing, ABarShowsItsValueOrAnEntitysHealth) {
    const std::string bar =
        R"({"kind": "bar", "id": "a", "width": 100, "height": 8, "color": "#ff0000", "cornerRadius": 0, )";
    open(bar + R"("value": 3, "max": 10, "direction": "rightToLeft"})");
    EXPECT_EQ(boxOf(kRed), "70,0 30x8");
    open(bar + R"("source": {"kind": "health", "entityId": "me"}})",
         R"({"id": "me", "behaviors": [{"kind": "health", "maximum": 4}, )" +
             sim::commandsAt(0, "[{kind: 'damage', amount: 1}]") + "]}");
    ASSERT_OK(game->run(1));
    draw();
    EXPECT_EQ(boxOf(kRed), "0,0 75x8");
}

TEST_F(Showing, StylesFillInWhatWidgetsAndLabelsLeaveOut) {
    styles = R"("styles": {"panel": {"color": "#ff0000", "cornerRadius": 0, "width": 20, "height": 10},
                           "text": {"color": "#0000ff"}},)";
    open(R"({"kind": "panel", "id": "a", "height": 5})",
         R"({"id": "me", "behaviors": [)" + sim::commandsAt(0, "[{kind: 'hud', id: 'a', text: 'I', x: 99, y: 9}]") +
             "]}");
    EXPECT_EQ(boxOf(kRed) + " " + boxOf(kBlue), "0,0 20x5 none");
    ASSERT_OK(game->run(1));
    draw();
    EXPECT_NE(boxOf(kBlue), "none");
}

TEST_F(Showing, EachPlayerSeesTheirOwn) {
    open(swatch("a", "#ff0000", R"("player": 0, )" + kSmall) + "," +
         swatch("b", "#00ff00", R"("player": 1, "offset": [0, 20], )" + kSmall));
    EXPECT_EQ(boxOf(kRed) + " " + boxOf(kGreen), "0,0 20x10 none");
    view->setPlayer(1);
    draw();
    EXPECT_EQ(boxOf(kRed) + " " + boxOf(kGreen), "none 0,20 20x10");
    view->hud().shareWith(0b01);
    draw();
    EXPECT_EQ(boxOf(kRed), "0,0 20x10");
}

TEST_F(Showing, AWidgetStandsOnItsEntityUnlessThatIsBehindTheCamera) {
    const std::string tag = swatch("a", "#ff0000", R"("entityId": "me", "position": [0, 1, 0], )" + kSmall);
    open(tag, R"({"id": "eye", "camera3d": {"projection": {"kind": "perspective", "fov": 90}}},
                 {"id": "me", "transform3d": {"position": [2, 0, -5]}})");
    EXPECT_EQ(boxOf(kRed), "110,30 20x10");
    World& world = game->simulation.world();
    world.setLocalPosition(world.findById("me"), {2, 0, 5});
    draw();
    EXPECT_EQ(boxOf(kRed), "none");
}

TEST_F(Showing, TheScoreShowsOnlyInAGameThatKeepsOne) {
    const std::string coin = R"({"id": "coin", "behaviors": [{"kind": "collectible"}]})";
    open("", R"({"id": "me", "behaviors": [{"kind": "health", "maximum": 1}]})");
    EXPECT_EQ(boxOf(kWhite), "none");
    open("", coin);
    EXPECT_TRUE(boxOf(kWhite).starts_with("17,")) << boxOf(kWhite);
    open(R"({"kind": "text", "id": "score", "text": ""})", coin);
    EXPECT_EQ(boxOf(kWhite), "none");
}

TEST_F(Showing, TheMouseAndFingersHoldAButtonsAction) {
    open(R"({"kind": "button", "id": "a", "action": "go", "width": 50, "height": 20},
            {"kind": "button", "id": "b", "action": "stop", "enabled": false, "offset": [0, 50]})",
         "", {400, 200});
    const int idle = image.at(50, 20)[2];
    EXPECT_FALSE(offer({.kind = Kind::PointerMove, .x = 99, .y = 39}));
    EXPECT_GT(draw().at(50, 20)[2], idle);
    EXPECT_TRUE(offer({.kind = Kind::PointerDown, .x = 99, .y = 39}));
    EXPECT_LT(draw().at(50, 20)[2], idle);
    EXPECT_EQ(pressed(), "go!");
    EXPECT_EQ(pressed(), "go");
    EXPECT_TRUE(offer({.kind = Kind::PointerUp, .x = 300}));
    EXPECT_EQ(pressed(), "");

    // Two taps between ticks are two presses.
    for (int i = 0; i < 2; i++)
        EXPECT_TRUE(offer({.kind = Kind::TouchDown, .x = 5, .y = 5, .index = 3}) &&
                    offer({.kind = Kind::TouchUp, .index = 3}));
    for (const char* expected : {"go!", "go!", ""}) EXPECT_EQ(pressed(), expected);

    EXPECT_FALSE(offer({.kind = Kind::PointerDown, .x = 100, .y = 39}));
    EXPECT_FALSE(offer({.kind = Kind::PointerUp, .x = 5, .y = 5}));
    EXPECT_FALSE(offer({.kind = Kind::PointerDown, .x = 10, .y = 110}));
    EXPECT_FALSE(tap("Enter") || tap("ArrowDown") || view->hud().wantsPointer());
}

TEST_F(Showing, KeysAndGamepadsWorkAMenuWhileItShows) {
    std::string nodes = R"({"kind": "grid", "id": "menu", "columns": 2, "focusNavigation": true})";
    for (const char* id : {"a", "b", "c", "d"})
        nodes += format(R"(, {{"kind": "button", "id": "{0}", "action": "{0}", "parent": "menu", {1}}})", id, kSmall);
    open(nodes,
         R"({"id": "me", "behaviors": [)" + sim::commandsAt(0, "[{kind: 'ui', id: 'menu', visible: false}]") + "]}");
    EXPECT_TRUE(view->hud().wantsPointer());
    for (const auto& [key, action] :
         {std::pair("KeyQ", "a!"), {"ArrowDown", "c!"}, {"KeyD", "d!"}, {"ArrowDown", "b!"}}) {
        tap(key);
        EXPECT_TRUE(tap("Enter"));
        EXPECT_EQ(pressed(), action);
    }
    EXPECT_TRUE(offer({.kind = Kind::PadButton, .value = 1, .index = 14}));
    for (const double lean : {0.7, 0.5, 0.9}) EXPECT_FALSE(offer({.kind = Kind::PadAxis, .value = lean, .index = 1}));
    EXPECT_TRUE(offer({.kind = Kind::PadButton, .value = 1}));
    EXPECT_EQ(pressed(), "c!");

    ASSERT_OK(game->run(1));
    draw();
    EXPECT_EQ(pressed(), "");
    EXPECT_FALSE(tap("Space") || view->hud().wantsPointer());
}

TEST_F(Showing, NoticesAndTouchControlsComeAndGo) {
    open("");
    const Image bare = image;
    TouchLayout touch{.visible = true, .circles = {{50, 50, 20, true, "jump"}}};
    view->hud().showTouchControls(&touch);
    EXPECT_NE(draw().at(50, 35), bare.at(50, 35));
    EXPECT_EQ(image.at(32, 32), bare.at(32, 32));
    touch.visible = false;
    view->hud().showNotice("Waiting");
    EXPECT_NE(draw(), bare);
    view->hud().showNotice("");
    EXPECT_EQ(draw(), bare);
}

TEST_F(Showing, ABrokenFontWarnsOnceAndAMendedOneShows) {
    folder.write("a.ttf", "junk");
    open(R"({"kind": "text", "id": "a", "text": "iiii", "fontId": "a.ttf"})");
    const Image standIn = draw();
    EXPECT_EQ(warnings, "font.unreadable ");

    folder.write("a.ttf", test::readFile(test::programPath("mono.ttf")));
    ASSERT_TRUE(takeEditOf(game->simulation.shelf(), "a.ttf"));
    EXPECT_NE(draw(), standIn);
    EXPECT_EQ(warnings, "font.unreadable ");
}

TEST_F(Showing, ASteadyFrameAllocatesNothing) {
    open(R"({"kind": "panel", "id": "p", "focusNavigation": true}, {"kind": "stack", "id": "s", "parent": "p"},
            {"kind": "button", "id": "b", "parent": "s", "action": "too long for a small string", "text": "Go"},
            {"kind": "bar", "id": "bar", "entityId": "coin", "value": 0.5})",
         R"({"id": "coin", "behaviors": [{"kind": "collectible"}]})");
    renderer->beginFrame();
    const std::size_t before = test::allocationCount();
    const Status drawn = view->draw(game->simulation);
    EXPECT_EQ(test::allocationCount(), before);
    EXPECT_OK(drawn);
    EXPECT_OK(renderer->endFrame());
}

} // namespace
} // namespace rondo::player
