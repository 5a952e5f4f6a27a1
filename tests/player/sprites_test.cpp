// Sprites, tiles, backgrounds and the 2D camera, from a game file to pixels.
#include "edited_file.hpp"
#include "flat_game.hpp"

#include <rondo/world/appearance.hpp>

namespace rondo::player {
namespace {

using Sprites = FlatGame;

const std::string kSheet = R"("assetId": "sheet.png", "frameSize": 10)";

TEST_F(Sprites, ShowAFrameAtItsSizePivotAndLayer) {
    ASSERT_EQ(load(R"({"id": "a", "sprite": {)" + kSheet + R"(, "frame": 1, "layer": 1}},
        {"id": "b", "sprite": {)" +
                   kSheet + R"(, "frame": 2, "width": 3}},
        {"id": "c", "transform2d": {"x": 3}, "sprite": {)" +
                   kSheet + R"(, "frame": 3, "flipX": true, "pivot": [0, 1]}},
        {"id": "d", "transform2d": {"y": -3}, "sprite": {"tint": "#f00", "width": 2, "height": 0.5}})"),
              "ok");
    EXPECT_TRUE(diagnostics.all().empty());
    const render::Image image = picture();
    EXPECT_EQ(countOf(image, kGreen), 100);
    EXPECT_EQ(countOf(image, kBlue), 800);
    EXPECT_EQ(countOf(image, kWhite), 50);
    EXPECT_EQ(colorAt(2.7, 0.5), kWhite);
    EXPECT_EQ(countOf(image, kRed), 100);
    EXPECT_EQ(renderer->stats().drawCalls, 1U);
}

TEST_F(Sprites, PlayClipsAndRewind) {
    ASSERT_EQ(load(R"({"id": "a", "sprite": {)" + kSheet + R"(}, "animator": {"frames": [0, 1], "ticksPerFrame": 1,
        "clips": {"hit": {"frames": [2, {"x": 10, "y": 10, "width": 5, "height": 5}], "ticksPerFrame": 2, "loop": false}}},
        )" + giving(2, "[{kind: 'playAnimation', clip: 'hit'}]") +
                   "}"),
              "ok");
    for (const Pixel expected : {kRed, kGreen, kRed, kBlue, kBlue, kWhite, kWhite, kWhite}) {
        EXPECT_EQ(colorAt(0, 0), expected) << simulation->tick();
        run(1);
    }
    ASSERT_OK(simulation->seek(1));
    EXPECT_EQ(colorAt(0, 0), kGreen);
}

TEST_F(Sprites, FollowCommandsAndMotionBetweenTicks) {
    ASSERT_EQ(load(R"({"id": "a", "sprite": {)" + kSheet + R"(, "faceMotion": "right"},
        "body2d": {"velocity": [-120, 0]}, )" +
                   giving(0, "[{kind: 'setSprite', frame: 3}, {kind: 'setVisual', tint: '#0000ff'}]") + "}"),
              "ok");
    run(1);
    EXPECT_EQ(colorAt(-0.8, 0, 0.5), kBlue);
    EXPECT_EQ(colorAt(-1.2, 0, 0.5), kBlack);
    EXPECT_EQ(colorAt(-1.8, 0), kBlue);
}

TEST_F(Sprites, LowerOnesAreInFrontIfTheyAsk) {
    ASSERT_EQ(load(R"({"id": "a", "transform2d": {"y": -0.2}, "sprite": {"tint": "#f00", "sortByY": true}},
        {"id": "b", "sprite": {"tint": "#00f", "sortByY": true}})"),
              "ok");
    EXPECT_EQ(colorAt(0, 0), kRed);
}

TEST_F(Sprites, SystemsVaryACrowdThatTakesOneCallAndAllocatesNothing) {
    folder.write("crowd.drs", R"(import { instantiate } from "drift/ecs"
        component Place { index: u32 }
        prefab Bat from "bat" { Place {} SpriteLook {} }
        system Spawn {
            writes Place, writes SpriteLook, writes Transform
            update {
                if tick > 0 { return }
                for i in 0..900 {
                    let bat = ecs.instantiate(world, "Bat")
                    bat.Place.index = i % 3
                    bat.Transform.x = f64.nearest(i % 3) * 2
                }
            }
        }
        system Dress {
            update {
                for e in query<Place, SpriteLook>() {
                    e.SpriteLook.frame = e.Place.index
                    if e.Place.index == 2 { e.SpriteLook.flipX = true  e.SpriteLook.g = 0  e.SpriteLook.b = 0 }
                }
            }
        })");
    ASSERT_EQ(load(R"({"id": "bat", "templateOnly": true, "sprite": {)" + kSheet + R"(, "frame": 1}})", "",
                   R"("systems": ["crowd.drs"],)"),
              "ok");
    run(2);
    EXPECT_EQ(colorAt(0, 0), kGreen);
    EXPECT_EQ(colorAt(2, 0), kBlue);
    EXPECT_EQ(colorAt(4.2, 0), kRed);
    EXPECT_EQ(colorAt(3.8, 0), kBlack);
    EXPECT_EQ(renderer->stats().sprites, 900U);
    EXPECT_EQ(renderer->stats().drawCalls, 1U);

    renderer->beginFrame();
    const std::size_t before = allocationCount();
    view->remember(world());
    const Status drawn = view->draw(world(), 0.5);
    EXPECT_EQ(allocationCount(), before);
    EXPECT_OK(drawn);
    EXPECT_OK(renderer->endFrame());
}

TEST_F(Sprites, ClassesPlayClipsAndHearThemEnd) {
    ASSERT_EQ(load(R"({"id": "a", )" + scripted(R"(initialize() {
        const sprite = this.entity.addComponent('sprite', { image: 'sheet.png', frameSize: 10, pixelsPerUnit: 10 });
        sprite.addClip({ name: 'go', frames: [1, 2], fps: 30 });
        sprite.on('end', (clip) => { console.log(clip.name, sprite.frame, clip.isPlaying); sprite.opacity = 0; });
        sprite.play('go');
        const twin = this.entity.clone();
        twin.script.main.enabled = false;
        twin.setPosition(2, 0, 0);
        twin.sprite.pause();
        this.app.root.addChild(twin);
    })") + "}"),
              "ok");
    EXPECT_EQ(colorAt(0, 0), kGreen);
    run(3);
    EXPECT_EQ(colorAt(0, 0), kBlue);
    run(1);
    EXPECT_EQ(simulation->outbox().line(0).text, "go 1 false");
    EXPECT_EQ(colorAt(0, 0), kBlack);
    EXPECT_EQ(colorAt(2, 0), kGreen);
}

