// The HUD as state, which script classes and systems write. presentation_test.cpp has behaviors' part.
#include "behavior_fixture.hpp"
#include "saved_fixture.hpp"

#include <rondo/world/screen.hpp>

namespace rondo::sim {
namespace {

constexpr const char* kTree =
    R"("ui": {"nodes": [{"kind": "text", "id": "lives", "text": "3"}, {"kind": "bar", "id": "fuel"}]},)";

/// A game with `kTree`, whose entity "me" has a class with these bodies.
Files withClass(const std::string& initialize, const std::string& update = "") {
    return {{"game.json", "{" + std::string(kTree) +
                              R"("scenes": [{"id": "main", "entities": [{"id": "me", "scripts": [{"file": "a.mjs"}]}]},
                                            {"id": "next"}]})"},
            {"a.mjs", "import * as pc from 'rondo';\nexport class A extends pc.Script {\n"
                      "initialize() { const { hud } = this.app;\n" +
                          initialize + " }\nupdate() { const { hud, frame } = this.app;\n" + update + " } }"}};
}

Files withSystem(const std::string& body) {
    return {
        {"game.json", gameWith("", kTree + std::string(R"("systems": ["a.drs"],)"))},
        {"a.drs", "import { label, popup, setText, setBar, show, setString, setNumber, setPoint, format, formatInt, "
                  "formatText } from \"drift/hud\"\nsystem S { update {\n" +
                      body + "\n} }"}};
}

std::string failureOf(const Files& files) {
    const Status status = Played(files).run(1);
    return status ? "ok" : formatError(status.error());
}

