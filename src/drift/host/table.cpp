#include "host/table.hpp"

#include "heap/functions.hpp"
#include "host/modules/modules.hpp"
#include "tasks/functions.hpp"

#include <rondo/core/assert.hpp>
#include <rondo/core/text.hpp>

#include <algorithm>

namespace rondo::drift {
namespace {

std::vector<HostFunction> makeTable() {
    std::vector<HostFunction> table;
    for (const auto add : {addPureModules, addEcsModule, addTimeModule, addInputModule, addGameModule, addPhysicsModule,
                           addColliderFunctions, addSceneModule, addAudioModule, addHudModule, addPersistenceModule,
                           addEffectsModule, addDebugModule})
        add(table);
    table.append_range(heapFunctions());
    table.append_range(taskFunctions());
    return table;
}

} // namespace

std::string HostFunction::signature() const {
    if (constant) return format("{}: F", name);
    const auto spell = [](std::optional<Type> type, std::string_view hostType) {
        return !hostType.empty() ? hostType : type ? nameOf(*type) : "F";
    };
    std::string list;
    for (const auto& [label, type, hostType] : parameters)
        list += format("{}{}: {}", list.empty() ? "" : ", ", label, spell(type, hostType));
    if (result == Type::Void) return format("{}({})", name, list);
    return format("{}({}) -> {}{}", name, list, spell(result, resultHostType), isOptional ? "?" : "");
}

std::span<const HostFunction> hostFunctions() {
    static const std::vector<HostFunction> table = makeTable();
    return table;
}

std::uint32_t internalFunction(std::string_view name) {
    const auto found = std::ranges::find_if(
        hostFunctions(), [name](const HostFunction& host) { return host.module.empty() && host.name == name; });
    RONDO_CHECK(found != hostFunctions().end());
    return static_cast<std::uint32_t>(found - hostFunctions().begin());
}

} // namespace rondo::drift
