#include "input_queue.hpp"

#include <utility>

namespace rondo::player {
namespace {

InputEvent::Kind kindOf(const platform::Event& event) {
    using From = platform::Event::Kind;
    using To = InputEvent::Kind;
    switch (event.kind) {
    case From::KeyDown: return To::KeyDown;
    case From::KeyUp: return To::KeyUp;
    case From::PointerMove: return To::PointerMove;
    case From::PointerDown: return To::PointerDown;
    case From::PointerUp: return To::PointerUp;
    case From::Wheel: return To::Wheel;
    case From::PadConnect: return To::PadConnect;
    case From::PadDisconnect: return To::PadDisconnect;
    case From::PadButton: return To::PadButton;
    case From::PadAxis: return To::PadAxis;
    case From::Resize: return To::Resize;
    case From::Drop: return To::Drop;
    default: break;
    }
    std::unreachable();
}

/// A mouse can report a thousand places a second, and history would keep them all.
bool supersedes(const InputEvent& next, const InputEvent& last) {
    using enum InputEvent::Kind;
    return (next.kind == PointerMove || next.kind == PadAxis || next.kind == Resize) && next.kind == last.kind &&
           next.pad == last.pad && next.index == last.index;
}

} // namespace

void InputQueue::add(const platform::Event& event) {
    if (event.kind > platform::Event::Kind::Drop) return;
    InputEvent next{kindOf(event), std::string(event.key), event.x, event.y, event.value, event.index, event.pad};
    if (next.kind == InputEvent::Kind::Drop) next.code = event.file;
    if (!pending_.events.empty() && supersedes(next, pending_.events.back())) pending_.events.pop_back();
    pending_.events.push_back(std::move(next));
}

void InputQueue::addWhileStopped(const platform::Event& event) {
    using enum platform::Event::Kind;
    if (event.kind > Drop || event.kind == KeyDown || event.kind == PointerDown || event.kind == Wheel ||
        event.kind == Drop)
        return;
    std::erase_if(pending_.events, [&](const InputEvent& old) {
        return old.kind == kindOf(event) && old.code == event.key && old.index == event.index && old.pad == event.pad;
    });
    add(event);
}

InputFrame& InputQueue::take() {
    std::swap(pending_, taken_);
    pending_.events.clear();
    pending_.loaded.clear();
    pending_.saves = SaveProgress::Idle;
    actions_.apply(taken_);
    return taken_;
}

} // namespace rondo::player
