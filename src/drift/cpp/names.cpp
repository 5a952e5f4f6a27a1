#include "cpp/names.hpp"

#include <rondo/core/text.hpp>

namespace rondo::drift {

Result<ComponentId> componentNamed(const World& world, std::string_view name) {
    if (const auto component = world.findComponent(name)) return *component;
    return fail("drift.unknown-component", format("there is no component {}", quote(name)), {},
                suggestWord(name, world.componentNames()));
}

Result<std::uint32_t> fieldNamed(const ComponentDef& component, std::string_view name) {
    if (const auto field = component.findField(name)) return static_cast<std::uint32_t>(*field);
    return fail("drift.unknown-field", format("{} has no field {}", component.name, quote(name)), {},
                suggestWord(name, component.fieldNames()));
}

Result<ColumnId> columnNamed(const World& world, std::string_view path) {
    const std::size_t dot = path.find('.');
    if (dot == std::string_view::npos)
        return fail("drift.unknown-field", format("{} is not a field", quote(path)), {}, "write it like 'Ball.y'");
    const Result<ComponentId> component = componentNamed(world, path.substr(0, dot));
    RONDO_TRY(component);
    const ComponentDef& definition = world.definition(*component);
    const bool isFlag = path.ends_with('?');
    const Result<std::uint32_t> field = fieldNamed(definition, path.substr(dot + 1, path.size() - dot - 1 - isFlag));
    RONDO_TRY(field);
    if (isFlag && !definition.fields[*field].isOptional)
        return fail("drift.field-type", format("{} is not optional", nameOf(world, {*component, *field})));
    return ColumnId{*component, *field + isFlag};
}

std::string nameOf(const World& world, ColumnId column) {
    const ComponentDef& component = world.definition(column.component);
    return format("{}.{}", component.name,
                  component.fields[column.field - component.isPresenceFlag(column.field)].name);
}

} // namespace rondo::drift
