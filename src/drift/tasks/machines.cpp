// State machines: those that C++ makes and drives, and those that entities have, which hear the game's events.
#include "tasks/tasks.hpp"

namespace rondo::drift {

std::span<const MachineState> Tasks::statesOf(const MachineType& type) const {
    return std::span(tables_.states).subspan(type.firstState, type.stateCount);
}

ComponentId Tasks::componentOf(std::uint32_t type) const {
    return program_.components[*tables_.machines[type].component].id;
}

TaskSlot& Tasks::machineOf(std::uint32_t type, Entity entity) {
    std::vector<TaskSlot>& index = machinesByEntity_[type];
    if (entity.slot >= index.size()) index.resize(entity.slot + 1);
    return index[entity.slot];
}

void Tasks::indexMachines() {
    for (std::vector<TaskSlot>& index : machinesByEntity_) index.clear();
    for (const TaskSlot slot : machines_)
        if (const Task& machine = tree_[slot]; machine.entity)
            machineOf(tables_.states[machine.at].machine, machine.entity) = slot;
    prunedAt_ = completeAt_ = std::nullopt;
}

Result<TaskSlot> Tasks::addMachine(std::uint32_t state, Entity entity) {
    const Result<TaskSlot> machine = start({.phase = Task::Phase::Machine, .entity = entity});
    if (!machine) return machine;
    machines_.push_back(*machine);
    setState(*machine, state);
    return machine;
}

void Tasks::setState(TaskSlot machine, std::uint32_t state) {
    tree_.endChildren(machine, 0);
    tree_[machine].at = state;
    if (const Entity entity = tree_[machine].entity; entity && !isOrphan(tree_[machine]))
        world_.set(entity, componentOf(tables_.states[state].machine), 0, FieldValue(stateNames_[state]));
}

Status Tasks::enter(TaskSlot machine) {
    const std::optional<std::uint32_t> function = tables_.states[tree_[machine].at].enter;
    if (!function) return {};
    Result<TaskSlot> task = start({.phase = Task::Phase::Running, .owner = machine});
    RONDO_TRY(task);
    const Entity self = tree_[machine].entity;
    RONDO_TRY(run(*function, {*task, 0, 0, toSlot(self)}, self));
    stopped(*task);
    return {};
}

Status Tasks::tell(TaskSlot machine, std::uint32_t event) {
    const Entity self = tree_[machine].entity;
    for (const MachineState::Handler& handler : tables_.states[tree_[machine].at].handlers)
        if (handler.event == event) return run(handler.function, {machine, toSlot(self), event_}, self);
    return {};
}

// Those of C++

std::optional<TaskSlot> Tasks::findMachine(MachineId machine) const {
    const auto serialOf = [this](TaskSlot slot) { return MachineId{tree_[slot].serial}; };
    const auto found = std::ranges::lower_bound(machines_, machine, {}, serialOf);
    if (found == machines_.end() || serialOf(*found) != machine || tree_[*found].entity) return std::nullopt;
    return *found;
}

Result<MachineId> Tasks::createMachine(std::string_view file) {
    const auto type = std::ranges::find(tables_.machines, file, &MachineType::file);
    if (type == tables_.machines.end()) {
        std::vector<std::string_view> files(tables_.machines.size());
        std::ranges::transform(tables_.machines, files.begin(), &MachineType::file);
        return fail("drift.unknown-machine", format("there is no file {} that declares states", quote(file)), {},
                    suggestWord(file, files));
    }
    return addMachine(type->firstState, {}).transform([this](TaskSlot slot) {
        return requests_.emplace_back(Request::Kind::Enter, MachineId{tree_[slot].serial}).machine;
    });
}

Status Tasks::send(MachineId machine, std::string_view event, std::string_view json) {
    if (!findMachine(machine)) return fail("drift.unknown-machine", "the machine does not exist, or not any more");
    if (const Channel* channel = findChannel(event))
        requests_.push_back({Request::Kind::Send, machine, channel, std::string(json)});
    return {};
}

Status Tasks::tellOne(TaskSlot machine, const Channel& channel, std::string_view json) {
    for (const MachineState::Handler& handler : tables_.states[tree_[machine].at].handlers) {
        if (channelsByEvent_[handler.event] != &channel) continue;
        RONDO_TRY(unpack(handler.event, json));
        return tell(machine, handler.event);
    }
    return {};
}

void Tasks::destroyMachine(MachineId machine) {
    if (findMachine(machine)) requests_.push_back({Request::Kind::Destroy, machine});
}

std::string_view Tasks::stateOf(MachineId machine) const {
    const std::optional<TaskSlot> slot = findMachine(machine);
    return slot ? tables_.states[tree_[*slot].at].name : "";
}

// Those of entities

bool Tasks::isOrphan(const Task& machine) const {
    return machine.entity && !(world_.active(machine.entity) &&
                               world_.has(machine.entity, componentOf(tables_.states[machine.at].machine)));
}

void Tasks::endOrphans() {
    if (std::exchange(prunedAt_, world_.layoutVersion()) == world_.layoutVersion()) return;
    std::erase_if(machines_, [this](TaskSlot slot) {
        const Task& machine = tree_[slot];
        if (!isOrphan(machine)) return false;
        machineOf(tables_.states[machine.at].machine, machine.entity) = kModule;
        tree_.end(slot);
        return true;
    });
}

Status Tasks::startNewcomers() {
    endOrphans();
    const std::uint64_t layout = world_.layoutVersion();
    if (completeAt_ == layout) return {};
    for (std::uint32_t type = 0; type < tables_.machines.size(); type++) {
        if (!tables_.machines[type].component) continue;
        entities_.clear();
        world_.collect({.all = {componentOf(type)}}, entities_);
        // An entity that an `enter` makes may find its slot still taken. It starts on the next tick.
        for (const Entity entity : entities_)
            if (machineOf(type, entity) == kModule && world_.active(entity) && world_.has(entity, componentOf(type)))
                RONDO_TRY(startMachine(type, entity));
    }
    completeAt_ = layout;
    return {};
}

Status Tasks::startMachine(std::uint32_t type, Entity entity) {
    const MachineType& declared = tables_.machines[type];
    const std::span<const MachineState> states = statesOf(declared);
    const std::string name(world_.texts()[world_.get(entity, componentOf(type), 0).as<TextId>()]);
    const auto named = std::ranges::find(states, name, &MachineState::name);
    // With a name that is wrong it still starts, so that a game that keeps going hears of that once.
    const auto offset = static_cast<std::uint32_t>(named == states.end() ? 0 : named - states.begin());
    Result<TaskSlot> machine = addMachine(declared.firstState + offset, entity);
    if (!machine) machine.error().where = declared.where;
    RONDO_TRY(machine);
    machineOf(type, entity) = *machine;
    RONDO_TRY(enter(*machine));
    if (named != states.end()) return {};
    std::vector<std::string_view> names(states.size());
    std::ranges::transform(states, names.begin(), &MachineState::name);
    return std::unexpected(Error{.code = "drift.unknown-state",
                                 .message = format("{} has no state {} to start in", declared.file, quote(name)),
                                 .where = declared.where,
                                 .hint = suggestWord(name, names),
                                 .entity = std::string(world_.label(entity))});
}

Status Tasks::tellEntities(std::uint32_t event, std::string_view json, Audience audience) {
    const std::optional<std::uint32_t> type = tables_.events[event].machine;
    if (!type || machines_.empty()) return {};
    Result<Json> payload = unpack(event, json);
    RONDO_TRY(payload);

    std::optional<Entity> target;
    if (!audience.entityId.empty()) target = findById(lane_.ecs, audience.entityId);
    const Shape& shape = program_.shapes[tables_.events[event].shape];
    if (const auto index = shape.find("target")) {
        const Shape::Member& field = shape.members[*index];
        const FullType held = field.type.type == Type::Option ? program_.shapes.elementOf(field.type) : field.type;
        const Json* given = payload->kind == Json::Kind::Object ? payload->find("target") : &*payload;
        if (held.type == Type::Entity && given && given->kind != Json::Kind::Null)
            target = fromSlot<Entity>(runtime_.heap.base()[event_ + field.places.back()]);
    }

    const auto reach = [&](TaskSlot slot) {
        const Task& machine = tree_[slot];
        const bool hears = machine.entity && tables_.states[machine.at].machine == type && !isOrphan(machine) &&
                           machine.entity == target.value_or(machine.entity) &&
                           (audience.tag.empty() || world_.hasTag(machine.entity, audience.tag));
        return hears ? tell(slot, event) : Status();
    };
    if (target) return world_.alive(*target) ? reach(machineOf(*type, *target)) : Status();
    lane_.ecs.work() -= 4 * std::ssize(machines_);
    // NOLINTNEXTLINE(modernize-loop-convert): a listener may add machines meanwhile
    for (std::size_t index = 0, count = machines_.size(); index < count; index++) RONDO_TRY(reach(machines_[index]));
    return {};
}

} // namespace rondo::drift
