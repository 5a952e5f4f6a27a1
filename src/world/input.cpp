#include <rondo/world/input.hpp>

#include <algorithm>

namespace rondo {

const InputFrame& InputFrame::player(std::size_t index) const {
    static const InputFrame kNobody{.absent = true};
    if (index == 0) return *this;
    return index < playerCount() ? others[index - 1] : kNobody;
}

InputFrame& InputFrame::addPlayer(std::size_t index) {
    if (index > others.size()) others.resize(index);
    return index == 0 ? *this : others[index - 1];
}

bool InputFrame::isPressed(std::string_view action) const {
    return std::ranges::contains(pressed, action);
}

bool InputFrame::wasJustPressed(std::string_view action) const {
    return std::ranges::contains(justPressed, action);
}

double InputFrame::axis(std::string_view name) const {
    const auto found = std::ranges::find(axes, name, &InputAxis::name);
    return found == axes.end() ? 0 : found->value;
}

} // namespace rondo
