// `drift/debug`. Lines leave through the outbox, and nothing comes back.
#include "host/modules/binding.hpp"
#include "host/modules/modules.hpp"

namespace rondo::drift {

void addDebugModule(std::vector<HostFunction>& table) {
    ModuleBuilder module("drift/debug", table);
    module.add(
        "line",
        {"x0 y0 z0 x1 y1 z1 rgb", Effect::DebugDraw, "Shows a line until the next tick, in the colour `0xRRGGBB`."},
        [](Ecs& ecs, Vec3 from, Vec3 to, std::uint32_t rgb) {
            if (TickContext* tick = ecs.runtime().tick)
                tick->outbox.draw({{from.x, from.y, from.z}, {to.x, to.y, to.z}, rgb << 8 | 0xff});
        });
}

} // namespace rondo::drift
