#include "host/table.hpp"
#include "schedule/plan.hpp"

#include <algorithm>

namespace rondo::drift {
namespace {

void addFields(std::vector<ColumnId>& columns, ComponentId component, const ComponentDef& definition) {
    for (std::uint32_t field = 0; field < definition.fields.size(); field++) columns.push_back({component, field});
}

Status addNamed(std::vector<ColumnId>& columns, std::string_view name, const World& world) {
    if (!name.contains('.'))
        return componentNamed(world, name).transform([&](ComponentId component) {
            addFields(columns, component, world.definition(component));
        });
    return columnNamed(world, name).transform([&](ColumnId column) {
        columns.push_back(column);
        if (world.definition(column.component).fields[column.field].isOptional)
            columns.push_back({column.component, column.field + 1});
    });
}

Footprint sorted(Footprint footprint) {
    footprint.reads.append_range(footprint.writes);
    for (std::vector<ColumnId>* columns : {&footprint.reads, &footprint.writes}) {
        std::ranges::sort(*columns);
        columns->erase(std::ranges::unique(*columns).begin(), columns->end());
    }
    return footprint;
}

std::optional<ColumnId> firstUsed(std::span<const ColumnId> written, const Footprint& other) {
    for (const ColumnId column : written) {
        if (std::ranges::binary_search(other.reads, column)) return column;
        // Whichever field of a Transform is written, the world's one note that entities have moved is too.
        if (column.component == ComponentId::Transform &&
            std::ranges::contains(other.writes, column.component, &ColumnId::component))
            return column;
    }
    return std::nullopt;
}

std::string describeCall(const HostFunction& host) {
    if (host.module.empty()) return "it uses events or tasks";
    return format("it calls {}.{}", host.module.substr(host.module.rfind('/') + 1), host.name);
}

} // namespace

std::optional<ColumnId> Footprint::conflictWith(const Footprint& other) const {
    return firstUsed(writes, other).or_else([&] { return firstUsed(other.writes, *this); });
}

Footprint footprintOf(const Program& program, std::uint32_t function, std::span<const Access> access) {
    Footprint footprint;
    bool readsByName = false, readsScene = false;
    for (const std::uint32_t index : program.reachableFrom(function)) {
        for (const Instruction& instruction : program.functions[index].code) {
            if (instruction.op == Op::Load || instruction.op == Op::Store)
                (instruction.op == Op::Load ? footprint.reads : footprint.writes)
                    .push_back({program.components[instruction.target].id, instruction.detail});
            if (instruction.op != Op::CallHost) continue;
            const HostFunction& host = hostFunctions()[instruction.target];
            if (host.effect == Effect::Heap) continue; // each thread has its own
            if (!host.isThreadSafe)
                return {.aloneBecause = describeCall(host),
                        .aloneAt = program.functions[index].locate(instruction.span)};
            readsByName |= std::ranges::contains(host.parameters, "field", &HostFunction::Parameter::name);
            readsScene |= host.effect == Effect::SceneRead || host.effect == Effect::PhysicsRead;
        }
    }
    for (std::size_t index = 0; index < access.size(); index++)
        if (const Component& component = program.components[index]; readsByName && access[index] != Access::None)
            addFields(footprint.reads, component.id, component.definition);
    // A program with a Transform of its own has no way to write the built-in one.
    for (const Component& component : program.components)
        if (readsScene && component.id == ComponentId::Transform)
            addFields(footprint.reads, component.id, component.definition);
    return sorted(std::move(footprint));
}

Result<Footprint> footprintOf(const NativeSystem& system, const World& world) {
    Footprint footprint{.aloneBecause = system.runsAlone ? "it asks to" : ""};
    for (const std::string& name : system.reads) RONDO_TRY(addNamed(footprint.reads, name, world));
    for (const std::string& name : system.writes) RONDO_TRY(addNamed(footprint.writes, name, world));
    return sorted(std::move(footprint));
}

} // namespace rondo::drift
