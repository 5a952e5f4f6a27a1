// Bringing the lifecycle to where a saved game has it.
#include "lifecycle.hpp"

namespace rondo::scripts {

void Lifecycle::renumber(const Renumbering& renumbered) {
    places_.clear();
    interrupted_.clear();
    for (const RosterId roster : rosters()) {
        Entity& entity = rosters_[roster].entity;
        entity = renumbered(entity);
        placeOf(entity).roster = roster;
    }
}

void Lifecycle::moveLast(RosterId roster) {
    turns_.push_back(std::exchange(turns_[rosters_[roster].turn], {}));
    emptyTurns_++;
    rosters_[roster].turn = static_cast<std::uint32_t>(turns_.size() - 1);
}

void Lifecycle::moveLast(InstanceId script) {
    unlink(script);
    link(script, UINT32_MAX);
}

bool Lifecycle::catchUp(RosterId roster) {
    if (!refresh(roster)) return false;
    // By place, since a hook may add or destroy scripts.
    for (std::uint32_t index = 0; index < count(roster); index++)
        if (!refresh(at(roster, index), false)) return false;
    return true;
}

bool Lifecycle::catchUp(InstanceId script, Method method) {
    const Instance& instance = instances_[script];
    if (instance.destroyed) return true;
    if (method == Method::PostInitialize) return instance.postInitialized || postInitialize(script);
    return startIfDue(script) && (instances_[script].initialized || initialize(script));
}

} // namespace rondo::scripts
