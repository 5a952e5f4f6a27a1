// A window on the desktop, and the keyboard, mouse and gamepads that go with it.
//
//     Result<std::unique_ptr<Window>> window = Window::open({.title = "Demo"});
//     while ((*window)->isOpen())
//         for (const Event& event : (*window)->poll())
//             if (event.kind == Event::Kind::KeyDown && event.key == "Escape") (*window)->close();
//
// Everything here is for the main thread.
#pragma once

#include <rondo/core/canvas.hpp>
#include <rondo/core/error.hpp>

#include <memory>
#include <span>
#include <string_view>

namespace rondo::platform {

/// Something that a device did, in the names and numbers of the web platform.
struct Event {
    enum class Kind : std::uint8_t {
        KeyDown, ///< A held key does not repeat. Losing the focus releases every key.
        KeyUp,
        PointerMove,
        PointerDown,
        PointerUp,
        Wheel,
        PadConnect,
        PadDisconnect,
        PadButton,
        PadAxis,
        Resize,    ///< Always the first event of a window.
        Drop,      ///< A file was dropped on the window.
        TouchDown, ///< `x`, `y` and `index`, which stands for the finger until it lifts.
        TouchMove,
        TouchUp,
        KeyRepeat, ///< A key is still held, and a text field would take it again.
        Text,      ///< Something was typed, between `setTextInput(true)` and `setTextInput(false)`.
    };

    Kind kind = Kind::KeyDown;
    std::string_view key;   ///< Its place on the keyboard, whatever the layout: "KeyW", "Space". Never freed.
    double x = 0, y = 0;    ///< The pointer's place from the top left, or the window's new size, in pixels.
    double value = 0;       ///< Wheel notches towards the user; a pad's button (0 to 1) or axis (-1 to 1).
    std::uint8_t index = 0; ///< Which mouse button (left, middle, right...), or which of a standard gamepad's.
    std::uint8_t pad = 0;   ///< From 0 to 7, for as long as the pad stays connected.
    double dx = 0, dy = 0;  ///< How far the mouse moved, even if the pointer is captured.
    std::string file;       ///< The path of what was dropped.
    std::string text;       ///< What was typed, in UTF-8.
    bool shift = false, control = false, alt = false, meta = false; ///< For a key: whether these are held.
};

struct WindowDesc {
    std::string title = "Rondo";
    PixelSize size{1280, 720}; ///< A dense display may give it more pixels than this.
};

/// Every `Event::key` that there can be.
[[nodiscard]] std::span<const std::string_view> keyNames();

/// What is printed on that key in the player's layout: "W", "Left Shift". Before a window opens, the layout is US.
[[nodiscard]] std::string keyLabel(std::string_view key);

/// Whether an X11 or Wayland display answers.
[[nodiscard]] bool hasDisplay();

/// One at a time. While it exists, a first SIGINT or SIGTERM closes it instead of ending the program.
/// F11 and Alt+Enter make it fill the screen or stop doing so, and give no event.
class Window final : public Canvas {
public:
    static constexpr int kMaxSize = 8192;

    [[nodiscard]] static Result<std::unique_ptr<Window>> open(const WindowDesc& desc = {});
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window() override;

    /// What has happened since the last call, in order. Valid until the next.
    [[nodiscard]] std::span<const Event> poll();

    /// False once the user or the program has asked to close it. It stays on screen until it is destroyed.
    [[nodiscard]] bool isOpen() const;
    void close();
    void setTitle(const std::string& title);
    /// Hides the pointer and keeps it in the window, or lets it go.
    void capturePointer(bool captured);
    void setFullscreen(bool fullscreen);
    [[nodiscard]] bool isFullscreen() const;
    /// Whether typing gives `Text` events. It may also bring up an input method or a keyboard on the screen.
    void setTextInput(bool wanted);
    [[nodiscard]] std::string clipboard() const;
    void setClipboard(const std::string& text);
    /// Runs a gamepad's two motors, each from 0 to 1, in place of any earlier rumble. False if it has none.
    bool rumble(std::uint8_t pad, double strong, double weak, double seconds);
    /// Of the display that it is on, in hertz.
    [[nodiscard]] double refreshRate() const;

    [[nodiscard]] NativeWindow native() const override;
    [[nodiscard]] PixelSize visibleSize() const override;

private:
    struct Parts;
    explicit Window(std::unique_ptr<Parts> parts);

    std::unique_ptr<Parts> parts_;
};

} // namespace rondo::platform
