// The keyboard, mouse, gamepads and stand-in page, fed from the input frame.
#include "game.hpp"

namespace rondo::scripts {
namespace {

using enum InputEvent::Kind;

std::string program(std::string_view body) {
    return "import * as pc from 'rondo'; const { app } = pc, { log } = console;" + std::string(body);
}

std::string tickWith(Game& game, std::vector<InputEvent> events) {
    game.input.events = std::move(events);
    return tickTwice(game);
}

constexpr std::string_view kWatchShift = R"(app.on('update', () => {
    const { keyboard } = app;
    log(+keyboard.isPressed(pc.KEY_SHIFT), +keyboard.wasPressed(pc.KEY_SHIFT), +keyboard.wasReleased(pc.KEY_SHIFT));
});)";

TEST(Keyboard, TellsHeldFromJustPressed) {
    Game game;
    ASSERT_OK(game.load(program(kWatchShift)));
    EXPECT_EQ(tickWith(game, {}), "0 0 0\n");
    EXPECT_EQ(tickWith(game, {{KeyDown, "ShiftLeft"}}), "1 1 0\n");
    EXPECT_EQ(tickWith(game, {}), "1 0 0\n");
    EXPECT_EQ(tickWith(game, {{KeyDown, "ShiftRight"}, {KeyUp, "ShiftLeft"}}), "1 0 0\n");
    EXPECT_EQ(tickWith(game, {{KeyUp, "ShiftRight"}}), "0 0 1\n");
    EXPECT_EQ(tickWith(game, {{KeyUp, "ShiftRight"}}), "0 0 0\n");
}

