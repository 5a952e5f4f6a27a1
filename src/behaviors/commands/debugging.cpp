// Commands that only help to see what a script is doing.
#include "command.hpp"

namespace rondo::behaviors::read {
namespace {

/// A 2D game may leave out `z`.
std::array<double, 3> readPoint(Command& in, std::string_view key) {
    const std::string_view expected = in.context.is2d() ? "{x, y}" : "{x, y, z}";
    const Json* point = in.value(key, expected);
    if (!point || !in.isObject(key, *point, expected)) return {};
    Fields parts(*point, in.fault(), key);
    const std::array result{parts.number("x"), parts.number("y"),
                            in.context.is2d() ? parts.optionalNumber("z").value_or(0) : parts.number("z")};
    parts.done();
    return result;
}

} // namespace

void drawLine(Command& in) {
    const DebugLine line{readPoint(in, "from"), readPoint(in, "to"),
                         in.optionalColor("color").value_or(0xffffff) << 8 | 0xff};
    if (in.done()) in.later([line](Stage& stage, Entity) { stage.context.tick.outbox.draw(line); });
}

} // namespace rondo::behaviors::read
