// The window in a browser is the page's canvas (window.js). What only the tools use is left out, as they are: typing,
// the clipboard, and filling the screen at the program's wish.
#include <rondo/platform/window.hpp>

namespace rondo::platform {

extern "C" { // platform.lib.js
/// Its fields are `Event`'s.
struct RawEvent {
    double kind, x, y, value, index, pad, dx, dy, shift, control, alt, meta;
    char key[32];
};

bool windowExists();
void windowOpen();
void windowClose();
bool windowIsOpen();
void windowGatherEvents();
bool windowTakeEvent(RawEvent* event);
void windowCapturePointer(bool captured);
bool windowRumble(int pad, double strong, double weak, double seconds);
void windowSize(PixelSize* size);
void windowKeyLabel(const char* key, char* label, std::size_t room);
}

namespace {

/// Nothing for a key that games do not hear of.
std::optional<Event> translate(const RawEvent& raw) {
    const auto key = std::ranges::find(keyNames(), std::string_view(raw.key));
    const bool isKnown = key != keyNames().end();
    if (raw.key[0] != '\0' && !isKnown) return std::nullopt;
    return Event{.kind = static_cast<Event::Kind>(raw.kind),
                 .key = isKnown ? *key : "",
                 .x = raw.x,
                 .y = raw.y,
                 .value = raw.value,
                 .index = static_cast<std::uint8_t>(raw.index),
                 .pad = static_cast<std::uint8_t>(raw.pad),
                 .dx = raw.dx,
                 .dy = raw.dy,
                 .shift = raw.shift != 0,
                 .control = raw.control != 0,
                 .alt = raw.alt != 0,
                 .meta = raw.meta != 0};
}

} // namespace

struct Window::Parts {
    std::vector<Event> events;
};

bool hasDisplay() {
    return windowExists();
}

std::string keyLabel(std::string_view key) {
    char label[64];
    windowKeyLabel(std::string(key).c_str(), label, sizeof label);
    return label;
}

Result<std::unique_ptr<Window>> Window::open(const WindowDesc& /*desc*/) {
    if (!hasDisplay()) return fail("platform.no-display", "there is no page to open a window on");
    windowOpen();
    return std::unique_ptr<Window>(new Window(std::make_unique<Parts>()));
}

Window::Window(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

Window::~Window() {
    close();
}

std::span<const Event> Window::poll() {
    parts_->events.clear();
    windowGatherEvents();
    for (RawEvent raw; windowTakeEvent(&raw);)
        if (std::optional<Event> event = translate(raw)) parts_->events.push_back(*std::move(event));
    return parts_->events;
}

bool Window::isOpen() const {
    return windowIsOpen();
}

void Window::close() {
    windowClose();
}

/// The page names the tab, and shows errors itself.
void Window::setTitle(const std::string& /*title*/) {}

void Window::capturePointer(bool captured) {
    windowCapturePointer(captured);
}

bool Window::rumble(std::uint8_t pad, double strong, double weak, double seconds) {
    return windowRumble(pad, strong, weak, seconds);
}

NativeWindow Window::native() const {
    return {}; // The page has given its canvas to the GPU already.
}

PixelSize Window::visibleSize() const {
    PixelSize size;
    windowSize(&size);
    return size;
}

} // namespace rondo::platform
