#include "devices.hpp"

#include <rondo/core/text.hpp>

#include <SDL3/SDL_clipboard.h>
#include <SDL3/SDL_hints.h>
#include <SDL3/SDL_init.h>

#include <csignal>
#include <cstdlib>

namespace rondo::platform {
namespace {

bool isSet(const char* variable) {
    const char* value = std::getenv(variable);
    return value && *value;
}

bool videoDriverIs(std::string_view name) {
    const char* driver = SDL_GetCurrentVideoDriver();
    return driver && driver == name;
}

/// Stays connected until the program ends: an X server restarts when its last client leaves, and refuses the next.
Status connect() {
    const auto noDisplay = [](std::string_view why) {
        return fail("platform.no-display", format("there is no display to open a window on: {}", why));
    };
    if (!SDL_WasInit(SDL_INIT_VIDEO)) {
        // Wayland's library prints a complaint if it has no folder to find the display in.
        const bool x11 = isSet("DISPLAY"), wayland = isSet("WAYLAND_DISPLAY") && isSet("XDG_RUNTIME_DIR");
        if (!x11 && !wayland) return noDisplay("the environment names no X11 or Wayland display");
        // X11 first: the software driver can draw only there, and there every desktop gives a window a title bar.
        // SDL_VIDEO_DRIVER in the environment overrides this.
        SDL_SetHint(SDL_HINT_VIDEO_DRIVER, !wayland ? "x11" : x11 ? "x11,wayland" : "wayland");
        SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
        SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
        SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0"); // or a finger on a stick would also be a click
        if (!SDL_InitSubSystem(SDL_INIT_VIDEO)) return noDisplay(SDL_GetError());
        std::atexit(SDL_Quit);
    }
    if (!videoDriverIs("x11") && !videoDriverIs("wayland"))
        return noDisplay("SDL_VIDEO_DRIVER names one without windows");
    return {};
}

bool windowExists = false;
volatile std::sig_atomic_t interrupted = 0;

/// Turns the next arrival of a signal into a request to close. A second one still ends a program that is stuck.
class CloseOnSignal {
public:
    explicit CloseOnSignal(int signal) : signal_(signal) {
        struct sigaction action{};
        action.sa_handler = [](int) { interrupted = 1; };
        action.sa_flags = SA_RESETHAND | SA_RESTART;
        sigaction(signal, &action, &old_);
    }
    CloseOnSignal(const CloseOnSignal&) = delete;
    CloseOnSignal& operator=(const CloseOnSignal&) = delete;
    ~CloseOnSignal() { sigaction(signal_, &old_, nullptr); }

private:
    int signal_;
    struct sigaction old_{};
};

PixelSize sizeOf(SDL_Window* window) {
    PixelSize size;
    SDL_GetWindowSizeInPixels(window, &size.width, &size.height);
    return size;
}

bool togglesFullscreen(const SDL_KeyboardEvent& key) {
    return key.scancode == SDL_SCANCODE_F11 || (key.scancode == SDL_SCANCODE_RETURN && (key.mod & SDL_KMOD_ALT) != 0);
}

} // namespace

struct Window::Parts {
    CloseOnSignal interrupt{SIGINT}, terminate{SIGTERM};
    SDL_Window* window = nullptr;
    bool closed = false;
    PixelSize reportedSize;
    Devices devices;
    std::vector<Event> events;
};

bool hasDisplay() {
    return connect().has_value();
}

Result<std::unique_ptr<Window>> Window::open(const WindowDesc& desc) {
    const auto [width, height] = desc.size;
    if (desc.size.empty() || width > kMaxSize || height > kMaxSize)
        return fail("platform.size", format("a window cannot be {} x {} pixels", width, height), {},
                    format("the width and the height must each be from 1 to {}", kMaxSize));
    if (windowExists) return fail("platform.window", "a window is open already");
    RONDO_TRY(connect());

    interrupted = 0;
    auto parts = std::make_unique<Parts>();
    parts->window =
        SDL_CreateWindow(desc.title.c_str(), width, height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY);
    if (!parts->window) return fail("platform.window", format("the window cannot be opened: {}", SDL_GetError()));
    SDL_InitSubSystem(SDL_INIT_GAMEPAD); // a game goes on without gamepads if this fails
    return std::unique_ptr<Window>(new Window(std::move(parts)));
}

Window::Window(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {
    windowExists = true;
}

Window::~Window() {
    parts_->devices = {};
    SDL_QuitSubSystem(SDL_INIT_GAMEPAD);
    SDL_DestroyWindow(parts_->window);
    SDL_FlushEvents(SDL_EVENT_FIRST, SDL_EVENT_LAST); // they are not the next window's
    windowExists = false;
}

std::span<const Event> Window::poll() {
    Parts& parts = *parts_;
    parts.events.clear();
    const auto reportSize = [&] {
        const PixelSize size = sizeOf(parts.window);
        if (size == parts.reportedSize || size.empty()) return;
        parts.reportedSize = size;
        parts.events.push_back(
            {.kind = Event::Kind::Resize, .x = static_cast<double>(size.width), .y = static_cast<double>(size.height)});
    };

    reportSize();
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_EVENT_QUIT || event.type == SDL_EVENT_WINDOW_CLOSE_REQUESTED ||
            (event.type == SDL_EVENT_WINDOW_DESTROYED && event.window.windowID == SDL_GetWindowID(parts.window)))
            close();
        else if (event.type == SDL_EVENT_WINDOW_PIXEL_SIZE_CHANGED)
            reportSize();
        else if (event.type == SDL_EVENT_KEY_DOWN && togglesFullscreen(event.key))
            setFullscreen(event.key.repeat == isFullscreen());
        else if (const auto input =
                     parts.devices.translate(event, SDL_GetWindowPixelDensity(parts.window), parts.reportedSize))
            parts.events.push_back(*input);
    }
    return parts.events;
}

