#include "reload/components.hpp"

#include <rondo/world/migration.hpp>
#include <rondo/world/world.hpp>

#include <utility>

namespace rondo::drift {
namespace {

using Role = ComponentDef::Role;

/// The world's refusal, in the compiler's terms.
Error refusal(Error error, SourceLocation where) {
    error.code = error.code == "world.type-changed"       ? "DS0930"
                 : error.code == "world.component-in-use" ? "DS0931"
                 : error.code == "world.variant-in-use"   ? "DS0932"
                                                          : error.code;
    error.where = std::move(where);
    return error;
}

/// Takes back a retired component of this name, or else adds one.
ComponentId place(const ComponentDef& definition, std::vector<ComponentDef>& definitions) {
    const auto retired = std::ranges::find(definitions, ComponentDef{definition.name, {}, Role::Retired});
    const auto index = static_cast<std::size_t>(retired - definitions.begin());
    if (index == definitions.size()) definitions.emplace_back();
    definitions[index] = definition;
    return static_cast<ComponentId>(index);
}

void checkFields(const Component& component, const World& world, Diagnostics& diagnostics) {
    for (std::size_t field = 0; field < component.definition.fields.size(); field++) {
        if (Status fits = checkMigration(world, component.id, component.definition, field); !fits)
            diagnostics.add(refusal(std::move(fits.error()),
                                    field < component.fieldsAt.size() ? component.fieldsAt[field] : component.where));
    }
}

} // namespace

bool redefineComponents(const Program& old, Program& next, World& world, Diagnostics& diagnostics) {
    const std::size_t errors = diagnostics.errorCount();
    std::vector<ComponentDef> definitions(std::from_range, world.definitions());
    for (const Component& component : old.components)
        if (component.isNew)
            definitions[std::to_underlying(component.id)] = {component.definition.name, {}, Role::Retired};

    for (Component& component : next.components) {
        if (!component.isNew) continue;
        component.id = place(component.definition, definitions);
        if (std::to_underlying(component.id) < world.definitions().size()) checkFields(component, world, diagnostics);
    }
    for (const Component& component : old.components) {
        if (!component.isNew || next.declares(component.id)) continue;
        if (Status unused = checkRetirement(world, component.id); !unused)
            diagnostics.add(refusal(std::move(unused.error()), {component.where.file}));
    }
    if (diagnostics.errorCount() > errors) return false;

    Status redefined = world.redefine(std::move(definitions));
    if (!redefined) diagnostics.add(redefined.error());
    return redefined.has_value();
}

} // namespace rondo::drift