TEST(Touch, TellsOfEachFinger) {
    Game game;
    ASSERT_OK(game.load(program(R"(for (const name of ['touchstart', 'touchmove', 'touchend'])
        app.touch.on(name, ({ touches, changedTouches: [{ id, x }] }) => log(name, id, x, touches.length));)")));
    EXPECT_EQ(tickWith(game, {{.kind = TouchDown, .x = 5}, {.kind = TouchDown, .x = 7, .index = 1}}),
              "touchstart 0 5 1\ntouchstart 1 7 2\n");
    EXPECT_EQ(tickWith(game, {{.kind = TouchUp, .x = 6}, {.kind = TouchMove}, {.kind = TouchMove, .x = 8, .index = 1}}),
              "touchend 0 6 1\ntouchmove 1 8 1\n");
}

TEST(Mouse, IsLockedOnceTheWindowSaysSo) {
    Game game;
    ASSERT_OK(game.load(program(R"(app.mouse.enablePointerLock(() => log('locked'));
        app.on('update', () => log(pc.Mouse.isPointerLocked()));)")));
    EXPECT_EQ(tickWith(game, {}), "false\n");
    EXPECT_EQ(tickWith(game, {{.kind = PointerLock, .value = 1}}), "locked\ntrue\n");
    EXPECT_EQ(tickWith(game, {{PointerLock}}), "false\n");
}

TEST(Keyboard, KeepsATapWithinOneTick) {
    Game game;
    ASSERT_OK(game.load(program(kWatchShift)));
    EXPECT_EQ(tickWith(game, {{KeyDown, "ShiftLeft"}, {KeyUp, "ShiftLeft"}}), "0 1 1\n");
    EXPECT_EQ(tickWith(game, {}), "0 0 0\n");
}

TEST(Keyboard, ForgetsAKeyThatIsRewound) {
    Game game;
    ASSERT_OK(game.load(program(kWatchShift)));
    const Snapshot start(game);
    EXPECT_EQ(tickWith(game, {{KeyDown, "ShiftLeft"}}), "1 1 0\n");
    start.restoreInto(game);
    EXPECT_EQ(tickWith(game, {}), "0 0 0\n");
}

TEST(Keyboard, NamesKeysAsABrowserDoes) {
    Game game;
    ASSERT_OK(game.load(program("new pc.Keyboard(window).on(pc.EVENT_KEYDOWN, ({ key, event }) => "
                                "log(key, event.key, event.shiftKey, app.keyboard.isPressed('w')));")));
    EXPECT_EQ(tickWith(game, {{KeyDown, "KeyW"},
                              {KeyDown, "ArrowLeft"},
                              {KeyDown, "F11"},
                              {KeyDown, "Numpad4"},
                              {KeyDown, "constructor"},
                              {KeyDown, "ShiftLeft"},
                              {KeyDown, "Digit1"},
                              {KeyDown, "Slash"}}),
              "87 w false true\n37 ArrowLeft false true\n122 F11 false true\n100 4 false true\n"
              "0 Unidentified false true\n16 Shift true true\n49 ! true true\n191 ? true true\n");
}

TEST(Mouse, ReportsPlacesButtonsAndTheWheel) {
    Game game;
    ASSERT_OK(game.load(program(R"(
        for (const name of ['mousemove', 'mousedown', 'mouseup', 'mousewheel'])
            app.mouse.on(name, (e) => log(name, e.x, e.y, e.dx, e.dy, e.button, e.buttons.map(Number).join(''), e.wheelDelta));
        app.on('update', () => log(app.mouse.isPressed(pc.MOUSEBUTTON_RIGHT), app.mouse.wasPressed(pc.MOUSEBUTTON_RIGHT)));)")));
    EXPECT_EQ(tickWith(game, {{.kind = PointerMove, .x = 10, .y = 20},
                              {.kind = PointerMove, .x = 15, .y = 18},
                              {.kind = PointerDown, .x = 15, .y = 18, .index = 2}}),
              "mousemove 10 20 0 0 -1 000 0\nmousemove 15 18 5 -2 -1 000 0\nmousedown 15 18 0 0 2 001 0\ntrue true\n");
    EXPECT_EQ(tickWith(game, {{.kind = Wheel, .x = 15, .y = 18, .value = -2}}),
              "mousewheel 15 18 0 0 -1 001 -1\ntrue false\n");
}

TEST(GamePads, AreListedInTheOrderInWhichTheyCame) {
    Game game;
    ASSERT_OK(game.load(program(R"(const pads = app.gamepads;
        pads.on('gamepadconnected', (pad) => log('+', pad.index));
        pads.on('gamepaddisconnected', (pad) => log('-', pad.index));
        app.on('update', () => log(pads.current.length, pads.getAxis(pc.PAD_1, pc.PAD_L_STICK_Y),
            pads.isPressed(pc.PAD_1, pc.PAD_FACE_2), pads.wasPressed(pc.PAD_1, pc.PAD_FACE_2)));)")));
    EXPECT_EQ(tickWith(game, {}), "0 0 false false\n");
    EXPECT_EQ(tickWith(game, {{.kind = PadConnect, .pad = 3},
                              {.kind = PadConnect, .pad = 0},
                              {.kind = PadAxis, .value = 0.1, .index = 1, .pad = 3},
                              {.kind = PadButton, .value = 1, .index = 1, .pad = 3}}),
              "+ 3\n+ 0\n2 0 true true\n");
    EXPECT_EQ(tickWith(game, {{.kind = PadAxis, .value = -0.5, .index = 1, .pad = 3}}), "2 -0.5 true false\n");
    EXPECT_EQ(tickWith(game, {{.kind = PadDisconnect, .pad = 3}}), "- 3\n1 0 false false\n");
}

TEST(Page, CapturesThenBubbles) {
    Game game;
    ASSERT_OK(game.load(program(R"(const canvas = document.getElementById('any');
        const onWindow = (e) => log('window', e.code, e.target === canvas);
        window.addEventListener('keydown', onWindow);
        addEventListener('keydown', onWindow);
        window.addEventListener('keydown', () => log('capture'), { capture: true, once: true });
        document.addEventListener('keydown', { handleEvent: (e) => e.key === 'b' && e.stopPropagation() });
        canvas.addEventListener('keydown', (e) => log('canvas', e.key));
        canvas.addEventListener('click', () => window.removeEventListener('keydown', onWindow));)")));
    EXPECT_EQ(tickWith(game, {{KeyDown, "KeyA"}}), "capture\ncanvas a\nwindow KeyA true\n");
    EXPECT_EQ(tickWith(game, {{KeyDown, "KeyB"}}), "canvas b\n");
    EXPECT_EQ(tickWith(game, {{PointerDown}, {PointerUp}, {KeyDown, "KeyC"}}), "canvas c\n");
}

TEST(Page, ListenersEndWithTheirScript) {
    Game game;
    ASSERT_OK(
        game.load(mainWith("initialize() { window.addEventListener('pointerdown', (e) => { log(e.clientX, e.buttons); "
                           "this.entity.destroy(); }); }")));
    EXPECT_EQ(tickWith(game, {{.kind = PointerDown, .x = 7, .index = 2}}), "7 2\n");
    EXPECT_EQ(tickWith(game, {{.kind = PointerDown, .x = 8}}), "");
}

TEST(Page, FollowsTheSizeOfTheView) {
    Game game;
    ASSERT_OK(game.load(program(R"(const device = await pc.createGraphicsDevice(document.createElement('canvas'));
        device.canvas.width = 5;
        window.addEventListener('resize', () => log(innerWidth, device.canvas.clientHeight));
        device.on('resizecanvas', (width, height) => log(width, height, app.graphicsDevice.width));
        log(device.width, device.height);)")));
    EXPECT_EQ(game.log(), "1280 720\n");
    EXPECT_EQ(tickWith(game, {{.kind = Resize, .x = 800, .y = 600}}), "800 600\n800 600 800\n");
    EXPECT_EQ(tickWith(game, {{.kind = Resize}}), "");
}

TEST(Standalone, HasOneApp) {
    EXPECT_EQ(play(program(R"(import { deviceType } from 'examples/context';
        class Game extends pc.AppBase { hello() { return 'hello'; } }
        const options = new pc.AppOptions(), game = new Game(document.querySelector('canvas'));
        options.componentSystems = [pc.RenderComponentSystem, pc.AnimComponentSystem];
        options.resourceHandlers = [pc.TextureHandler];
        options.keyboard = new pc.Keyboard(document.body);
        game.init(options);
        game.root.addChild(new pc.Entity());
        log(game === app, game.hello(), game.keyboard === options.keyboard, game.touch instanceof pc.TouchDevice, deviceType);
        game.on('start', () => log('start'));
        game.on('destroy', () => log('destroy', game.root.children.length));
        game.on('update', () => { log(game.frame); if (game.frame === 1) game.destroy(); });
        requestAnimationFrame(() => log('frame'));
        game.start();)")),
              "true hello true true webgpu\nstart\nframe\n0\n1\ndestroy 1\n");
}

TEST(Standalone, TheExampleCanBePlayed) {
    Game game;
    ASSERT_OK(game.load(test::readFile(test::sourcePath("examples/standalone/main.mjs"))));
    EXPECT_EQ(tickWith(game, {{KeyDown, "ArrowRight"}}), "");
    game.input = {};
    ASSERT_OK(game.run(90));
    EXPECT_EQ(game.log(), "Coins: 1\n");
}

} // namespace
} // namespace rondo::scripts
