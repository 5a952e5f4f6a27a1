// The panels, worked as a user works them.
#include "driving.hpp"

#include <imgui.h>

#include <filesystem>

namespace rondo::tools {
namespace {

// The camera shows 50 pixels a metre, about the middle of the picture.
constexpr std::string_view kGame = R"({"systems": ["crowd.drs"], "scenes": [{"id": "yard", "entities": [
    {"id": "eye", "transform3d": {"position": [0, 0, 10]}, "camera3d": {"projection": {"kind": "orthographic", "size": 14.4}}},
    {"id": "crate", "tags": ["wooden"], "primitive": {"kind": "box"}, "props": {"motto": "none"}, // the one that spins
     "scripts": [{"file": "spin.mjs", "attributes": {"speed": 70}}]},
    {"id": "lid", "parentId": "crate", "name": "100%s %n##lid", "transform3d": {"position": [0, 3, 0]}},
    {"id": "ball", "transform3d": {"position": [4, 2, 0]}, "primitive": {"kind": "sphere"},
     "body3d": {"type": "static"}, "collider3d": {"kind": "box", "halfExtents": [1, 1, 1]}}]}]})";

std::string spinning(std::string_view more = "") {
    return format(R"(import {{ Color, Script, Vec3 }} from 'rondo';
export class Spin extends Script {{
    speed = 0;
    initialize() {{ console.log('ready %s%n'); }}
    update(dt) {{
        this.entity.rotate(0, this.speed * dt, 0);
        {}
    }}
}})",
                  more);
}

class Panels : public Driving {
protected:
    void playYard(std::string_view more = "", bool startOpen = true,
                  std::string systems = "component Bee { honey: u8 }") {
        play({{"game.json", std::string(kGame)}, {"spin.mjs", spinning(more)}, {"crowd.drs", std::move(systems)}},
             startOpen);
    }
    void enter(std::string_view property, const std::string& text) {
        const Seen field = fieldOf(property);
        clickAt(field.x, field.y);
        type(text);
        press("Enter");
    }
    [[nodiscard]] std::string gameFile() const { return test::readFile(folder.path() + "/game.json"); }
};

TEST_F(Panels, ClosedTheyDrawNothingAllocateNothingAndLeaveInputToTheGame) {
    playYard("", false);
    const render::Image closed = picture();
    EXPECT_EQ(renderer().stats().overlayCalls, 0U);
    EXPECT_FALSE(press("F5") || press("KeyW") || clickAt(640, 360) || tools->needsPointer());

    ASSERT_OK(simulation().step());
    const std::size_t before = test::allocationCount();
    tools->beforeTick();
    tools->afterTick({});
    EXPECT_OK(tools->draw());
    EXPECT_EQ(test::allocationCount(), before);
    seek(0);
    hold(false);

    EXPECT_TRUE(press("F1"));
    EXPECT_TRUE(shows("ready %s%n"));
    const render::Image open = picture();
    EXPECT_GT(test::differences(closed, open), 1280 * 720 / 4);
    for (const auto& [x, y] : {std::pair(220, 10), {640, 360}, {975, 435}}) EXPECT_EQ(open.at(x, y), closed.at(x, y));
    EXPECT_FALSE(press("KeyW"));
    press("F1");
    EXPECT_EQ(picture(), closed);
    EXPECT_FALSE(std::filesystem::exists("imgui.ini") || std::filesystem::exists(folder.path() + "/imgui.ini"));
}

TEST_F(Panels, AClickInTheViewPicksUnlessItIsForTheGame) {
    playYard();
    EXPECT_TRUE(clickAt(640 + 200, 360 - 100));
    EXPECT_TRUE(shows("restitution"));
    clickAt(640, 360 - 150);
    EXPECT_EQ(std::ranges::count(seen, "100%s %n##lid", &Seen::text), 2) << "in the hierarchy, and over the inspector";
    clickAt(300, 50);
    EXPECT_TRUE(shows("Click an entity"));
    click("Pick");
    EXPECT_FALSE(clickAt(640, 360));
    EXPECT_TRUE(clickAt(100, 400));
    EXPECT_TRUE(shows("Click an entity"));
}

TEST_F(Panels, TheGameFitsBetweenThemAndIsPickedThere) {
    makesRoom = true;
    playYard();
    const render::Image image = picture();
    const auto [left, top, size] = renderer().inset();
    EXPECT_EQ(renderer().inset(), (gpu::Area{212, 6, {775, 436}}));
    EXPECT_EQ(image.at(left - 1, 100), test::kBlack);
    EXPECT_NE(image.at(left, 100), test::kBlack);
    const double metre = size.height / 14.4;
    clickAt(left + size.width / 2.0 + 4 * metre, top + size.height / 2.0 - 2 * metre);
    EXPECT_TRUE(shows("restitution"));
    press("F1");
    EXPECT_EQ(renderer().size(), renderer().wholeSize());
}