bool Window::isOpen() const {
    return !parts_->closed && interrupted == 0;
}

void Window::close() {
    parts_->closed = true;
}

void Window::setTitle(const std::string& title) {
    SDL_SetWindowTitle(parts_->window, title.c_str());
}

void Window::capturePointer(bool captured) {
    SDL_SetWindowRelativeMouseMode(parts_->window, captured);
}

void Window::setFullscreen(bool fullscreen) {
    if (fullscreen != isFullscreen()) SDL_SetWindowFullscreen(parts_->window, fullscreen);
}

bool Window::isFullscreen() const {
    return (SDL_GetWindowFlags(parts_->window) & SDL_WINDOW_FULLSCREEN) != 0;
}

void Window::setTextInput(bool wanted) {
    if (wanted == SDL_TextInputActive(parts_->window)) return;
    wanted ? SDL_StartTextInput(parts_->window) : SDL_StopTextInput(parts_->window);
}

std::string Window::clipboard() const {
    const std::unique_ptr<char, decltype(&SDL_free)> text(SDL_GetClipboardText(), SDL_free);
    return text ? text.get() : "";
}

void Window::setClipboard(const std::string& text) {
    SDL_SetClipboardText(text.c_str());
}

bool Window::rumble(std::uint8_t pad, double strong, double weak, double seconds) {
    return parts_->devices.rumble(pad, strong, weak, seconds);
}

double Window::refreshRate() const {
    const SDL_DisplayMode* mode = SDL_GetCurrentDisplayMode(SDL_GetDisplayForWindow(parts_->window));
    return mode && mode->refresh_rate > 0 ? mode->refresh_rate : 60;
}

NativeWindow Window::native() const {
    const SDL_PropertiesID properties = SDL_GetWindowProperties(parts_->window);
    const auto pointer = [&](const char* name) { return SDL_GetPointerProperty(properties, name, nullptr); };
    if (videoDriverIs("wayland"))
        return {.system = NativeWindow::System::Wayland,
                .display = pointer(SDL_PROP_WINDOW_WAYLAND_DISPLAY_POINTER),
                .waylandSurface = pointer(SDL_PROP_WINDOW_WAYLAND_SURFACE_POINTER)};
    return {.system = NativeWindow::System::X11,
            .display = pointer(SDL_PROP_WINDOW_X11_DISPLAY_POINTER),
            .x11Window =
                static_cast<std::uint64_t>(SDL_GetNumberProperty(properties, SDL_PROP_WINDOW_X11_WINDOW_NUMBER, 0))};
}

PixelSize Window::visibleSize() const {
    constexpr SDL_WindowFlags kUnseen = SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN | SDL_WINDOW_OCCLUDED;
    return (SDL_GetWindowFlags(parts_->window) & kUnseen) != 0 ? PixelSize{} : sizeOf(parts_->window);
}

} // namespace rondo::platform