TEST_F(Sprites, PlayCanvasAtlasesCountFromTheBottom) {
    ASSERT_EQ(load(R"({"id": "a", )" + scripted(R"(initialize() {
        const atlas = new pc.TextureAtlas(), pivot = new pc.Vec2(0, 0);
        atlas.texture = this.app.assets.find('art').resource;
        atlas.frames = { a: { rect: new pc.Vec4(0, 10, 10, 10), pivot }, b: { rect: new pc.Vec4(0, 0, 10, 10), pivot } };
        const sprite = new pc.Sprite(this.app.graphicsDevice, { atlas, frameKeys: ['a', 'b'], pixelsPerUnit: 5 });
        this.entity.addComponent('sprite', { type: pc.SPRITETYPE_SIMPLE, frame: 1, sprite });
    })") + "}",
                   "", R"("assets": {"art": "sheet.png"},)"),
              "ok");
    run(3);
    EXPECT_EQ(countOf(picture(), kBlue), 400);
    EXPECT_EQ(colorAt(1.9, 1.9), kBlue);
}

TEST_F(Sprites, BillboardsFaceACameraIn3d) {
    dimension = "3d";
    camera = R"({"id": "camera", "transform3d": {"position": [9, 0, 0], "lookAt": [0, 0, 0]}, "camera3d": {}})";
    ASSERT_EQ(load(R"({"id": "a", "sprite": {)" + kSheet + R"(, "frame": 1, "width": 3, "billboard": "camera"}})"),
              "ok");
    EXPECT_GT(colorAt(1, 1)[1], 200);
}

