// Tasks and state machines as they pass from one program to the next.
#include "tasks/tasks.hpp"
#include "reload/frames.hpp"

namespace rondo::drift {

std::set<std::uint32_t> Tasks::waitingFunctions() const {
    std::set<std::uint32_t> functions;
    for (const TaskTree::Turn& turn : tree_.turns())
        if (const Task& task = tree_[static_cast<TaskSlot>(turn.task)]; task.phase == Task::Phase::Waiting)
            functions.insert(tables_.awaits[task.at].function);
    return functions;
}

std::vector<std::optional<std::uint32_t>> Tasks::matchStates(const TaskTables& old, Diagnostics& diagnostics) {
    std::vector<std::optional<std::uint32_t>> heirs(old.states.size());
    for (std::size_t index = 0; index < old.states.size(); index++) {
        const MachineState& state = old.states[index];
        const auto type = std::ranges::find(tables_.machines, old.machines[state.machine].file, &MachineType::file);
        if (type == tables_.machines.end()) continue;
        const std::span<const MachineState> states = statesOf(*type);
        if (const auto heir = std::ranges::find(states, state.name, &MachineState::name); heir != states.end()) {
            heirs[index] = type->firstState + static_cast<std::uint32_t>(heir - states.begin());
            continue;
        }
        diagnostics.warning(
            "DS0937",
            format("the state {} has gone, so whatever was in it starts again in {}", state.name, states[0].name),
            type->where);
        if (!type->component) continue;
        const ComponentId component = program_.components[*type->component].id;
        entities_.clear();
        world_.collect({.all = {component}, .none = {}}, entities_);
        for (const Entity entity : entities_)
            if (world_.texts()[world_.get(entity, component, 0).as<TextId>()] == state.name)
                world_.set(entity, component, 0, FieldValue(stateNames_[type->firstState]));
    }
    return heirs;
}

void Tasks::inheritMachines(const TaskTables& old, Diagnostics& diagnostics) {
    const std::vector<std::optional<std::uint32_t>> heirs = matchStates(old, diagnostics);
    std::erase_if(machines_, [&](TaskSlot slot) {
        Task& machine = tree_[slot];
        const std::optional<std::uint32_t> heir = heirs[machine.at];
        const std::string_view file = old.machines[old.states[machine.at].machine].file;
        const auto type = std::ranges::find(tables_.machines, file, &MachineType::file);
        // An entity whose state has gone gets a new machine on the next tick, like any newcomer.
        const bool ends = type == tables_.machines.end() || (machine.entity && !(heir && type->component));
        if (ends) {
            tree_.end(slot);
        } else if (heir) {
            machine.at = *heir;
        } else {
            setState(slot, type->firstState);
            requests_.emplace_back(Request::Kind::Enter, MachineId{machine.serial});
        }
        return ends;
    });
    indexMachines();
}

void Tasks::inherit(const Tasks& old, Diagnostics& diagnostics) {
    if (!isUsed_) return;
    const std::size_t errors = diagnostics.errorCount();
    tree_ = old.tree_;
    machines_ = old.machines_;
    inheritMachines(old.tables_, diagnostics);

    // Owners come before what they own, so a task that is cancelled here never gets as far as a refusal.
    const TypeMatch types(old.program_, program_);
    std::map<std::uint32_t, Passage> passages; // By old await.
    std::vector<std::pair<TaskSlot, const Passage*>> moving;
    for (const TaskTree::Turn& turn : old.tree_.turns()) {
        const auto slot = static_cast<TaskSlot>(turn.task);
        if (tree_[slot].phase != Task::Phase::Waiting) continue;
        const auto [entry, isNew] = passages.try_emplace(tree_[slot].at);
        if (isNew) entry->second = planPassage(types, old.tables_.awaits[entry->first], diagnostics);
        if (entry->second.fate == Passage::Fate::Ends)
            tree_.end(slot);
        else
            moving.emplace_back(slot, &entry->second);
    }
    if (diagnostics.errorCount() > errors) return;

    const auto moveAll = [&]() -> Status {
        ValueMover values(types, old.runtime_.heap, lane_);
        for (const auto [slot, passage] : moving) {
            Result<Ref> frame = moveFrame(types, old.runtime_.heap, tree_[slot].frame, *passage, values, runtime_.heap);
            RONDO_TRY(frame);
            tree_[slot].at = passage->await;
            tree_[slot].frame = *frame;
        }
        return values.finish();
    };
    lane_.ecs.leaveSystems();
    if (Status status = settle(moveAll()); !status) diagnostics.add(std::move(status.error()));
}

} // namespace rondo::drift