TEST(Hud, AClassSetsLabelsAndWidgetsWithNoBehaviors) {
    Played game(
        withClass("hud.label('a', 7, { x: 1, color: new pc.Color(1, 0, 0, 0.5), anchor: new pc.Vec2(1, 0) });",
                  "hud.widget('fuel').value += 0.25; hud.widget('lives').set({ text: frame, color: 0x00ff00 });"));
    ASSERT_OK(game.run(2));
    EXPECT_EQ(game.simulation.behaviors(), nullptr);
    EXPECT_EQ(game.top("hud"), R"([{"id":"a","text":"7","x":1,"color":"#ff000080","anchor":{"x":1,"y":0}}])");
    EXPECT_EQ(game.top("ui"), R"({"lives":{"text":"1","color":"#00ff00"},"fuel":{"value":0.5}})");
    ASSERT_OK(game.simulation.seek(1));
    EXPECT_EQ(game.top("ui"), R"({"lives":{"text":"0","color":"#00ff00"},"fuel":{"value":0.25}})");
}

TEST(Hud, AClassReadsKeysBack) {
    const Played game(
        withClass(R"(const label = hud.label('a', 'b', { entity: this.entity, offset: [1, 2], color: '#0000ff' });
        console.log(hud.widget('lives').text, label.entity === this.entity, label.offset.y, label.color, label.kind,
                    label.visible, hud.has('b'), hud.width);)"));
    EXPECT_EQ(game.logs(), "3 true 2 #0000ff label true false 1280|");
}

TEST(Hud, AddedWidgetsGoWithTheirParentOrTheScene) {
    Played game(
        withClass("this.menu = hud.add({ kind: 'stack', children: [{ kind: 'button', id: 'go', action: 'go' }] });",
                  "if (frame === 0) { this.menu.remove(); hud.widget('fuel').value = 1; hud.label('a', 'b'); }"
                  "else this.app.scenes.changeScene('next');"));
    EXPECT_EQ(game.top("ui"), R"({"#1":{"kind":"stack"},"go":{"kind":"button","parent":"#1","action":"go"}})");
    ASSERT_OK(game.run(1));
    EXPECT_EQ(game.top("ui"), R"({"fuel":{"value":1}})");
    ASSERT_OK(game.run(1));
    EXPECT_EQ(game.top("ui") + game.top("hud"), "absentabsent");
}

TEST(Hud, LabelsEndWithTheirTimeOrTheirEntityButPopupsOutlastIt) {
    Played game(withClass(R"(this.entity.setPosition(1, 2, 3);
                             hud.label('name', 'Ada', { entity: this.entity });
                             hud.label('brief', 'Go', { seconds: 0.05 });
                             hud.popup(5, { entity: this.entity, position: [0, 1, 0], seconds: 0.1 });)",
                          "if (frame === 1) this.entity.destroy();"));
    ASSERT_OK(game.run(3));
    EXPECT_EQ(game.top("hud"), R"([{"id":"brief","text":"Go","seconds":0.05,"age":3}])");
    EXPECT_EQ(game.top("popups"), R"([{"text":"5","seconds":0.1,"rise":48,"age":3,"position":{"x":1,"y":3,"z":3}}])");
    ASSERT_OK(game.run(4));
    EXPECT_EQ(game.top("hud") + game.top("popups"), "absentabsent");
}

TEST(Hud, MistakesAreNamed) {
    for (const auto& [code, says] : Files{
             {"hud.widget('live').text = 'a';", "did you mean 'lives'?"},
             {"hud.widget('lives').txet = 'a';", "not extensible"},
             {"hud.widget('lives').value = 1;", "'value' is for a bar"},
             {"hud.widget('fuel').value = NaN;", "'value' must be a number"},
             {"hud.label('a', 'b', { colour: '#ffffff' });", "did you mean 'color'?"},
             {"hud.label('a', 'b', 16, 16);", "expected an object of keys"},
             {"hud.label('a', 'b', { anchor: [2, 0] });", "from 0 to 1"},
             {"hud.label('a', 'b', { fontId: 'serif' });", "no font asset 'serif'"},
             {"hud.label('a', 'b'.repeat(4097));", "at most 4096 characters"},
             {"hud.add({ kind: 'buton' });", "did you mean 'button'?"},
             {"hud.add({ kind: 'text', parent: 'fuel' });", "'parent' must be the id of a panel"},
             {"hud.add({ kind: 'text', id: 'fuel' });", "already"},
             {"hud.remove('fuel');", "cannot be removed"},
             {"for (let i = 0; ; i++) hud.label(`${i}`, 'a');", "at most 4096 labels"},
         }) {
        const std::string failure = failureOf(withClass("", code));
        EXPECT_TRUE(failure.contains(says) && failure.starts_with("a.mjs:6:")) << failure;
    }
}

TEST(Hud, ItGoesThroughASavedGame) {
    const Files files = withClass("hud.label('gone', 'soon');", R"(
        if (frame === 1) this.bar = hud.add({ kind: 'bar', offset: [1, 2] });
        if (this.bar) this.bar.value += 1;
        hud.remove('gone');
        hud.label('name', frame, { entity: this.entity });
        hud.popup('!');
        hud.widget('lives').text = null;)");
    Played game(files);
    ASSERT_OK(game.run(3));
    Resumed resumed(files, game);
    ASSERT_OK(resumed.run(2));
    ASSERT_OK(game.run(2));
    EXPECT_EQ(resumed.warnings(), "");
    EXPECT_EQ(differenceOf(game, resumed), "");
}

TEST(Hud, AnEditToTheTreeKeepsWhatRulesHaveDone) {
    const Files files = withClass("hud.widget('lives').text = '2';",
                                  "console.log(hud.widget('lives').text, hud.widget('lives').size);");
    Played game(files);
    ASSERT_OK(game.run(1));
    ASSERT_TRUE(
        game.simulation.reload(Running::sources(edited(files, "game.json", R"("3")", R"("9", "size": 40)"))).accepted);
    ASSERT_OK(game.run(1));
    EXPECT_EQ(game.logs(), "2 40|");
    ASSERT_OK(game.simulation.seek(0));
    EXPECT_FALSE(game.simulation.screen().find("lives")->has(WidgetKey::Size));
}

TEST(Hud, ElementsBecomeWidgets) {
    Played game(
        withClass(R"(const screen = new pc.Entity();
        screen.addComponent('screen', { screenSpace: true, scaleMode: pc.SCALEMODE_BLEND, referenceResolution: [640, 360] });
        this.app.root.addChild(screen);
        this.text = new pc.Entity();
        this.text.addComponent('element', { type: pc.ELEMENTTYPE_TEXT, anchor: [0, 1, 0, 1], fontSize: 10, text: 'a' });
        screen.addChild(this.text);
        this.text.setLocalPosition(5, -20, 0);)",
                  "this.text.element.text = frame; if (frame === 1) this.text.parent.addChild(this.text.clone());"
                  "if (frame === 2) this.text.parent.enabled = false;"));
    const Screen& screen = game.simulation.screen();
    ASSERT_OK(game.run(1));
    ASSERT_EQ(screen.widgets().size(), 5U);
    EXPECT_EQ(screen.widgets()[3].point(WidgetKey::Anchor), Vec3());
    EXPECT_EQ(screen.widgets()[3].point(WidgetKey::Offset), (Vec3{10, 40}));
    EXPECT_EQ(screen.widgets()[4].number(WidgetKey::Size), 20);
    ASSERT_OK(game.run(1));
    ASSERT_EQ(screen.widgets().size(), 7U);
    EXPECT_EQ(game.world().texts()[screen.widgets()[6].text(WidgetKey::Text)], "1");
    ASSERT_OK(game.run(1));
    EXPECT_EQ(screen.widgets().size(), 3U);
}

TEST(Hud, ASystemPutsNumbersInText) {
    Played game(withSystem(R"(
        hud.label("a", hud.format(hud.formatInt("{02}:{02.1}", 7), 3.26), 1, 2)
        hud.setText("lives", hud.formatText(hud.format("{} {}", -0.2), "left"))
        hud.setBar("fuel", -1, 4)
        hud.show("fuel", false)
        hud.setString("lives", "color", "#102030")
        hud.setNumber("a", "opacity", 0.5)
        hud.setPoint("a", "anchor", 1, 0))"));
    ASSERT_OK(game.run(1));
    EXPECT_EQ(game.top("hud"), R"([{"id":"a","text":"07:03.3","x":1,"y":2,"opacity":0.5,"anchor":{"x":1,"y":0}}])");
    EXPECT_EQ(game.top("ui"),
              R"({"lives":{"text":"0 left","color":"#102030"},"fuel":{"value":0,"max":4,"visible":false}})");

    for (const auto& [code, says] : Files{{R"(hud.setText("live", ""))", "did you mean 'lives'?"},
                                          {R"(hud.setNumber("lives", "color", 1))", "takes a number"},
                                          {R"(hud.popup("a", 0, 0, 0, 9, "red"))", "must be a colour"},
                                          {R"(hud.label("a", hud.format("{x}", 1.0), 0, 0))", "has no place"}}) {
        const std::string failure = failureOf(withSystem(code));
        EXPECT_TRUE(failure.contains(says) && failure.starts_with("a.drs:3:")) << failure;
    }
}

TEST(Hud, TextsOutlastSweepsAndPopupsAreCapped) {
    Running game(withClass("hud.label('kept', 'for ever');",
                           "for (let i = 0; i < 40; i++) hud.popup(`${frame} ${i} `.repeat(99));"));
    ASSERT_OK(game.run(100));
    const Screen& screen = game.simulation.screen();
    EXPECT_EQ(game.world().texts()[screen.find("kept")->text(WidgetKey::Text)], "for ever");
    EXPECT_LE(screen.popups().size(), Screen::kMaxPopups);
    EXPECT_GT(screen.popups().size(), Screen::kMaxPopups - 41);
}

TEST(Hud, ASteadyTickAllocatesNothing) {
    for (const Files& files :
         {withClass("", "hud.label('a', 'too long for a small string', { anchor: [1, 0] });"),
          withSystem(R"(hud.setText("lives", hud.formatInt("too long for a small string {}", 1)))")}) {
        Running game(files);
        ASSERT_OK(game.run(5));
        const std::size_t before = test::allocationCount();
        ASSERT_OK(game.run(10));
        EXPECT_EQ(test::allocationCount(), before);
    }
}

} // namespace
} // namespace rondo::sim