TEST_F(Sprites, RowsDrawCollideAndPlaceEntities) {
    camera = R"({"id": "camera", "transform2d": {"x": 5, "y": 5}, "camera2d": {}})";
    std::string longRow(5000, '#');
    ASSERT_EQ(load(R"({"id": "hero", "body2d": {}, "collider2d": {}},
        {"id": "coin", "templateOnly": true, "sprite": {"tint": "#fff"}, "behaviors": [{"kind": "collectible"}],
         "collider2d": {"sensor": true, "width": 0.5, "height": 0.5}},
        {"id": "level", "tilemap": {)" +
                       kSheet + R"(, "solid": true, "rows": [" @", "", ".o.o ~", ")" + longRow + R"("],
         "legend": {"#": {"frame": 1}, "~": {"frames": [0, 2], "ticksPerFrame": 60, "solid": false},
                    "o": {"entityId": "coin"}, "@": {"entityId": "hero"}}}})",
                   R"("gravity": [0, -30],)"),
              "ok");
    EXPECT_EQ(placeOf("hero"), (Vec3{1.5, 3.5, 0}));
    EXPECT_EQ(placeOf("coin@2"), (Vec3{3.5, 1.5, 0}));
    EXPECT_EQ(countOf(picture(), kGreen), 1000);
    EXPECT_EQ(countOf(picture(), kWhite), 200);
    EXPECT_EQ(colorAt(0.5, -3.5), kRed);
    EXPECT_LT(renderer->stats().sprites + renderer->stats().culled, 40U);
    run(60);
    EXPECT_NEAR(placeOf("hero").y, 1.5, 1e-6);
    EXPECT_EQ(simulation->score(), 1);
    EXPECT_EQ(countOf(picture(), kWhite), 100);
    EXPECT_EQ(colorAt(0.5, -3.5), kBlue);
}

TEST_F(Sprites, EdgesFollowTheirNeighbours) {
    ASSERT_EQ(load(R"({"id": "level", "tilemap": {)" + kSheet + R"(, "rows": ["  ", "# ", "# "],
        "legend": {"#": {"edges": [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 0, 0]}}}})"),
              "ok");
    EXPECT_EQ(colorAt(0.5, 1.5), kGreen);
    EXPECT_EQ(colorAt(0.5, 0.5), kBlue);
}

TEST_F(Sprites, BackgroundsRepeatAndKeepTheirDistance) {
    camera = R"({"id": "camera", "transform2d": {"x": 1002}, "camera2d": {}})";
    ASSERT_EQ(load(R"({"id": "a"})", R"("backgrounds": [{)" + kSheet + R"(, "frame": 2},
        {"assetId": "sheet.png", "mode": "repeatX", "parallax": [0.5, 1], "scrollRate": [30, 0]}],)"),
              "ok");
    EXPECT_EQ(countOf(picture(), kBlack), 0);
    EXPECT_EQ(countOf(picture(), kRed), 500);
    EXPECT_EQ(colorAt(0.5, 0.5), kRed); // 501 units along
    run(2);
    EXPECT_EQ(colorAt(0.5, 0.5), kGreen);
}

TEST_F(Sprites, LightsGoWithTheirEntities) {
    ASSERT_EQ(load(R"({"id": "wall", "sprite": {"width": 10}},
        {"id": "lamp", "transform2d": {"x": 3}, "light2d": {"color": "#f00", "intensity": 4, "radius": 1}, )" +
                       giving(0, "[{kind: 'setLight', color: '#0000ff', radius: 6}]") + "}",
                   R"("lighting": {"ambient": {"intensity": 0}},)"),
              "ok");
    EXPECT_EQ(colorAt(3, 0), kRed);
    EXPECT_EQ(colorAt(0, 0), kBlack);
    run(1);
    EXPECT_EQ(colorAt(0, 0), kBlue);
}

TEST_F(Sprites, ACameraFollowsPastItsDeadZoneWithinItsBounds) {
    camera =
        R"({"id": "camera", "camera2d": {"width": 10, "targetId": "a", "deadZone": [4, 0], "bounds": {"right": 20}}})";
    ASSERT_EQ(load(R"({"id": "a", "transform2d": {"x": 3, "y": 7}, "body2d": {"velocity": [60, 0]}})"), "ok");
    EXPECT_EQ(placeOf("camera"), (Vec3{3, 7, 0}));
    run(2);
    EXPECT_EQ(placeOf("camera").x, 3);
    run(3);
    EXPECT_DOUBLE_EQ(placeOf("camera").x, 6);
    run(30);
    EXPECT_EQ(placeOf("camera").x, 15);
    run(1, {.events = {{.kind = InputEvent::Kind::Resize, .x = 200, .y = 100}}});
    EXPECT_EQ(placeOf("camera").x, 10);
}

