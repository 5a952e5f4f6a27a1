#include "input_queue.hpp"

#include <utility>

namespace rondo::player {
namespace {

using enum InputEvent::Kind;

/// Nothing for what only a text field wants.
std::optional<InputEvent::Kind> kindOf(const platform::Event& event) {
    using From = platform::Event::Kind;
    switch (event.kind) {
    case From::KeyDown: return KeyDown;
    case From::KeyUp: return KeyUp;
    case From::PointerMove: return PointerMove;
    case From::PointerDown: return PointerDown;
    case From::PointerUp: return PointerUp;
    case From::Wheel: return Wheel;
    case From::PadConnect: return PadConnect;
    case From::PadDisconnect: return PadDisconnect;
    case From::PadButton: return PadButton;
    case From::PadAxis: return PadAxis;
    case From::Resize: return Resize;
    case From::Drop: return Drop;
    case From::TouchDown: return TouchDown;
    case From::TouchMove: return TouchMove;
    case From::TouchUp: return TouchUp;
    case From::KeyRepeat:
    case From::Text: break;
    }
    return std::nullopt;
}

bool isPress(const InputEvent& event) {
    return event.kind == KeyDown || event.kind == PointerDown || event.kind == TouchDown ||
           (event.kind == PadButton && event.value == 1);
}

bool isRelease(const InputEvent& event) {
    return event.kind == KeyUp || event.kind == PointerUp || event.kind == TouchUp ||
           (event.kind == PadButton && event.value == 0);
}

bool isOfMouse(const InputEvent& event) {
    return event.kind == PointerMove || event.kind == PointerDown || event.kind == PointerUp || event.kind == Wheel;
}

bool isOfSameControl(const InputEvent& a, const InputEvent& b) {
    return a.kind == b.kind && a.code == b.code && a.pad == b.pad && a.index == b.index;
}

/// A mouse can report a thousand places a second, and history would keep them all.
bool supersedes(const InputEvent& next, const InputEvent& last) {
    return (next.kind == PointerMove || next.kind == PadAxis || next.kind == TouchMove || next.kind == Resize) &&
           isOfSameControl(next, last);
}

} // namespace

InputQueue::InputQueue(const Controls& controls, std::size_t players) {
    for (Controls& share : shareOut(controls, players)) players_.emplace_back(std::move(share));
}

void InputQueue::add(const platform::Event& event) {
    const std::optional<InputEvent::Kind> kind = kindOf(event);
    if (!kind) return;
    InputEvent next{*kind, std::string(event.key), event.x, event.y, event.value, event.index, event.pad};
    if (kind == Drop) next.code = event.file;
    if (kind == PointerMove) moveMouse(event);
    if (kind == PointerDown) mouseButtons_ |= 1U << event.index % 32;
    if (kind == PointerUp) mouseButtons_ &= ~(1U << event.index % 32);
    if (captured_ && isOfMouse(next)) {
        next.x = mouseX_;
        next.y = mouseY_;
    }
    pending_.push_back(std::move(next));
}

void InputQueue::moveMouse(const platform::Event& motion) {
    // The window would stop a captured mouse at its edges, and a script would then see no movement.
    mouseX_ = captured_ ? mouseX_ + motion.dx : motion.x;
    mouseY_ = captured_ ? mouseY_ + motion.dy : motion.y;
    if (!captured_ && mouseButtons_ == 0) return;
    for (Actions& player : players_) player.turn(motion.dx, motion.dy, captured_);
}

void InputQueue::addWhileStopped(const platform::Event& event) {
    const std::optional<InputEvent::Kind> kind = kindOf(event);
    if (!kind || kind == PointerDown || kind == TouchDown || kind == Wheel || kind == Drop) return;
    const auto isItsPress = [&](const InputEvent& old) { return old.kind == KeyDown && old.code == event.key; };
    if (kind == KeyUp && std::erase_if(pending_, isItsPress) > 0) return;
    const InputEvent next{.kind = *kind, .code = std::string(event.key), .index = event.index, .pad = event.pad};
    std::erase_if(pending_, [&](const InputEvent& old) { return isOfSameControl(old, next); });
    platform::Event still = event;
    still.dx = still.dy = 0;
    add(still);
}

void InputQueue::setCaptured(bool captured) {
    if (std::exchange(captured_, captured) != captured)
        pending_.push_back({.kind = PointerLock, .value = captured ? 1.0 : 0.0});
}

InputFrame& InputQueue::take() {
    // Whoever had it last may have added to it.
    taken_.events.clear();
    taken_.loaded.clear();
    taken_.edits.clear();
    taken_.saves = SaveProgress::Idle;
    taken_.others.resize(players_.size() - 1);

    bool pressed = false, tapped = false;
    auto next = pending_.begin();
    for (; next != pending_.end() && !(tapped && isPress(*next)); ++next) {
        pressed = pressed || isPress(*next);
        tapped = tapped || (pressed && isRelease(*next));
        deliver(*next);
    }
    pending_.erase(pending_.begin(), next);

    for (std::size_t player = 0; player < players_.size(); player++) {
        InputFrame& frame = taken_.addPlayer(player);
        frame.absent = false;
        frame.labels.clear();
        players_[player].take(frame);
    }
    taken_.pointer = pointer_;
    return taken_;
}

void InputQueue::deliver(const InputEvent& event) {
    for (Actions& player : players_) player.follow(event);
    followPointer(event);
    if (!taken_.events.empty() && supersedes(event, taken_.events.back())) taken_.events.pop_back();
    taken_.events.push_back(event);
}

void InputQueue::followPointer(const InputEvent& event) {
    if (event.kind == Resize) {
        width_ = event.x;
        height_ = event.y;
    } else if (event.kind == PointerLock) {
        locked_ = event.value != 0;
        pointer_.reset();
    }
    const bool isOfFinger = event.kind == TouchDown || event.kind == TouchMove;
    if (isOfFinger ? players_[0].touch().isFree(event.index) : isOfMouse(event) && !locked_)
        pointer_ = {(2 * event.x - width_) / height_, (height_ - 2 * event.y) / height_};
}

} // namespace rondo::player
