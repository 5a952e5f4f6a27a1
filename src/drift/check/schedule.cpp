// Orders systems: again and again, the earliest-declared one whose `after` targets have all been placed.
// Those written in C++ count as declared last.
#include "check/checker.hpp"

#include <rondo/drift/native_system.hpp>

namespace rondo::drift {
namespace {

struct Node {
    struct Wait {
        std::string_view name;
        SourceLocation where;
        std::uint32_t node = 0;
    };

    std::string_view name;
    SourceLocation where; ///< Empty for one in C++.
    std::vector<Wait> waits;
    std::optional<std::uint32_t> place;
};

/// Finds the targets of the waits, and drops those that have none.
void resolveWaits(std::span<Node> nodes, Diagnostics& diagnostics) {
    std::map<std::string_view, std::uint32_t> byName;
    for (std::uint32_t index = 0; index < nodes.size(); index++)
        if (const auto [first, added] = byName.try_emplace(nodes[index].name, index); !added)
            diagnostics.error("DS0287", format("the host has a system {} too", quote(nodes[index].name)),
                              nodes[first->second].where, "rename one of them");

    constexpr std::size_t kMostMisses = 50; // each searches every name for a likely fix
    std::set<std::string_view> missing;
    for (Node& node : nodes) {
        for (Node::Wait& wait : node.waits) {
            if (const auto target = byName.find(wait.name); target != byName.end())
                wait.node = target->second;
            else if (missing.size() < kMostMisses && missing.insert(wait.name).second)
                diagnostics.error("DS0205",
                                  format("there is no system {} for {} to come after", quote(wait.name), node.name),
                                  wait.where, suggestWord(wait.name, namesIn(byName)));
        }
        std::erase_if(node.waits, [&](const Node::Wait& wait) { return !byName.contains(wait.name); });
    }
}

/// The nodes that can be placed, in order.
std::vector<std::uint32_t> placeNodes(std::span<Node> nodes) {
    std::vector<std::vector<std::uint32_t>> followers(nodes.size());
    std::vector<std::size_t> unmet(nodes.size());
    std::set<std::uint32_t> ready;
    for (std::uint32_t index = 0; index < nodes.size(); index++) {
        for (const Node::Wait& wait : nodes[index].waits) followers[wait.node].push_back(index);
        unmet[index] = nodes[index].waits.size();
        if (unmet[index] == 0) ready.insert(index);
    }
    std::vector<std::uint32_t> order;
    while (!ready.empty()) {
        const std::uint32_t next = ready.extract(ready.begin()).value();
        nodes[next].place = order.size();
        order.push_back(next);
        for (const std::uint32_t follower : followers[next])
            if (--unmet[follower] == 0) ready.insert(follower);
    }
    return order;
}

/// Each system that is left waits for another that is left, so following them ends up going round a cycle.
void reportCycle(std::span<const Node> nodes, Diagnostics& diagnostics) {
    const auto waitOf = [&](std::size_t node) {
        return std::ranges::find_if(nodes[node].waits, [&](const Node::Wait& wait) { return !nodes[wait.node].place; });
    };
    std::size_t start = std::ranges::find_if(nodes, [](const Node& node) { return !node.place; }) - nodes.begin();
    for (std::vector<bool> seen(nodes.size()); !seen[start]; start = waitOf(start)->node) seen[start] = true;
    std::string cycle(nodes[start].name);
    std::size_t current = start;
    do {
        cycle += format(" after {}", waitOf(current)->name);
        current = waitOf(current)->node;
    } while (current != start);
    diagnostics.error("DS0133", "these systems wait for each other: " + cycle, waitOf(start)->where,
                      "remove one 'after'");
}

} // namespace

void Checker::buildSchedule() {
    std::vector<Node> nodes;
    for (SystemSource& source : systems_) {
        const Reporter& reporter = source.module->reporter;
        source.system.span = source.syntax->name.span;
        Node& node = nodes.emplace_back(source.syntax->name.text, reporter.locate(source.system.span));
        std::set<std::string_view> named;
        for (const ast::Word& name : source.syntax->after)
            if (named.size() <= systems_.size() + options_.nativeSystems.size() && named.insert(name.text).second)
                node.waits.push_back({name.text, reporter.locate(name.span)});
    }
    for (const NativeSystem& system : options_.nativeSystems) {
        Node& node = nodes.emplace_back(system.name);
        for (const std::string& name : system.after) node.waits.push_back({name});
    }
    resolveWaits(nodes, diagnostics_);
    const std::vector<std::uint32_t> order = placeNodes(nodes);
    if (order.size() < nodes.size()) return reportCycle(nodes, diagnostics_);

    for (const std::uint32_t index : order) {
        const bool isNative = index >= systems_.size();
        Scheduled& entry =
            program_.schedule.emplace_back(isNative, isNative ? index - systems_.size() : program_.systems.size());
        for (const Node::Wait& wait : nodes[index].waits) entry.after.push_back(*nodes[wait.node].place);
        if (!isNative) program_.systems.push_back(std::move(systems_[index].system));
    }
}

} // namespace rondo::drift
