// Where a window and a renderer meet, so that neither needs to know the other.
#pragma once

#include <cstdint>

namespace rondo {

struct PixelSize {
    int width = 0, height = 0;

    [[nodiscard]] constexpr bool empty() const { return width <= 0 || height <= 0; }
    bool operator==(const PixelSize&) const = default;
};

/// What a graphics driver needs to find a window.
struct NativeWindow {
    enum class System : std::uint8_t { X11, Wayland };

    System system = System::X11;
    void* display = nullptr;
    void* waylandSurface = nullptr;
    std::uint64_t x11Window = 0;
};

/// Something on screen that can be drawn in: `platform::Window`, or a window of another toolkit.
class Canvas {
public:
    virtual ~Canvas() = default;

    [[nodiscard]] virtual NativeWindow native() const = 0;
    /// Empty while nothing of it can be seen.
    [[nodiscard]] virtual PixelSize visibleSize() const = 0;
};

} // namespace rondo
