// Declarations of events, handlers, tasks and states.
#include "check/body_checker.hpp"

#include <rondo/world/world.hpp>

#include <cctype>

namespace rondo::drift {
namespace {

void reportRepeat(const Module& module, const char* code, std::string_view kind, ast::Word name) {
    module.reporter.error(code, name.span, format("there is already {} {}", kind, quote(name.text)),
                          "give this one another name");
}

/// "rooms/lift_door.drs" gives "LiftDoorMachine".
std::string machineComponentName(std::string_view path) {
    path = path.substr(path.rfind('/') + 1);
    std::string name;
    bool startsWord = true;
    for (const unsigned char letter : path.substr(0, path.rfind('.'))) {
        if (std::isalnum(letter)) name += static_cast<char>(startsWord ? std::toupper(letter) : letter);
        startsWord = !std::isalnum(letter);
    }
    return name + "Machine";
}

/// Adds the names that the block's `become`s give.
void findTransitions(const ast::Block& block, std::vector<std::string_view>& targets) {
    for (const ast::Statement& statement : block) {
        if (statement.kind == ast::Statement::Kind::Become) targets.push_back(statement.name.text);
        for (const ast::Block& inner : statement.blocks) findTransitions(inner, targets);
    }
}

void warnOfLooseEnds(const Module& module) {
    const std::vector<ast::State>& states = module.syntax.states;
    std::set<std::string_view> entered{states[0].name.text}, left;
    for (const ast::State& state : states) {
        std::vector<std::string_view> targets;
        findTransitions(state.enterBody, targets);
        for (const ast::Handler& handler : state.handlers) findTransitions(handler.body, targets);
        for (const std::string_view target : targets) {
            if (!module.states.contains(target)) return; // It has been reported, and may be the missing way in.
            if (target != state.name.text) entered.insert(target);
            left.insert(state.name.text);
        }
    }
    for (const ast::State& state : states) {
        const std::string_view name = state.name.text;
        if (!entered.contains(name))
            module.reporter.warning("DS0280", state.name.span, format("the state {} is never entered", name),
                                    format("write 'become {}' in another state, or remove it", name));
        else if (!left.contains(name) && states.size() > 1)
            module.reporter.warning("DS0282", state.name.span, format("the state {} is never left", name),
                                    "give it a 'become', unless the machine is meant to end here");
    }
}

} // namespace

void Checker::declareEvents(Module& module) {
    for (const ast::Record& syntax : module.syntax.events) {
        const bool isShared = module.successor && module.successor->events.contains(syntax.name.text);
        const auto index = isShared ? module.successor->events[syntax.name.text].index
                                    : static_cast<std::uint32_t>(program_.tasks.events.size());
        const auto [entry, added] = module.events.try_emplace(syntax.name.text, index);
        if (!added) {
            reportRepeat(module, "DS0207", "an event", syntax.name);
            continue;
        }
        if (!isShared)
            program_.tasks.events.push_back(
                {syntax.name.text, declareRecord(module, syntax).index, module.reporter.locate(syntax.name.span)});
        // So that a handler can pass its event on to a function.
        if (!module.origins.contains(syntax.name.text) && !findType(module, syntax.name.text))
            module.types.emplace(syntax.name.text, FullType{Type::Record, program_.tasks.events[index].shape});
        entry->second.dispatcher = addTaskFunction(module, format("emit {}", syntax.name.text));
        entry->second.span = syntax.name.span;
    }
}

void Checker::declareMachine(Module& module) {
    if (module.syntax.states.empty()) return;
    const ast::Word first = module.syntax.states[0].name;
    TaskTables& tables = program_.tasks;
    MachineType machine{.file = module.reporter.file().path(),
                        .firstState = static_cast<std::uint32_t>(tables.states.size()),
                        .where = module.reporter.locate(first.span)};
    for (const ast::State& syntax : module.syntax.states) {
        if (!module.states.try_emplace(syntax.name.text, tables.states.size()).second) {
            reportRepeat(module, "DS0207", "a state", syntax.name);
            continue;
        }
        tables.states.push_back({syntax.name.text, static_cast<std::uint32_t>(tables.machines.size())});
        if (syntax.enter) tables.states.back().enter = addTaskFunction(module, format("state {}", syntax.name.text));
        machine.stateCount++;
    }

    const std::string_view name = program_.madeNames.emplace_back(machineComponentName(machine.file));
    const auto hasKind = [name](const Module& other) {
        return std::ranges::contains(other.syntax.entityKinds, name,
                                     [](const auto& kind) { return kind.own.name.text; });
    };
    if (std::ranges::none_of(modules_, hasKind) && components_.try_emplace(name, program_.components.size()).second) {
        machine.component = program_.components.size();
        const FieldDef state{"state", FieldType::Text, FieldValue(world_.texts().pin(first.text))};
        program_.components.push_back({.definition = {std::string(name), {state}},
                                       .types = {Type::String},
                                       .declared = {Type::String},
                                       .where = machine.where});
    } else {
        module.reporter.warning("DS0905", first.span,
                                format("no entity can have this machine, as there is already a component {}", name),
                                "the machine's component is named after its file, so rename one of the two");
    }
    tables.machines.push_back(std::move(machine));
}

void Checker::declareTasks(Module& module) {
    for (const ast::Function& syntax : module.syntax.tasks) {
        if (module.tasks.contains(syntax.name.text)) {
            reportRepeat(module, "DS0209", "a task", syntax.name);
            continue;
        }
        Module::Signature signature = signatureOf(module, syntax);
        signature.function = addTaskFunction(module, format("task {}", syntax.name.text));
        module.tasks.emplace(syntax.name.text, std::move(signature));
    }
}

std::uint32_t Checker::addTaskFunction(Module& module, std::string name) {
    const std::uint32_t function = addFunction(module, std::move(name));
    program_.functions[function].isTaskOrHandler = true;
    program_.functions[function].retirement = module.retirement;
    return function;
}

Module::Event* Checker::resolveEvent(Module& module, ast::Word name) {
    if (const auto found = module.events.find(name.text); found != module.events.end()) return &found->second;
    if (!module.firstMiss(format("event {}", name.text))) return nullptr;
    const auto elsewhere = std::ranges::find(program_.tasks.events, name.text, &EventType::name);
    module.reporter.error(
        "DS0270", name.span, format("there is no event {}", quote(name.text)),
        elsewhere != program_.tasks.events.end()
            ? format("events are not imported: declare it here too, as {} does", elsewhere->where.file)
        : nearestWord(name.text, namesIn(module.events)) ? suggestWord(name.text, namesIn(module.events))
                                                         : format("declare it with 'event {} {{ ... }}'", name.text));
    return nullptr;
}

void Checker::checkTaskBodies(Module& module) {
    for (const ast::Function& syntax : module.syntax.tasks)
        if (const Module::Signature& task = module.tasks.at(syntax.name.text); task.syntax == &syntax)
            BodyChecker(*this, module, task.function).checkTask(task);
    for (const ast::Handler& syntax : module.syntax.handlers) {
        const Module::Event* event = resolveEvent(module, syntax.event);
        const std::uint32_t function = addTaskFunction(module, format("handler of {}", syntax.event.text));
        if (event) program_.tasks.events[event->index].handlers.push_back(function);
        BodyChecker(*this, module, function).checkHandler(syntax, event, false);
    }
    std::set<std::string_view> checked;
    for (const ast::State& syntax : module.syntax.states)
        if (checked.insert(syntax.name.text).second) checkState(module, syntax);
    if (!checked.empty() && checked.size() == module.syntax.states.size()) warnOfLooseEnds(module);
}

void Checker::checkState(Module& module, const ast::State& syntax) {
    MachineState& state = program_.tasks.states[module.states.at(syntax.name.text)];
    if (state.enter) BodyChecker(*this, module, *state.enter).checkEnter(syntax);
    for (const ast::Handler& handler : syntax.handlers) {
        const Module::Event* event = resolveEvent(module, handler.event);
        const std::uint32_t function =
            addTaskFunction(module, format("state {} on {}", state.name, handler.event.text));
        BodyChecker(*this, module, function).checkHandler(handler, event, true);
        if (!event) continue;
        if (std::ranges::contains(state.handlers, event->index, &MachineState::Handler::event))
            module.reporter.error("DS0207", handler.event.span,
                                  format("the state {} already handles {}", state.name, handler.event.text),
                                  "join the two handlers");
        state.handlers.push_back({event->index, function});
        program_.tasks.events[event->index].machine = state.machine;
    }
}

void Checker::emitDispatchers() {
    std::map<std::string_view, std::vector<const EventType*>> handled;
    for (const EventType& event : program_.tasks.events)
        if (!event.handlers.empty()) handled[event.name].push_back(&event);
    for (Module& module : modules_)
        for (const auto& [name, event] : module.events)
            BodyChecker(*this, module, event.dispatcher)
                .emitDispatcher(event, event.isEmitted ? handled[name] : std::span<const EventType*>());
}

} // namespace rondo::drift