TEST_F(Sprites, ACameraZoomsOutToFrameSeveralAndShakes) {
    camera = R"({"id": "camera", "camera2d": {"width": 10, "targetTag": "hero", "margin": 2, "smoothing": 0.05}})";
    ASSERT_EQ(
        load(R"({"id": "a", "tags": ["hero"], "sprite": {}, )" +
             giving(
                 1,
                 "[{kind: 'despawn', entityId: 'b'}, {kind: 'setCamera', zoom: 2}, {kind: 'shakeCamera', amount: 1}]") +
             R"(}, {"id": "b", "tags": ["hero"], "transform2d": {"x": 16}})"),
        "ok");
    picture();
    EXPECT_EQ(view->camera().position.x, 8);
    EXPECT_EQ(view->camera().height, 20);
    run(3);
    picture();
    EXPECT_GT(length(view->camera().position - placeOf("camera")), 0.05);
    EXPECT_GT(placeOf("camera").x, 1);
    run(60);
    EXPECT_EQ(countOf(picture(), kWhite), 400);
    EXPECT_EQ(view->camera().position, placeOf("camera"));
}

TEST_F(Sprites, EachPlayerHasACamera) {
    camera =
        R"({"id": "one", "player": 0, "camera2d": {}}, {"id": "two", "player": 1, "transform2d": {"x": 50}, "camera2d": {}})";
    ASSERT_EQ(load(R"({"id": "a", "transform2d": {"x": 50}, "sprite": {}})", "", R"("players": 2,)"), "ok");
    EXPECT_EQ(colorAt(0, 0), kBlack);
    view->setPlayer(1);
    EXPECT_EQ(colorAt(0, 0), kWhite);
}

TEST_F(Sprites, EditsShowWhileTheGamePlays) {
    ASSERT_EQ(load(R"({"id": "a", "sprite": {)" + kSheet + R"(, "frame": 1}})"), "ok");
    run(1);
    std::string text = readFile(folder.path() + "/game.json");
    folder.write("game.json", text.replace(text.find(R"("frame": 1)"), 10, R"("frame": 2)"));
    ASSERT_TRUE(simulation->reload().accepted);
    EXPECT_EQ(colorAt(0, 0), kBlue);

    paintSheet([](int, int) { return kRed; });
    ASSERT_TRUE(takeEditOf(simulation->shelf(), "sheet.png"));
    EXPECT_EQ(colorAt(0, 0), kRed);
}

TEST_F(Sprites, MistakesAreNamedWithTheirPlaces) {
    folder.write("broken.png", "not a picture");
    const auto expect = [](const std::string& told, const std::string& code, const std::string& place) {
        EXPECT_TRUE(told.starts_with(code) && told.contains("game.json:" + place)) << told;
    };
    expect(load(R"({"id": "a", "sprite": {"assetId": "gone.png"}})"), "file.missing", "2:35");
    expect(load(R"({"id": "a", "tilemap": {"assetId": "broken.png"}})"), "import.unavailable", "2:36");
    expect(load(R"({"id": "a"})", R"("backgrounds": [{"assetId": "gone.png"}],)"), "file.missing", "1:");
    expect(load(R"({"id": "a"})", "",
                R"("effects": {"a": {"emitters": [{"id": "a", "sprite": {"assetId": "gone.png"}}]}},)"),
           "file.missing", "1:");
    expect(load(R"({"id": "a", "animator": {"frames": [4]}, "sprite": {)" + kSheet + "}}"), "game.bad-frame", "2:37");
    expect(load(R"({"id": "a", "tilemap": {"rows": ["", " ?"]}})"), "game.unknown-tile", "2:38");
    expect(load(R"({"id": "a", "tilemap": {"rows": ["aa"], "legend": {"a": {"entityId": "camera"}}}})"),
           "game.duplicate-id", "2:34");
    expect(load(R"({"id": "a", "camera2d": {"bounds": "camera"}})"), "game.bad-value", "2:36");
}

} // namespace
} // namespace rondo::player
