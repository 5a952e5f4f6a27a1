// Which buttons the mouse, fingers, keys and gamepads are on, and what those press.
#pragma once

#include <rondo/platform/window.hpp>
#include <rondo/ui/painter.hpp>
#include <rondo/world/input.hpp>

namespace rondo::player {

struct ButtonLook {
    bool hovered = false, held = false, focused = false;
};

class Buttons {
public:
    struct Target {
        std::uint64_t id = 0; ///< The hash of its widget's.
        ui::Box box;
        bool isInMenu = false;
        std::uint32_t player = 0;
    };

    /// Between these two, a frame lists the buttons that can be pressed, the lowest first.
    void begin() { targets_.clear(); }
    void add(const Target& target, std::string_view action);
    void end();

    [[nodiscard]] ButtonLook lookOf(std::uint64_t id) const;
    [[nodiscard]] bool hasMenu() const { return focus_ != 0; }

    [[nodiscard]] bool offer(const platform::Event& event);
    void press(InputFrame& frame);

private:
    /// The mouse, one finger, one key or one gamepad.
    struct Source {
        platform::Event::Kind kind;
        std::uint8_t index = 0;
        std::string_view key;

        bool operator==(const Source&) const = default;
    };
    struct Press {
        Source source;
        Target target;
        std::string action;
        bool isNew = true;      ///< No tick has heard of it.
        bool isDown = true;     ///< The source has not let go.
        bool isOnButton = true; ///< The button is still there.
    };

    [[nodiscard]] const Target* at(double x, double y) const;
    [[nodiscard]] const Target* find(std::uint64_t id) const;
    // These return whether they took the event.
    bool push(const Source& source, const Target* target);
    bool release(const Source& source);
    bool moveFocus(int right, int down);
    bool offerKey(std::string_view key);
    bool offerPadButton(const platform::Event& event);
    void followStick(const platform::Event& event);

    std::vector<Target> targets_;
    std::vector<std::string> actions_; ///< Of the targets. Any more are kept for their memory.
    std::vector<Press> presses_;
    std::optional<std::pair<double, double>> pointer_;
    std::uint64_t focus_ = 0;
    std::array<std::array<int, 2>, 8> leanings_{}; ///< Of each gamepad's left stick: -1, 0 or 1 each way.
};

} // namespace rondo::player
