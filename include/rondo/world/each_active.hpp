#pragma once

#include <rondo/world/world.hpp>

namespace rondo {

/// Calls `visit` with each active entity that has the component, in no order. It must add and remove nothing.
void forEachActive(const World& world, ComponentId component, const auto& visit) {
    for (const Table& table : world.tables()) {
        if (!table.has(component) || table.has(ComponentId::Inactive)) continue;
        for (const std::uint32_t slot : table.slots()) visit(world.entityAt(slot));
    }
}

} // namespace rondo
