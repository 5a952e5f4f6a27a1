// What code does to the world, inferred from its IR through every call, against what it declares.
#include "check/checker.hpp"

#include <rondo/world/world.hpp>

namespace rondo::drift {

/// What a system does to one component, and the first place that shows it.
struct Checker::Use {
    Access access = Access::None;
    const Function* function = nullptr;
    Span span;
    bool perhapsByName = false; ///< A string names it, or could. That is checked as the system runs.
};

std::vector<Checker::Use> Checker::inferAccess(std::uint32_t function, bool throughTasks) const {
    std::vector<Use> uses(program_.components.size());
    for (const std::uint32_t index : program_.reachableFrom(function, throughTasks)) {
        const Function& reached = program_.functions[index];
        for (const Instruction& instruction : reached.code) {
            const auto note = [&](ComponentIndex component, Access access) {
                Use& use = uses[component];
                if (use.access < access) use = {access, &reached, instruction.span, use.perhapsByName};
            };
            if (instruction.op == Op::Load) note(instruction.target, Access::Read);
            if (instruction.op == Op::Store) note(instruction.target, Access::Write);
            if (instruction.op == Op::CallHost) noteNamedComponents(reached, instruction, uses);
            if (instruction.op == Op::QueryBegin)
                for (const ComponentIndex with : program_.loops[instruction.target].with) note(with, Access::Read);
        }
    }
    return uses;
}

void Checker::noteNamedComponents(const Function& function, const Instruction& call, std::vector<Use>& uses) const {
    const auto& parameters = hostFunctions()[call.target].parameters;
    for (std::size_t i = 0; i < parameters.size(); i++) {
        if (parameters[i].name != "component" && parameters[i].name != "prefab") continue;
        const Operand argument = function.arguments[call.detail + i];
        if (argument.isRegister()) {
            for (Use& use : uses) use.perhapsByName = true;
            return;
        }
        const std::string_view name = world_.texts()[fromSlot<TextId>(program_.constants[argument.index])];
        if (parameters[i].name == "component") {
            if (const auto component = findComponent(name)) uses[*component].perhapsByName = true;
        } else if (const Prefab* prefab = findPrefab(name)) {
            for (const ComponentIndex component : prefab->components) uses[component].perhapsByName = true;
        }
    }
}

void Checker::checkAccess(SystemSource& source) {
    const ast::System& syntax = *source.syntax;
    // What its tasks and handlers do, it may declare but need not.
    const std::vector<Use> uses = inferAccess(source.system.function, true),
                           ownUses = inferAccess(source.system.function, false);
    std::vector<Access>& access = source.system.access;
    access.resize(uses.size());

    bool trusted = !syntax.reads.empty() || !syntax.writes.empty();
    std::vector<std::pair<ast::Word, Access>> excess;
    const auto declare = [&](const ast::Word& name, Access declared) {
        const std::vector<ComponentIndex> components = resolveTerm(*source.module, name);
        bool needed = false;
        for (const ComponentIndex component : components) {
            access[component] = std::max(access[component], declared);
            needed |= uses[component].access >= declared || uses[component].perhapsByName;
        }
        if (components.empty()) trusted = false;
        if (!needed) excess.emplace_back(name, declared);
    };
    for (const ast::Word& name : syntax.reads) declare(name, Access::Read);
    for (const ast::Word& name : syntax.writes) declare(name, Access::Write);

    const auto verb = [](Access kind) { return kind == Access::Write ? "writes" : "reads"; };
    for (ComponentIndex component = 0; component < uses.size(); component++) {
        const Use& use = ownUses[component];
        const bool isDeclared = access[component] >= use.access;
        access[component] = std::max(access[component], uses[component].access);
        if (isDeclared) continue;
        const std::string clause = format("{} {}", verb(use.access), program_.components[component].definition.name);
        if (trusted) {
            diagnostics_.error("DS0288", format("system {} {} here, but does not declare it", syntax.name.text, clause),
                               use.function->locate(use.span), format("add '{}' to the system", clause));
            std::erase_if(excess, [&](const auto& entry) { return entry.second == use.access; });
        }
    }
    if (!trusted) return;
    for (const auto& [name, declared] : excess)
        source.module->reporter.warning("DS0291", name.span,
                                        format("system {} never {} {}", syntax.name.text, verb(declared), name.text),
                                        "declare only what the system needs");
}

} // namespace rondo::drift
