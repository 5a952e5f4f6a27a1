// Everything that reaches a tick from outside. History logs it, so a tick can run again.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace rondo {

/// Something that a device did. Names and numbers are those of the web platform.
struct InputEvent {
    enum class Kind : std::uint8_t {
        KeyDown, ///< `code`. A held key does not repeat.
        KeyUp,
        PointerMove, ///< `x` and `y`, in pixels from the top left of the view.
        PointerDown, ///< `x`, `y` and `index`: 0 left, 1 middle, 2 right.
        PointerUp,
        Wheel,      ///< `x`, `y` and `value`, in notches towards the user.
        PadConnect, ///< `pad`, from 0 to 7.
        PadDisconnect,
        PadButton, ///< `pad`, `index` in the standard gamepad layout, and `value` from 0 to 1.
        PadAxis,   ///< `pad`, `index` in the standard gamepad layout, and `value` from -1 to 1.
        Resize,    ///< `x` and `y`, the view's size in pixels. It is 1280 by 720 until the first of these.
        /// `code`, the path of a file that the player has supplied. Rules get its path on the `assets::Shelf` instead.
        Drop,
        TouchDown, ///< `x`, `y` and `index`, which stands for the finger until it lifts.
        TouchMove,
        TouchUp,
        PointerLock, ///< `value`: 1 once the mouse is captured, and 0 once it is free. Captured, it has no bounds.
    };

    Kind kind = Kind::KeyDown;
    std::string code; ///< The key's place on the keyboard: "KeyW", "Space", "ArrowLeft".
    double x = 0, y = 0, value = 0;
    std::uint8_t index = 0, pad = 0;

    bool operator==(const InputEvent&) const = default;
};

struct InputAxis {
    std::string name;
    double value = 0; ///< From -1 to 1.

    bool operator==(const InputAxis&) const = default;
};

/// A place in a player's view: from its middle, to the right and up, in halves of its height.
struct ViewPoint {
    double x = 0, y = 0;

    bool operator==(const ViewPoint&) const = default;
};

/// What a menu would call the control of an action, or of half an axis: `{"jump", "Space"}`, `{"moveX-", "A"}`.
struct ControlLabel {
    std::string name, label;

    bool operator==(const ControlLabel&) const = default;
};

/// What a `StorageRequest` to load found.
struct LoadedData {
    std::string scope, slot;
    std::string data; ///< JSON: "null" for a slot that is empty or could not be read.

    bool operator==(const LoadedData&) const = default;
};

/// How the saves that earlier ticks asked for are getting on.
enum class SaveProgress : std::uint8_t { Idle, Saving, Failed };

inline constexpr std::size_t kMaxPlayers = 8;

/// What the first player did, what concerns the whole game, and the frames of any other players.
struct InputFrame {
    std::vector<InputEvent> events; ///< Since the last tick, in order.
    /// The game's named actions: those that are held, and those that began since the last tick.
    std::vector<std::string> pressed, justPressed;
    std::vector<InputAxis> axes;
    double lookX = 0, lookY = 0; ///< How far the player turned the view since the last tick, in pixels.
    std::vector<LoadedData> loaded;
    SaveProgress saves = SaveProgress::Idle;
    std::vector<std::string> edits; ///< Changes made in the inspector, each a JSON object. They apply before any rule.
    bool absent = false;            ///< The player has left, or has yet to join.
    std::optional<ViewPoint> pointer; ///< Where the mouse or a finger last was. None for a mouse that is captured.
    std::vector<ControlLabel> labels; ///< Those that a rule has asked for, or that have just changed.
    /// Players 1 and up. Theirs have no `loaded`, `saves`, `edits` or `others`.
    std::vector<InputFrame> others;

    [[nodiscard]] std::size_t playerCount() const { return 1 + others.size(); }
    /// This frame itself for 0. A player beyond the count is absent, and does nothing.
    [[nodiscard]] const InputFrame& player(std::size_t index) const;
    /// The same, for writing. The count grows to include it.
    [[nodiscard]] InputFrame& addPlayer(std::size_t index);

    [[nodiscard]] bool isPressed(std::string_view action) const;
    [[nodiscard]] bool wasJustPressed(std::string_view action) const;
    /// 0 for an axis that is not listed.
    [[nodiscard]] double axis(std::string_view name) const;

    bool operator==(const InputFrame&) const = default;
};

} // namespace rondo
