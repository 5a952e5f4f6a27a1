#include "buttons.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

namespace rondo::player {
namespace {

using Kind = platform::Event::Kind;

/// They pile up while the game is stopped.
constexpr std::size_t kMostPresses = 32;

struct Way {
    std::string_view arrow, letter;
    std::uint8_t padButton;
    int right, down;
};
constexpr std::array<Way, 4> kWays{{{"ArrowUp", "KeyW", 12, 0, -1},
                                    {"ArrowDown", "KeyS", 13, 0, 1},
                                    {"ArrowLeft", "KeyA", 14, -1, 0},
                                    {"ArrowRight", "KeyD", 15, 1, 0}}};

void include(std::vector<std::string>& actions, const std::string& action) {
    if (!std::ranges::contains(actions, action)) actions.push_back(action);
}

} // namespace

void Buttons::add(const Target& target, std::string_view action) {
    if (actions_.size() == targets_.size()) actions_.emplace_back();
    actions_[targets_.size()] = action;
    targets_.push_back(target);
}

void Buttons::end() {
    for (Press& press : presses_) press.isOnButton = press.isOnButton && find(press.target.id);
    if (const Target* focused = find(focus_); focused && focused->isInMenu) return;
    const auto first = std::ranges::find_if(targets_, &Target::isInMenu);
    focus_ = first != targets_.end() ? first->id : 0;
}

const Buttons::Target* Buttons::at(double x, double y) const {
    for (const Target& target : std::views::reverse(targets_))
        if (target.box.contains(x, y)) return &target;
    return nullptr;
}

const Buttons::Target* Buttons::find(std::uint64_t id) const {
    const auto found = std::ranges::find(targets_, id, &Target::id);
    return found != targets_.end() ? &*found : nullptr;
}

ButtonLook Buttons::lookOf(std::uint64_t id) const {
    const Target* hovered = pointer_ ? at(pointer_->first, pointer_->second) : nullptr;
    const auto holds = [id](const Press& press) { return press.target.id == id && press.isDown && press.isOnButton; };
    return {hovered && hovered->id == id, std::ranges::any_of(presses_, holds), focus_ == id};
}

bool Buttons::push(const Source& source, const Target* target) {
    if (!target) return false;
    if (target->isInMenu) focus_ = target->id;
    release(source);
    if (presses_.size() == kMostPresses) presses_.erase(presses_.begin());
    presses_.push_back({source, *target, actions_[target - targets_.data()]});
    return true;
}

bool Buttons::release(const Source& source) {
    bool wasDown = false;
    for (Press& press : presses_)
        if (press.source == source) wasDown |= std::exchange(press.isDown, false);
    return wasDown;
}

/// To the nearest button that way, with a strong liking for those that are even partly in line. From the last, it goes
/// round to the first.
bool Buttons::moveFocus(int right, int down) {
    const Target* from = find(focus_);
    if (!from) return false;
    std::pair best(2, 0.0);
    for (const Target& to : targets_) {
        const double x = to.box.x - from->box.x + (to.box.width - from->box.width) / 2;
        const double y = to.box.y - from->box.y + (to.box.height - from->box.height) / 2;
        const double ahead = x * right + y * down, aside = std::abs(x * down - y * right);
        // How far apart their middles are when their edges touch.
        const double wide = (from->box.width + to.box.width) / 2, high = (from->box.height + to.box.height) / 2;
        const auto [along, across] = right != 0 ? std::pair(wide, high) : std::pair(high, wide);
        if (!to.isInMenu || std::abs(ahead) < 0.75 * along) continue;
        const double offLine = std::max(aside - across, 0.0);
        if (const std::pair cost(ahead > 0 ? 0 : 1, ahead + 3 * offLine + aside / 100); cost < best) {
            best = cost;
            focus_ = to.id;
        }
    }
    return true;
}

bool Buttons::offerKey(std::string_view key) {
    if (key == "Enter" || key == "NumpadEnter" || key == "Space") return push({Kind::KeyDown, 0, key}, find(focus_));
    const auto* way = std::ranges::find_if(kWays, [&](const Way& it) { return it.arrow == key || it.letter == key; });
    return way != kWays.end() && moveFocus(way->right, way->down);
}

bool Buttons::offerPadButton(const platform::Event& event) {
    const Source pad{Kind::PadButton, event.pad};
    if (event.index == 0) return event.value > 0.5 ? push(pad, find(focus_)) : release(pad);
    const auto* way = std::ranges::find(kWays, event.index, &Way::padButton);
    return way != kWays.end() && event.value > 0.5 && moveFocus(way->right, way->down);
}

void Buttons::followStick(const platform::Event& event) {
    if (event.index > 1 || event.pad >= leanings_.size()) return;
    int& leaning = leanings_[event.pad][event.index];
    // It must come most of the way back before it counts again.
    const double needed = event.value * leaning > 0 ? 0.3 : 0.6;
    const int now = std::abs(event.value) < needed ? 0 : event.value > 0 ? 1 : -1;
    if (std::exchange(leaning, now) != now && now != 0)
        moveFocus(event.index == 0 ? now : 0, event.index == 1 ? now : 0);
}

bool Buttons::offer(const platform::Event& event) {
    switch (event.kind) {
    case Kind::PointerMove:
        pointer_ = {event.x, event.y};
        if (const Target* target = at(event.x, event.y); target && target->isInMenu) focus_ = target->id;
        return false;
    case Kind::PointerDown: return event.index == 0 && push({Kind::PointerDown}, at(event.x, event.y));
    case Kind::PointerUp: return event.index == 0 && release({Kind::PointerDown});
    case Kind::TouchDown: return push({Kind::TouchDown, event.index}, at(event.x, event.y));
    case Kind::TouchMove:
        return std::ranges::any_of(presses_, [&](const Press& press) {
            return press.isDown && press.source == Source{Kind::TouchDown, event.index};
        });
    case Kind::TouchUp: return release({Kind::TouchDown, event.index});
    case Kind::KeyDown: return offerKey(event.key);
    case Kind::KeyUp: return release({Kind::KeyDown, 0, event.key});
    case Kind::PadButton: return offerPadButton(event);
    case Kind::PadAxis: followStick(event); return false; // The game must not miss its return to the middle.
    case Kind::PadDisconnect: release({Kind::PadButton, event.pad}); return false;
    default: return false;
    }
}

void Buttons::press(InputFrame& frame) {
    for (Press& press : presses_) {
        const std::uint32_t player = press.target.player;
        InputFrame& own = player > 0 && player < frame.playerCount() ? frame.others[player - 1] : frame;
        // A second press of the same action waits for the next tick.
        if (press.isNew && std::ranges::contains(own.justPressed, press.action)) continue;
        if (press.isNew) own.justPressed.push_back(press.action);
        if (press.isNew || (press.isDown && press.isOnButton)) include(own.pressed, press.action);
        press.isNew = false;
    }
    std::erase_if(presses_, [](const Press& press) { return !press.isDown && !press.isNew; });
}

} // namespace rondo::player
