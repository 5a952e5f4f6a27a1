// `drift/debug`. Lines leave through the outbox, and nothing comes back.
#include "host/modules/binding.hpp"
#include "host/modules/modules.hpp"

namespace rondo::drift {

void addDebugModule(std::vector<HostFunction>& table) {
    ModuleBuilder module("drift/debug", table);
    module.add("line",
               {"x0 y0 z0 x1 y1 z1 r g b", Effect::DebugDraw,
                "Shows a line until the next tick. Its channels run from 0 to 1."},
               [](Ecs& ecs, Vec3 from, Vec3 to, Vec3 color) {
                   const auto byte = [](double channel) { return static_cast<std::uint32_t>(share(channel) * 255); };
                   const std::uint32_t rgba = byte(color.x) << 24 | byte(color.y) << 16 | byte(color.z) << 8 | 0xff;
                   if (TickContext* tick = ecs.runtime().tick)
                       tick->outbox.draw({{from.x, from.y, from.z}, {to.x, to.y, to.z}, rgba});
               });
}

} // namespace rondo::drift
