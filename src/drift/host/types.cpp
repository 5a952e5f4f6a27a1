#include "host/types.hpp"

namespace rondo::drift {

std::span<const HostType> hostTypes() {
    static const std::vector<HostType> types{
        {"Actions"},
        {"Touch"},
        {"PhysicsWorld"},
        {"Colliders"},
        {"Wind"},
        {"Store"},
        {"Node", Type::Entity},
        {"Sound", Type::String},
        {.name = "ContactKind", .variants = {"Enter", "Stay", "Exit"}},
        {.name = "SaveStatus", .variants = {"Idle", "Pending", "Saving", "Failed"}},
    };
    return types;
}

} // namespace rondo::drift
