#include "host/types.hpp"

#include <rondo/world/world.hpp>

namespace rondo::drift {

std::span<const HostType> hostTypes() {
    static const std::vector<HostType> types{
        {.name = "Actions", .resource = 0},
        {.name = "Touch", .resource = 0},
        {.name = "PhysicsWorld", .resource = 0, .needsBodies = true},
        {.name = "Colliders", .resource = 0, .needsBodies = true},
        {.name = "Wind", .resource = 0},
        {.name = "Store", .resource = 0},
        {.name = "Node", .holds = Type::Entity, .resource = toSlot(World::root())},
        {"Sound", Type::String},
        {.name = "ContactKind", .variants = {"Enter", "Stay", "Exit"}},
        {.name = "SaveStatus", .variants = {"Idle", "Pending", "Saving", "Failed"}},
    };
    return types;
}

} // namespace rondo::drift
