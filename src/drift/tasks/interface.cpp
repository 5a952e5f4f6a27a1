// The methods of `Systems` that are about events and machines.
#include "parts.hpp"

namespace rondo::drift {

Status Systems::Parts::carryOut() {
    // A listener or a C++ system is calling, and whoever runs that will see to it.
    return runtime.tick ? Status() : betweenTicks([this] { return tasks->settle({}); });
}

Status Systems::listen(std::string_view event, Listener listener) {
    return parts_->tasks->listen(event, std::move(listener));
}

void Systems::setAudienceFinder(AudienceFinder finder) {
    lasting_->hooks.findAudiences = std::move(finder);
}

Status Systems::emit(std::string_view event, std::string_view json) {
    RONDO_TRY(parts_->tasks->emit(event, json));
    return parts_->carryOut();
}

Result<MachineId> Systems::createMachine(std::string_view file) {
    Result<MachineId> machine = parts_->tasks->createMachine(file);
    RONDO_TRY(machine);
    Status entered = parts_->carryOut();
    if (entered) return machine;
    RONDO_TRY(destroyMachine(*machine));
    return std::unexpected(std::move(entered.error()));
}

Status Systems::send(MachineId machine, std::string_view event, std::string_view json) {
    RONDO_TRY(parts_->tasks->send(machine, event, json));
    return parts_->carryOut();
}

Status Systems::destroyMachine(MachineId machine) {
    parts_->tasks->destroyMachine(machine);
    return parts_->carryOut();
}

std::string_view Systems::stateOf(MachineId machine) const {
    return parts_->tasks->stateOf(machine);
}

} // namespace rondo::drift