TEST_F(Panels, AnEditIsOneTicksInputAndCanBeWrittenToTheGameFile) {
    playYard();
    click("crate");
    const Seen field = fieldOf("speed");
    EXPECT_EQ(field.text, "70");
    clickAt(field.x, field.y);
    type("12");
    EXPECT_TRUE(press("KeyW"));
    type("5");
    EXPECT_EQ(simulation().tick(), 0U);
    press("Enter");
    ASSERT_EQ(simulation().tick(), 1U);
    EXPECT_EQ(simulation().history().inputAt(0).edits,
              std::vector<std::string>{R"({"entity":"crate","path":["scripts","spin","speed"],"value":125})"});
    enter("motto", "%s##");
    drag(fieldOf("position"), 100);
    EXPECT_GT(simulation().world().localPosition(simulation().world().findById("crate")).x, 0.4);
    picture();

    click("motto", 2);
    click("Write to the game file");
    EXPECT_TRUE(gameFile().contains(R"({"motto": "%s##"}, // the one that spins)")) << gameFile();
    EXPECT_TRUE(gameFile().contains(R"({"speed": 70})"));
    click("Write 2 values to the game file");
    EXPECT_TRUE(shows("Wrote 2 values to game.json."));
    EXPECT_TRUE(gameFile().contains(R"({"speed": 125})"));
}

TEST_F(Panels, EscapeLeavesAValueAsItWas) {
    playYard();
    click("crate");
    clickAt(fieldOf("speed").x, fieldOf("speed").y);
    type("9");
    press("Escape");
    EXPECT_EQ(simulation().tick(), 0U);
    EXPECT_EQ(fieldOf("speed").text, "70");
}

TEST_F(Panels, TheHierarchyListsOnlyWhatIsInSightOfAHundredThousand) {
    playYard("", true, R"(import { instantiate } from "drift/ecs"
        component Bee { honey: u8 }
        prefab Worker { Bee {} }
        system Hatch { writes Bee, update { if tick == 0 { for i in 0..100000 { ecs.instantiate(world, "Worker") } } } })");
    tick();
    click("100,000 × Bee");
    EXPECT_TRUE(shows("#9"));
    EXPECT_LT(seen.size(), 100U);
    click("Name, tag or component");
    type("#77777");
    EXPECT_TRUE(shows("1 found"));
    click("#77777");
    EXPECT_TRUE(shows("honey"));
    for (const auto& [search, found] : {std::pair("BEE", "100,000 found"), {"wood", "1 found"}, {"%n", "1 found"}}) {
        click("Name, tag or component");
        press("Escape");
        type(search);
        EXPECT_TRUE(shows(found)) << search;
    }
}

TEST_F(Panels, TheTimelinePausesStepsScrubsAndResets) {
    playYard();
    tick(200);
    click("Pause");
    EXPECT_TRUE(isHeld());
    click("Step back");
    press("F6");
    EXPECT_EQ(simulation().tick(), 198U);
    press("F6", true);
    press("F7");
    EXPECT_TRUE(shows("tick 139"));
    click("Timeline");
    EXPECT_EQ(simulation().tick(), 100U);
    drag(*find("Timeline"), -2000);
    EXPECT_EQ(simulation().tick(), 0U);
    drag(*find("Timeline"), 2000);
    click("Step");
    EXPECT_EQ(simulation().tick(), 201U);

    press("F1");
    EXPECT_TRUE(shows("Paused at tick 201"));
    press("F5");
    EXPECT_FALSE(isHeld() || find("Paused"));
    press("F1");
    click("Reset to tick 0");
    EXPECT_EQ(simulation().history().lastTick(), 0U);
    EXPECT_TRUE(shows("The game was reset."));
}

TEST_F(Panels, AFailedTickOpensThemAtTheLineAndAnEditCanGetPastIt) {
    playYard("if (this.speed > 50 && this.app.frame === 3) throw new Error('too fast');", false);
    tick(4);
    EXPECT_TRUE(shows("Tick 3 failed"));
    EXPECT_TRUE(shows("spin.mjs:7: Error: too fast (script 'spin' on 'crate')"));
    EXPECT_TRUE(shows("throw new Error('too fast');"));
    picture();
    enter("speed", "1");
    EXPECT_EQ(simulation().tick(), 4U);
    EXPECT_FALSE(find("failed") || find("Error: too fast"));
}

TEST_F(Panels, ARefusedEditOffersTheResetAndShowsTheSavedLine) {
    playYard("", false);
    tick(5);
    save("spin.mjs", spinning("let = = oops;"));
    EXPECT_TRUE(shows("The edit was refused"));
    EXPECT_FALSE(tools->isOpen());
    click("Show the line");
    EXPECT_TRUE(shows("let = = oops;"));
    save("spin.mjs", spinning());
    EXPECT_FALSE(find("refused") || find("oops"));

    std::string moved(kGame);
    save("game.json", moved.replace(moved.find("[4, 2, 0]"), 2, "[5"));
    EXPECT_TRUE(shows("That change needs a reset"));
    picture();
    click("Reset (F8)");
    EXPECT_EQ(simulation().world().localPosition(simulation().world().findById("ball")).x, 5);
    EXPECT_FALSE(find("needs a reset"));
}

TEST_F(Panels, TheConsoleCountsRepeatsAndFilters) {
    playYard("console.log('again'); if (this.app.frame === 4) console.warn('careful\\nnow');");
    tick(5);
    EXPECT_TRUE(shows("5×") && shows("careful") && shows("now"));
    click("Problems");
    EXPECT_FALSE(find("again"));
    click("Filter");
    type("NOW");
    EXPECT_TRUE(find("now") && !find("careful"));
    click("Clear");
    EXPECT_FALSE(find("now"));
}

TEST_F(Panels, TheProfilerAndTheLimitsNameEachRule) {
    playYard("", true, "component Bee { honey: u8 }\nsystem Buzz { update { } }");
    tick(40);
    click("Profiler");
    EXPECT_TRUE(shows("A tick takes") && shows("script classes") && shows("Buzz") && shows("spin"));
    picture();
    click("Scripts");
    click("spin.mjs");
    EXPECT_TRUE(shows("script classes' work") && shows("/ 30 M") && shows("export class Spin"));
    picture();
}

TEST_F(Panels, ATrialFindsAnErrorAndLeavesTheGameAlone) {
    playYard("if (this.app.frame > 99 && this.app.keyboard.isPressed('W')) this.no.such();");
    tick(3);
    const std::uint64_t before = simulation().fingerprint();
    press("F9");
    EXPECT_TRUE(shows("It went wrong") && shows("Played 600 ticks from the scene 'yard', with the seed 1"));
    EXPECT_EQ(simulation().fingerprint(), before);
    picture();
    click("spin.mjs:7: TypeError");
    EXPECT_TRUE(shows("this.no.such();"));

    save("spin.mjs", spinning());
    click("Run 10 s");
    click("Run again");
    tick(300); // beside the trial
    EXPECT_TRUE(shows("No errors") && shows("with the seed 2"));
}

TEST_F(Panels, DebugLinesShowEvenWhenClosedAndInThePastAndCollidersOnRequest) {
    playYard(
        "const y = 1 + this.app.frame + 0.01; this.app.drawLine(new Vec3(-5, y, 0), new Vec3(-3, y, 0), Color.RED);",
        false);
    const auto isRed = [](test::Pixel pixel) { return pixel[0] > 200 && pixel[1] < 80; };
    const auto isBlue = [](test::Pixel pixel) { return pixel[0] < 120 && pixel[2] > 140; };
    tick(2);
    render::Image image = picture();
    EXPECT_TRUE(isRed(image.at(440, 259)) && !isRed(image.at(440, 309)) && !isBlue(image.at(790, 240)));
    seek(1);
    press("F2");
    image = picture();
    EXPECT_TRUE(!isRed(image.at(440, 259)) && isRed(image.at(440, 309)) && isBlue(image.at(790, 240)));
    press("F3");
    EXPECT_FALSE(isRed(picture().at(440, 309)));
}

TEST_F(Panels, TilesAndBoxesOfA2dGameAreOutlined) {
    play({{"game.json", R"({"dimension": "2d", "scenes": [{"id": "s", "entities": [
        {"id": "eye", "camera2d": {"height": 14.4}},
        {"id": "gate", "transform2d": {"x": -4, "y": 2}, "collider2d": {"width": 2, "height": 2, "sensor": true}},
        {"id": "map", "transform2d": {"x": 4}, "tilemap": {"solid": true, "tiles": [{"x": 0, "y": 2, "width": 2, "height": 2}]}}]}]})"}});
    const render::Image plain = picture();
    click("Colliders");
    const render::Image outlined = picture();
    for (const int left : {390, 790}) EXPECT_NE(outlined.at(left, 260), plain.at(left, 260)) << left;
    EXPECT_EQ(outlined.at(440, 260), plain.at(440, 260));
}

TEST_F(Panels, InNetplayThereAreNoEditsAndNoTimelineButAProgramCanAddAPanel) {
    steers = false;
    playYard();
    int draws = 0;
    tools->addPanel({"Network", [&] { ImGui::Text("%d", draws++); }});
    click("crate");
    enter("speed", "1");
    EXPECT_EQ(simulation().tick(), 0U);
    EXPECT_FALSE(find("Timeline") || find("Pause") || draws > 0);
    click("Network");
    EXPECT_GT(draws, 0);

    hold(true); // as while it waits for players
    press("F1");
    EXPECT_FALSE(tools->isOpen() || find("Paused"));
}

} // namespace
} // namespace rondo::tools
