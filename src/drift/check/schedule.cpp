// Orders systems: again and again, the earliest-declared one whose `after` targets have all been placed.
#include "check/checker.hpp"

namespace rondo::drift {

void Checker::buildSchedule() {
    struct Wait {
        std::uint32_t system;
        ast::Word clause;
    };
    std::vector<std::vector<Wait>> waits(systems_.size());
    for (std::size_t index = 0; index < systems_.size(); index++) {
        Module& module = *systems_[index].module;
        for (const ast::Word& name : systems_[index].syntax->after) {
            if (const auto target = systemNames_.find(name.text); target != systemNames_.end())
                waits[index].push_back({target->second, name});
            else if (module.firstMiss(format("system {}", name.text)))
                module.reporter.error("DS0205", name.span, format("there is no system {}", quote(name.text)),
                                      suggestWord(name.text, namesIn(systemNames_)));
        }
    }

    std::vector<bool> placed(systems_.size());
    for (std::uint32_t index = 0; index < systems_.size();) {
        if (placed[index] || !waits[index].empty()) {
            index++;
            continue;
        }
        placed[index] = true;
        program_.systems.push_back(std::move(systems_[index].system));
        for (auto& list : waits) std::erase_if(list, [index](const Wait& wait) { return wait.system == index; });
        index = 0;
    }
    if (program_.systems.size() == systems_.size()) return;

    // Each system that is left waits for another that is left, so following them ends up going round a cycle.
    auto start = static_cast<std::uint32_t>(std::ranges::find(placed, false) - placed.begin());
    for (std::vector<bool> seen(systems_.size()); !seen[start]; start = waits[start][0].system) seen[start] = true;
    std::string cycle(systems_[start].syntax->name.text);
    std::uint32_t current = start;
    do {
        cycle += format(" after {}", waits[current][0].clause.text);
        current = waits[current][0].system;
    } while (current != start);
    systems_[start].module->reporter.error("DS0133", waits[start][0].clause.span,
                                           "these systems wait for each other: " + cycle, "remove one 'after'");
}

} // namespace rondo::drift
