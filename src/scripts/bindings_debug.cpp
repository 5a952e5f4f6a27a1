// Lines that scripts draw to see what they are doing.
#include "bindings.hpp"

#include <cmath>

namespace rondo::scripts {
namespace {

constexpr std::uint64_t kLineWork = 2;

/// (x0, y0, z0, x1, y1, z1, rgba). A line that has no place is left out.
JSValue drawLine(const Call& call) {
    if (!call.charge(kLineWork)) return JS_EXCEPTION;
    std::array<double, 7> numbers{};
    for (std::size_t i = 0; i < numbers.size(); i++) {
        numbers[i] = asNumber(call[i]).value_or(NAN);
        if (!std::isfinite(numbers[i])) return JS_UNDEFINED;
    }
    const auto [x0, y0, z0, x1, y1, z1, color] = numbers;
    call.bridge.director().context().outbox.draw({{x0, y0, z0}, {x1, y1, z1}, static_cast<std::uint32_t>(color)});
    return JS_UNDEFINED;
}

} // namespace

void addDebugBindings(Bindings& bindings) {
    bindings.function<drawLine>("drawLine");
}

} // namespace rondo::scripts
