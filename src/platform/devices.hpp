// Turns SDL's keyboard, mouse, gamepad and touch events into Rondo's.
#pragma once

#include <rondo/platform/window.hpp>

#include <SDL3/SDL_events.h>

#include <array>

namespace rondo::platform {

class Devices {
public:
    /// Nothing for an event that games do not hear of. `density` is the window's pixels per unit of SDL's,
    /// and `size` places fingers.
    [[nodiscard]] std::optional<Event> translate(const SDL_Event& event, double density, PixelSize size = {});
    bool rumble(std::uint8_t pad, double strong, double weak, double seconds);

private:
    struct ClosePad {
        void operator()(SDL_Gamepad* pad) const { SDL_CloseGamepad(pad); }
    };
    struct Pad {
        SDL_JoystickID id = 0; ///< Zero while the place is free.
        std::unique_ptr<SDL_Gamepad, ClosePad> handle;
    };

    [[nodiscard]] std::optional<std::uint8_t> placeOf(SDL_JoystickID id) const;
    [[nodiscard]] std::optional<Event> connect(SDL_JoystickID id);
    [[nodiscard]] std::optional<Event> disconnect(SDL_JoystickID id);
    [[nodiscard]] std::optional<Event> onPad(SDL_JoystickID id, std::optional<Event> event) const;

    [[nodiscard]] std::optional<Event> fromFinger(const SDL_TouchFingerEvent& finger, PixelSize size);

    std::array<Pad, 8> pads_;
    /// The screen and the finger that have each `Event::index`.
    std::array<std::optional<std::pair<SDL_TouchID, SDL_FingerID>>, 10> fingers_;
};

} // namespace rondo::platform
